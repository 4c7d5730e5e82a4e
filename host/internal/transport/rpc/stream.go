package rpc

import (
	"encoding/json"
	"io"
)

// Stream carries whole messages, each of them one JSON text.
type Stream interface {
	Read() ([]byte, error)
	Write(message []byte) error
	Close() error
}

// Over gives the stream whose messages follow one another on a socket.
func Over(socket io.ReadWriteCloser) Stream {
	return plainStream{socket, json.NewDecoder(socket), json.NewEncoder(socket)}
}

type plainStream struct {
	io.Closer
	in  *json.Decoder
	out *json.Encoder
}

func (s plainStream) Read() ([]byte, error) {
	var message json.RawMessage
	err := s.in.Decode(&message)
	return message, err
}

// Write refuses what is not one JSON text, since it would run into the next message.
func (s plainStream) Write(message []byte) error { return s.out.Encode(json.RawMessage(message)) }
