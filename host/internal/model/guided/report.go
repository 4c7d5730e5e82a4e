package guided

import (
	"regexp"
	"slices"
	"strings"
)

// sentence is in English and in Chinese. The model writes no report, since it would claim what it was asked for.
type sentence [2]string

var (
	finished   = sentence{"I ran the steps above.", "已执行上述步骤。"}
	stopped    = sentence{"I stopped, because the last step did not succeed.", "上一步没有成功，因此已停止。"}
	impossible = sentence{"I found no action on this page that does that. Type / to see its actions.", "没有在此页面找到能完成该请求的操作。输入 / 可查看全部操作。"}
	partly     = sentence{"I ran the steps above, and found no way to do the rest.", "已执行上述步骤，其余部分无法完成。"}
	notFound   = sentence{"I found no such record, so I changed nothing.", "没有找到对应的记录，因此未做任何更改。"}
	ambiguous  = sentence{"Several records fit. Ask again, naming one:", "有多条记录符合，请指明其中一条后重试："}
	settled    = sentence{"That is so already, so I changed nothing.", "已经是该状态，因此未做任何更改。"}
)

const mostCited = 8

func (t *turn) report() {
	held := len(t.Settled) > 0 || t.Held
	switch unmet := t.unmet(); {
	case unmet && t.Wrote:
		t.reply.Unfinished = true
		t.say(partly, slices.Compact(t.Touched)...)
	case held && !t.Wrote && !unmet:
		t.say(settled, t.Settled...)
	case unmet || len(t.steps) == 0:
		t.say(impossible)
	default:
		t.say(finished, slices.Compact(t.Touched)...)
	}
}

var errorLine = regexp.MustCompile(`(?m)^[A-Z_]+: (.+)$`)

// stop gives the page's reason as code, in which Markdown means nothing.
func (t *turn) stop() {
	t.reply.Unfinished = true
	reasons := t.Digest.Errors
	if last := t.steps[len(t.steps)-1]; len(reasons) == 0 && !strings.HasPrefix(last.result, "Refused") {
		if match := errorLine.FindStringSubmatch(last.result); match != nil {
			reasons = match[1:]
		}
	}
	quoted := ""
	if len(reasons) > 0 {
		quoted = " `" + strings.ReplaceAll(strings.Join(reasons, " "), "`", "'") + "`"
	}
	t.say(sentence{stopped[0] + quoted, stopped[1] + quoted})
}

func (t *turn) say(words sentence, cited ...string) {
	text := words[0]
	if hasHan.MatchString(t.request) {
		text = words[1]
	}
	for _, id := range cited[:min(len(cited), mostCited)] {
		if !strings.ContainsAny(id, "[]()<>\n") {
			text += " [" + id + "]"
		}
	}
	if t.reply.Text = text; t.onText != nil {
		t.onText(text)
	}
}
