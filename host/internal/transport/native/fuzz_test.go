package native

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzReadingFrames(f *testing.F) {
	f.Add([]byte("\x02\x00\x00\x00{}\x04\x00\x00\x00null"))
	f.Add([]byte("\xff\xff\xff\xff{}"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		reader := Over(io.NopCloser(bytes.NewReader(stream)), nil)
		for message, err := reader.Read(); err == nil; message, err = reader.Read() {
			length := binary.NativeEndian.Uint32(stream)
			if !bytes.Equal(message, stream[4:4+length]) {
				t.Fatalf("read %q from %q", message, stream)
			}
			stream = stream[4+length:]
		}
	})
}

// Whatever text a page or a model put in a message, the browser must be able to take each frame.
func FuzzWritingFrames(f *testing.F) {
	f.Add([]byte(`语\"<`), true)
	f.Add([]byte("\u2028"), true)
	f.Fuzz(func(t *testing.T, piece []byte, long bool) {
		if long {
			piece = bytes.Repeat(piece, mostFrameBytes/(len(piece)+1)*2)
		}
		var stream bytes.Buffer
		text := []byte(`"` + strings.ToValidUTF8(string(piece), "?") + `"`)
		if !json.Valid(text) || Over(nil, &stream).Write(text) != nil {
			return
		}
		for stream.Len() > 0 {
			frame := stream.Next(int(binary.NativeEndian.Uint32(stream.Next(4))))
			if len(frame) > mostFrameBytes || !json.Valid(frame) || !utf8.Valid(frame) {
				t.Fatalf("a frame of %d bytes: %.40q", len(frame), frame)
			}
		}
	})
}
