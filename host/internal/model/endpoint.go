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
	// Memory may be nil, and then each Open learns afresh.
	Memory *Memory
	config.Server
	config.Tuning
	Log logrus.FieldLogger
}

// Open gives the model in the mode that suits it.
func (e Endpoint) Open(ctx context.Context) chat.Opened {
	e.Memory = cmp.Or(e.Memory, &Memory{})
	engine := e.probe(ctx)
	var wire chat.Model = openaiModel{e, engine}
	if e.Preset.ID == Anthropic {
		wire = anthropicModel{e}
	}
	mode := e.chooseMode(ctx, wire, engine)
	e.lessons().mode.set(mode)
	opened := chat.Opened{
		Model: wire, ContextTokens: e.budget(engine), Local: e.Preset.Local, Guided: mode == Guided, Small: mode == Guided || engine.small(),
	}
	switch {
	case mode == Prompted:
		opened.Model = prompted.New(wire)
	case mode == Native && e.choosesMode():
		opened.Model = nativeFirst{wire, prompted.New(wire), e.lessons()}
	}
	return opened
}

// budget is how large a request may grow.
func (e Endpoint) budget(engine facts) int {
	switch {
	case engine.window > 0:
		return min(cmp.Or(e.ContextTokens, hostedBudget), max(engine.window-replyRoom, engine.window/2))
	case e.Preset.Local:
		return cmp.Or(e.ContextTokens, localWindow-replyRoom)
	}
	return cmp.Or(e.ContextTokens, hostedBudget)
}

// outputLimit is the setting, or else usual, lowered by the request. 0 leaves it to the provider.
func (e Endpoint) outputLimit(request chat.Request, usual int) int {
	limit := cmp.Or(e.MaxOutputTokens, usual, request.MaxTokens)
	return min(limit, cmp.Or(request.MaxTokens, limit))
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
