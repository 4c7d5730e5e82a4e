// Package doctor checks each link from a browser to the model. It repairs nothing, and only TryModel calls a model.
package doctor

import (
	"context"
	"fmt"
	"time"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/base/bundle"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/setup"
	"plingside/host/internal/server/greeting"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"
	"plingside/install"
	"plingside/protocol"
)

// Examine gives a finding for each link, in the order in which a request passes them.
func Examine(ctx context.Context) []install.Finding {
	paths, err := config.Locate()
	if err != nil {
		return []install.Finding{failure("Data folder", err)}
	}
	findings, programs := install.Check(install.User(paths.DataDir), install.System())
	for _, program := range programs {
		findings = append(findings, checkHost(ctx, program))
	}
	findings = append(findings, checkData(paths.DataDir))
	arrived := policy.LastArrived(paths.DataDir)
	now := policy.Files{Machine: policy.MachineFile()}.Load(arrived.Values)
	findings = append(append(findings, checkExtension(paths.DataDir)), checkPolicy(now, arrived)...)
	if now.Stopped() != nil {
		return findings
	}
	models := setup.New(paths, func(context.Context) policy.Policy { return now }, nil, logrus.New())
	return append(findings, checkModel(models.Status()))
}

func checkData(dataDir string) install.Finding {
	const link = "Database"
	switch path, err := store.Check(dataDir); {
	case err != nil:
		return failure(link, err)
	case path == "":
		return ok(link, "There is none yet.")
	default:
		return ok(link, "%s is sound.", path)
	}
}

func checkExtension(dataDir string) install.Finding {
	const link = "Extension"
	last, found := greeting.Last(dataDir)
	if !found {
		return warning(link, "Load the extension as `plingside install` says, open its panel, and run this again.",
			"No extension has started the host yet.")
	}
	met := fmt.Sprintf("Release %s last started the host at %s.", last.Extension.Release, last.Time.Local().Format(time.DateTime))
	if last.Extension.Release == bundle.Release {
		return ok(link, "%s", met)
	}
	finding := warning(link, "Update the older one: run the newer program's `plingside install`, then reload the extension.",
		"%s This program is %s.", met, bundle.Release)
	if last.Extension.Version != protocol.Version {
		finding.Level, finding.Message = install.Failure, finding.Message+" They do not work together."
	}
	return finding
}

func ok(link, format string, args ...any) install.Finding {
	return install.Finding{Link: link, Level: install.OK, Message: fmt.Sprintf(format, args...)}
}

func warning(link, remedy, format string, args ...any) install.Finding {
	return install.Finding{Link: link, Level: install.Warning, Message: fmt.Sprintf(format, args...), Remedy: remedy}
}

func failure(link string, err error) install.Finding {
	shown := problem.From(err)
	return install.Finding{Link: link, Level: install.Failure, Message: shown.Message, Remedy: shown.Hint}
}
