package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/store"
	"plingside/host/internal/task/recipe"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

type replayFlags struct {
	inputs            []string
	csv, report, open string
	again, dryRun     bool
}

func replayCommand() *cobra.Command {
	var o options
	var f replayFlags
	command := &cobra.Command{
		Use: "run RECIPE [URL]", Short: "Replay a recipe, given by its name or as a file", Args: cobra.RangeArgs(1, 2),
		Long: "Replay a recipe, given by its name or as a file. With a URL, it runs there instead of where it was saved.",
	}
	o.addPageFlags(command)
	o.addApproveFlag(command)
	flags := command.Flags()
	flags.StringArrayVar(&f.inputs, "input", nil, "an input, as `name=value` (repeatable)")
	flags.StringVar(&f.csv, "csv", "", "replay for every row of this CSV or .xlsx `file`, skipping those that an earlier run finished")
	flags.BoolVar(&f.again, "again", false, "with --csv, also run the rows that an earlier run finished or left unsure")
	flags.StringVar(&f.report, "report", "", "with --csv, write the result of each row to this new `file`")
	flags.BoolVar(&f.dryRun, "dry-run", false, "with --csv, list what would become of each row, and write nothing")
	flags.StringVar(&f.open, "open", "", "load the recipe's address afresh for each `row`, or for the run and after a row that leaves something open (run)")
	command.RunE = func(command *cobra.Command, args []string) error {
		params, err := f.params(args[0])
		if err != nil {
			return err
		}
		if len(args) > 1 {
			o.allowSites = append(o.allowSites, args[1])
			if err := retarget(&params.Recipe, args[1]); err != nil {
				return err
			}
		}
		params.Recipe.Open = cmp.Or(f.open, params.Recipe.Open)
		// A bad file is refused before a browser starts.
		if _, err := recipe.Prepare(params); err != nil {
			return err
		}
		ctx := command.Context()
		return visitAllowed(ctx, &o, params.Recipe.URL, o.printEntry, func(v *visit) error {
			params.TabsParams = v.tabs()
			replayed, err := await(ctx, v, protocol.RecipeRun, params)
			if err == nil && f.report != "" {
				err = f.writeReport(ctx, v, replayed)
			}
			if err != nil {
				return err
			}
			return verdict(replayed.Summary)
		})
	}
	return command
}

func (f replayFlags) writeReport(ctx context.Context, v *visit, replayed protocol.Replayed) (err error) {
	report := protocol.Report{File: protocol.File{Content: []byte(replayed.Report)}}
	if strings.EqualFold(filepath.Ext(f.report), ".xlsx") && replayed.Job > 0 {
		// A run that was interrupted still gets its report.
		ref := protocol.JobRef{ConversationRef: v.conversation, Seq: replayed.Job}
		report, err = rpc.Call(context.WithoutCancel(ctx), v.host, protocol.JobReport, protocol.ReportParams{JobRef: ref, Format: "xlsx"})
	} else if strings.EqualFold(filepath.Ext(f.report), ".xlsx") {
		return nil
	}
	if err != nil {
		return err
	}
	return os.WriteFile(f.report, report.File.Content, 0o600)
}

func (f replayFlags) params(nameOrPath string) (params protocol.ReplayParams, err error) {
	if f.csv == "" && (f.again || f.dryRun || f.report != "") || f.csv != "" && len(f.inputs) > 0 {
		return params, problem.New(problem.Usage, "Give either --input, or --csv with its --again, --dry-run and --report.", "These flags do not go together.")
	}
	if _, err := os.Stat(f.report); err == nil {
		return params, problem.New(problem.Usage, "Give --report a new name.", "%s exists already.", f.report)
	}
	params = protocol.ReplayParams{Again: f.again, DryRun: f.dryRun, Inputs: map[string]string{}}
	for _, input := range f.inputs {
		name, value, ok := strings.Cut(input, "=")
		if !ok {
			return params, problem.New(problem.Usage, `Write it as --input "text=Buy bread".`, "--input %q has no name.", input)
		}
		params.Inputs[name] = value
	}
	if f.csv != "" {
		file, err := readFile(f.csv)
		if err != nil {
			return params, err
		}
		params.CSV = &file
	}
	if info, missing := os.Stat(nameOrPath); missing == nil && !info.IsDir() {
		params.Recipe, err = readRecipe(nameOrPath)
		return params, err
	}
	err = withStore(func(data *store.Store) error {
		params.Recipe, err = savedRecipe(data, nameOrPath)
		return err
	})
	return params, err
}

// retarget moves the steps on a recipe's first site to another copy of that site.
func retarget(moved *protocol.Recipe, address string) error {
	origin, err := originOf(address)
	from := moved.Steps[0].Origin
	for i := range moved.Steps {
		if moved.Steps[i].Origin == from {
			moved.Steps[i].Origin = origin
		}
	}
	moved.URL = address
	return err
}
