package model

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
)

// API is a wire format, by the name that its maker gives it.
type API string

// The APIs.
const (
	ChatCompletions API = "Chat Completions"
	Responses       API = "Responses"
	Messages        API = "Messages"
)

var (
	namesResponses = regexp.MustCompile(`(?i)[/.]responses\b|responses.(api|endpoint)`)
	unsupported    = regexp.MustCompile(`(?i)(api|operation|endpoint|model|version)\b.{0,40}(not supported|unsupported|not enabled|enabled only)`)
)

// api is the one that last worked, or else the one to start with.
func (e Endpoint) api() API {
	switch learnt, address := e.lessons().api.get(), e.url(""); {
	case e.Preset.ID == Anthropic:
		return Messages
	case learnt != "":
		return learnt
	case address.Host == openaiHost, e.Preset.ID == Azure && strings.HasSuffix(address.Path, e.Preset.path):
		return Responses
	}
	return ChatCompletions
}

// eitherAPI speaks whichever of OpenAI's two APIs the server has for the model.
type eitherAPI struct {
	Endpoint
	engine facts
}

func (m eitherAPI) Reply(ctx context.Context, request chat.Request, onText func(string)) (chat.Reply, error) {
	models := map[API]chat.Model{ChatCompletions: openaiModel(m), Responses: responsesModel{m.Endpoint}}
	first, second := m.api(), Responses
	if first == Responses {
		second = ChatCompletions
	}
	onText, spoke := watched(onText)
	reply, err := models[first].Reply(ctx, request, onText)
	if *spoke || !wrongAPI(first, err) {
		return reply, err
	}
	reply, secondErr := models[second].Reply(ctx, request, onText)
	if wrongAPI(second, secondErr) || problem.Is(secondErr, "model_not_found") {
		return reply, err
	}
	if secondErr == nil {
		m.lessons().api.set(second)
	}
	return reply, secondErr
}

// wrongAPI reports whether a failure points to the other API.
func wrongAPI(used API, err error) bool {
	failed, ok := errors.AsType[*failure](err)
	if !ok || problem.Is(err, "model_context") || problem.Is(err, "model_rate_limited") {
		return false
	}
	if used == ChatCompletions {
		return namesResponses.MatchString(failed.body)
	}
	return problem.Is(err, "model_not_found") || errors.Is(err, errNotAPI) || failed.status == http.StatusMethodNotAllowed ||
		failed.status == http.StatusNotImplemented ||
		namesResponses.MatchString(failed.body) || unsupported.MatchString(failed.message)
}

// watched notes whether text has been passed on, after which a request must not be made again.
func watched(onText func(string)) (watching func(string), spoke *bool) {
	spoke = new(bool)
	return func(delta string) {
		if *spoke = true; onText != nil {
			onText(delta)
		}
	}, spoke
}
