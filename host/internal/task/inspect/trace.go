package inspect

import (
	"encoding/json"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/textfile"
	"plingside/protocol"
)

const mostTraceBytes = 5 << 20

// Export gives a trace as it is saved.
func Export(params protocol.ExportParams) protocol.Trace {
	trace := params.Trace
	trace.Format, trace.HasValues = protocol.TraceFormat, trace.HasValues && params.WithValues
	if !params.WithValues {
		leaveOutValues(&trace)
	}
	return trace
}

// Import reads a saved trace.
func Import(file protocol.File) (trace protocol.Trace, err error) {
	const hint = "Choose a file that the inspector exported."
	text, err := textfile.Read(file, mostTraceBytes, hint)
	if err != nil {
		return trace, err
	}
	format := jsontext.String(jsontext.Get(text, "format"))
	switch {
	case strings.EqualFold(format, protocol.TraceFormat):
	case strings.HasPrefix(format, "plingside.trace/"):
		return trace, problem.New(problem.Usage, "Update Plingside.", "%s has the format %.40s, which this release cannot read.", file.Name, format)
	default:
		return trace, problem.New(problem.Usage, hint, "%s is not a trace: its format is not %s.", file.Name, protocol.TraceFormat)
	}
	if err := json.Unmarshal(text, &trace); err != nil {
		return trace, problem.New(problem.Usage, hint, "%s is damaged: %v.", file.Name, err)
	}
	return trace, nil
}
