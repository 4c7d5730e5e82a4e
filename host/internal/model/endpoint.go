// Package model talks to providers through langchaingo's openai and anthropic clients.
//
// The clients write the request and read the reply. Between them and the network stands a Doer of ours
// that mends the request, retries it, and reads the stream, which the clients get wrong in many ways.
// They are handed only a reply that is whole.
package model

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/chat"
	"plingside/host/internal/config"
	"plingside/host/internal/model/prompted"
)

const (
	// A model on a CPU may read a long prompt for minutes before its first word.
	localStall  = 5 * time.Minute
	hostedStall = 2 * time.Minute
	// hostedBudget is far below what hosted models hold, because every step pays for the whole prompt.
	hostedBudget = 48_000
	// localWindow is what Ollama and LM Studio give a model unless told otherwise.
	localWindow = 4096
	replyRoom   = 768
)

// Endpoint is a model at an address.
type Endpoint struct {
	Preset Preset
	// Address comes from Preset.Address.
	Address string
	Model   string
	// Key gives the key for Address, or "". It is asked to renew once after a refusal. It may be nil.
	Key func(ctx context.Context, renew bool) (string, error)
	// Client may be nil.
	Client *http.Client
	config.Server
	config.Tuning
	Log logrus.FieldLogger
}

// Open gives the model in the mode that suits it.
func (e Endpoint) Open(ctx context.Context) chat.Opened {
	facts := e.probe(ctx)
	budget := cmp.Or(e.ContextTokens, hostedBudget)
	if facts.window > 0 {
		budget = min(budget, max(facts.window-replyRoom, facts.window/2))
	} else if e.Preset.Local {
		budget = cmp.Or(e.ContextTokens, localWindow-replyRoom)
	}
	opened := chat.Opened{ContextTokens: budget, Local: e.Preset.Local, Small: facts.parameters > 0 && facts.parameters < smallModel}
	if e.Preset.ID == Anthropic {
		opened.Model = anthropicModel{e}
		return opened
	}
	opened.Model = openaiModel{Endpoint: e, engine: facts.engine}
	switch cmp.Or(strings.TrimPrefix(e.ToolCalls, "auto"), facts.toolCalls()) {
	case "guided":
		opened.Guided, opened.Small = true, true
	case "prompted":
		opened.Model = prompted.New(opened.Model)
	}
	return opened
}

// url puts path after the address and before its query.
func (e Endpoint) url(path string) *url.URL {
	address, err := url.Parse(e.Address)
	if err != nil {
		return &url.URL{}
	}
	return address.JoinPath(path)
}

func (e Endpoint) onThisMachine() bool {
	host := e.url("").Hostname()
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

func (e Endpoint) stall() time.Duration {
	switch {
	case e.StallSeconds > 0:
		return time.Duration(e.StallSeconds) * time.Second
	case e.Preset.Local || e.onThisMachine():
		return localStall
	}
	return hostedStall
}

// identity marks reasoning, which only the model that wrote it can read.
func (e Endpoint) identity() string { return e.Address + " " + e.Model }
