package pack

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"plingside/protocol"
)

const (
	mostRules, mostDepth = 2000, 8
	// With a form's params, these are the steps of one flow.
	mostClicks  = 5
	longestName = 100
)

var (
	// Lengths are checked apart: a counted repeat of a Unicode class compiles to megabytes.
	packName = regexp.MustCompile(`^[\pL\pN][\pL\pN ._-]*$`)
	// A tool's id leaves out what would name a row, and what the pack's own steps are named with.
	toolID  = regexp.MustCompile(`^[^@:#{}\pC]+$`)
	paramID = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)
)

// check puts a pack's keywords in lower case, and gives its first mistake.
func check(pack *protocol.Pack) error {
	pack.Format, pack.Name = protocol.PackFormat, strings.TrimSpace(pack.Name)
	switch {
	case !packName.MatchString(pack.Name) || utf8.RuneCountInString(pack.Name) > longestName:
		return wrong("name", "Use 1 to 100 letters, digits, spaces, dots, - and _.", "%.100q cannot be a name", pack.Name)
	case len(pack.Match) == 0:
		return wrong("match", "Add a pattern such as https://help.example.com/*.", "the pack names no page")
	case len(pack.Declare) == 0:
		return wrong("declare", "Add a rule.", "the pack declares nothing")
	}
	var c checker
	walk(pack.Declare, func(rule *protocol.PackRule, _ []*protocol.PackRule) {
		c.hasRecords = c.hasRecords || rule.Record != nil
	})
	return cmp.Or(checkMatch(pack.Match, "match", false), c.rules(pack.Declare, "", nil))
}

type checker struct {
	count      int
	hasRecords bool
}

