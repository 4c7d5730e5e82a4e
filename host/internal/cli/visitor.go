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
			if visitorNamed(args[0], *isAnonymous).Name == "" {
				return problem.New(problem.Usage, "Give the sub of their token, or their user in the audit log.", "The visitor's name is empty.")
			}
			return withStoreFrom(store.OpenExisting, func(data *store.Store) error {
				own, err := rowsOf(data, args[0], *isAnonymous)
				if err != nil {
					return err
				}
				return work(own, args[0])
			})
		}})
	}
	add("export", "Print a visitor's conversations, token counts and audit events as JSON", exportVisitor)
	add("erase", "Delete a visitor's conversations and counts; the audit log's events stay", eraseVisitor)
	return command
}

func visitorNamed(name string, isAnonymous bool) server.Visitor {
	if isAnonymous {
		return server.Visitor{Name: strings.TrimPrefix(name, "anonymous:"), Address: "any"}
	}
	return server.Visitor{Name: name}
}

// rowsOf refuses a name that is known only as the other kind of visitor. It does not take that one instead, since
// a token's sub may look like an anonymous name.
func rowsOf(data *store.Store, name string, isAnonymous bool) (*store.Store, error) {
	own := data.Of(visitorNamed(name, isAnonymous).Owner())
	if isKnown, err := own.HoldsAny(); err != nil || isKnown {
		return own, err
	}
	if isOtherKind, err := data.Of(visitorNamed(name, !isAnonymous).Owner()).HoldsAny(); err != nil || !isOtherKind {
		return own, err
	}
	if isAnonymous {
		return nil, problem.New(problem.Usage, "If you mean them, leave out --anonymous.", "%q is a signed-in visitor, not an anonymous one, so nothing was done.", name)
	}
	return nil, problem.New(problem.Usage, "If you mean them, add --anonymous.", "%q is an anonymous visitor, not a signed-in one, so nothing was done.", name)
}

const checkTheTarget = "If you expected some, check the name, and that PLINGSIDE_HOME or PLINGSIDE_DATABASE_URL is the gateway's."

func exportVisitor(own *store.Store, visitor string) error {
	data, err := dataOf(own, visitor)
	if err != nil {
		return err
	}
	printJSON(data)
	if len(data.Conversations)+len(data.Usage)+len(data.Audit) == 0 {
		say(os.Stderr, "%s holds no data of %q. %s", own.Place(), visitor, checkTheTarget)
	}
	return nil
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
	usage, err := own.Usage()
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
	if len(ids)+len(usage) == 0 {
		say(os.Stdout, "Nothing was erased: %s holds no conversations or token counts of %q. %s", own.Place(), visitor, checkTheTarget)
		return nil
	}
	say(os.Stdout, "Conversations of %s erased: %d. Their events stay in the audit log, which holds no messages or inputs.", visitor, len(ids))
	return nil
}
