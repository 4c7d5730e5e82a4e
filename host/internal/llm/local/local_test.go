//go:build !windows

package local

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

var gguf = []byte("GGUF" + strings.Repeat("weights ", 20_000))

// TestMain plays an engine when the test program is run under its name.
func TestMain(m *testing.M) {
	flag := func(name string) string { return os.Args[slices.Index(os.Args, name)+1] }
	switch filepath.Base(os.Args[0]) {
	case "llama-server":
		if data, _ := os.ReadFile(flag("--model")); !bytes.Equal(data, gguf) {
			os.Exit(1)
		}
		panic(http.ListenAndServe(flag("--host")+":"+flag("--port"), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") == "Bearer "+os.Getenv("LLAMA_API_KEY") {
				_ = json.NewEncoder(w).Encode(map[string]string{"model_path": flag("--model")})
			}
		})))
	case "ollama":
		panic(http.ListenAndServe(os.Getenv("OLLAMA_HOST"), ollama(`{"status":"success"}`)))
	}
	os.Exit(m.Run())
}

func ollama(pullEnd string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch {
		case r.URL.Path == "/api/pull":
			fmt.Fprintln(w, `{"status":"pulling manifest"} {"digest":"a","total":90,"completed":40} {"digest":"a","total":90,"completed":90}
				{"digest":"b","total":10,"completed":10}`, pullEnd)
		case r.URL.Path == "/api/create" && !bytes.Contains(body, []byte(`"num_ctx":8192`)):
			fmt.Fprintln(w, `{"error":"no context size"}`)
		default:
			fmt.Fprintln(w, `{"status":"success"}`)
		}
	}
}

func installed(t *testing.T, names ...string) *Engines {
	bin := t.TempDir()
	self, _ := os.Executable()
	for _, name := range names {
		if err := os.Symlink(self, filepath.Join(bin, name)); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	t.Setenv("OLLAMA_HOST", "")
	engines := New(t.TempDir())
	t.Cleanup(engines.Close)
	return engines
}

func serve(t *testing.T, variable string, handler http.HandlerFunc) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	t.Setenv(variable, server.URL)
}

// hub redirects to its storage, as Hugging Face does.
func hub(t *testing.T, storage http.HandlerFunc) {
	serve(t, "HF_ENDPOINT", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/"+ggufRepository+"/resolve/main/"+ggufFile {
			w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(gguf)))
			http.Redirect(w, r, "/storage", http.StatusFound)
		} else {
			storage(w, r)
		}
	})
}

func content(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
}

func firstHalf(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Length", fmt.Sprint(len(gguf)))
	_, _ = w.Write(gguf[:len(gguf)/2])
	<-r.Context().Done()
}

func ignore(protocol.Progress) {}

func TestLlamaCppIsFetchedStartedSharedAndEnded(t *testing.T) {
	engines := installed(t, "llama-server")
	hub(t, content(gguf))
	var reports []protocol.Progress
	choice, err := engines.Install(t.Context(), "llamacpp", func(p protocol.Progress) { reports = append(reports, p) })
	size := int64(len(gguf))
	if err != nil || !choice.Managed || !slices.Equal(reports[len(reports)-2:], []protocol.Progress{{Stage: "downloading", Completed: size, Total: size}, {Stage: "starting"}}) {
		t.Fatalf("got %+v after %v: %v", choice, reports, err)
	}
	if !slices.Contains(engines.Offer(), protocol.LocalModel{Engine: "llamacpp", Name: modelName, Model: ggufFile}) {
		t.Errorf("the offer is %v", engines.Offer())
	}
	first, _ := engines.Ensure(t.Context(), "llamacpp", choice.Model)
	engines.Close()
	if ask(t.Context(), strings.TrimSuffix(first.Address, "v1")+"props", first.Key, new(any)) {
		t.Error("the server outlived its host")
	}

	var hosts sync.WaitGroup
	var servers [3]Server
	for i := range servers {
		other := New(engines.dataDir)
		t.Cleanup(other.Close)
		hosts.Go(func() { servers[i], _ = other.Ensure(t.Context(), "llamacpp", choice.Model) })
	}
	hosts.Wait()
	if servers[0].Key == "" || servers[0] == first || servers[1] != servers[0] || servers[2] != servers[0] {
		t.Errorf("three hosts got %v", servers)
	}
}

func TestACancelledDownloadGoesOn(t *testing.T) {
	engines := installed(t, "llama-server")
	hub(t, firstHalf)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := engines.Install(ctx, "llamacpp", func(p protocol.Progress) {
		if p.Completed > 0 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	hub(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Range") == "" {
			t.Error("it began again")
		}
		content(gguf)(w, r)
	})
	if _, err := engines.Install(t.Context(), "llamacpp", ignore); err != nil {
		t.Error(err)
	}
}

func TestABadDownloadIsNeverUsed(t *testing.T) {
	engines := installed(t, "llama-server")
	defer func(usual time.Duration) { downloadStall = usual }(downloadStall)
	downloadStall = time.Second
	for _, storage := range []http.HandlerFunc{http.NotFound, firstHalf, content([]byte("<html>")), content(append(slices.Clone(gguf), 0))} {
		hub(t, storage)
		_, err := engines.Install(t.Context(), "llamacpp", ignore)
		if _, missing := os.Stat(engines.modelPath(ggufFile)); !problem.Is(err, "local_download") || missing == nil {
			t.Errorf("got %v", err)
		}
	}
	downloadStall = time.Minute
	hub(t, content(gguf))
	if _, err := engines.Install(t.Context(), "llamacpp", ignore); err != nil {
		t.Errorf("after the hub recovered: %v", err)
	}
}

func TestAServerThatCannotStartSaysWhy(t *testing.T) {
	engines := installed(t, "llama-server")
	path := filepath.Join(t.TempDir(), "own.gguf")
	if _, err := engines.Ensure(t.Context(), "llamacpp", path); !problem.Is(err, "local_missing") {
		t.Errorf("got %v", err)
	}
	if err := os.WriteFile(path, []byte("GGUF"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := engines.Ensure(t.Context(), "llamacpp", path); !problem.Is(err, "local_start") || !strings.Contains(problem.From(err).Hint, "llama-server.log") {
		t.Errorf("got %v", err)
	}
}

func TestOllamaIsStartedAndItsLayersAreAddedUp(t *testing.T) {
	engines := installed(t, "ollama")
	port, _ := freePort()
	t.Setenv("OLLAMA_HOST", fmt.Sprint("127.0.0.1:", port))
	var reports []protocol.Progress
	choice, err := engines.Install(t.Context(), "ollama", func(p protocol.Progress) { reports = append(reports, p) })
	if err != nil || choice.Model != ollamaModel || !slices.Contains(reports, protocol.Progress{Stage: "downloading", Completed: 100, Total: 100}) {
		t.Errorf("got %+v after %v: %v", choice, reports, err)
	}
}

func TestAFailedPullIsAnError(t *testing.T) {
	engines := installed(t)
	for end, want := range map[string]string{`{"error":"no space left"}`: "no space left", "": "before the end"} {
		serve(t, "OLLAMA_HOST", ollama(end))
		if _, err := engines.Install(t.Context(), "ollama", ignore); !problem.Is(err, "local_download") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v", err)
		}
	}
}
