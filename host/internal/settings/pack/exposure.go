package pack

import (
	"cmp"
	"slices"
	"strings"

	"plingside/protocol"
)

var effects = map[string]protocol.Effect{"read": protocol.Read, "": protocol.Write, "write": protocol.Write, "danger": protocol.Destructive}

// walk visits every rule, after the rules that it stands in.
func walk(rules []protocol.PackRule, visit func(rule *protocol.PackRule, parents []*protocol.PackRule), parents ...*protocol.PackRule) {
	for i := range rules {
		visit(&rules[i], parents)
		walk(rules[i].Declare, visit, append(parents, &rules[i])...)
	}
}

// wordsOf puts a reading in the notation of a template.
func wordsOf(value *protocol.PackValue) string {
	if value == nil {
		return ""
	} else if value.Reading == nil {
		return value.Text
	}
	read := value.Reading
	words := cmp.Or(read.From, ":scope")
	if read.Attribute != "" {
		words += " @" + read.Attribute
	}
	if read.Pattern != "" {
		words += " /" + read.Pattern + "/"
	}
	return "{{ " + words + " }}"
}

func exposureOf(pack protocol.Pack) protocol.PackExposure {
	exposed := protocol.PackExposure{Actions: []protocol.PackAction{}, Data: []string{}}
	walk(pack.Declare, func(rule *protocol.PackRule, _ []*protocol.PackRule) {
		if rule.Tool != "" {
			exposed.Actions = append(exposed.Actions, actionOf(rule))
		}
		for _, name := range dataOf(rule) {
			if line := name + " ← " + strings.TrimSpace(rule.Select+" "+wordsOf(rule.Value)); !slices.Contains(exposed.Data, line) {
				exposed.Data = append(exposed.Data, line)
			}
		}
	})
	return exposed
}

// dataOf names all that a rule takes from the page, a description that is read from it too.
func dataOf(rule *protocol.PackRule) []string {
	names := []string{wordsOf(rule.Field), rule.State, rule.Severity}
	for i, value := range []*protocol.PackValue{rule.Record, rule.Label, rule.Desc} {
		if value != nil && value.Reading != nil {
			names = append(names, []string{"record", "label", "desc"}[i]+" "+wordsOf(value))
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func actionOf(rule *protocol.PackRule) protocol.PackAction {
	action := protocol.PackAction{ID: rule.Tool, Description: cmp.Or(wordsOf(rule.Desc), rule.Named, rule.Tool), Effect: effects[rule.Kind]}
	controls := rule.Click
	if len(controls) == 0 {
		controls = []protocol.PackControl{{Select: rule.Select, Named: rule.Named}}
	}
	for _, control := range controls {
		if control.Named != "" {
			control.Select += " “" + control.Named + "”"
		}
		action.Controls = append(action.Controls, control.Select)
	}
	for _, inner := range rule.Declare {
		if inner.Param != nil && inner.Param.Reading != nil {
			action.Params = append(action.Params, "{{ "+inner.Select+" }}")
		} else if inner.Param != nil {
			action.Params = append(action.Params, inner.Param.Text)
		}
	}
	return action
}
