package bulk

import (
	"context"
	"net/url"
	"slices"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

func pathOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	return parsed.Path
}

// findPage follows the list to the document that has taken its place, as after a form post or a reload.
// Another page of the site is not taken for it, since that may use the same ids for other rows.
func (w *work) findPage(ctx context.Context) error {
	isList := func(page protocol.Page) bool {
		return page.Origin == w.Intent.Origin && pathOf(page.URL) == pathOf(w.Intent.URL) && (w.page.Tab == 0 || page.Tab == w.page.Tab)
	}
	if w.pages.AwaitPage(ctx, isList) {
		pages := slices.DeleteFunc(w.pages.Pages(), func(page protocol.Page) bool { return !isList(page) })
		if at := slices.IndexFunc(pages, func(page protocol.Page) bool { return page.Key == w.page.Key }); len(pages) > 0 {
			w.page = pages[max(at, 0)]
			return nil
		}
	}
	return problem.WithHint(problem.New(protocol.CodeNoPage, "", "The list's page is no longer open here."), "Open %s, and resume the job.", w.Intent.URL)
}
