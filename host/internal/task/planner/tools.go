package planner

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/words"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// A command leads to at most this many calls after its first.
const mostFurtherCalls = 6

// isTool holds for an action that takes named values, on a page with no rows. Its parameters say much about what it is for.
func (t *Task) isTool(a *action) bool {
	return a != nil && a.Rows == "" && len(a.parameters()) > 0 && !a.isControl() && !t.hasRows()
}

func (t *Task) hasOnlyTools() bool {
	all := t.actions()
	return slices.ContainsFunc(all, t.isTool) && formIn(all) == nil
}

// reconsider gives a second chance to a tool that seemed to do something else. A model chooses among tools better than it
// judges one, so the tool fits if the command has values for it. It may also be only the way to the one that is wanted.
func (j *job) reconsider(ctx context.Context, c choice) (_ *action, fits bool, err error) {
	if goal, err := j.goalBeyond(ctx, c, j.seen); goal != nil || err != nil {
		return goal, true, err
	}
	if j.arguments, err = j.fillFromDetails(ctx, c.Description, c.parameters()); err != nil {
		return nil, false, err
	}
	j.isUnsure = len(c.ownOptions(j.command, j.seen)) == 0
	if fits = !jsontext.IsEmpty(j.arguments); !fits {
		fits, err = j.isNear(ctx, j.command, c.action)
	}
	return c.action, fits, err
}

// namedOptions gives the options that a text has half the words of, and the longest. A number or a letter or two would be there by chance.
func (p parameter) namedOptions(text string) []string {
	return slices.DeleteFunc(p.options(), func(option string) bool {
		longest := slices.MaxFunc(append(words.Of(option), ""), func(a, b string) int { return len(a) - len(b) })
		return len(longest) < 3 || !strings.ContainsFunc(longest, unicode.IsLetter) || !words.Within(longest, text) || !isMostlyIn(option, text)
	})
}

func (a *action) namedOptions(text string) (named []string) {
	for _, p := range a.parameters() {
		named = append(named, p.namedOptions(text)...)
	}
	return named
}

// ownOptions gives the named options whose words are no other action's.
func (a *action) ownOptions(text string, all actions) []string {
	return slices.DeleteFunc(a.namedOptions(text), func(option string) bool {
		return slices.ContainsFunc(all, func(other *action) bool { return other.Name != a.Name && other.mentions(option) })
	})
}

func (a *action) mentions(text string) bool {
	return words.Within(text, a.about()+" "+string(a.Schema))
}

// hints tells which tool has an option that the request names. The menu leaves options out, since a model takes long to read them all.
func (t *Task) hints(request string, offered actions) (text string) {
	for _, a := range offered.where(t.isTool) {
		if own := a.ownOptions(request, offered); len(own) > 0 && len(offered) > 1 {
			text += "\n(" + view.Inert(own[0], mostLineRunes) + " is an option of " + a.Name + ")"
		}
	}
	return text
}

// narrowed leaves a parameter only the options that a text names, if it names any.
func narrowed(parameters []parameter, text string) []parameter {
	for i, p := range parameters {
		if named := p.namedOptions(text); len(named) > 0 && jsontext.Get(p.schema, "enum") != nil {
			parameters[i].schema = jsontext.From(p.schema).Set("enum", named).JSON()
		}
	}
	return parameters
}

// goFurther calls the tools for what a command names beyond its first call, as "a large one with milk" does on a site
// with a tool for each. The model only chooses among the tools that the command's own words point at.
func (j *job) goFurther(ctx context.Context, first *action) error {
	if !j.isTool(first) {
		return nil
	}
	for range mostFurtherCalls {
		rest, all := j.unspent(), j.actions()
		pointedAt := all.where(func(a *action) bool { return j.isTool(a) && j.isPointedAt(a, first, rest) })
		if len(pointedAt) == 0 || j.hasFailed() {
			return nil
		}
		next, err := j.choose(ctx, rest, all, pointedAt.has, nothing)
		if next.action == nil || err != nil {
			return err
		}
		arguments, err := j.fill(ctx, rest, next.Description, narrowed(next.parameters(), rest))
		if err != nil || jsontext.IsEmpty(arguments) || len(next.lacking(arguments)) > 0 || j.isDone(next.action, arguments) {
			return err
		}
		j.noteValues(arguments)
		if err := j.callDoubting(ctx, next.action, arguments, Doubts{Unsure: len(next.idsLacking(nil)) > 0}); err != nil {
			return err
		}
	}
	return nil
}

// unspent is the command without the words that have become values.
func (j *job) unspent() string {
	rest := j.command
	for _, step := range j.Steps {
		for _, value := range step.Input.All() {
			rest = unit.ReplaceAllStringFunc(rest, func(word string) string {
				if words.Within(word, jsontext.String(value)) {
					return "…"
				}
				return word
			})
		}
	}
	return rest
}

// isPointedAt holds where the words name an option that the first tool had no place for, or name a tool that goes on from a result.
// A question leads only to its first tool again.
func (j *job) isPointedAt(a, first *action, rest string) bool {
	if a.Name == first.Name {
		required := a.lacking(nil)
		return len(required) == 1 && len(required[0].namedOptions(rest)) > 0
	}
	if j.report.isQuestion {
		return false
	}
	isNew := func(option string) bool { return !first.mentions(option) }
	hasRun := slices.ContainsFunc(j.Steps, func(step protocol.Step) bool { return step.Capability == a.Capability })
	verb := append(words.Of(a.Capability), "")[0]
	return slices.ContainsFunc(a.namedOptions(rest), isNew) ||
		!hasRun && j.last().Data != nil && len(a.idsLacking(nil)) > 0 && words.Within(verb, rest) && !words.Within(verb, first.Capability)
}
