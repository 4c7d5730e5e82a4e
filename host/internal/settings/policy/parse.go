package policy

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/textfile"
	"plingside/protocol"
)

const (
	version   = 1
	mostBytes = 1 << 20
)

func invalid(format string, args ...any) error {
	return problem.New(Invalid, "Nothing runs until the policy is corrected. `plingside policy check FILE` tries a file.", format, args...)
}

// Read reads and checks a policy file, in UTF-8 or UTF-16. Its error names the file, the key and the cause.
func Read(path string) (Document, error) {
	content, err := readFile(path)
	if err != nil {
		return Document{}, invalid("The policy cannot be read: %v.", err)
	}
	return parse(protocol.File{Name: path, Content: content})
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, mostBytes+1))
}

func parse(file protocol.File) (document Document, err error) {
	text, err := textfile.Read(file, mostBytes, "")
	if err != nil {
		return document, invalid("The policy in %v", err)
	}
	if err := decode(text, &document); err != nil {
		return Document{}, invalid("The policy in %s cannot be used: %v.", file.Name, err)
	}
	return document, nil
}

func decode(text []byte, document *Document) error {
	var object map[string]json.RawMessage
	err := json.Unmarshal(text, &object)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return phrase.Errorf("line %d is not JSON (%w). JSON needs straight double quotes and ordinary spaces, and has no comments or trailing commas",
			1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	} else if object == nil {
		return phrase.Errorf("it must be one JSON object")
	}
	// A later version may have keys that this one would call misspelt.
	if jsontext.Read(text, document); document.Version > version {
		return phrase.Errorf("it has version %d, and this release reads version %d; update Plingside", document.Version, version)
	}
	if err := checkKeys(text, reflect.TypeFor[Document]()); err != nil {
		return err
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(text, document)); ok {
		key := mistyped.Field[strings.LastIndex(mistyped.Field, ".")+1:]
		return phrase.Errorf("%s has %s %s where %s belongs", key, article(mistyped.Value), mistyped.Value, kindNames[mistyped.Type.Kind()])
	}
	return document.tidy()
}

var kindNames = map[reflect.Kind]string{
	reflect.String: "text in quotes", reflect.Bool: "true or false, with no quotes,", reflect.Int: "a whole number",
	reflect.Slice: "a list in [brackets]", reflect.Struct: "an object in {braces}",
}

func article(word string) string {
	if strings.IndexAny(word, "ao") == 0 {
		return "an"
	}
	return "a"
}

func keysOf(kind reflect.Type) (keys []string) {
	for _, field := range reflect.VisibleFields(kind) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

var entryTypes = map[string]reflect.Type{"siteOverrides": reflect.TypeFor[Override](), "packs": reflect.TypeFor[PinnedPack]()}

// checkKeys refuses what the decoder would pass over: a key that is unknown, given twice or given no value.
func checkKeys(object []byte, kind reflect.Type) error {
	known, seen := keysOf(kind), map[int]bool{}
	for key, value := range protocol.Object(object).All() {
		index := slices.IndexFunc(known, func(name string) bool { return strings.EqualFold(name, key) })
		switch {
		case index < 0:
			return phrase.Errorf("there is no key %.60q. The keys are %s", key, strings.Join(known, ", "))
		case seen[index]:
			return phrase.Errorf("%s is given twice", known[index])
		case string(value) == "null" || string(value) == `""`:
			return phrase.Errorf("%s has no value; give one or remove the key", known[index])
		case entryTypes[known[index]] != nil:
			var entries []json.RawMessage
			jsontext.Read(value, &entries)
			for i, entry := range entries {
				if err := checkKeys(entry, entryTypes[known[index]]); err != nil {
					return phrase.Errorf("in %s[%d], %w", known[index], i, err)
				}
			}
		}
		seen[index] = true
	}
	return nil
}
