package protocol

import "encoding/json"

// RecipeFormat versions recipe files.
const RecipeFormat = "plingside.recipe/1"

// Recipe is a task that replays with no model. As indented JSON it is the file that people share.
type Recipe struct {
	Format string `json:"format"`
	// Name is unique among the saved recipes.
	Name string `json:"name"`
	// URL is where the task began.
	URL string `json:"url"`
	// Open has the replay open URL itself, when the run starts or when each row does.
	Open   string        `json:"open,omitempty" jsonschema:"enum=run,enum=row"`
	Inputs []RecipeInput `json:"inputs"`
	Steps  []RecipeStep  `json:"steps"`
}

// RecipeInput is a value given at each replay. Steps refer to it as {{name}}.
type RecipeInput struct {
	Name string `json:"name"`
	Type string `json:"type" jsonschema:"enum=string,enum=number,enum=boolean"`
}

// RecipeStep is one capability, with what must hold before and after it.
type RecipeStep struct {
	Origin      string `json:"origin"`
	Capability  string `json:"capability"`
	Description string `json:"description,omitempty"`
	// Effect is the most that the capability may do at a replay.
	Effect Effect     `json:"effect"`
	Record *RecipeRow `json:"record,omitempty"`
	Input  Object     `json:"input,omitempty"`
	// Before holds fields that the row must have first, so that a toggle never flips the wrong way.
	Before Object `json:"before,omitempty"`
	// After holds fields that the step gave its row. A row that has them already is no failure.
	After Object `json:"after,omitempty"`
	// Expect lists the kinds of change that the step must cause.
	Expect []ChangeKind `json:"expect,omitempty"`
	// Sends means that the step must send a writing request.
	Sends bool `json:"sends,omitempty"`
}

// RecipeRow finds a step's row.
type RecipeRow struct {
	// Match is the row's label or id.
	Match string `json:"match,omitempty"`
	// InLabel lets Match be some whole words of the label, where one row alone has them.
	InLabel bool `json:"inLabel,omitempty"`
	// ID chooses among several rows with that label.
	ID string `json:"id,omitempty"`
	// AddedBy is the earlier step, counted from 1, that added the row.
	AddedBy int `json:"addedBy,omitempty"`
}

// RecipeRef names a saved recipe.
type RecipeRef struct {
	Name string `json:"name"`
}

// DraftParams names a finished task by the seq of its summary.
type DraftParams struct {
	ConversationRef
	Seq int `json:"seq"`
}

// Draft is a task as a recipe with no inputs yet, and the values that could become inputs.
type Draft struct {
	Recipe Recipe       `json:"recipe"`
	Values []DraftValue `json:"values"`
}

// DraftValue is a value that one or more steps used, under a suggested name.
type DraftValue struct {
	// Key tells the value apart from the draft's others, whatever it is renamed to.
	Key   string          `json:"key"`
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

// SaveParams saves a finished task under a new name. A name that is taken fails with "recipe_exists".
type SaveParams struct {
	DraftParams
	Name string `json:"name"`
	// Inputs are the draft's values that the person chose, with the names that they gave.
	Inputs []DraftValue `json:"inputs"`
	Open   string       `json:"open,omitempty" jsonschema:"enum=run,enum=row"`
}

// File is a file that the person chose.
type File struct {
	Name string `json:"name"`
	// Content is base64.
	Content []byte `json:"content"`
}

// ImportParams saves a recipe file. A name that is taken fails with "recipe_exists".
type ImportParams struct {
	File
	// Rename is the name to save it under, in place of its own.
	Rename string `json:"rename,omitempty"`
}

// ReplayParams replays a recipe once with Inputs, or for every row of a CSV or .xlsx file. Rows that an earlier
// run of the same recipe finished are skipped, unless Again is set.
type ReplayParams struct {
	TabsParams
	Recipe Recipe            `json:"recipe"`
	Inputs map[string]string `json:"inputs,omitempty"`
	CSV    *File             `json:"csv,omitempty"`
	Again  bool              `json:"again,omitempty"`
	// DryRun tells what would become of each row of the file, and writes nothing.
	DryRun bool `json:"dryRun,omitempty"`
}
