package gate

import (
	"encoding/json"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/protocol"
)

var errFailed = phrase.Errorf("The action's result says that it failed.")

// isFailure reports whether a tool's result says, in one of the conventional ways, that it failed.
// A page reads a server's answer by the same rule; protocol/vectors/failures.json holds both to it.
func isFailure(result json.RawMessage) bool {
	is := func(key, value string) bool { return string(jsontext.Get(result, key)) == value }
	if is("ok", "false") || is("success", "false") || is("isError", "true") {
		return true
	} else if is("ok", "true") || is("success", "true") {
		return false
	}
	status := strings.ToLower(string(jsontext.Get(result, "status")))
	return status == `"error"` || status == `"fail"` || hasContent(jsontext.Get(result, "error")) || hasContent(jsontext.Get(result, "errors"))
}

func hasContent(value json.RawMessage) bool {
	var parts []json.RawMessage
	jsontext.Read(value, &parts)
	for _, part := range protocol.Object(value).All() {
		parts = append(parts, part)
	}
	for _, part := range parts {
		if string(part) != "null" {
			return true
		}
	}
	return !isNothing(value) && !strings.ContainsAny(string(value[:1]), "{[") && string(value) != `""` && string(value) != "0"
}

// returnedFailure gives the words of a result that is a failure, and nothing for any other.
func returnedFailure(result json.RawMessage) string {
	if !isFailure(result) {
		return ""
	}
	for _, key := range []string{"message", "error", "errors", "reason"} {
		value := jsontext.Get(result, key)
		if inner := jsontext.Get(value, "message"); inner != nil {
			value = inner
		}
		if hasContent(value) && string(value) != "true" {
			return short(jsontext.String(value))
		}
	}
	return errFailed.Error()
}
