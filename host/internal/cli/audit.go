package cli

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"iter"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/base/spreadsheet"
	"plingside/host/internal/gate/audit"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"
	"plingside/protocol"
)

func auditCommand() *cobra.Command {
	command := &cobra.Command{Use: "audit", Short: "Export, verify or forward the audit log", Args: cobra.NoArgs, RunE: needSubcommand}

	export := &cobra.Command{Use: "export", Short: "Print the audit log", Args: cobra.NoArgs}
	format := export.Flags().String("format", "jsonl", "`jsonl` or csv")
	export.RunE = func(*cobra.Command, []string) error {
		write := map[string]func(*audit.Log) error{"jsonl": exportLines, "csv": exportCSV}[strings.ToLower(*format)]
		if write == nil {
			return problem.New(problem.Usage, "Use jsonl or csv.", "There is no format %q.", *format)
		}
		return withAudit(write)
	}

	verify := &cobra.Command{Use: "verify [FILE]", Short: "Look for an edit or a gap in the log, or in an export of it", Args: cobra.MaximumNArgs(1)}
	verify.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return withAudit(func(log *audit.Log) error { return sayVerified(log.Verify()) })
		}
		file, err := os.Open(args[0])
		if err != nil {
			return problem.New(problem.Usage, "Name a file that `plingside audit export` wrote.", "The export cannot be read: %v.", err)
		}
		defer file.Close()
		return sayVerified(audit.Verify(linesOf(file)))
	}

	forward := &cobra.Command{Use: "forward", Short: "Send the audit destination what it lacks, with no browser running", Args: cobra.NoArgs}
	extra := forward.Flags().String("policy", "", policyFlagUsage)
	forward.RunE = func(command *cobra.Command, _ []string) error {
		now, err := loadPolicy(*extra)
		if err != nil {
			return err
		} else if len(now.AuditDestinations()) == 0 {
			return problem.New(problem.Usage, "Set auditEndpoint in the policy.", "There is no audit destination.")
		}
		return withAudit(func(log *audit.Log) error {
			sent, err := log.Forward(command.Context(), now)
			say(os.Stdout, "Events sent: %d.", sent)
			return err
		})
	}
	command.AddCommand(export, verify, forward)
	return command
}

func withAudit(work func(*audit.Log) error) error {
	return withStoreFrom(store.OpenShared, func(data *store.Store) error {
		log := audit.Open(data, policy.Account().Username)
		if err := log.Recover(); err != nil {
			return err
		}
		return work(log)
	})
}

func exportLines(log *audit.Log) error {
	out := bufio.NewWriter(os.Stdout)
	for line, err := range log.Lines() {
		if err != nil {
			return err
		}
		say(out, "%s", line)
	}
	return out.Flush()
}

func exportCSV(log *audit.Log) error {
	var columns []string
	for key := range protocol.Object(jsontext.Of(audit.Event{Hash: "-"})).All() {
		columns = append(columns, key)
	}
	// After the columns that there have always been.
	columns = append(columns, "pack", "packHash")
	out := csv.NewWriter(os.Stdout)
	_ = out.Write(columns)
	for line, err := range log.Lines() {
		if err != nil {
			return err
		}
		var cells []string
		for _, key := range columns {
			cells = append(cells, escape(jsontext.String(jsontext.Get(line, key))))
		}
		_ = spreadsheet.Write(out, cells)
	}
	out.Flush()
	return out.Error()
}

// linesOf reads an export as PowerShell saves one too.
func linesOf(file *os.File) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		scanner := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
		for scanner.Scan() {
			if line := bytes.TrimSpace(scanner.Bytes()); len(line) > 0 && !yield(line, nil) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(nil, problem.New(problem.Usage, "Name a file that `plingside audit export` wrote.", "%s cannot be read: %v.", file.Name(), err))
		}
	}
}

func sayVerified(last audit.Event, err error) error {
	if err == nil && last.Seq == 0 {
		say(os.Stdout, "The audit log is empty.")
	} else if err == nil {
		say(os.Stdout, "The chain is whole. Events: %d. Last hash: %s", last.Seq, last.Hash)
	}
	return err
}
