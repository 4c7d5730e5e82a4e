package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"plingside/host/internal/base/bundle"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/config"
	"plingside/install"
)

func installCommand() *cobra.Command {
	command := &cobra.Command{Use: "install", Short: "Register the host with your browsers, and unpack the extension", Args: cobra.NoArgs}
	system := command.Flags().Bool("system", false, "install for every user of this machine; needs an administrator")
	ids := command.Flags().StringSlice("extension-id", nil, "the `id` of your organisation's own extension, as plingside bundle printed it")
	command.RunE = func(*cobra.Command, []string) error {
		for i, id := range *ids {
			if (*ids)[i] = strings.ToLower(strings.TrimSpace(id)); !install.IsExtensionID((*ids)[i]) {
				return problem.New(problem.Usage, "An id is 32 letters from a to p. Copy it from the browser's extensions page.", "%q is not an extension's id.", id)
			}
		}
		extensions, err := builtExtensions()
		if err != nil {
			return err
		}
		scope, err := chooseScope(*system)
		if err != nil {
			return err
		}
		installed, err := scope.Install(extensions, *ids)
		if len(installed.Browsers) > 0 {
			say(os.Stdout, "The host is registered with %s.", strings.Join(installed.Browsers, ", "))
		}
		if err != nil {
			return installProblem("Installing", *system, err)
		}
		sayLines(os.Stdout, `
Unless your organisation installs the extension for you, load it now, or reload it if you had it before:
  1. Open chrome://extensions and turn on Developer mode.
  2. Choose "Load unpacked", and pick `+installed.Extension+`
  3. Press the Plingside icon on a page that declares its actions.
In Firefox, open about:debugging#/runtime/this-firefox, choose "Load Temporary Add-on", and pick
  `+installed.AddOn+`
If it does not connect, run plingside doctor.`)
		printFindingsOfLinks(scope.Confined())
		return nil
	}
	return command
}

func uninstallCommand() *cobra.Command {
	command := &cobra.Command{Use: "uninstall", Short: "Undo install, keeping your settings and conversations", Args: cobra.NoArgs}
	system := command.Flags().Bool("system", false, "undo install --system; needs an administrator")
	command.RunE = func(*cobra.Command, []string) error {
		scope, err := chooseScope(*system)
		if err != nil {
			return err
		}
		if err := scope.Uninstall(); err != nil {
			return installProblem("Uninstalling", *system, err)
		}
		if *system {
			say(os.Stdout, "The host is no longer registered for this machine. Its policy and each user's data stay.")
			return nil
		}
		paths, err := config.Locate()
		say(os.Stdout, "The host is no longer registered for you. Remove the extension on the browser's extensions page.")
		say(os.Stdout, "Your data stays in %s, and your settings in %s.", paths.DataDir, paths.ConfigFile)
		return err
	}
	return command
}

func builtExtensions() (install.Extensions, error) {
	chromium, err := bundle.Extension()
	firefox, firefoxErr := bundle.Firefox()
	return install.Extensions{Chromium: chromium, Firefox: firefox}, cmp.Or(err, firefoxErr)
}

func chooseScope(system bool) (install.Scope, error) {
	if system {
		return install.System(), nil
	}
	paths, err := config.Locate()
	return install.User(paths.DataDir), err
}

func installProblem(doing string, system bool, err error) error {
	hint := "Check that you can write there and that the disk has room, and run it again."
	if system && errors.Is(err, fs.ErrPermission) {
		hint = "Run it with sudo, or on Windows in a terminal that was started as an administrator."
	}
	return problem.New("install_failed", hint, "%s failed: %v", doing, err)
}
