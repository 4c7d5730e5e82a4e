package pack

import (
	"cmp"
	"fmt"
	"html"
	"strings"

	"plingside/protocol"
)

// Attributes tells a site's developer which attributes to put on which elements, in place of a pack.
func Attributes(pack protocol.Pack) protocol.File {
	var text strings.Builder
	text.WriteString("Load pling.js, and add these attributes in your templates. Put your own data in place of each {{ … }}.\n")
	walk(pack.Declare, func(rule *protocol.PackRule, parents []*protocol.PackRule) {
		indent, place := strings.Repeat("    ", len(parents)), rule.Select
		if len(rule.Match) > 0 {
			place += "  (on " + strings.Join(rule.Match, ", ") + ")"
		}
		fmt.Fprintf(&text, "\n%s%s\n", indent, place)
		lines := attributesOf(rule, parents)
		for _, line := range append(lines, notesOn(rule)...) {
			fmt.Fprintf(&text, "%s  %s\n", indent, line)
		}
	})
	return protocol.File{Name: pack.Name + ".txt", Content: []byte(text.String())}
}

// attribute leaves a template's slots as they are.
func attribute(name, value string) string {
	if !strings.HasPrefix(value, "{{ ") {
		value = html.EscapeString(value)
	}
	return fmt.Sprintf(`data-pling-%s="%s"`, name, value)
}

func toolOf(rule *protocol.PackRule) [][2]string {
	confirm := ""
	if rule.Confirm != nil && rule.Confirm != false {
		confirm = fmt.Sprint(rule.Confirm)
	}
	return [][2]string{{"tool", rule.Tool}, {"desc", wordsOf(rule.Desc)}, {"kind", rule.Kind}, {"confirm", confirm}, {"action", rule.Action},
		{"examples", strings.Join(rule.Examples, "|")}, {"until", rule.Until}, {"handoff", rule.Handoff}}
}

func attributesOf(rule *protocol.PackRule, parents []*protocol.PackRule) (lines []string) {
	pairs := [][2]string{{"scope", rule.Scope}, {"role", rule.Role}, {"record", wordsOf(rule.Record)}, {"label", wordsOf(rule.Label)},
		{"field", wordsOf(rule.Field)}, {"state", rule.State}, {"value", wordsOf(rule.Value)}, {"sensitive", rule.Sensitive}, {"severity", rule.Severity}}
	// Markup has no forms as one action: each field is a tool, and so is the button.
	if rule.Param != nil {
		name := wordsOf(rule.Param)
		pairs = append(pairs, [2]string{"tool", parents[len(parents)-1].Tool + "_" + name}, [2]string{"desc", cmp.Or(wordsOf(rule.Desc), rule.Named, name)})
	} else if len(rule.Click) == 0 {
		pairs = append(toolOf(rule), pairs...)
	}
	if lines = attributeLines(pairs); rule.Ignore {
		lines = append(lines, "data-pling-ignore")
	}
	for i, control := range rule.Click {
		pairs = toolOf(rule)
		if i < len(rule.Click)-1 {
			pairs = [][2]string{{"tool", fmt.Sprint(rule.Tool, "_step_", i+1)}, {"desc", cmp.Or(control.Named, wordsOf(rule.Desc))}}
		}
		lines = append(lines, control.Select+"  →  "+strings.Join(attributeLines(pairs), " "))
	}
	return lines
}

func attributeLines(pairs [][2]string) (lines []string) {
	for _, pair := range pairs {
		if pair[1] != "" {
			lines = append(lines, attribute(pair[0], pair[1]))
		}
	}
	return lines
}

func notesOn(rule *protocol.PackRule) (notes []string) {
	if rule.Enter {
		notes = append(notes, "(Enter is pressed after typing. Declare the form's button as a tool too.)")
	}
	if rule.Collection != nil {
		notes = append(notes, "(The list has further pages. Declare it with pling.collection.)")
	}
	return notes
}
