package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func runCommand() *cobra.Command {
	var o options
	command := &cobra.Command{Use: `run URL "TASK"`, Short: "Have the model do a task on a page", Args: cobra.ExactArgs(2)}
	o.addPageFlags(command)
	o.addApproveFlag(command)
	o.addModelFlags(command)
	recipeName := command.Flags().String("save-recipe", "", "save the task under this `name`, with each of its values as an input")
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		lastSeq := 0
		show := func(entry protocol.Entry) {
			lastSeq = entry.Seq
			o.printEntry(entry)
		}
		return visitPage(ctx, &o, args[0], show, func(v *visit) error {
			summary, err := await(ctx, v, protocol.TaskRun, protocol.TaskParams{TabsParams: v.tabs(), Text: args[1]})
			if err != nil {
				return err
			}
			if err := verdict(summary); err != nil || *recipeName == "" {
				return err
			}
			return v.saveRecipe(ctx, *recipeName, lastSeq)
		})
	}
	return command
}

func (v *visit) saveRecipe(ctx context.Context, name string, seq int) error {
	task := protocol.DraftParams{ConversationRef: v.conversation, Seq: seq}
	draft, err := rpc.Call(ctx, v.host, protocol.RecipeDraft, task)
	if err != nil {
		return err
	}
	saved, err := rpc.Call(ctx, v.host, protocol.RecipeSave, protocol.SaveParams{DraftParams: task, Name: name, Inputs: draft.Values})
	if err == nil {
		say(os.Stderr, "Saved the recipe %s", recipeText(saved))
	}
	return err
}
