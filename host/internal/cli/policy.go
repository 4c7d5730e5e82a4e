package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/pack"
	"plingside/host/internal/settings/policy"
	"plingside/protocol"
)

func policyCommand() *cobra.Command {
	command := &cobra.Command{Use: "policy", Short: "Try an administrator's policy", Args: cobra.NoArgs, RunE: needSubcommand}
	check := &cobra.Command{Use: "check FILE", Short: "Check a policy file, and print what it sets", Args: cobra.ExactArgs(1)}
	check.RunE = func(_ *cobra.Command, args []string) error {
		document, err := policy.Read(args[0])
		if err != nil {
			return &protocol.Problem{Code: problem.Usage, Message: err.Error(), Hint: "Correct the file. docs/policy.md lists the keys."}
		}
		for _, pinned := range document.Packs {
			if _, err := pack.ReadPinned(pinned.In(filepath.Dir(args[0]))); err != nil {
				return err
			}
		}
		say(os.Stdout, "%s is a valid policy.", args[0])
		for key, value := range document.Shown().All() {
			say(os.Stdout, "  %s: %s", key, value)
		}
		return nil
	}
	explain := &cobra.Command{Use: "explain URL", Short: "Say what the policy allows at an address, and by which rule", Args: cobra.ExactArgs(1)}
	extra := explain.Flags().String("policy", "", policyFlagUsage)
	explain.RunE = func(_ *cobra.Command, args []string) error {
		origin, err := originOf(args[0])
		if err != nil {
			return err
		}
		now, err := loadPolicy(*extra)
		if err != nil {
			return err
		}
		return explainSite(now, origin, args[0])
	}
	command.AddCommand(check, explain)
	return command
}

func needSubcommand(command *cobra.Command, _ []string) error {
	var names []string
	for _, sub := range command.Commands() {
		names = append(names, sub.Name())
	}
	return problem.New(problem.Usage, "Add one of: "+strings.Join(names, ", ")+".", "%s needs a subcommand.", command.CommandPath())
}

// loadPolicy gives the policy as a command with no browser can know it: with what a browser last said of its own.
func loadPolicy(extra string) (policy.Policy, error) {
	paths, err := config.Locate()
	if err != nil {
		return policy.Policy{}, err
	}
	now := policy.Files{Machine: policy.MachineFile(), Extra: extra}.Load(policy.LastArrived(paths.DataDir).Values)
	if err := now.Stopped(); problem.Is(err, policy.Invalid) {
		return now, err
	}
	return now, nil
}

func explainSite(now policy.Policy, origin, address string) error {
	var names []string
	for _, source := range now.Sources {
		if source.Name == policy.ManagedName {
			source.Name += " (as a browser last gave it)"
		}
		names = append(names, source.Name)
	}
	say(os.Stdout, "Sources: %s", cmp.Or(strings.Join(names, "; "), "none"))
	site, err := now.Site(origin, address)
	if err != nil {
		say(os.Stdout, "Refused: %v", err)
		return errReported
	}
	say(os.Stdout, "Allowed: %s", address)
	if site.MaxEffect == "" {
		say(os.Stdout, "  Strongest effect: destructive")
	} else {
		say(os.Stdout, "  Strongest effect: %s, by %s", site.MaxEffect, site.EffectRule)
	}
	for _, block := range site.Blocked {
		say(os.Stdout, "  Blocked: %s, by %s", block.Glob, block.Rule)
	}
	if site.ConfirmsWrites() {
		say(os.Stdout, "  Every change is confirmed, by %s", site.ConfirmRule)
	}
	if site.RedactFields != nil {
		say(os.Stdout, "  Redacted: %s", strings.Join(site.RedactFields, ", "))
	}
	for _, feature := range policy.Features {
		if err := now.Allows(feature); err != nil {
			say(os.Stdout, "  %v", err)
		}
	}
	return nil
}
