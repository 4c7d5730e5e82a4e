// Package textfile reads the files that people save with their own editors.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

// Read takes UTF-8, or UTF-16 with a byte-order mark. The hint says how to save the file as that.
func Read(file protocol.File, mostBytes int, hint string) ([]byte, error) {
	if len(file.Content) > mostBytes {
		return nil, problem.New(problem.Usage, "Split it into smaller files.", "%s is larger than %d MiB.", file.Name, mostBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file.Content)
	if err != nil || !utf8.Valid(text) || bytes.ContainsRune(text, 0) {
		return nil, problem.New(problem.Usage, hint, "%s is not UTF-8 text.", file.Name)
	}
	return text, nil
}
