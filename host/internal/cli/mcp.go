package cli

import (
	"context"
	"errors"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/server"
	"plingside/host/internal/server/mcp"
	"plingside/host/internal/server/sharing"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func mcpCommand() *cobra.Command {
	var o options
	command := &cobra.Command{Use: "mcp", Short: "Serve the shared tabs, or one page, to an MCP client on standard input and output", Args: cobra.NoArgs}
	o.addPageFlags(command)
	o.addApproveFlag(command)
	_ = command.Flags().MarkHidden("json")
	address := command.Flags().String("url", "", "serve this `page` in a throwaway browser, instead of your own browser's shared tabs")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if *address != "" {
			return servePage(command.Context(), &o, *address)
		}
		if command.Flags().NFlag() > 0 {
			return problem.New(problem.Usage, "Add --url, or leave the flags out: in your own browser, you approve in the side panel.", "These flags need --url.")
		}
		paths, err := config.Locate()
		if err != nil {
			return err
		}
		return serveMCP(command.Context(), mcp.Options{Folder: sharing.Folder(paths.DataDir)})
	}
	return command
}

// serveMCP takes a signal as an ordinary end, since that is how clients stop their servers.
func serveMCP(ctx context.Context, options mcp.Options) error {
	if err := mcp.Serve(ctx, &sdk.StdioTransport{}, options); ctx.Err() == nil {
		return err
	}
	return nil
}

// servePage answers the client at once, while a browser starts and shares its one tab on a socket of its own.
func servePage(ctx context.Context, o *options, address string) error {
	if _, err := originOf(address); err != nil {
		return err
	}
	if err := o.apply(); err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "plingside-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := os.Setenv(server.PrivateSharingVariable, folder); err != nil {
		return err
	}

	browsing, stop := context.WithCancel(ctx)
	shared, ended := make(chan struct{}), make(chan struct{})
	var failure error
	go func() {
		defer close(ended)
		failure = visitPage(browsing, o, address, func(protocol.Entry) {}, func(v *visit) error {
			if err := v.share(browsing); err != nil {
				return err
			}
			close(shared)
			<-browsing.Done()
			return nil
		})
	}()
	err = serveMCP(ctx, mcp.Options{Folder: folder, OnePage: func(ctx context.Context) error {
		select {
		case <-shared:
			return nil
		case <-ended:
			return failure
		case <-ctx.Done():
			return ctx.Err()
		}
	}})
	select {
	case <-ended:
		err = errors.Join(failure, err)
	default:
	}
	stop()
	<-ended
	return err
}

func (v *visit) share(ctx context.Context) error {
	v.person.serving.Store(true)
	tab := protocol.SharedTab{Tab: v.tabs().Tabs[0]}
	for _, site := range v.allowSites {
		origin, _ := originOf(site)
		tab.Origins = append(tab.Origins, origin)
	}
	if _, err := rpc.Call(ctx, v.host, protocol.SharingEnable, protocol.EnableParams{Enabled: true}); err != nil {
		return err
	}
	_, err := rpc.Call(ctx, v.host, protocol.SharingShare, tab)
	return err
}
