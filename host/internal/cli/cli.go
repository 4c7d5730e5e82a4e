// Package cli is the command line. It is one more client of the host, like the side panel.
package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"plingside/host/internal/base/bundle"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/server"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/transport/native"
	"plingside/install"
)

// errReported is a failure that the command has printed already.
var errReported = errors.New("failed")

// Wrong usage and wrong configuration exit with 2.
var usageCodes = []string{problem.Usage, "no_model", policy.Invalid}

// Main runs the program and gives its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second interrupt ends the program at once.

	if install.StartedByBrowser(os.Args[1:]) {
		server.Serve(ctx, native.Stdio())
		return 0
	}

	started := false
	root := &cobra.Command{
		Use:               "plingside",
		Short:             "Operate a web page through the actions that it declares",
		Version:           bundle.Release,
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
		PersistentPreRun:  func(*cobra.Command, []string) { started = true },
	}
	root.AddCommand(demoCommand(), describeCommand(), invokeCommand(), runCommand(), checkCommand(), recipeCommand(), packCommand(), mcpCommand())
	root.AddCommand(serveCommand(), visitorCommand())
	root.AddCommand(installCommand(), uninstallCommand(), doctorCommand(), bundleCommand(), policyCommand(), auditCommand(), dataCommand())
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
		return 1
	case !started:
		err = problem.New(problem.Usage, "Usage: "+command.UseLine()+". See "+command.CommandPath()+" --help.", "%v", err)
	case errors.Is(err, context.Canceled):
		err = problem.New("interrupted", "", "Interrupted.")
	}
	shown := problem.From(err)
	printProblem(shown)
	if slices.Contains(usageCodes, shown.Code) {
		return 2
	}
	return 1
}
