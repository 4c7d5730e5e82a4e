package rpc

import (
	"bytes"
	"encoding/json"
	"errors"

	fastjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const problemCode = -32000

// message is a call, a notification, which has no id, or a reply, which has no method.
type message[Value any] struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  Value           `json:"params,omitempty"`
	Result  Value           `json:"result,omitempty"`
	Error   *failure        `json:"error,omitempty"`
}

type (
	outgoing = message[any]
	// incoming keeps its values as they were written, and so the order of their keys.
	incoming = message[jsontext.Value]
)

type failure struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func failureOf(err error) *failure {
	shown := problem.From(err)
	data, _ := json.Marshal(shown)
	return &failure{problemCode, shown.Message, data}
}

func (f *failure) asError() error {
	if remote := new(protocol.Problem); json.Unmarshal(f.Data, remote) == nil {
		return remote
	}
	return errors.New(f.Message)
}

func encode(m outgoing) ([]byte, error) {
	m.Version = "2.0"
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(m)
	// Raw JSON is marshalled as it came, and a browser ends a connection whose text is not UTF-8.
	return bytes.ToValidUTF8(bytes.TrimSpace(text.Bytes()), []byte("\ufffd")), err
}

// errMalformed quotes nothing, since it is logged and a message may hold a page's content.
var errMalformed = errors.New("a message is neither a JSON-RPC call nor a reply")

func decode(text []byte) (m incoming, err error) {
	// A page's text may hold half of a surrogate pair.
	err = fastjson.Unmarshal(text, &m, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if isReply := m.Result != nil || m.Error != nil; err != nil || isReply == (m.Method != "") {
		return m, errMalformed
	}
	if string(m.ID) == "null" {
		m.ID = nil
	}
	return m, nil
}
