// Command gen prints the protocol's types as a JSON Schema, and its constants. Run it from the repository's root.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"plingside/protocol"
)

// Types that no method mentions, because they travel inside raw JSON.
var embedded = []any{protocol.SurfaceResponse{}, protocol.InvokeResult{}, protocol.BoundResponse{}}

func main() {
	enums := readEnums()
	reflector := &jsonschema.Reflector{Anonymous: true, Namer: name, Mapper: mapper(enums)}
	if err := reflector.AddGoComments("plingside", "protocol", jsonschema.WithFullComment()); err != nil {
		log.Fatal(err)
	}
	root := object()
	root.Title, root.Definitions = "Methods", jsonschema.Definitions{}
	for name, values := range enums {
		root.Definitions[name] = &jsonschema.Schema{Type: "string", Enum: values}
	}
	define := func(t reflect.Type) *jsonschema.Schema {
		schema := reflector.ReflectFromType(t)
		maps.Copy(root.Definitions, schema.Definitions)
		schema.Definitions, schema.Version = nil, ""
		return schema
	}
	for _, value := range embedded {
		define(reflect.TypeOf(value))
	}
	signatures := protocol.Signatures()
	for _, method := range slices.Sorted(maps.Keys(signatures)) {
		call := object()
		require(call, "params", define(signatures[method].Params))
		require(call, "result", define(signatures[method].Result))
		require(root, method, call)
	}
	constants := map[string]any{"MOST_REQUEST_CHARACTERS": protocol.MostRequestRunes, "SOCKET_PROTOCOL": protocol.SocketProtocol,
		"PACK_FORMAT": protocol.PackFormat, "PACK_INSTANCE": protocol.PackInstance, "PACK_ROW_TOOL": protocol.PackRowTool, "PACK_FAULT": protocol.PackFault,
		"DATA_KEYS": protocol.DataKeys, "PROSE_KEYS": protocol.ProseKeys}
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"schema": root, "constants": constants}); err != nil {
		log.Fatal(err)
	}
}

func object() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema}
}

func require(parent *jsonschema.Schema, key string, schema *jsonschema.Schema) {
	parent.Properties.Set(key, schema)
	parent.Required = append(parent.Required, key)
}

// name flattens a generic type's name, and avoids the DOM's own File.
func name(t reflect.Type) string {
	if t == reflect.TypeFor[protocol.File]() {
		return "ChosenFile"
	}
	return strings.NewReplacer("[plingside/protocol.Bound", "", "[plingside/protocol.", "", "]", "").Replace(t.Name())
}

func mapper(enums map[string][]any) func(reflect.Type) *jsonschema.Schema {
	text := &jsonschema.Schema{Type: "string"}
	return func(t reflect.Type) *jsonschema.Schema {
		switch {
		case t == reflect.TypeFor[json.RawMessage]():
			return &jsonschema.Schema{Extras: map[string]any{"tsType": "unknown"}}
		case t == reflect.TypeFor[protocol.Object]():
			return &jsonschema.Schema{Type: "object"}
		case t == reflect.TypeFor[protocol.IDs]():
			return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{text, {Type: "array", Items: text}}}
		case t == reflect.TypeFor[protocol.PackValue]():
			return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{text, {Ref: "#/$defs/PackReading"}}}
		case t == reflect.TypeFor[protocol.PackConfirm]():
			return &jsonschema.Schema{Enum: []any{true, false, "always"}}
		case enums[t.Name()] != nil:
			return &jsonschema.Schema{Ref: "#/$defs/" + t.Name()}
		}
		return nil
	}
}

// readEnums collects the typed string constants, which reflection cannot see.
func readEnums() map[string][]any {
	enums := map[string][]any{}
	paths, _ := filepath.Glob("protocol/*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			log.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || len(spec.Values) != 1 {
				continue
			}
			kind, typed := spec.Type.(*ast.Ident)
			if literal, ok := spec.Values[0].(*ast.BasicLit); ok && typed {
				value, _ := strconv.Unquote(literal.Value)
				enums[kind.Name] = append(enums[kind.Name], value)
			}
		}
	}
	return enums
}
