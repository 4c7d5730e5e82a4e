package cli

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func checkCommand() *cobra.Command {
	var o options
	command := &cobra.Command{Use: "check URL", Short: "Find what is wrong with a page's declarations, invoking no action", Args: cobra.ExactArgs(1)}
	o.addPageFlags(command)
	conformance := command.Flags().Bool("conformance", false, "test the page's runtime against the protocol's rules instead")
	nth := command.Flags().Int("page", 1, "with --conformance, "+pageFlagUsage)
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		o.mayBeSilent = !*conformance
		return visitPage(ctx, &o, args[0], nil, func(v *visit) error {
			if *conformance {
				return v.testConformance(ctx, *nth)
			}
			return v.check(ctx, args[0])
		})
	}
	return command
}

func (v *visit) check(ctx context.Context, address string) error {
	params := protocol.CheckParams{Exercise: true}
	if len(v.pages) > 0 {
		params.Tab = v.pages[0].Tab
	}
	checked, err := rpc.Call(ctx, v.host, protocol.InspectCheck, params)
	if err != nil {
		return err
	}
	for i := range checked.Findings {
		finding := &checked.Findings[i]
		finding.Page, finding.Phrase, finding.FixPhrase = "", nil, nil
	}
	if v.json {
		printJSON(protocol.Checked{Findings: checked.Findings})
	}
	// A page that lost all its declarations must not pass a site's CI.
	if len(v.pages) == 0 && len(checked.Findings) == 0 {
		return v.whyNoPage(ctx, address)
	}
	return v.report(checked.Findings)
}

func (v *visit) testConformance(ctx context.Context, nth int) error {
	page, err := v.page(nth)
	if err != nil {
		return err
	}
	tested, err := rpc.Call(ctx, v.host, protocol.InspectConformance, protocol.PageRef{Page: page.Key})
	if err != nil {
		return err
	}
	if v.json {
		printJSON(tested)
	} else {
		say(os.Stdout, "passed (%d): %s", len(tested.Passed), strings.Join(tested.Passed, ", "))
		say(os.Stdout, "skipped (%d): %s", len(tested.Skipped), strings.Join(tested.Skipped, ", "))
	}
	return v.report(tested.Findings)
}

// report prints findings as text, unless JSON was asked for, and fails if one is an error.
func (v *visit) report(findings []protocol.Finding) error {
	counts := map[protocol.Severity]int{}
	for _, finding := range findings {
		counts[finding.Severity]++
		if v.json {
			continue
		}
		say(os.Stdout, "%s %s: %s", finding.Severity, finding.Rule, finding.Message)
		if finding.Element != "" {
			say(os.Stdout, "  at:  %s", finding.Element)
		}
		if slices.ContainsFunc(v.pages, func(page protocol.Page) bool { return page.Top && page.Origin != finding.Origin }) {
			say(os.Stdout, "  in:  %s", finding.Origin)
		}
		say(os.Stdout, "  fix: %s", finding.Fix)
	}
	if !v.json {
		say(os.Stdout, "errors: %d, warnings: %d, notes: %d", counts[protocol.SeverityError], counts[protocol.SeverityWarning], counts[protocol.SeverityInfo])
	}
	if counts[protocol.SeverityError] > 0 {
		return errReported
	}
	return nil
}
