package planner

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/task/view"
	"plingside/protocol"
)

// sentence is in English and in Chinese. The model writes no report, since it would claim what it was asked for.
type sentence [2]string

var (
	ranSteps    = sentence{"I ran the steps above.", "已执行上述步骤。"}
	leftOpen    = sentence{"I ran the steps above. Nothing has been submitted yet.", "已执行上述步骤，尚未提交。"}
	stopped     = sentence{"I stopped, because the last step did not succeed.", "上一步没有成功，因此已停止。"}
	noAction    = sentence{"I found no action on this page that does that. Type / to see its actions.", "没有在此页面找到能完成该请求的操作。输入 / 可查看全部操作。"}
	forbidden   = sentence{"Your organisation's policy forbids these actions here: %s.", "你的组织的策略禁止在此使用这些操作：%s。"}
	noWayOn     = sentence{"I found no way to do the rest.", "其余部分无法完成。"}
	notPressed  = sentence{"I did not go on to “%s”. Ask for that if you want it.", "没有继续执行“%s”。如有需要，请再告诉我。"}
	nearestIs   = sentence{"The nearest is “%s”.", "最接近的是“%s”。"}
	noRecord    = sentence{"I found no record for “%s”.", "没有找到与“%s”对应的记录。"}
	noneMatch   = sentence{"No record is of that kind.", "没有符合条件的记录。"}
	cannotCover = sentence{"I cannot see all of this list at once, so I did not act on a part of it. Name the records.", "无法一次看到整个列表，因此没有只处理其中一部分。请指明具体记录。"}
	settled     = sentence{"That is so already for %s.", "%s 已经是该状态。"}
	cannotTell  = sentence{"I cannot tell from this page.", "无法根据此页面判断。"}
	pageSays    = sentence{"The page says:", "页面显示："}
	returned    = sentence{"“%s” returned:", "“%s”返回："}
	firstFound  = sentence{"The search shows:", "搜索结果："}
	unclearRows = sentence{"I could not tell which records you mean, so I changed none. Say which state they are in now.", "无法确定你指的是哪些记录，因此未作更改。请说明它们目前的状态。"}
	notAll      = sentence{"A part of the list could not be read or compared, so this may not be all.", "列表中有一部分无法读取或比较，因此结果可能不完整。"}
	summed      = sentence{"The sum of %s is %s, over %s%s.", "%[3]d 条记录%[4]s的 %[1]s 合计为 %[2]s。"}
	grouped     = sentence{"The %s%s, by %s:", "%d 条记录%s，按 %s 分组："}
	highestIs   = sentence{"The highest %s is %s, among %s%s.", "%[3]d 条记录%[4]s中，%[1]s 最高为 %[2]s。"}
	lowestIs    = sentence{"The lowest %s is %s, among %s%s.", "%[3]d 条记录%[4]s中，%[1]s 最低为 %[2]s。"}
	workedOn    = sentence{"It is done for %d of the %s.", "%[2]d 条记录中已完成 %[1]d 条。"}
	notForAll   = sentence{"It is done for %d of the %s, and not for the others. The list above says why.", "%[2]d 条记录中已完成 %[1]d 条，其余未完成，原因见上方列表。"}
	listHas     = sentence{"The list has %s:", "列表共有 %d 条记录："}
	counted     = sentence{"%d of the %s match%s:", "%[2]d 条记录中有 %[1]d 条符合%[3]s："}
	countedPart = sentence{"I cannot tell for the whole list. Of the %[2]s at hand, %[1]d match%[3]s:", "无法判断整个列表。已加载的 %[2]d 条记录中有 %[1]d 条符合%[3]s："}
)

// statement is a sentence with its values.
type statement struct {
	words  sentence
	values []any
}

// section is some of the page's data under a heading.
type section struct {
	heading statement
	lines   []string
}

// report gathers what the answer must say beside the steps.
type report struct {
	isQuestion bool
	shown      []section
	// missing are the names that fit no row, and settled the rows that were as wanted already.
	missing, settled []string
	// worked is how the rows of bulk work ended.
	worked []protocol.RowResult
	// shortfalls say what was not done.
	shortfalls []statement
}

func (r *report) add(words sentence, values ...any) {
	r.shortfalls = append(r.shortfalls, statement{words, values})
}

func (r *report) noWay(nearest *action) {
	if r.add(noAction); nearest != nil {
		r.add(nearestIs, quote(nearest.Description))
	}
}

