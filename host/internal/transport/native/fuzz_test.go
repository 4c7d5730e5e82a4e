package native

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"testing"
	"unicode/utf8"
)

func FuzzReadingFrames(f *testing.F) {
	f.Add([]byte("\x02\x00\x00\x00{}\x04\x00\x00\x00null"))
	f.Add([]byte("\xff\xff\xff\xff{}"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		reader := bufio.NewReader(bytes.NewReader(stream))
		var message json.RawMessage
		for (codec{}).ReadObject(reader, &message) == nil {
			length := binary.NativeEndian.Uint32(stream)
			if !bytes.Equal(message, bytes.TrimSpace(stream[4:4+length])) {
				t.Fatalf("read %q from %q", message, stream)
			}
			stream = stream[4+length:]
		}
	})
}

// Whatever bytes a page or a model put in a message, the browser must be able to take each frame.
func FuzzWritingFrames(f *testing.F) {
	f.Add([]byte(`语\"<`), true)
	f.Add([]byte("\x80"), true)
	f.Add([]byte("a\xff"), false)
	f.Fuzz(func(t *testing.T, piece []byte, long bool) {
		if long {
			piece = bytes.Repeat(piece, mostFrameBytes/(len(piece)+1)*2)
		}
		var stream bytes.Buffer
		if (codec{}).WriteObject(&stream, json.RawMessage(`"`+string(piece)+`"`)) != nil {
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
