package model

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const (
	listSeconds   = 20
	maxModels     = 2000
	maxModelBytes = 300
)

var cannotChat = regexp.MustCompile(`(?i)embed|rerank|whisper|\btts\b|transcribe|realtime|moderation|dall-e|imagen|gpt-image|^(veo|sora)-`)

// List names the server's models that can hold a conversation.
func (e Endpoint) List(ctx context.Context) ([]string, error) {
	if e.Preset.ID == Azure {
		// Its list is of all that could be deployed, and none of those names would work.
		return nil, problem.New(protocol.CodeModelUnlisted, "Type the name of your deployment.", "Azure OpenAI does not list deployments.")
	}
	var listed struct {
		Data []struct {
			ID string `json:"id"`
			// Parameters is OpenRouter's.
			Parameters []string `json:"supported_parameters"`
		} `json:"data"`
	}
	address := e.url("models")
	if e.Preset.ID == Anthropic {
		address.RawQuery = "limit=1000"
	}
	e.StallSeconds = listSeconds
	if err := e.fetch(ctx, address, nil, &listed); problem.Is(err, "model_not_found") {
		return nil, e.hintAtVersion(problem.New(protocol.CodeModelUnlisted, "Type the model's name. "+checkAddress, "%s does not list its models.", e.Address))
	} else if err != nil {
		return nil, err
	}
	names := []string{}
	for _, model := range listed.Data {
		lacksTools := model.Parameters != nil && !slices.Contains(model.Parameters, "tools")
		if model.ID == "" || len(model.ID) > maxModelBytes || lacksTools || cannotChat.MatchString(model.ID) {
			continue
		}
		if e.Preset.ID == Gemini {
			model.ID = strings.TrimPrefix(model.ID, "models/")
		}
		names = append(names, model.ID)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	return names[:min(len(names), maxModels)], nil
}
