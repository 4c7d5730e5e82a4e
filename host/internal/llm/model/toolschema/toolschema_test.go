package toolschema

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/llm/model/strict"
)

var rules = map[Dialect][]func(any) error{
	OpenAI: {strict.OpenAISchema}, Anthropic: {strict.AnthropicSchema}, Gemini: {strict.GeminiSchema}, Grammar: {strict.GrammarSchema},
	Loose: {strict.OpenAISchema, strict.AnthropicSchema, strict.GeminiSchema, strict.GrammarSchema},
}

func TestAnOrdinarySchemaIsUnchanged(t *testing.T) {
	const ordinary = `{"type":"object","properties":{"title":{"type":"string","description":"a < b","maxLength":80},"due":{"type":"string","format":"date"},` +
		`"size":{"type":"integer","minimum":1,"default":2},"tags":{"type":"array","items":{"enum":["b","a"]}}},"required":["title"],"additionalProperties":false}`
	for _, dialect := range []Dialect{OpenAI, Anthropic, Grammar} {
		if got := Fit([]byte(ordinary), dialect).Schema; string(got) != ordinary {
			t.Errorf("dialect %d gave %s", dialect, got)
		}
	}
}

func TestOddSchemasKeepTheirMeaning(t *testing.T) {
	for name, c := range map[string]struct {
		dialect                          Dialect
		schema, offered, wrote, restored string
	}{
		"alternatives at the top": {OpenAI,
			`{"oneOf":[{"properties":{"by":{"const":"id"},"id":{"type":"integer"}},"required":["by","id"]},{"properties":{"by":{"const":"mail"}},"required":["by"]}]}`,
			`"properties":{"by":{"anyOf":[{"const":"id"},{"const":"mail"}]},"id":{"type":"integer"}},"required":["by"]`, `{"by":"id"}`, `{"by":"id"}`},
		"a list without items": {OpenAI, `{"properties":{"a":{"type":"array"}}}`, `{"type":"array","items":{}}`, `{"a":[1]}`, `{"a":[1]}`},
		"a key of a form": {Anthropic, `{"properties":{"user[名]":{"type":"integer"}},"required":["user[名]"]}`, `Its name is \"user[名]\".`,
			`{"` + fitter{Anthropic, Fit(nil, OpenAI)}.alias("user[名]") + `":9007199254740993}`, `{"user[名]":9007199254740993}`},
		"an optional value": {Gemini, `{"properties":{"a":{"description":"Age","anyOf":[{"type":"integer"},{"type":"null"}]}}}`,
			`"a":{"type":"integer","description":"Age"}`, `{"a":1}`, `{"a":1}`},
		"free keys":            {Gemini, `{"properties":{"a":{"type":"array","items":{"type":"object"}}}}`, "written as text", `{"a":["{\"b\":1}"]}`, `{"a":[{"b":1}]}`},
		"free keys at the top": {Gemini, `{"additionalProperties":{"type":"string"}}`, "written as text", `{"arguments":"{\"b\":1}"}`, `{"b":1}`},
		"a pattern":            {Grammar, `{"properties":{"a":{"type":"string","pattern":"\\d+"}}}`, `"description":"Pattern: \\d+."`, `{"a":"1"}`, `{"a":"1"}`},
		"the last resort":      {Loose, `{"properties":{"a":{"type":"array","items":{"type":"integer"}}}}`, "Its schema", `{"a":"[1]"}`, `{"a":[1]}`},
	} {
		fitted := Fit([]byte(c.schema), c.dialect)
		if !strings.Contains(string(fitted.Schema), c.offered) || fitted.Restore(c.wrote) != c.restored || fitted.Offer(c.restored) != c.wrote {
			t.Errorf("%s: offered %s and %s, restored %s", name, fitted.Schema, fitted.Offer(c.restored), fitted.Restore(c.wrote))
		}
	}
}

var (
	anyKey   = rapid.SampledFrom([]string{"a", "type", "first-name", "user[email]", "姓名", "", "9", strings.Repeat("k", 70)})
	anyPlain = rapid.SampledFrom([]any{nil, true, false, 0, -1, 2.5, 100_000, "", "date", "STRING", `^\p{L}+$`, "(?<=a)b", "#/x", []any{}, []any{1, "a", nil}, []any{"a", "a"}})
)

func anySchema(depth int) *rapid.Generator[any] {
	if depth == 0 {
		return anyPlain
	}
	inner := anySchema(depth - 1)
	return rapid.Custom(func(t *rapid.T) any {
		schema := map[string]any{}
		for range rapid.IntRange(0, 5).Draw(t, "keywords") {
			keyword := rapid.SampledFrom(strings.Fields(`type type properties properties required items prefixItems anyOf oneOf allOf not if enum const
				additionalProperties pattern format description minimum exclusiveMinimum maxLength multipleOf default $ref $schema x-note`)).Draw(t, "keyword")
			value := anyPlain
			switch keyword {
			case "type":
				value = rapid.OneOf(rapid.SampledFrom(types).AsAny(), rapid.SliceOfN(rapid.SampledFrom(types), 0, 3).AsAny())
			case "properties":
				value = rapid.MapOfN(anyKey, inner, 0, 3).AsAny()
			case "required":
				value = rapid.SliceOfN(anyKey, 0, 3).AsAny()
			case "anyOf", "oneOf", "allOf", "prefixItems":
				value = rapid.SliceOfN(inner, 0, 3).AsAny()
			case "items", "not", "if", "additionalProperties":
				value = inner
			}
			schema[keyword] = rapid.OneOf(value, value, value, anyPlain).Draw(t, keyword)
		}
		return schema
	})
}

func anyArguments(depth int) *rapid.Generator[any] {
	if depth == 0 {
		return anyPlain
	}
	inner := anyArguments(depth - 1)
	return rapid.MapOfN(anyKey, rapid.OneOf(anyPlain, inner, rapid.SliceOfN(inner, 0, 2).AsAny()), 0, 4).AsAny()
}

func TestEverySchemaIsAcceptedAndItsArgumentsComeBack(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		_ = seed.Set("15") // Another is tried with -rapid.seed.
	}
	rapid.Check(t, func(t *rapid.T) {
		schema := jsontext.Of(map[string]any{"allOf": []any{anySchema(4).Draw(t, "top"), map[string]any{"properties": rapid.MapOfN(anyKey, anySchema(3), 0, 4).Draw(t, "more")}}})
		arguments := jsontext.Of(anyArguments(3).Draw(t, "arguments"))
		for dialect, checks := range rules {
			fitted := Fit(schema, dialect)
			var offered map[string]any
			if err := json.Unmarshal(fitted.Schema, &offered); err != nil {
				t.Fatal(err)
			}
			for _, check := range checks {
				// A tool without arguments is offered to Gemini without a schema.
				if err := check(offered); err != nil && (hasProperties(fitted.Schema) || dialect != Gemini && dialect != Loose) {
					t.Fatalf("dialect %d turned %s into %s: %v", dialect, schema, fitted.Schema, err)
				}
			}
			if back := fitted.Restore(fitted.Offer(string(arguments))); !jsontext.Equal([]byte(back), arguments) {
				t.Fatalf("dialect %d turned %s into %s", dialect, arguments, back)
			}
		}
	})
}
