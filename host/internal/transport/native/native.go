// Package native frames JSON as a browser's native messaging does: a 32-bit length, then the text.
package native

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/transport/rpc"
)

const (
	// The browser closes the port on a larger frame.
	mostFrameBytes = 1 << 20
	// Quoting marshalled JSON as a string at most doubles it.
	partBytes = mostFrameBytes/2 - 64
	// A CSV file of the largest size fits, in base64.
	mostIncomingBytes = 16 << 20
)

// Stdio is the stream to the browser that started this process. Nothing else may write to standard output.
func Stdio() rpc.Stream { return Over(os.Stdin, os.Stdout) }

// Over is the stream over two pipes.
func Over(in io.ReadCloser, out io.Writer) rpc.Stream { return pipes{in, out} }

type pipes struct {
	in  io.ReadCloser
	out io.Writer
}

// part carries a piece of a message that is too long for one frame.
type part struct {
	Part string `json:"part"`
	Last bool   `json:"last"`
}

func (p pipes) Write(text []byte) error {
	if len(text) <= mostFrameBytes {
		return p.writeFrame(text)
	}
	for len(text) > 0 {
		end := min(partBytes, len(text))
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end--
		}
		if err := p.writeFrame(jsontext.Of(part{string(text[:end]), end == len(text)})); err != nil {
			return err
		}
		text = text[end:]
	}
	return nil
}

func (p pipes) writeFrame(text []byte) error {
	_, err := p.out.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(text))), text...))
	return err
}

func (p pipes) Read() ([]byte, error) {
	var length uint32
	if err := binary.Read(p.in, binary.NativeEndian, &length); err != nil {
		return nil, err
	}
	if length > mostIncomingBytes {
		return nil, fmt.Errorf("a frame of %d bytes is over the limit of %d", length, mostIncomingBytes)
	}
	text := make([]byte, length)
	_, err := io.ReadFull(p.in, text)
	return text, err
}

func (p pipes) Close() error { return p.in.Close() }
