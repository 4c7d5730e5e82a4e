package protocol

import "encoding/json"

// Selection picks, orders and adds up records. A page with the feature "select" does that itself.
type Selection struct {
	// Collection names the one to read, where a page has several.
	Collection string `json:"collection,omitempty"`
	// Where holds conditions that must all hold.
	Where     []Condition `json:"where,omitzero"`
	Sort      *Sort       `json:"sort,omitempty"`
	Summarize *Summarize  `json:"summarize,omitempty"`
}

// Operator is how a condition compares.
type Operator string

// Texts are equal in any letter case. "in" takes a list, and the four that order take a number or a date.
const (
	OpEq       Operator = "eq"
	OpNe       Operator = "ne"
	OpLt       Operator = "lt"
	OpLte      Operator = "lte"
	OpGt       Operator = "gt"
	OpGte      Operator = "gte"
	OpContains Operator = "contains"
	OpIn       Operator = "in"
)

// Condition is about one field of a record, or about its "id" or "label".
type Condition struct {
	Field string          `json:"field"`
	Op    Operator        `json:"op"`
	Value json.RawMessage `json:"value"`
}

// Sort orders records by one field. Those with no value come last.
type Sort struct {
	Field string `json:"field"`
	Order string `json:"order,omitempty" jsonschema:"enum=asc,enum=desc"`
}

// Summarize gives one figure for all matches, or one for each value of the field By.
type Summarize struct {
	Op    string `json:"op" jsonschema:"enum=count,enum=sum,enum=min,enum=max"`
	Field string `json:"field,omitempty"`
	By    string `json:"by,omitempty"`
}

// Group is a summary's figure for the records that share a value.
type Group struct {
	Key   string `json:"key"`
	Count int    `json:"count"`
	// Value is the sum, or the least or greatest value as the record has it.
	Value json.RawMessage `json:"value,omitempty"`
}

// Gap is why an answer covers only a part of a list.
type Gap string

// The list is longer than is read, or its source took too long, failed part way, repeated a cursor, changed while
// it was read, or does not say how many records it has.
const (
	GapLimit     Gap = "limit"
	GapSlow      Gap = "slow"
	GapFailed    Gap = "failed"
	GapLoop      Gap = "loop"
	GapChanged   Gap = "changed"
	GapUncounted Gap = "uncounted"
)

// Tally is what a selection found, beside its records.
type Tally struct {
	// Collection is the one that was read, if it was just one.
	Collection string `json:"collection,omitempty"`
	// Groups answer a summary. The one with the greatest figure comes first or, for "min", the least.
	Groups []Group `json:"groups,omitempty"`
	// GroupsTotal counts those that had no room too.
	GroupsTotal int `json:"groupsTotal,omitempty"`
	// Unit is the currency or sign that a sum's values have.
	Unit string `json:"unit,omitempty"`
	// Uncompared counts the values that were left out for being no number or date.
	Uncompared int `json:"uncompared,omitempty"`
	Partial    Gap `json:"partial,omitempty"`
}

// Collection is a list whose rows need not be in the document. Its records have its id as their scope.
type Collection struct {
	ID     string   `json:"id"`
	Label  string   `json:"label,omitempty"`
	Fields []string `json:"fields"`
	// Total is left out of a snapshot that did not count.
	Total   int `json:"total,omitempty"`
	Partial Gap `json:"partial,omitempty"`
}

// Table is what the read tool found, for the person.
type Table struct {
	Page  string      `json:"page"`
	Query RecordQuery `json:"query"`
	// Records are the first of the matches. A summary has none.
	Records []PageRecord `json:"records,omitempty"`
	Total   int          `json:"total"`
	Tally
}

// TableRef names a table by the seq of its step.
type TableRef struct {
	ConversationRef
	Seq int `json:"seq"`
}
