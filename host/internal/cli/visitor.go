package cli

import (
	"encoding/json"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/server"
	"plingside/host/internal/store"
	"plingside/host/internal/task/conversation"
	"plingside/protocol"
)

// visitorData is a stored format.
type visitorData struct {
	Format        string                  `json:"format"`
	Visitor       string                  `json:"visitor"`
	Conversations []protocol.Conversation `json:"conversations"`
	Usage         []store.DailyUsage      `json:"usage"`
	Audit         []json.RawMessage       `json:"audit"`
}

func visitorCommand() *cobra.Command {
	command := &cobra.Command{Use: "visitor", Short: "Export or erase what a gateway holds of one visitor", Args: cobra.NoArgs, RunE: needSubcommand}
	isAnonymous := command.PersistentFlags().Bool("anonymous", false, "take an anonymous visitor's name, as the audit log gives it")
	add := func(name, short string, work func(own *store.Store, visitor string) error) {
		command.AddCommand(&cobra.Command{Use: name + " SUB", Short: short, Args: cobra.ExactArgs(1), RunE: func(_ *cobra.Command, args []string) error {
			visitor := server.Visitor{Name: args[0]}
			if *isAnonymous {
				visitor = server.Visitor{Name: strings.TrimPrefix(args[0], "anonymous:"), Address: "any"}
			}
			return withStoreFrom(store.OpenShared, func(data *store.Store) error { return work(data.Of(visitor.Owner()), args[0]) })
		}})
	}
	add("export", "Print a visitor's conversations, token counts and audit events as JSON", exportVisitor)
	add("erase", "Delete a visitor's conversations and counts; the audit log's events stay", eraseVisitor)
	return command
}

func exportVisitor(own *store.Store, visitor string) error {
	data, err := dataOf(own, visitor)
	if err == nil {
		printJSON(data)
	}
	return err
}

// dataOf gives each conversation as the visitor would find it, so a task that a dead replica left open is closed off.
func dataOf(own *store.Store, visitor string) (visitorData, error) {
	all := conversation.New(own, func(protocol.EntryEvent) {})
	data := visitorData{Format: "plingside.visitor/1", Visitor: visitor, Conversations: []protocol.Conversation{}}
	ids, err := own.ConversationIDs()
	for _, id := range ids {
		held, err := all.Get(id)
		if err != nil {
			return data, err
		}
		data.Conversations = append(data.Conversations, held)
	}
	if err == nil {
		data.Usage, err = own.Usage()
	}
	if err == nil {
		data.Audit, err = own.AuditLines()
	}
	return data, err
}

func eraseVisitor(own *store.Store, visitor string) error {
	ids, err := own.ConversationIDs()
	if err != nil {
		return err
	}
	all := conversation.New(own, func(protocol.EntryEvent) {})
	for _, id := range ids {
		if err := all.Delete(id); problem.Is(err, "busy") {
			return problem.New("busy", "Stop giving them tokens, and run this again when it has ended.", "A task of this visitor is running, so not all was erased.")
		} else if err != nil {
			return err
		}
	}
	if err := own.ForgetUsage(); err != nil {
		return err
	}
	say(os.Stdout, "Conversations of %s erased: %d. Their events stay in the audit log, which holds no messages or inputs.", visitor, len(ids))
	return nil
}
