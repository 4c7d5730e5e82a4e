package guided

import (
	"slices"
	"strings"

	"plingside/host/internal/jsontext"
)

// sentence is in English and in Chinese. The model writes no report, since it would claim what it was asked for.
type sentence [2]string

var (
	finished   = sentence{"I ran the steps above.", "已执行上述步骤。"}
	stopped    = sentence{"I stopped, because the last step did not succeed.", "上一步没有成功，因此已停止。"}
	impossible = sentence{"I found no action on this page that does that.", "没有在此页面找到能完成该请求的操作。"}
	notFound   = sentence{"I found no such record, so I changed nothing.", "没有找到对应的记录，因此未做任何更改。"}
	ambiguous  = sentence{"Several records fit. Ask again, naming one:", "有多条记录符合，请指明其中一条后重试："}
	settled    = sentence{"That is so already, so I changed nothing:", "已经是该状态，因此未做任何更改："}
)

const mostCited = 8

func (t *turn) report() {
	switch {
	case t.Impossible && t.wrote():
		// The gate refuses it, and so a task that was half done is not shown as done.
		t.call(otherTool.Name, jsontext.Of(struct{}{}))
	case len(t.Settled) > 0 && !t.wrote():
		t.say(settled, t.Settled...)
	case t.Impossible || len(t.steps) == 0:
		t.say(impossible)
	default:
		t.say(finished, slices.Compact(t.Touched)...)
	}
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
