package protocol

import (
	"bytes"
	"encoding/json"
	"iter"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// Object is a JSON object kept as it was written, so that its keys stay in the page's order.
type Object []byte

// MarshalJSON writes an empty Object as {}.
func (o Object) MarshalJSON() ([]byte, error) {
	if len(o) == 0 {
		return []byte("{}"), nil
	}
	return o, nil
}

// UnmarshalJSON keeps the text.
func (o *Object) UnmarshalJSON(text []byte) error {
	if string(text) != "null" {
		*o = bytes.Clone(text)
	}
	return nil
}

// objectReader accepts what encoding/json does, whose Decoder takes several times as long over a snapshot.
type objectReader struct {
	jsontext.Decoder
	text bytes.Buffer
}

// A step reads hundreds of small objects, and a decoder is larger than most of them.
var objectReaders = sync.Pool{New: func() any { return new(objectReader) }}

// All yields the keys and values in order, and nothing if the text is not an object. A value is a part of the text, not a copy.
func (o Object) All() iter.Seq2[string, json.RawMessage] {
	return func(yield func(string, json.RawMessage) bool) {
		reader := objectReaders.Get().(*objectReader)
		defer objectReaders.Put(reader)
		reader.text = *bytes.NewBuffer(o)
		reader.Reset(&reader.text, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		if open, _ := reader.ReadToken(); open.Kind() != '{' {
			return
		}
		for reader.PeekKind() == '"' {
			token, err := reader.ReadToken()
			if err != nil {
				return
			}
			key := token.String()
			value, err := reader.ReadValue()
			if end := int(reader.InputOffset()); err != nil || !yield(key, json.RawMessage(o[end-len(value):end:end])) {
				return
			}
		}
	}
}

// IDs is one id or several.
type IDs []string

// UnmarshalJSON accepts a string as a list of one.
func (ids *IDs) UnmarshalJSON(text []byte) error {
	var one string
	if json.Unmarshal(text, &one) == nil {
		*ids = IDs{one}
		return nil
	}
	return json.Unmarshal(text, (*[]string)(ids))
}
