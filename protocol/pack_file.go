package protocol

import (
	"bytes"
	"encoding/json"
)

// PackFormat versions pack files.
const PackFormat = "plingside.pack/1"

// Pack declares the actions of a site that cannot be edited. As JSON it is the file that people share.
type Pack struct {
	// Schema is for editors, and means nothing here.
	Schema string `json:"$schema,omitempty"`
	Format string `json:"format" jsonschema:"enum=plingside.pack/1"`
	// Name is unique among a person's packs.
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Match holds the match patterns of the pages that it is for.
	Match   []string   `json:"match"`
	Declare []PackRule `json:"declare"`
}

// PackRule gives each element that it selects what the data-pling attributes of the same names would.
type PackRule struct {
	// Select is a CSS selector, which is sought inside the parent rule's element.
	Select string `json:"select"`
	// Match keeps the rule to some pages. An entry may be a path alone, where # stands for a number.
	Match []string `json:"match,omitempty"`
	// Named is the accessible name that the element must have, or the heading of a cell's column.
	Named string `json:"named,omitempty"`
	// Column is the heading that the column of a tool's cell must have.
	Column string `json:"column,omitempty"`
	// Optional means that the pack is whole even where this selects nothing.
	Optional bool `json:"optional,omitempty"`
	// Anywhere seeks in the whole page, though the rule is nested.
	Anywhere bool `json:"anywhere,omitempty"`

	Tool     string      `json:"tool,omitempty"`
	Desc     *PackValue  `json:"desc,omitempty"`
	Label    *PackValue  `json:"label,omitempty"`
	Kind     string      `json:"kind,omitempty" jsonschema:"enum=read,enum=write,enum=danger"`
	Confirm  PackConfirm `json:"confirm,omitempty"`
	Action   string      `json:"action,omitempty" jsonschema:"enum=click,enum=fill,enum=select,enum=press,enum=hover"`
	Examples []string    `json:"examples,omitempty"`
	Until    string      `json:"until,omitempty"`
	Handoff  string      `json:"handoff,omitempty"`
	// Unless is a selector that makes the tool unavailable while it matches anywhere in the page.
	Unless string `json:"unless,omitempty"`
	// Enter presses Enter in the tool's field, once it is filled.
	Enter bool `json:"enter,omitempty"`
	// Click lists the controls that the tool presses in turn, after its params are filled.
	Click []PackControl `json:"click,omitempty"`
	// Param makes a control an input of the enclosing tool. If it is read from the page, it may select many.
	Param    *PackValue `json:"param,omitempty"`
	Required bool       `json:"required,omitempty"`

	Record     *PackValue      `json:"record,omitempty"`
	Collection *PackCollection `json:"collection,omitempty"`
	Field      *PackValue      `json:"field,omitempty"`
	State      string          `json:"state,omitempty"`
	Value      *PackValue      `json:"value,omitempty"`
	Scope      string          `json:"scope,omitempty"`
	Role       string          `json:"role,omitempty"`
	Sensitive  string          `json:"sensitive,omitempty" jsonschema:"enum=hidden,enum=masked,enum=token"`
	Severity   string          `json:"severity,omitempty" jsonschema:"enum=error,enum=warning,enum=success,enum=info"`
	Ignore     bool            `json:"ignore,omitempty"`

	Declare []PackRule `json:"declare,omitempty"`
}

// PackControl is one control that a tool presses.
type PackControl struct {
	Select   string `json:"select"`
	Named    string `json:"named,omitempty"`
	Anywhere bool   `json:"anywhere,omitempty"`
	// Appears means that an earlier press brings it up. Any other must be there before the tool begins.
	Appears bool `json:"appears,omitempty"`
}

// PackCollection makes a list's other pages part of it. Its selectors are sought in the whole page.
type PackCollection struct {
	ID    string `json:"id"`
	Label string `json:"label,omitempty"`
	// Next and Previous select the links to the neighbouring pages, and Search the box of a form that is sent by GET.
	Next     string       `json:"next,omitempty"`
	Previous string       `json:"previous,omitempty"`
	Search   string       `json:"search,omitempty"`
	Total    *PackReading `json:"total,omitempty"`
}

// PackReading takes the text or an attribute of an element, or of one inside it, and cuts it by a pattern.
type PackReading struct {
	From      string `json:"from,omitempty"`
	Attribute string `json:"attribute,omitempty"`
	// Pattern is a regular expression in RE2's syntax. Its first group, or else its match, is the value.
	Pattern string `json:"pattern,omitempty"`
}

// PackValue is a text, or a reading.
type PackValue struct {
	Text    string
	Reading *PackReading
}

// MarshalJSON writes whichever of the two it is, with a selector's > left readable.
func (v PackValue) MarshalJSON() ([]byte, error) {
	var value any = v.Text
	if v.Reading != nil {
		value = v.Reading
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.Bytes(), err
}

// UnmarshalJSON reads either.
func (v *PackValue) UnmarshalJSON(text []byte) error {
	if bytes.HasPrefix(text, []byte("{")) {
		return json.Unmarshal(text, &v.Reading)
	}
	return json.Unmarshal(text, &v.Text)
}

// PackConfirm is true, false or "always".
type PackConfirm any
