package config

import (
	"cmp"
	"os"
	"strings"
)

// Environment is what the variables say. The command line turns its flags into them.
type Environment struct {
	Choice
	Key string
}

// ReadEnvironment gives the variables as they are now.
func ReadEnvironment() Environment {
	get := func(name string) string { return strings.TrimSpace(os.Getenv("PLINGSIDE_" + name)) }
	return Environment{
		Choice: Choice{Provider: get("PROVIDER"), BaseURL: get("BASE_URL"), Model: get("MODEL")},
		Key:    get("API_KEY"),
	}
}

// Over lays the variables over a saved choice. A saved address and model belong to the saved provider,
// so none of them is mixed into a choice of something else.
func (e Environment) Over(saved Choice) Choice {
	otherProvider := e.Provider != "" && !strings.EqualFold(e.Provider, cmp.Or(saved.Provider, "openai"))
	if otherProvider || e.BaseURL != "" && e.Model != "" {
		return e.Choice
	}
	return Choice{
		Provider: cmp.Or(e.Provider, saved.Provider),
		BaseURL:  cmp.Or(e.BaseURL, saved.BaseURL),
		Model:    cmp.Or(e.Model, saved.Model),
		Managed:  saved.Managed && e.BaseURL == "",
	}
}
