package native

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"plingside/host/internal/base/jsontext"
)

func TestLongMessagesAreSentInPartsThatTheBrowserAccepts(t *testing.T) {
	for _, piece := range []string{"a", `"\`, "语", "😀<"} {
		message := strings.Repeat(piece, (mostFrameBytes+1000)/len(piece))
		var stream bytes.Buffer
		if err := Over(nil, &stream).Write(jsontext.Of(message)); err != nil {
			t.Fatal(err)
		}
		var joined string
		for next := (part{}); !next.Last; joined += next.Part {
			length := binary.NativeEndian.Uint32(stream.Next(4))
			if err := json.Unmarshal(stream.Next(int(length)), &next); err != nil || length > mostFrameBytes {
				t.Fatalf("a frame of %d bytes: %v", length, err)
			}
		}
		var got string
		if err := json.Unmarshal([]byte(joined), &got); err != nil || got != message || stream.Len() > 0 {
			t.Errorf("%q did not survive: %v", piece, err)
		}
	}
}

func TestReading(t *testing.T) {
	var stream bytes.Buffer
	_ = Over(nil, &stream).Write([]byte(`"héllo"`))
	whole := stream.Bytes()
	read := func(frame []byte) ([]byte, error) { return Over(io.NopCloser(bytes.NewReader(frame)), nil).Read() }
	if got, err := read(whole); string(got) != `"héllo"` {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := read(whole[:len(whole)-1]); err == nil {
		t.Error("a frame that was cut short was read")
	}
	if _, err := read([]byte{255, 255, 255, 255}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a frame of 4 GiB gave %v", err)
	}
}
