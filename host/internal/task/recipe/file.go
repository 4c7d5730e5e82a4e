// Package recipe saves a finished task and replays it through the gate with no model: once, or for every
// row of a file.
package recipe

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/textfile"
	"plingside/protocol"
)

const (
	// MostFileBytes bounds a recipe file and a file of rows.
	MostFileBytes = 5 << 20
	mostSteps     = 500
	mostNameRunes = 100
)

func bad(hint, format string, args ...any) error {
	return problem.New(problem.Usage, hint, format, args...)
}

// Parse reads a recipe file. A misspelt key is refused, since ignoring it would drop a check or an input.
func Parse(file protocol.File) (recipe protocol.Recipe, err error) {
	text, err := textfile.Read(file, MostFileBytes, "Save it as UTF-8.")
	if err != nil {
		return recipe, err
	}
	const hint = "Correct the file, or export the recipe again."
	if err := json.Unmarshal(text, new(any)); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line = lineAt(text, syntax.Offset)
		}
		return recipe, bad(hint, "%s is not JSON, at line %d: %v.", file.Name, line, err)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	// A later format is named as such, not by the first key that is new.
	if err := decoder.Decode(&recipe); err != nil && strings.EqualFold(recipe.Format, protocol.RecipeFormat) {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = phrase.Errorf("at line %d, %q cannot be this %s", lineAt(text, wrong.Offset), wrong.Field, wrong.Value)
		}
		return recipe, bad(hint, "%s is not a recipe: %s.", file.Name, strings.TrimPrefix(err.Error(), "json: "))
	}
	return recipe, Check(&recipe)
}

// ParseAs is Parse, under another name if one is given.
func ParseAs(file protocol.File, name string) (protocol.Recipe, error) {
	recipe, err := Parse(file)
	if err != nil || name == "" {
		return recipe, err
	}
	recipe.Name = name
	return recipe, Check(&recipe)
}

func lineAt(text []byte, offset int64) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// Check says what is wrong with a recipe, and puts its keywords in lower case.
func Check(recipe *protocol.Recipe) error {
	if !strings.EqualFold(recipe.Format, protocol.RecipeFormat) {
		return bad("If the file is from a later release, update Plingside.", "The format is %q, and this release reads %q.", recipe.Format, protocol.RecipeFormat)
	}
	recipe.Format, recipe.Name = protocol.RecipeFormat, strings.TrimSpace(recipe.Name)
	if recipe.Name == "" || utf8.RuneCountInString(recipe.Name) > mostNameRunes {
		return bad("Give it a short name.", "A recipe's name must have 1 to %d characters.", mostNameRunes)
	}
	if len(recipe.Steps) == 0 || len(recipe.Steps) > mostSteps {
		return bad("Save a task that did something on the page.", "A recipe must have 1 to %d steps.", mostSteps)
	}
	if start, err := url.Parse(recipe.URL); err != nil || !slices.Contains([]string{"http", "https", "file"}, start.Scheme) {
		return bad("Give the address where the task begins.", "The url %q is not the address of a web page.", recipe.URL)
	}
	if recipe.Open = strings.ToLower(recipe.Open); !slices.Contains([]string{"", openForRun, openForRow}, recipe.Open) {
		return bad(`Use "run" or "row", or leave it out.`, `"open" cannot be %.40q.`, recipe.Open)
	} else if recipe.Open != "" && originOf(*recipe) == "" {
		return bad("Correct the url.", "The recipe cannot open %q, since none of its steps is on that site.", recipe.URL)
	}
	if err := checkInputs(recipe); err != nil {
		return err
	}
	for i := range recipe.Steps {
		if err := checkStep(&recipe.Steps[i], i, recipe.Inputs); err != nil {
			return bad("Correct the step.", "Step %d %v.", i+1, err)
		}
	}
	return nil
}

func checkInputs(recipe *protocol.Recipe) error {
	recipe.Inputs = append([]protocol.RecipeInput{}, recipe.Inputs...)
	seen := map[string]bool{}
	for i, input := range recipe.Inputs {
		recipe.Inputs[i].Type = strings.ToLower(input.Type)
		switch {
		case slot.FindString(slotOf(input.Name)) != slotOf(input.Name) || fold(input.Name) == "":
			return bad("Use letters, digits, spaces, - and _.", "%q cannot be the name of an input.", input.Name)
		case seen[fold(input.Name)]:
			return bad("Give each input a name of its own.", "Two inputs are named %q.", input.Name)
		case !slices.Contains([]string{"string", "number", "boolean"}, recipe.Inputs[i].Type):
			return bad("Use string, number or boolean.", "The input %q has the type %q.", input.Name, input.Type)
		}
		seen[fold(input.Name)] = true
	}
	return nil
}

func checkStep(step *protocol.RecipeStep, index int, inputs []protocol.RecipeInput) error {
	step.Effect = protocol.Effect(strings.ToLower(string(step.Effect)))
	for i, kind := range step.Expect {
		if step.Expect[i] = protocol.ChangeKind(strings.ToLower(string(kind))); expectations[step.Expect[i]] == nil {
			return phrase.Errorf("expects %q, which is none of added, removed, updated, page and control", kind)
		}
	}
	row := step.Record
	switch {
	case step.Origin == "" || step.Capability == "":
		return phrase.Errorf("needs an origin and a capability")
	case !slices.Contains(effectsMildestFirst, step.Effect):
		return phrase.Errorf("has the effect %q, which is none of read, write and destructive", step.Effect)
	case len(step.Input) > 0 && step.Input[0] != '{', len(step.Before) > 0 && step.Before[0] != '{', len(step.After) > 0 && step.After[0] != '{':
		return phrase.Errorf(`has an "input", a "before" or an "after" that is not an object`)
	case row != nil && ((row.Match == "") == (row.AddedBy == 0) || row.AddedBy < 0 || row.AddedBy > index):
		return phrase.Errorf(`must find its record either by "match" or by an earlier step in "addedBy"`)
	}
	for _, match := range slot.FindAllStringSubmatch(string(jsontext.Unescaped(step.Input))+string(jsontext.Unescaped(step.After))+string(jsontext.Of(row)), -1) {
		if !slices.ContainsFunc(inputs, func(input protocol.RecipeInput) bool { return fold(input.Name) == fold(match[1]) }) {
			return phrase.Errorf("uses %s, which is not among the inputs", match[0])
		}
	}
	return nil
}
