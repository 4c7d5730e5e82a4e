package schema

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/dlclark/regexp2"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/protocol"
)

// Vet says what is wrong with an input schema: why the gate cannot use it, or a slip that Check would pass over.
func Vet(raw json.RawMessage) error {
	if err := Check(raw, json.RawMessage("{}")); errors.Is(err, ErrUnusable) {
		return err
	}
	clean, _ := Clean(raw)
	if kind := jsontext.Get(clean, "type"); kind != nil && jsontext.String(kind) != "object" {
		return phrase.Errorf("its type is %.40s, and an input is always an object", kind)
	}
	return slipIn(clean)
}

func slipIn(clean json.RawMessage) error {
	var node struct {
		Pattern          string
		Required         []string
		Minimum, Maximum *float64
		Items            json.RawMessage
		Properties       protocol.Object
	}
	jsontext.Read(clean, &node)
	if _, err := regexp2.Compile(node.Pattern, regexp2.ECMAScript|regexp2.Unicode); err != nil {
		if _, err := regexp2.Compile(node.Pattern, regexp2.None); err != nil {
			return phrase.Errorf("the pattern %.80q is not a regular expression", node.Pattern)
		}
	}
	if node.Minimum != nil && node.Maximum != nil && *node.Minimum > *node.Maximum {
		return phrase.Errorf("the minimum %v is above the maximum %v", *node.Minimum, *node.Maximum)
	}
	unlisted := func(key string) bool { return node.Properties != nil && jsontext.Get(node.Properties, key) == nil }
	if i := slices.IndexFunc(node.Required, unlisted); i >= 0 {
		return phrase.Errorf("%.80q is required, and is not among the properties", node.Required[i])
	}
	for _, property := range node.Properties.All() {
		if err := slipIn(property); err != nil {
			return err
		}
	}
	if node.Items != nil {
		return slipIn(node.Items)
	}
	return nil
}