func (c *checker) rules(rules []protocol.PackRule, place string, parents []*protocol.PackRule) error {
	for i := range rules {
		rule, at := &rules[i], fmt.Sprintf("%s.declare[%d]", place, i)
		if c.count++; c.count > mostRules {
			return wrong(at, "Split it into several packs.", "a pack has at most %d rules", mostRules)
		} else if len(parents) >= mostDepth {
			return wrong(at, "Nest fewer rules.", "the rules are nested more than %d deep", mostDepth)
		}
		err := cmp.Or(checkTexts(rule, at), checkKeywords(rule, at), checkTool(rule, at), c.checkRole(rule, at, parents))
		if err == nil {
			err = c.rules(rule.Declare, at, append(parents, rule))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkTexts(rule *protocol.PackRule, at string) error {
	errs := []error{checkSelector(rule.Select, at+".select"), checkMatch(rule.Match, at+".match", true),
		checkOptionalSelector(rule.Until, at+".until"), checkOptionalSelector(rule.Unless, at+".unless")}
	for i, value := range []*protocol.PackValue{rule.Desc, rule.Label, rule.Param, rule.Record, rule.Field, rule.Value} {
		if value != nil {
			errs = append(errs, checkReading(value.Reading, at+"."+[]string{"desc", "label", "param", "record", "field", "value"}[i]))
		}
	}
	for i, control := range rule.Click {
		errs = append(errs, checkSelector(control.Select, fmt.Sprintf("%s.click[%d].select", at, i)))
	}
	if list, at := rule.Collection, at+".collection"; list != nil {
		errs = append(errs, checkID(list.ID, at+".id"), checkOptionalSelector(list.Next, at+".next"), checkOptionalSelector(list.Previous, at+".previous"),
			checkOptionalSelector(list.Search, at+".search"), checkReading(list.Total, at+".total"))
	}
	return cmp.Or(errs...)
}

func checkID(id, at string) error {
	if !toolID.MatchString(id) || utf8.RuneCountInString(id) > longestName || strings.HasPrefix(id, "pling_") || id == protocol.PackRowTool {
		return wrong(at, "Use 1 to 100 letters, digits and _, and do not start with pling_.", "%.100q cannot be an id", id)
	}
	return nil
}

func checkKeywords(rule *protocol.PackRule, at string) error {
	if rule.Confirm != nil && rule.Confirm != true && rule.Confirm != false {
		word := fmt.Sprint(rule.Confirm)
		if err := oneOf(&word, at+".confirm", "true", "false", "always"); err != nil {
			return err
		}
		rule.Confirm = map[string]any{"true": true, "false": false, "always": "always"}[word]
	}
	return cmp.Or(
		oneOf(&rule.Kind, at+".kind", "read", "write", "danger"),
		oneOf(&rule.Action, at+".action", "click", "fill", "select", "press", "hover"),
		oneOf(&rule.Sensitive, at+".sensitive", "hidden", "masked", "token"),
		oneOf(&rule.Severity, at+".severity", "error", "warning", "success", "info"))
}

func oneOf(word *string, at string, allowed ...string) error {
	if *word = strings.ToLower(strings.TrimSpace(*word)); *word != "" && !slices.Contains(allowed, *word) {
		return wrong(at, "Use one of those.", "%.40q is none of %s", *word, strings.Join(allowed, ", "))
	}
	return nil
}

func checkTool(rule *protocol.PackRule, at string) error {
	hasParams := slices.ContainsFunc(rule.Declare, func(inner protocol.PackRule) bool { return inner.Param != nil })
	switch {
	case rule.Tool == "" && (rule.Kind != "" || rule.Action != "" || rule.Enter || len(rule.Click) > 0 || rule.Handoff != "" || rule.Until != "" || rule.Unless+rule.Column != ""):
		return wrong(at, `Add "tool" with the action's id.`, "the rule has keys of a tool, and is none")
	case rule.Tool == "":
		return nil
	case len(rule.Click) > mostClicks:
		return wrong(at+".click", "Make it two tools.", "a tool presses at most %d controls", mostClicks)
	case rule.Handoff != "" && (hasParams || rule.Enter || len(rule.Click) > 0):
		return wrong(at+".handoff", "Remove one of them.", "a handoff cannot have params, enter or click")
	case hasParams && !rule.Enter && len(rule.Click) == 0:
		return wrong(at, `Add "click" with the form's button, or "enter".`, "the tool fills its params and sends nothing")
	}
	return checkID(rule.Tool, at+".tool")
}

// checkRole makes sure that a rule does something, in the place where it stands.
func (c *checker) checkRole(rule *protocol.PackRule, at string, parents []*protocol.PackRule) error {
	isRow := func(r *protocol.PackRule) bool { return r.Record != nil }
	switch {
	case rule.Param != nil && (len(parents) == 0 || parents[len(parents)-1].Tool == ""):
		return wrong(at+".param", `Move the rule into the "declare" of its tool.`, "a param must stand directly in a tool")
	case rule.Param != nil && rule.Param.Reading == nil && (!paramID.MatchString(rule.Param.Text) || rule.Param.Text == "record"):
		return wrong(at+".param", `Use 1 to 64 ASCII letters, digits, - and _, but not "record".`, "%.100q cannot be a name", rule.Param.Text)
	case rule.Field != nil && !c.hasRecords:
		return wrong(at+".field", `Move the rule into a record's "declare", or use "state".`, "a field must stand in a record")
	case rule.Collection != nil && (!isRow(rule) || slices.ContainsFunc(parents, isRow)):
		return wrong(at+".collection", `Move it to the rule that has "record".`, "a collection must be of records that stand in no other")
	case utf8.RuneCountInString(rule.State+rule.Scope) > 200:
		return wrong(at, "Shorten it.", "it is longer than %d characters", 200)
	case rule.Tool+rule.State+rule.Scope+rule.Sensitive+rule.Severity == "" && cmp.Or(rule.Param, rule.Record, rule.Field) == nil && !rule.Ignore && len(rule.Declare) == 0:
		return wrong(at, `Add a key such as "tool", "record", "field" or "state".`, "the rule declares nothing")
	}
	return nil
}
