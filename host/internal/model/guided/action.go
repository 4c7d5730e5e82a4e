package guided

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/chat"
	"plingside/host/internal/jsontext"
	"plingside/protocol"
)

var (
	fills    = regexp.MustCompile(`(?i)^(set|enter|type|choose|select|pick|fill|write|input)\b|^(输入|选择|填写|设置)`)
	forwards = regexp.MustCompile(`(?i)^(next|continue|proceed|go on|next step)$|^(continue|proceed|go on) to\b|^(继续|下一步)`)
	flips    = regexp.MustCompile(`(?i)toggle|\bor (un|re|de)\w+|切换`)
	ofPage   = regexp.MustCompile(`^page\d+_`)
	openers  = regexp.MustCompile(`(?i)^\S+( or \S+)?`)
)

// A noun such as "task" stops telling tools apart once this many share it, and more than a third of them.
const fewestGeneric = 3

// action is a tool, with what its words and its schema say that it is.
type action struct {
	chat.Tool
	// about holds all the words that set it apart, and key those of its name and its opening verbs.
	about, key []string
	// inputs are its arguments other than the record.
	inputs []input
	// A field only fills in a form, a button takes nothing, and forward leads to a form's next page.
	field, button, forward, flips bool
}

type input struct {
	name    string
	options []string
	date    bool
	// free is a text of any words.
	free bool
	// optional is a free text, or a list of them, that may be left out.
	optional bool
}

func actionsOf(tools []chat.Tool) (actions []action, generic []string) {
	count := map[string]int{}
	for _, tool := range tools {
		for _, word := range slices.Compact(slices.Sorted(slices.Values(senses(spokenName(tool) + " " + tool.Description)))) {
			if count[word]++; count[word] == max(fewestGeneric, len(tools)/3+1) && firmly[word] == "" {
				generic = append(generic, word)
			}
		}
	}
	for _, tool := range tools {
		name := spokenName(tool)
		a := action{Tool: tool, inputs: inputsOf(tool), flips: flips.MatchString(name + " " + tool.Description)}
		alone := tool.Rows == "" && !tool.ReadOnly
		a.field = alone && len(a.inputs) == 1 && (fills.MatchString(name) || fills.MatchString(tool.Description))
		a.button = alone && len(a.inputs) == 0
		a.forward = a.button && (forwards.MatchString(name) || forwards.MatchString(tool.Description))
		a.about = without(senses(name+" "+tool.Description), generic, neutral)
		if !a.button || !a.flips {
			name += " " + openers.FindString(tool.Description)
		}
		a.key = without(senses(name), generic, neutral)
		actions = append(actions, a)
	}
	return actions, generic
}

func spokenName(tool chat.Tool) string {
	return strings.NewReplacer("_", " ", "-", " ").Replace(camelHump.ReplaceAllString(ofPage.ReplaceAllString(tool.Name, ""), "$1 $2"))
}

func inputsOf(tool chat.Tool) (inputs []input) {
	var required []string
	jsontext.Read(jsontext.Get(tool.Schema, "required"), &required)
	for name, schema := range protocol.Object(jsontext.Get(tool.Schema, "properties")).All() {
		if name == "record" && tool.Rows != "" {
			continue
		}
		text := func(key string) string { return jsontext.String(jsontext.Get(schema, key)) }
		in := input{name: name, date: text("format") == "date" || strings.Contains(text("description"), "YYYY-MM-DD")}
		if json.Unmarshal(jsontext.Get(schema, "enum"), &in.options) != nil {
			in.options = nil
		}
		in.free = text("type") == "string" && !in.date && in.options == nil
		in.optional = !slices.Contains(required, name) && (in.free || text("type") == "array" && jsontext.Get(jsontext.Get(schema, "items"), "enum") == nil)
		inputs = append(inputs, in)
	}
	return inputs
}

func (t *turn) action(name string) (action, bool) {
	if i := slices.IndexFunc(t.actions, func(a action) bool { return a.Name == name }); i >= 0 {
		return t.actions[i], true
	}
	return action{}, false
}

// held gives the page's state that an action is named after, as "room" for "set_room".
func (t *turn) held(a action) (name string, value any) {
	for name, value := range t.Digest.State {
		if slices.Equal(senses(name), without(senses(spokenName(a.Tool)), neutral)) {
			return name, value
		}
	}
	return "", nil
}
