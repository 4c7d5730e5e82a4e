// Package pack reads site packs, and knows which are in force. extension/content/packs applies them.
package pack

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/textfile"
	"plingside/protocol"
)

const mostBytes = 1 << 20

// ReadFile reads just past the limit, which Parse then refuses by name.
func ReadFile(path string) (protocol.File, error) {
	read := protocol.File{Name: path}
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		read.Content, err = io.ReadAll(io.LimitReader(file, mostBytes+1))
	}
	if err != nil {
		return read, problem.New(problem.Usage, "Check the path.", "The pack cannot be read: %v", err)
	}
	return read, nil
}

// Parse checks a pack's file. Its hash is that of the text with no byte-order mark, and with LF for CRLF.
func Parse(file protocol.File) (listed protocol.ListedPack, err error) {
	text, err := textfile.Read(file, mostBytes, "Save it as UTF-8.")
	if err != nil {
		return listed, err
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	if syntax, isSyntax := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(any))); isSyntax {
		return listed, problem.New(problem.Usage, "JSON needs straight double quotes, and has no comments or trailing commas.",
			"%s is not JSON, at line %d: %v.", file.Name, 1+bytes.Count(text[:syntax.Offset], []byte("\n")), syntax)
	}
	var pack protocol.Pack
	// A later format is named as such, and not by the first key that is new.
	var header struct{ Format string }
	if jsontext.Read(text, &header); !strings.EqualFold(strings.TrimSpace(header.Format), protocol.PackFormat) {
		return listed, problem.New(problem.Usage, "If the file is from a later release, update Plingside.",
			"The format of %s is %.60q, and this release reads %q.", file.Name, header.Format, protocol.PackFormat)
	}
	if err = checkShape(text); err == nil {
		if err = json.Unmarshal(text, &pack); err == nil {
			err = check(&pack)
		}
	}
	if found, isMistake := errors.AsType[*mistake](err); isMistake {
		return listed, problem.WithHint(problem.New(problem.Usage, "", "In %s, at %s: %v.", file.Name, found.place, found.cause), "%v", found.remedy)
	} else if err != nil {
		return listed, err
	}
	ref := protocol.PackRef{Name: pack.Name, Hash: fmt.Sprintf("%x", sha256.Sum256(text))}
	return protocol.ListedPack{PackRef: ref, Pack: &pack, Text: string(text), Exposed: exposureOf(pack)}, nil
}

// FileOf writes a pack as people share it.
func FileOf(pack protocol.Pack) protocol.File {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(pack)
	return protocol.File{Name: pack.Name + ".pack.json", Content: text.Bytes()}
}
