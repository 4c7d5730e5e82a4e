// Package native frames JSON as a browser's native messaging does: a 32-bit length, then the text.
package native

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"github.com/sourcegraph/jsonrpc2"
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
func Stdio() jsonrpc2.ObjectStream { return Over(os.Stdin, os.Stdout) }

// Over is the stream over two pipes.
func Over(in io.ReadCloser, out io.Writer) jsonrpc2.ObjectStream {
	pipes := struct {
		io.ReadCloser
		io.Writer
	}{in, out}
	return jsonrpc2.NewBufferedStream(pipes, codec{})
}

type codec struct{}

// part carries a piece of a message that is too long for one frame.
type part struct {
	Part string `json:"part"`
	Last bool   `json:"last"`
}

func (codec) WriteObject(stream io.Writer, message any) error {
	text, err := json.Marshal(message)
	if err != nil {
		return err
	}
	// Raw JSON is marshalled as it came, and may not be UTF-8.
	text = bytes.ToValidUTF8(text, []byte("\ufffd"))
	if len(text) <= mostFrameBytes {
		return writeFrame(stream, text)
	}
	for len(text) > 0 {
		end := min(partBytes, len(text))
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end--
		}
		frame, _ := json.Marshal(part{string(text[:end]), end == len(text)})
		if err := writeFrame(stream, frame); err != nil {
			return err
		}
		text = text[end:]
	}
	return nil
}

func writeFrame(stream io.Writer, text []byte) error {
	_, err := stream.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(text))), text...))
	return err
}

func (codec) ReadObject(stream *bufio.Reader, message any) error {
	var length uint32
	if err := binary.Read(stream, binary.NativeEndian, &length); err != nil {
		return err
	}
	if length > mostIncomingBytes {
		return fmt.Errorf("a frame of %d bytes is over the limit of %d", length, mostIncomingBytes)
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(stream, text); err != nil {
		return err
	}
	return json.Unmarshal(text, message)
}
