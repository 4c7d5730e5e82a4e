package browser

import (
	"context"
	"fmt"
	"time"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
)

const isValidSelector = `(() => {
	try { return !document.createDocumentFragment().querySelector(%s) } catch { return false }
})()`

// It looks inside open shadow roots and frames of the same origin too.
const hasMatch = `(function hasMatch(root, selector) {
	return Boolean(root) && (root.querySelector(selector) !== null ||
		[...root.querySelectorAll("*")].some((element) => hasMatch(element.shadowRoot ?? element.contentDocument, selector)))
})(document, %s)`

// CheckSelector refuses what the browser does not take for a CSS selector.
func (b *Browser) CheckSelector(selector string) error {
	if valid, err := evaluate[bool](b, fmt.Sprintf(isValidSelector, jsontext.Of(selector))); err == nil && !valid {
		return problem.New(problem.Usage, `Give one in single quotes, such as --wait-for '[data-pling-record]'.`,
			"--wait-for %.200q is not a CSS selector.", selector)
	}
	return nil
}

// AwaitElement waits until the page has an element that matches.
func (b *Browser) AwaitElement(ctx context.Context, selector string, timeout time.Duration) error {
	for deadline := time.Now().Add(timeout); ctx.Err() == nil; time.Sleep(2 * look) {
		if found, _ := evaluate[bool](b, fmt.Sprintf(hasMatch, jsontext.Of(selector))); found {
			return nil
		}
		if time.Now().After(deadline) {
			return problem.New("wait_timeout", "Check the selector, look at the page with --headed, or raise --wait-timeout.",
				"Nothing matched --wait-for %.200q within %s.", selector, timeout)
		}
	}
	return ctx.Err()
}
