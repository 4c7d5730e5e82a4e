package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"plingside/host/internal/base/jsontext"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/task/view"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

const pageFlagUsage = "which runtime to use, where frames announce themselves too"

func readInput(text string) (protocol.Object, error) {
	var object map[string]any
	if err := json.Unmarshal([]byte(text), &object); err != nil || object == nil {
		return nil, problem.New(problem.Usage, `Give one JSON object in single quotes, such as --input '{"record":"t24"}'.`,
			"--input is not a JSON object: %.100s", text)
	}
	return protocol.Object(text), nil
}

func describeCommand() *cobra.Command {
	var o options
	command := &cobra.Command{Use: "describe URL", Short: "Print what a page declares", Args: cobra.ExactArgs(1)}
	o.addPageFlags(command)
	nth := command.Flags().Int("page", 1, pageFlagUsage)
	text := command.Flags().String("input", "{}", "which records, as `JSON`: record, or query, offset and limit")
	command.RunE = func(command *cobra.Command, args []string) error {
		var input protocol.DescribeInput
		decoder := json.NewDecoder(strings.NewReader(*text))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&input); err != nil {
			return problem.New(problem.Usage, `It takes record, query, offset, limit and window, as in '{"offset":30,"limit":10}'.`, "--input cannot be read: %v", err)
		}
		ctx := command.Context()
		return visitPage(ctx, &o, args[0], nil, func(v *visit) error {
			page, err := v.page(*nth)
			if err != nil {
				return err
			}
			return v.describe(ctx, page, input)
		})
	}
	return command
}

func (v *visit) describe(ctx context.Context, page protocol.Page, input protocol.DescribeInput) error {
	described, err := rpc.Call(ctx, v.host, protocol.PageDescribe, protocol.DescribeParams{Page: page.Key, Input: input})
	if err != nil {
		return err
	}
	if v.json {
		printJSON(described.Response)
		return nil
	}
	say(os.Stdout, "Capabilities:")
	for _, capability := range described.Snapshot.Capabilities {
		var inputs []string
		if capability.Record != nil {
			inputs = append(inputs, "record")
		}
		for name := range protocol.Object(jsontext.Get(capability.InputSchema, "properties")).All() {
			inputs = append(inputs, name)
		}
		say(os.Stdout, "  %s(%s), %s: %s", capability.ID, strings.Join(inputs, ", "), capability.Effect, capability.Description)
	}
	for _, line := range view.Outline(described.Snapshot) {
		say(os.Stdout, "%s", line)
	}
	for _, fault := range described.Snapshot.Context.Faults {
		say(os.Stdout, "fault %s: %s", fault.Code, fault.Message)
	}
	return nil
}

func invokeCommand() *cobra.Command {
	var o options
	command := &cobra.Command{Use: "invoke URL CAPABILITY", Short: "Run one of a page's capabilities", Args: cobra.ExactArgs(2)}
	o.addPageFlags(command)
	o.addApproveFlag(command)
	nth := command.Flags().Int("page", 1, pageFlagUsage)
	text := command.Flags().String("input", "{}", "the input as `JSON`, with a row's id in \"record\"")
	command.RunE = func(command *cobra.Command, args []string) error {
		input, err := readInput(*text)
		if err != nil {
			return err
		}
		var step protocol.Step
		var unrecorded error
		show := func(entry protocol.Entry) {
			if entry.Step != nil {
				step = *entry.Step
			} else if entry.Problem != nil {
				unrecorded = entry.Problem
			}
		}
		ctx := command.Context()
		return visitPage(ctx, &o, args[0], show, func(v *visit) error {
			defer v.forget()
			page, err := v.page(*nth)
			if err != nil {
				return err
			}
			response, err := await(ctx, v, protocol.ActionRun, protocol.ActionParams{ConversationRef: v.conversation, Page: page.Key, Capability: args[1], Input: input})
			if err != nil {
				return err
			}
			if o.json {
				printJSON(jsontext.From(response, "status").Set("status", step.Status).JSON())
			} else {
				printStep(step)
			}
			return cmp.Or(unrecorded, stepVerdict(step))
		})
	}
	return command
}
