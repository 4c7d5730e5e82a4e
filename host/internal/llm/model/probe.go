package model

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"strconv"
	"time"
)

const (
	probeWait = 3 * time.Second
	// smallModel is the number of parameters below which a model is not shown the page and the tools together.
	smallModel = 4e9
)

// facts are what a local engine says about its model. The zero value knows nothing.
type facts struct {
	// name is the engine's preset, once the server has answered as that engine does.
	name string
	// loaded changes when other weights or another template come to stand behind the model's name.
	loaded string
	// window is the size of the context in tokens.
	window     int
	parameters int64
}

func (f facts) small() bool { return f.parameters > 0 && f.parameters < smallModel }

// probe asks local engines, which drop the start of a long prompt in silence.
func (e Endpoint) probe(ctx context.Context) facts {
	ctx, cancel := context.WithTimeout(ctx, probeWait)
	defer cancel()
	switch e.Preset.ID {
	case Ollama:
		return e.probeOllama(ctx)
	case LMStudio:
		return e.probeLMStudio(ctx)
	case LlamaCpp:
		return e.probeLlamaCpp(ctx)
	}
	return facts{}
}

func (e Endpoint) probeLlamaCpp(ctx context.Context) facts {
	var props struct {
		Settings struct {
			Window int `json:"n_ctx"`
		} `json:"default_generation_settings"`
		Template string `json:"chat_template"`
		Path     string `json:"model_path"`
	}
	address := e.url("../props")
	address.RawQuery = url.Values{"model": {e.Model}}.Encode() // A server of several models needs it.
	if e.fetch(ctx, address, nil, &props) != nil || props.Settings.Window == 0 {
		return facts{}
	}
	found := facts{name: LlamaCpp, window: props.Settings.Window}
	var listed struct {
		Data []struct {
			ID   string `json:"id"`
			Meta struct {
				Parameters int64 `json:"n_params"`
			} `json:"meta"`
		} `json:"data"`
	}
	if e.fetch(ctx, e.url("models"), nil, &listed) == nil {
		for _, model := range listed.Data {
			if model.ID == e.Model || len(listed.Data) == 1 {
				found.parameters = model.Meta.Parameters
			}
		}
	}
	found.loaded = digest(props.Path, props.Template, found.parameters)
	return found
}

var ollamaWindow = regexp.MustCompile(`(?m)^num_ctx\s+(\d+)`)

func (e Endpoint) probeOllama(ctx context.Context) facts {
	var shown struct {
		Parameters string `json:"parameters"`
		Modified   string `json:"modified_at"`
		Info       struct {
			Parameters int64 `json:"general.parameter_count"`
		} `json:"model_info"`
	}
	if e.fetch(ctx, e.url("../api/show"), encode(map[string]string{"model": e.Model}), &shown) != nil {
		return facts{}
	}
	found := facts{name: Ollama, loaded: digest(shown), parameters: shown.Info.Parameters}
	if match := ollamaWindow.FindStringSubmatch(shown.Parameters); match != nil {
		found.window, _ = strconv.Atoi(match[1])
		return found
	}
	var running struct {
		Models []struct {
			Name   string `json:"name"`
			Window int    `json:"context_length"`
		} `json:"models"`
	}
	if e.fetch(ctx, e.url("../api/ps"), nil, &running) == nil {
		for _, model := range running.Models {
			if model.Name == e.Model || model.Name == e.Model+":latest" {
				found.window = model.Window
			}
		}
	}
	return found
}

func (e Endpoint) probeLMStudio(ctx context.Context) facts {
	var shown struct {
		Window       int    `json:"loaded_context_length"`
		Architecture string `json:"arch"`
		Quantization string `json:"quantization"`
	}
	if e.fetch(ctx, e.url("../api/v0/models/"+url.PathEscape(e.Model)), nil, &shown) != nil || shown.Window == 0 && shown.Architecture == "" {
		return facts{}
	}
	found := facts{name: LMStudio, window: shown.Window}
	var listed struct {
		Models []struct {
			Key  string `json:"key"`
			Size string `json:"params_string"`
		} `json:"models"`
	}
	if e.fetch(ctx, e.url("../api/v1/models"), nil, &listed) == nil {
		for _, model := range listed.Models {
			if model.Key == e.Model {
				found.parameters = parameterCount(model.Size)
			}
		}
	}
	found.loaded = digest(shown.Architecture, shown.Quantization, found.parameters)
	return found
}

// parameterCount reads a size such as "1.7B" or "270M". Any other is unknown.
func parameterCount(size string) int64 {
	var count float64
	var unit rune
	_, _ = fmt.Sscanf(size, "%f%c", &count, &unit)
	return int64(count * map[rune]float64{'M': 1e6, 'B': 1e9}[unit])
}

// fetch makes one try at a small JSON answer.
func (e Endpoint) fetch(ctx context.Context, address *url.URL, body []byte, into any) error {
	return e.send(ctx, exchange{url: address, body: body, once: func() bool { return true }, read: func(answer io.Reader, _ func()) error {
		if json.NewDecoder(answer).Decode(into) != nil {
			return errNotAPI
		}
		return nil
	}})
}
