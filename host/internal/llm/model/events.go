package model

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

// errDone lets a reader of events stop at the reply's end, since a server may keep the connection open.
var errDone = errors.New("done")

// readEvents hands on the JSON of each server-sent event. A server that ignores "stream" gives one, its body.
func readEvents(body io.Reader, each func(data []byte) error) error {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxResponseBytes)
	var plain, data []byte
	streamed := false
	for lines.Scan() {
		part, isData := bytes.CutPrefix(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")), []byte("data:"))
		if !isData {
			if len(part) == 0 && len(data) > 0 {
				return errCutShort // An event that is no JSON may have been part of a call.
			}
			if !streamed && !bytes.HasPrefix(part, []byte(":")) && !bytes.HasPrefix(part, []byte("event:")) {
				plain = append(plain, part...)
			}
			continue
		}
		streamed, data = true, append(data, bytes.TrimSpace(part)...)
		if !json.Valid(data) && string(data) != "[DONE]" {
			continue // An event may span lines.
		}
		if err := handle(data, each); err != nil {
			return ignoreDone(err)
		}
		data = data[:0]
	}
	switch {
	case lines.Err() != nil:
		return lines.Err()
	case len(data) > 0 || !streamed && len(plain) == 0:
		return errCutShort
	case streamed:
		return nil
	case !json.Valid(plain):
		return errNotAPI
	}
	return ignoreDone(handle(plain, each))
}

func handle(data []byte, each func([]byte) error) error {
	if bytes.Contains(data, []byte(`"error"`)) {
		if failed := errorIn(data); failed != nil {
			return failed
		}
	}
	return each(data)
}

func ignoreDone(err error) error {
	if errors.Is(err, errDone) {
		return nil
	}
	return err
}
