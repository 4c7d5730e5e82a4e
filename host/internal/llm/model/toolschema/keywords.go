package toolschema

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"plingside/host/internal/base/jsontext"
)

// maxRepeats is the largest length or count that is put in a grammar, which spells out each repeat.
const maxRepeats = 1000

var (
	types  = []string{"string", "number", "integer", "boolean", "object", "array", "null"}
	counts = []string{"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"}
	bounds = []string{"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
	// conditions are accepted by too few providers to be sent as they are.
	conditions = []string{"not", "if", "then", "else", "contains", "patternProperties", "propertyNames", "dependentRequired"}
	// geminiKeywords are those that Gemini knows, beside the ones that give a schema its shape.
	geminiKeywords = []string{"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern"}
	// foreignSyntax is what Go's patterns have and the providers' lack.
	foreignSyntax = regexp.MustCompile(`\\[pPQz]|\\x\{|\(\?[^:]|\[:`)
)

// A fate is what becomes of a keyword that does not give a schema its shape.
type fate int

const (
	dropped fate = iota
	kept
	// told means that the description says it.
	told
)

func (f fitter) fateOf(keyword string, value json.RawMessage) fate {
	switch {
	case slices.Contains(conditions, keyword):
		return told
	case !wellFormed(keyword, value):
		return dropped
	case keyword == "pattern":
		// An engine compiles only some patterns, and fails the request over any other.
		if _, err := regexp.Compile(jsontext.String(value)); err != nil || foreignSyntax.Match([]byte(jsontext.String(value))) || f.dialect >= Grammar {
			return told
		}
	case keyword == "format" && f.narrow():
		return told
	case f.dialect == Loose, f.dialect == Gemini && !slices.Contains(geminiKeywords, keyword):
		return dropped
	case f.dialect == Grammar && (slices.Contains(counts, keyword) || slices.Contains(bounds, keyword)):
		if size, err := strconv.Atoi(string(value)); err != nil || size > maxRepeats && slices.Contains(counts, keyword) {
			return told
		}
	}
	return kept
}

// wellFormed is false for a keyword that is unknown, or whose value is not of the kind that today's JSON Schema gives it.
func wellFormed(keyword string, value json.RawMessage) bool {
	number, err := strconv.ParseFloat(string(value), 64)
	switch {
	case slices.Contains(counts, keyword):
		_, err := strconv.ParseUint(string(value), 10, 31)
		return err == nil
	case slices.Contains(bounds, keyword):
		return err == nil && (keyword != "multipleOf" || number > 0)
	}
	switch keyword {
	case "title", "format", "pattern":
		return value[0] == '"'
	case "uniqueItems", "additionalProperties":
		return string(value) == "true" || string(value) == "false"
	case "examples":
		return isList(value)
	}
	return keyword == "default"
}

// typesOf gives the types that a schema names, or else the one that its keywords imply, or none.
func typesOf(schema json.RawMessage) (named []string) {
	declared := jsontext.Get(schema, "type")
	for _, each := range append(listOf(declared), declared) {
		if name := strings.ToLower(jsontext.String(each)); slices.Contains(types, name) && !slices.Contains(named, name) {
			named = append(named, name)
		}
	}
	switch {
	case named != nil:
		return named
	case jsontext.Get(schema, "properties") != nil:
		return []string{"object"}
	case jsontext.Get(schema, "items") != nil || jsontext.Get(schema, "prefixItems") != nil:
		return []string{"array"}
	}
	return nil
}

// valuesOf gives the values that a schema lists.
func valuesOf(schema json.RawMessage) []json.RawMessage {
	if value := jsontext.Get(schema, "const"); value != nil {
		return []json.RawMessage{value}
	}
	if values := listOf(jsontext.Get(schema, "enum")); len(values) > 0 {
		return values
	}
	return nil
}

// oneType picks the single type that a narrow dialect demands, or "" where any value would do.
func oneType(named []string, values []json.RawMessage) string {
	if at := slices.IndexFunc(named, func(name string) bool { return name != "null" }); at >= 0 {
		return named[at]
	}
	if len(values) == 0 {
		return ""
	}
	var first any
	switch jsontext.Read(values[0], &first); first.(type) {
	case float64:
		return "number"
	case bool:
		return "boolean"
	case string:
		return "string"
	}
	return ""
}
