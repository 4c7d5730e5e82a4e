package audit

import (
	"strconv"

	"plingside/host/internal/base/bundle"
	"plingside/host/internal/base/jsontext"
	"plingside/protocol"
)

type object = map[string]any

const severityInfo, severityWarn = 9, 13

func attribute(key, kind, value string) object {
	return object{"key": key, "value": object{kind: value}}
}

// exportRequest is OTLP's JSON for logs. A record's body is its line, so the chain can be verified where it arrives.
func exportRequest(lines [][]byte) []byte {
	var records []object
	var event Event
	for _, line := range lines {
		jsontext.Read(line, &event)
		var attributes []object
		for key, value := range protocol.Object(line).All() {
			kind := "intValue"
			if value[0] == '"' {
				kind = "stringValue"
			}
			attributes = append(attributes, attribute("plingside."+key, kind, jsontext.String(value)))
		}
		record := object{
			"timeUnixNano": strconv.FormatInt(event.Time.UnixNano(), 10), "eventName": "plingside.audit",
			"severityNumber": severityInfo, "severityText": "INFO", "body": object{"stringValue": string(line)},
			"attributes": append(attributes, attribute("log.record.uid", "stringValue", event.Log+"-"+strconv.FormatInt(event.Seq, 10))),
		}
		if event.Outcome != Completed {
			record["severityNumber"], record["severityText"] = severityWarn, "WARN"
		}
		records = append(records, record)
	}
	resource := []object{
		attribute("service.name", "stringValue", "plingside"), attribute("service.version", "stringValue", bundle.Release),
		attribute("host.name", "stringValue", event.Machine),
	}
	return jsontext.Of(object{"resourceLogs": []object{{
		"resource":  object{"attributes": resource},
		"scopeLogs": []object{{"scope": object{"name": "plingside"}, "logRecords": records}},
	}}})
}
