package browser

import (
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// AnswerDialogs answers the browser's own dialogs, which nobody can see in a headless browser. An alert
// is closed and a prompt for text is cancelled. A confirm box and "Leave site?" are put to agrees.
func (b *Browser) AnswerDialogs(agrees func(question string) bool) {
	dialogs := chromedp.Events(b.tab, page.JavascriptDialogOpening)
	go func() {
		for dialog, err := range dialogs {
			if err != nil {
				return
			}
			accept := accepts(dialog.Type, dialog.Message, agrees)
			_, _ = chromedp.Call(b.tab, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept})
		}
	}()
}

func accepts(kind page.DialogType, message string, agrees func(question string) bool) bool {
	switch kind {
	case page.DialogTypeConfirm:
		return agrees("The page asks: " + message)
	case page.DialogTypeBeforeunload:
		return agrees("The page may have unsaved changes. Leave it?")
	default:
		return kind == page.DialogTypeAlert
	}
}
