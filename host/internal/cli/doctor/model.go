package doctor

import (
	"context"
	"time"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/model"
	"plingside/host/internal/llm/setup"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"
	"plingside/install"
	"plingside/protocol"
)

const modelLink = "Model"

func checkModel(status protocol.Status) install.Finding {
	if status.Problem != nil {
		return failure(modelLink, status.Problem)
	}
	if status.Model == nil {
		return warning(modelLink, "Choose one in the panel's settings. Without one, type / to run a page's actions.", "None is set up.")
	}
	return ok(modelLink, "%s at %s. `plingside doctor --model` tests it.", status.Model.Model, status.Model.BaseURL)
}

// TryModel has the model in use call a tool and answer from the result, and gives a finding for each step that it reached.
func TryModel(ctx context.Context) []install.Finding {
	paths, err := config.Locate()
	if err != nil {
		return []install.Finding{failure("Data folder", err)}
	}
	data, err := store.Open(paths.DataDir) // The trial's tokens count against a policy's budget.
	if err != nil {
		return []install.Finding{failure("Data folder", err)}
	}
	defer data.Close()
	now := policy.Files{Machine: policy.MachineFile()}.Load(policy.LastArrived(paths.DataDir).Values)
	models := setup.New(paths, func(context.Context) policy.Policy { return now }, data, logrus.New())
	defer models.Close()
	trial, err := models.Try(ctx)
	if err != nil {
		return []install.Finding{failure(modelLink, err)}
	}
	used := ok(modelLink, "%s at %s, through the %s API, in %s mode.", trial.Model, trial.Address, trial.API, trial.Mode)
	return append([]install.Finding{used}, stepsOf(trial)...)
}

func stepsOf(trial setup.Trial) (findings []install.Finding) {
	links := []string{"Step 1, the tool call", "Step 2, the answer"}
	passed := []string{"The model called the tool", "The model answered from the tool's result"}
	if trial.Mode == model.Guided {
		links[0], passed[0] = "Step 1, the first question", "The reply followed its schema"
	}
	for i, took := range trial.Steps {
		findings = append(findings, ok(links[i], "%s in %s.", passed[i], took.Round(time.Millisecond)))
	}
	if trial.Err == nil {
		return findings
	}
	failed := failure(links[len(trial.Steps)], trial.Err)
	if problem.Is(trial.Err, setup.IgnoredResult) {
		failed.Level = install.Warning
	}
	return append(findings, failed)
}
