package model

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	fastjson "github.com/go-json-experiment/json/v1"
)

// object is JSON whose values pass through as they are, in their own order of keys.
type object map[string]json.RawMessage

func (o object) set(key string, value any) { o[key] = encode(value) }

// text is encode for a request, whose long values encoding/json would be slow to read again.
func (o object) text() []byte {
	data, _ := fastjson.Marshal(o)
	return data
}

func encode(value any) json.RawMessage {
	data, _ := json.Marshal(value) // Only plain data is passed.
	return data
}

func present(value json.RawMessage) bool { return len(value) > 0 && string(value) != "null" }

// digest stands for values that need only be compared.
func digest(values ...any) string {
	sum := sha256.Sum256(encode(values))
	return hex.EncodeToString(sum[:16])
}
