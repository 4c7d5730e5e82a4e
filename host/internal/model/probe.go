package model

import (
	"context"
	"encoding/json"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	probeWait = 3 * time.Second
)

// facts are what a local engine says about its model. The zero value knows nothing.
type facts struct {
	engine string
	// window is the size of the context in tokens.
	window     int
	lacksTools bool
	parameters int64
}

// smallModel is the number of parameters below which a model is not shown the page and the tools together.
const smallModel = 4e9

// toolCalls chooses the way that the model is given tools.
func (f facts) toolCalls() string {
	switch {
	case !f.lacksTools:
		return "native"
	case f.parameters > 0 && f.parameters < smallModel:
		return "guided"
	}
	return "prompted"
}

// probe asks local engines, which drop tools and the start of a long prompt in silence.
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
		Template     string `json:"chat_template"`
		Capabilities struct {
			Tools *bool `json:"supports_tools"`
		} `json:"chat_template_caps"`
	}
	address := e.url("../props")
	address.RawQuery = url.Values{"model": {e.Model}}.Encode() // A server of several models needs it.
	if e.fetch(ctx, address, nil, &props) != nil || props.Settings.Window == 0 {
		return facts{}
	}
	hasTools := strings.Contains(props.Template, "tools")
	if props.Capabilities.Tools != nil {
		hasTools = *props.Capabilities.Tools
	}
	found := facts{engine: LlamaCpp, window: props.Settings.Window, lacksTools: !hasTools}
	var listed struct {
		Data []struct {
			ID   string `json:"id"`
			Meta struct {
				Parameters int64 `json:"n_params"`
			} `json:"meta"`
		} `json:"data"`
	}
	if !hasTools && e.fetch(ctx, e.url("models"), nil, &listed) == nil {
		for _, model := range listed.Data {
			if model.ID == e.Model || len(listed.Data) == 1 {
				found.parameters = model.Meta.Parameters
			}
		}
	}
	return found
}

var ollamaWindow = regexp.MustCompile(`(?m)^num_ctx\s+(\d+)`)

func (e Endpoint) probeOllama(ctx context.Context) facts {
	var shown struct {
		Parameters   string   `json:"parameters"`
		Capabilities []string `json:"capabilities"`
		Info         struct {
			Parameters int64 `json:"general.parameter_count"`
		} `json:"model_info"`
	}
	if e.fetch(ctx, e.url("../api/show"), encode(map[string]string{"model": e.Model}), &shown) != nil {
		return facts{}
	}
	found := facts{engine: Ollama, parameters: shown.Info.Parameters}
	found.lacksTools = shown.Capabilities != nil && !slices.Contains(shown.Capabilities, "tools")
	if match := ollamaWindow.FindStringSubmatch(shown.Parameters); match != nil {
		found.window, _ = strconv.Atoi(match[1])
		return found
	}
	var loaded struct {
		Models []struct {
			Name   string `json:"name"`
			Window int    `json:"context_length"`
		} `json:"models"`
	}
	if e.fetch(ctx, e.url("../api/ps"), nil, &loaded) == nil {
		for _, model := range loaded.Models {
			if model.Name == e.Model || model.Name == e.Model+":latest" {
				found.window = model.Window
			}
		}
	}
	return found
}

func (e Endpoint) probeLMStudio(ctx context.Context) facts {
	var model struct {
		Window int `json:"loaded_context_length"`
	}
	if e.fetch(ctx, e.url("../api/v0/models/"+url.PathEscape(e.Model)), nil, &model) != nil {
		return facts{}
	}
	return facts{window: model.Window}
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
