// Package examples holds small apps that declare their actions, for the demo and the tests.
package examples

import (
	"embed"
	"encoding/json"
	"io/fs"
	"net/http"
)

//go:embed all:built
var built embed.FS

// Handler serves the examples. Each handler has backends of its own, in memory.
func Handler() http.Handler {
	files, _ := fs.Sub(built, "built")
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServerFS(files))
	newOrderDesk().route(mux)
	new(bookingOffice).route(mux)
	_, notBuilt := fs.Stat(files, "index.html")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if notBuilt != nil {
			http.Error(w, "This program was built without its examples. Run `make build`.", http.StatusNotFound)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:")
		w.Header().Set("Cache-Control", "no-cache")
		withAssistant(mux).ServeHTTP(w, r)
	})
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value)
}