func (r *report) show(heading *statement, lines ...string) {
	if heading == nil {
		heading = &statement{words: pageSays}
	}
	if last := len(r.shown) - 1; last >= 0 && heading.values == nil && r.shown[last].heading.words == heading.words {
		r.shown[last].lines = append(r.shown[last].lines, lines...)
	} else if len(lines) > 0 || heading.values != nil {
		r.shown = append(r.shown, section{*heading, lines})
	}
}

func (r *report) showRows(rows []row, heading *statement) { r.show(heading, rowLines(rows)...) }

// showSome shows the first of more rows.
func (r *report) showSome(rows []row, total int, heading *statement) {
	lines := rowLines(rows[:min(len(rows), mostRowsShown)])
	for _, rest := range more(total - len(lines)) {
		lines = append(lines, "- "+rest)
	}
	r.show(heading, lines...)
}

func (r *report) showChanges(step protocol.Step) {
	for _, change := range step.Changes {
		if change.Kind == protocol.ChangeState && change.To != nil {
			r.show(nil, "- "+pair(change.Name, change.To))
		}
	}
}

func (t *Task) answer() Answer {
	language := 0
	if strings.ContainsFunc(t.Request, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		language = 1
	}
	var paragraphs []string
	say := func(p statement, more ...string) {
		paragraphs = append(paragraphs, strings.Join(append([]string{fmt.Sprintf(p.words[language], p.values...)}, more...), "\n"))
	}
	r := t.report
	var touched []string
	wrote := false
	for _, step := range t.Steps {
		if len(step.Data) > 0 && (step.Status == protocol.StepDone || step.Status == protocol.StepUnchanged) {
			r.show(&statement{returned, []any{quote(firstSentence(step.Description))}}, outline(step.Data)...)
		}
		if wrote = wrote || step.Effect != protocol.Read; step.Record != nil && !slices.Contains(touched, step.Record.ID) {
			touched = append(touched, step.Record.ID)
		}
	}
	for _, name := range r.missing {
		r.add(noRecord, quote(name))
	}
	done := len(slices.DeleteFunc(slices.Clone(r.worked), func(row protocol.RowResult) bool { return row.Status != protocol.RowDone }))
	switch last := t.last(); {
	case len(r.worked) > 0 && t.hasFailed():
		say(statement{notForAll, []any{done, phrase.Records(len(r.worked))}})
	case len(r.worked) > 0:
		say(statement{workedOn, []any{done, phrase.Records(len(r.worked))}})
	case t.hasFailed():
		say(statement{words: stopped})
		paragraphs[0] += t.reason()
	case r.isQuestion && len(r.shown) == 0:
		say(statement{words: cannotTell})
	case r.isQuestion || len(t.Steps) == 0 || !wrote && len(r.shortfalls)+len(r.shown)+len(r.settled) > 0:
	case last.Status == protocol.StepOpened || last.Basis == protocol.BasisField:
		say(statement{words: leftOpen})
	default:
		say(statement{words: ranSteps})
		paragraphs[0] = strings.TrimSpace(paragraphs[0] + " " + citations(touched))
	}
	if len(r.settled) > 0 {
		say(statement{settled, []any{citations(r.settled)}})
	}
	for _, shortfall := range r.shortfalls {
		if shortfall.words == noAction && wrote {
			shortfall.words = noWayOn
		}
		say(shortfall)
		if names := t.withheld(); names != "" && (shortfall.words == noAction || shortfall.words == noWayOn) {
			say(statement{forbidden, []any{names}})
		}
	}
	for _, shown := range r.shown {
		say(shown.heading, shown.lines...)
	}
	if len(paragraphs) == 0 {
		say(statement{words: cannotTell})
	}
	return Answer{Text: strings.Join(slices.Compact(paragraphs), "\n\n"), Unfinished: t.hasFailed() || wrote && len(r.shortfalls) > 0}
}

// withheld names the actions that the policy keeps from the model, one of which may have been meant.
func (t *Task) withheld() string {
	var ids []string
	for _, page := range t.Desk.Scene().Pages {
		ids = append(ids, view.WithheldIDs(page)...)
	}
	return quote(strings.Join(ids, ", "))
}

// reason gives the page's own words for a failure. The step's card has those of a refusal.
func (t *Task) reason() string {
	reasons := t.Desk.Scene().Errors
	if last := t.last(); len(reasons) == 0 && last.Status != protocol.StepRefused && last.Message != "" {
		reasons = []string{last.Message}
	}
	if len(reasons) == 0 {
		return ""
	}
	return "\n> " + quote(strings.Join(reasons, " "))
}

func firstSentence(text string) string {
	first, _, _ := strings.Cut(text, ". ")
	return view.Inert(strings.TrimSuffix(first, "."), 100)
}
