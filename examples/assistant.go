package examples

import (
	"bytes"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
)

const assistantTags = `<script type="module" src="/assistant.js"></script><plingside-assistant></plingside-assistant></body>`

var formAction = regexp.MustCompile(`( (?:form)?action="/[^"?]*)"`)

// withAssistant adds the in-page assistant to each page whose address ends in ?assistant, and to the pages that its
// forms lead to. The site must serve a gateway too.
func withAssistant(site http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !r.URL.Query().Has("assistant") {
			site.ServeHTTP(w, r)
			return
		}
		page := httptest.NewRecorder()
		site.ServeHTTP(page, r)
		maps.Copy(w.Header(), page.Header())
		w.Header().Del("Content-Length")
		if next := w.Header().Get("Location"); next != "" && !strings.Contains(next, "?") {
			w.Header().Set("Location", next+"?assistant")
		}
		w.WriteHeader(page.Code)
		_, _ = w.Write(bytes.Replace(formAction.ReplaceAll(page.Body.Bytes(), []byte(`$1?assistant"`)), []byte("</body>"), []byte(assistantTags), 1))
	})
}
