package internal

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var layersFromTheTop = []string{"cli", "server", "task", "gate", "llm", "settings", "store", "transport", "base"}

func layerOf(path string) int {
	folder, _, _ := strings.Cut(filepath.ToSlash(path), "/")
	return slices.Index(layersFromTheTop, folder)
}

func TestALayerImportsOnlyThoseBelowIt(t *testing.T) {
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		if layerOf(path) < 0 {
			t.Errorf("%s is in no layer", path)
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if imported, isOurs := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "plingside/host/internal/"); isOurs && layerOf(imported) < layerOf(path) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
