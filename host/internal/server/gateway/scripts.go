package gateway

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"plingside/host/internal/base/bundle"
)

// addScripts serves the in-page assistant and the runtime. They are public, and a module from another origin needs CORS.
func addScripts(mux *http.ServeMux) {
	files := bundle.Scripts()
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			mux.Handle("GET /"+name, script(files, name))
		}
		return err
	})
}

type encodings struct {
	plain, gzipped []byte
	tag            string
}

func script(files fs.FS, name string) http.HandlerFunc {
	read := sync.OnceValue(func() encodings {
		plain, _ := fs.ReadFile(files, name)
		var gzipped bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&gzipped, gzip.BestCompression)
		_, _ = writer.Write(plain)
		_ = writer.Close()
		return encodings{plain, gzipped.Bytes(), `W/"` + digest(string(plain)) + `"`}
	})
	// The files in a folder have their content's hash in their names.
	caching := "no-cache"
	if strings.Contains(name, "/") {
		caching = "public, max-age=31536000, immutable"
	}
	return func(w http.ResponseWriter, r *http.Request) {
		file := read()
		for key, value := range map[string]string{
			"Content-Type": mime.TypeByExtension(path.Ext(name)), "Cache-Control": caching, "ETag": file.tag, "Vary": "Accept-Encoding",
			"Access-Control-Allow-Origin": "*", "Cross-Origin-Resource-Policy": "cross-origin", "X-Content-Type-Options": "nosniff",
		} {
			w.Header().Set(key, value)
		}
		content := file.plain
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			w.Header().Set("Content-Encoding", "gzip")
			content = file.gzipped
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}
}
