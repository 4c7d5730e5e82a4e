// Package model talks to providers. A request passes these layers, from the agent down:
//
//	textcall      keeps calls written as text, and made-up results, out of the answer
//	prompted      gives tools to a model that has none; mode.go decides when
//	accommodate   fits the tools' schemas to the provider, and gives way on what it still refuses
//	an API        Chat Completions or Messages through langchaingo, or Responses
//	post, send    sign, stream, time out and try again; explain.go names what went wrong
package model

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/llm/chat"
	"plingside/host/internal/llm/model/prompted"
	"plingside/host/internal/llm/model/textcall"
	"plingside/host/internal/settings/config"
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
	var wire chat.Model = eitherAPI{e, engine}
	if e.Preset.ID == Anthropic {
		wire = anthropicModel{e}
	}
	mode := e.chooseMode(ctx, wire, engine)
	e.lessons().mode.set(mode)
	native := accommodating{e, wire}
	inPrompt := prompted.New(native)
	var first chat.Model = native
	switch {
	case mode == Prompted:
		first = inPrompt
	case mode == Native && e.choosesMode():
		first = nativeFirst{native, inPrompt, e.lessons()}
	}
	return chat.Opened{
		Model:         textcall.Guard(first, inPrompt),
		ContextTokens: e.budget(engine),
		Guided:        mode == Guided,
		Small:         mode == Guided || engine.small(),
		Local:         e.Preset.Local,
	}
}

// Way gives the API and the mode in use since Open, which a refusal may have changed. It needs a Memory.
func (e Endpoint) Way() (API, Mode) { return e.api(), e.lessons().mode.get() }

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
