package local

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/url"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/model"
	"plingside/protocol"
)

const (
	ollamaBase  = "granite3.3:2b"
	ollamaBytes = 1_550_000_000
	// ollamaModel is the base with a larger context, which Ollama's OpenAI endpoint has no field for.
	ollamaModel = "plingside-granite3.3:2b"
)

func (e *Engines) ensureOllama(ctx context.Context) error {
	root := model.OllamaRoot()
	running := func() bool { return ask(ctx, root+"/api/version", "", new(any)) }
	return e.exclusively(ctx, "ollama", func() error {
		if running() {
			return nil
		}
		if address, err := url.Parse(root); err != nil || address.Hostname() != "localhost" && !net.ParseIP(address.Hostname()).IsLoopback() {
			return problem.New("model_unreachable", "Start Ollama there, or correct OLLAMA_HOST.", "Cannot reach Ollama at %s.", root)
		}
		return e.launch(ctx, "ollama", []string{"serve"}, nil, running)
	})
}

func (e *Engines) installOllama(ctx context.Context, progress func(protocol.Progress)) error {
	progress(protocol.Progress{Stage: "downloading"})
	if err := e.ensureOllama(ctx); err != nil {
		return err
	}
	if err := ollamaJob(ctx, "pull", map[string]any{"model": ollamaBase}, progress); err != nil {
		return problem.New("local_download", "Check your network and free disk space, then try again.", "Ollama cannot fetch %s: %v.", ollamaBase, err)
	}
	progress(protocol.Progress{Stage: "starting"})
	derived := map[string]any{"model": ollamaModel, "from": ollamaBase, "parameters": map[string]int{"num_ctx": window}}
	err := ollamaJob(ctx, "create", derived, func(protocol.Progress) {})
	if err == nil {
		// A request with no prompt loads the model.
		err = ollamaJob(ctx, "generate", map[string]any{"model": ollamaModel}, func(protocol.Progress) {})
	}
	if err != nil {
		return problem.New("local_start", "Update Ollama, and see that 3 GB of memory is free.", "Ollama cannot start %s: %v.", ollamaBase, err)
	}
	return nil
}

// ollamaJob follows a request that reports by lines of JSON, and adds up the progress of its layers.
func ollamaJob(ctx context.Context, job string, params map[string]any, progress func(protocol.Progress)) error {
	ctx, meter := newMeter(ctx, progress)
	defer meter.stop()
	body, _ := json.Marshal(params)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, model.OllamaRoot()+"/api/"+job, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	defer response.Body.Close()
	type report struct {
		Status, Error, Digest string
		Completed, Total      int64
		Done                  bool
	}
	layers := map[string]report{}
	for lines := json.NewDecoder(response.Body); ; {
		var line report
		switch err := lines.Decode(&line); {
		case line.Error != "":
			return phrase.Errorf("%.300s", line.Error)
		case response.StatusCode != http.StatusOK:
			return phrase.Errorf("it answered HTTP %d", response.StatusCode)
		case err != nil:
			return cmp.Or(context.Cause(ctx), phrase.Errorf("it stopped before the end"))
		case line.Status == "success" || line.Done:
			return nil
		}
		layers[line.Digest] = line
		var completed, total int64
		for _, layer := range layers {
			completed, total = completed+layer.Completed, total+layer.Total
		}
		meter.set(completed, total)
	}
}
