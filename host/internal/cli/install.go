package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"plingside/host/internal/bundle"
	"plingside/host/internal/config"
	"plingside/host/internal/problem"
	"plingside/install"
)

func installCommand() *cobra.Command {
	return &cobra.Command{
		Use: "install", Short: "Register the host with your browsers, and unpack the extension", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			extension, err := bundle.Extension()
			if err != nil {
				return err
			}
			paths, err := config.Locate()
			if err != nil {
				return err
			}
			installed, err := install.Install(paths.DataDir, extension)
			if err != nil {
				return problem.New("install_failed", "Check that you can write there, close the browser, and run it again.", "Installing failed: %v", err)
			}
			sayLines(os.Stdout, "The host is registered with "+strings.Join(installed.Browsers, ", ")+`.

Now load the extension, or reload it if you had it before:
  1. Open chrome://extensions and turn on Developer mode.
  2. Choose "Load unpacked", and pick `+installed.Extension+`
  3. Press the Plingside icon on a page that declares its actions.`)
			return nil
		},
	}
}

func uninstallCommand() *cobra.Command {
	return &cobra.Command{
		Use: "uninstall", Short: "Undo install, keeping your settings and conversations", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			paths, err := config.Locate()
			if err != nil {
				return err
			}
			if err := install.Uninstall(paths.DataDir); err != nil {
				return problem.New("install_failed", "Close the browser, and run it again.", "Uninstalling failed: %v", err)
			}
			say(os.Stdout, "The host is no longer registered. Remove the extension at chrome://extensions.")
			say(os.Stdout, "Your data stays in %s, and your settings in %s.", paths.DataDir, paths.ConfigFile)
			return nil
		},
	}
}
