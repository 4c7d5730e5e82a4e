package cli

import (
	"os"
	"slices"

	"github.com/spf13/cobra"

	"plingside/host/internal/cli/doctor"
	"plingside/install"
)

func doctorCommand() *cobra.Command {
	command := &cobra.Command{Use: "doctor", Short: "Check each link from the browser to the model, and name the remedy", Args: cobra.NoArgs}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	tryModel := command.Flags().Bool("model", false, "check only the model, by having it call a tool and answer from the result")
	command.RunE = func(command *cobra.Command, _ []string) error {
		examine := doctor.Examine
		if *tryModel {
			examine = doctor.TryModel
		}
		findings := examine(command.Context())
		if *asJSON {
			printJSON(map[string]any{"findings": findings})
		} else {
			printFindingsOfLinks(findings)
		}
		if slices.ContainsFunc(findings, func(finding install.Finding) bool { return finding.Level == install.Failure }) {
			return errReported
		}
		return nil
	}
	return command
}

func printFindingsOfLinks(findings []install.Finding) {
	for _, finding := range findings {
		say(os.Stdout, "%-8s%s: %s", finding.Level, finding.Link, finding.Message)
		if finding.Remedy != "" {
			say(os.Stdout, "        hint: %s", finding.Remedy)
		}
	}
}
