package browser

import (
	"testing"

	"github.com/chromedp/cdproto/page"
)

func TestOnlyAConfirmBoxAndLeavingNeedApproval(t *testing.T) {
	for _, approved := range []bool{true, false} {
		for kind, want := range map[page.DialogType]struct{ asked, accepted bool }{
			page.DialogTypeAlert:        {false, true},
			page.DialogTypePrompt:       {false, false},
			page.DialogTypeConfirm:      {true, approved},
			page.DialogTypeBeforeunload: {true, approved},
		} {
			asked := false
			accepted := accepts(kind, "Sure?", func(string) bool { asked = true; return approved })
			if asked != want.asked || accepted != want.accepted {
				t.Errorf("%s, approved %t: asked %t, accepted %t", kind, approved, asked, accepted)
			}
		}
	}
}
