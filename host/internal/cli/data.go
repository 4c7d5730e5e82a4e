package cli

import (
	"os"

	"plingside/host/internal/settings/config"
	"plingside/host/internal/store"

	"github.com/spf13/cobra"
)

func dataCommand() *cobra.Command {
	command := &cobra.Command{Use: "data", Short: "Look after the stored data", Args: cobra.NoArgs, RunE: needSubcommand}
	reset := &cobra.Command{Use: "reset", Short: "Set a damaged database aside, so that a new one is started", Args: cobra.NoArgs}
	reset.RunE = func(*cobra.Command, []string) error {
		paths, err := config.Locate()
		if err != nil {
			return err
		}
		kept, err := store.SetAside(paths.DataDir)
		if err == nil {
			say(os.Stdout, "The damaged database is kept as %s. Your model and keys are unchanged.", kept)
			say(os.Stdout, "Restart any browser that runs Plingside. It starts with no history, permissions or recipes, and a new audit log.")
		}
		return err
	}
	command.AddCommand(reset)
	return command
}
