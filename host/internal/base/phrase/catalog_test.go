package phrase

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// wordsAt says which arguments of a call are words for the person.
var wordsAt = map[string][]int{
	"problem.New": {1, 2}, "problem.WithHint": {1}, "phrase.Errorf": {0}, "phrase.Sayf": {0}, "Refuse": {0},
	"bad": {0, 1}, "mismatch": {0}, "cannotResume": {0}, "invalid": {0}, "textfile.Read": {2},
	"wrong": {1, 2}, "refuse": {1}, "refused": {1, 2}, "rejected": {1}, "unknown": {0}, "note": {1},
}

// No screen shows what these say: they speak to a terminal or to an MCP client.
var unshown = regexp.MustCompile(`_test\.go$|/(cli|mcp|conformance|strict|audit|bundle)/|/sharing/(calls|client)\.go$|/gateway/issuers\.go$`)

var (
	slot    = regexp.MustCompile(`\{\d+\}`)
	anyWord = regexp.MustCompile(`[A-Za-z]{2}`)
)

// readHost gives the code of every message, and every text in the source.
func readHost(t *testing.T) (codes, texts map[string]bool) {
	codes, texts = map[string]bool{}, map[string]bool{}
	packages := map[string][]*ast.File{}
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || unshown.MatchString(filepath.ToSlash(path)) {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		packages[filepath.Dir(path)] = append(packages[filepath.Dir(path)], file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, files := range packages {
		named, calls := map[string]ast.Expr{}, []*ast.CallExpr{}
		for _, file := range files {
			for node := range ast.Preorder(file) {
				switch node := node.(type) {
				case *ast.ValueSpec:
					for i, value := range node.Values {
						named[node.Names[i].Name] = value
					}
				case *ast.CallExpr:
					calls = append(calls, node)
				case *ast.BasicLit:
					texts[textOf(node, nil)] = true
				}
			}
		}
		for _, call := range calls {
			for _, index := range wordsAt[nameOf(call.Fun)] {
				if index < len(call.Args) && anyWord.MatchString(Code(textOf(call.Args[index], named))) {
					codes[Code(textOf(call.Args[index], named))] = true
				}
			}
		}
	}
	return codes, texts
}

func nameOf(function ast.Expr) string {
	switch function := function.(type) {
	case *ast.Ident:
		return function.Name
	case *ast.SelectorExpr:
		if whole := nameOf(function.X) + "." + function.Sel.Name; wordsAt[whole] != nil || function.Sel.Name != "Refuse" {
			return whole
		}
		return function.Sel.Name
	}
	return ""
}

func textOf(value ast.Expr, named map[string]ast.Expr) string {
	switch value := value.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(value.Value)
		return text
	case *ast.BinaryExpr:
		return textOf(value.X, named) + textOf(value.Y, named)
	case *ast.Ident:
		return textOf(named[value.Name], named)
	}
	return ""
}

func readCatalog(t *testing.T, language string) (catalog map[string]string) {
	text, err := os.ReadFile("../../../../assistant/words/messages/host." + language + ".json")
	if err == nil {
		err = json.Unmarshal(text, &catalog)
	}
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func slotsOf(text string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(slot.FindAllString(text, -1)))), "")
}

func TestEveryMessageIsInChineseWithAllItsValues(t *testing.T) {
	codes, _ := readHost(t)
	chinese := readCatalog(t, "zh-CN")
	for _, code := range slices.Sorted(maps.Keys(codes)) {
		if worded, found := chinese[code]; !found {
			t.Errorf("missing: %q", code)
		} else if slotsOf(worded) != slotsOf(code) && readCatalog(t, "en")[code]+readCatalog(t, "panel-en")[code] == "" {
			t.Errorf("%q has other values than %q", worded, code)
		}
	}
}

func TestNoCatalogWordsAMessageThatIsGone(t *testing.T) {
	codes, texts := readHost(t)
	for _, language := range []string{"en", "panel-en", "zh-CN"} {
		for code := range readCatalog(t, language) {
			if !codes[code] && !texts[code] {
				t.Errorf("%s: no message is %q", language, code)
			}
		}
	}
}
