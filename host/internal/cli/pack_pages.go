package cli

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/settings/pack"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func draftCommand() *cobra.Command {
	o := options{mayBeSilent: true, expectsSilence: true}
	command := &cobra.Command{Use: "draft URL", Short: "Print a pack for a page, with no model", Args: cobra.ExactArgs(1)}
	o.addPageFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		return visitPage(ctx, &o, args[0], nil, func(v *visit) error {
			taught, err := rpc.Call(ctx, v.host, protocol.PackTeach, protocol.Teaching{Draft: true})
			if err != nil {
				return err
			} else if taught.Draft == nil || len(taught.Draft.Declare) == 0 {
				return problem.New(protocol.CodeNoPage, "For a page behind a login, add --profile. For one that loads late, add --wait-for.",
					"%s has no list, form or control to propose.", args[0])
			}
			printFile(string(pack.FileOf(*taught.Draft).Content))
			return nil
		})
	}
	return command
}

func packCheckCommand() *cobra.Command {
	var o options
	command := &cobra.Command{Use: "check FILE [URL]", Short: "Find the rules of a pack that no longer fit a page, pressing nothing", Args: cobra.RangeArgs(1, 2)}
	o.addPageFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		o.packs = args[:1]
		if len(args) == 1 {
			_, err := o.packFiles("https://example.com")
			if err == nil {
				say(os.Stdout, "%s is a valid pack. Add a URL to try it on a page.", args[0])
			}
			return err
		}
		files, err := o.packFiles(args[1])
		if err != nil {
			return err
		}
		listed, _ := pack.Parse(files[0])
		return visitPage(ctx, &o, args[1], nil, func(v *visit) error { return v.checkPack(ctx, listed.Hash, args[1]) })
	}
	return command
}

// packReport is what `pack check --json` prints.
type packReport struct {
	Available []string         `json:"available"`
	Faults    []protocol.Fault `json:"faults"`
}

func (v *visit) checkPack(ctx context.Context, hash, address string) error {
	pages := slices.DeleteFunc(v.pages, func(page protocol.Page) bool { return page.Announcement.Instance != protocol.PackInstance+hash })
	if len(pages) == 0 {
		return problem.New(protocol.CodeNoPage, "A page that declares its own actions gets no pack.", "No pack applies to %s.", address)
	}
	report := packReport{Available: []string{}, Faults: []protocol.Fault{}}
	declares := false
	for _, page := range pages {
		described, err := rpc.Call(ctx, v.host, protocol.PageDescribe, protocol.DescribeParams{Page: page.Key})
		if err != nil {
			return err
		}
		for _, capability := range described.Snapshot.Capabilities {
			report.Available = append(report.Available, capability.ID)
		}
		data := described.Snapshot.Context
		declares = declares || len(report.Available)+len(data.Unavailable)+len(data.Records) > 0 || !jsontext.IsEmpty(data.State)
		// A long value is cut, and nothing is wrong with the pack.
		report.Faults = append(report.Faults, slices.DeleteFunc(described.Snapshot.Context.Faults, func(fault protocol.Fault) bool { return fault.Code == "VALUE_TOO_LARGE" })...)
	}
	if !declares && len(report.Faults) == 0 {
		return problem.New(protocol.CodeNoPage, "For a page behind a login, add --profile. For one that loads late, add --wait-for.",
			"The pack declares nothing on %s.", pages[0].URL)
	}
	if v.json {
		printJSON(report)
	} else {
		say(os.Stdout, "available (%d): %s", len(report.Available), strings.Join(report.Available, ", "))
		for _, fault := range report.Faults {
			say(os.Stdout, "error %s: %s", fault.ID, fault.Message)
		}
		say(os.Stdout, "errors: %d", len(report.Faults))
	}
	if len(report.Faults) > 0 {
		return errReported
	}
	return nil
}
