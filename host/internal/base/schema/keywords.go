package schema

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/dlclark/regexp2"
	"github.com/qri-io/jsonpointer"
	"github.com/qri-io/jsonschema"
)

const deadlineKeyword = "x-deadline"

// loadKeywords fills the library's global registry once, replacing the keywords that it gets wrong.
var loadKeywords = sync.OnceFunc(func() {
	jsonschema.LoadDraft2019_09()
	register(deadlineKeyword, stopAtDeadline)
	register("multipleOf", checkMultiple)
	register("pattern", checkPattern)
	register("format", checkFormat)
	register("additionalProperties", checkAdditional)
})

type check[Value any] func(ctx context.Context, state *jsonschema.ValidationState, value Value, data any)

type keyword[Value any] struct {
	value Value
	check check[Value]
}

func register[Value any](name string, check check[Value]) {
	jsonschema.RegisterKeyword(name, func() jsonschema.Keyword { return &keyword[Value]{check: check} })
}

func (k *keyword[Value]) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, &k.value) }

func (*keyword[Value]) Register(string, *jsonschema.SchemaRegistry) {}

func (*keyword[Value]) Resolve(jsonpointer.Pointer, string) *jsonschema.Schema { return nil }

func (k *keyword[Value]) ValidateKeyword(ctx context.Context, state *jsonschema.ValidationState, data any) {
	k.check(ctx, state, k.value, data)
}

// The library ignores its context, and a panic is the only way out of it.
func stopAtDeadline(ctx context.Context, _ *jsonschema.ValidationState, _ bool, _ any) {
	if ctx.Err() != nil {
		panic("checking the input against it takes too long")
	}
}

func checkMultiple(_ context.Context, state *jsonschema.ValidationState, step float64, data any) {
	if number, ok := data.(float64); ok && step > 0 {
		if times := number / step; math.Abs(times-math.Round(times)) > 1e-9+1e-15*math.Abs(times) {
			state.AddError(data, fmt.Sprintf("must be a multiple of %v", step))
		}
	}
}

// Patterns are JavaScript's. One that cannot be compiled here is left to the page.
func checkPattern(_ context.Context, state *jsonschema.ValidationState, pattern string, data any) {
	text, ok := data.(string)
	if !ok {
		return
	}
	compiled, err := regexp2.Compile(pattern, regexp2.ECMAScript|regexp2.Unicode)
	if err != nil {
		return
	}
	compiled.MatchTimeout = 500 * time.Millisecond
	matches, err := compiled.MatchString(text)
	if err != nil {
		panic("its pattern takes too long to match")
	}
	if !matches {
		state.AddError(data, "must match the pattern "+pattern)
	}
}

// The controls of HTML write times without seconds or a zone, which RFC 3339 demands.
const clock = `([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?`

var (
	localTime     = regexp.MustCompile(`^` + clock + `$`)
	localDateTime = regexp.MustCompile(`^\d{4}-\d\d-\d\dT` + clock + `$`)
)

func checkFormat(ctx context.Context, state *jsonschema.ValidationState, format jsonschema.Format, data any) {
	text, _ := data.(string)
	switch {
	case format == "time" && localTime.MatchString(text):
	case format == "date-time" && localDateTime.MatchString(text):
		jsonschema.Format("date").ValidateKeyword(ctx, state, text[:len(time.DateOnly)])
	default:
		format.ValidateKeyword(ctx, state, data)
	}
}

// The library's own neither names the key nor tells a nested object's keys from this one's.
func checkAdditional(ctx context.Context, state *jsonschema.ValidationState, rest jsonschema.Schema, data any) {
	object, _ := data.(map[string]any)
	declared, ok := state.Local.JSONProp("properties").(*jsonschema.Properties)
	if !ok {
		declared = &jsonschema.Properties{}
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if (*declared)[key] != nil {
			continue
		}
		inner := state.NewSubState()
		inner.DescendInstanceFromState(state, key)
		rest.ValidateKeyword(ctx, inner, object[key])
	}
}
