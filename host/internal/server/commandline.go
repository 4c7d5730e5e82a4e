package server

import (
	"context"
	"net"
	"os"
	"sync"

	"plingside/host/internal/transport/rpc"
)

// ThrowawayVariable holds the socket on which a throwaway browser's host answers the command line.
// Permissions given in such a browser are forgotten with it.
const ThrowawayVariable = "PLINGSIDE_THROWAWAY_SOCKET"

// serveCommandLine gives each command a session in this session's browser. The socket is in a folder that only its
// user can enter.
func (s *session) serveCommandLine(ctx context.Context, socket string) error {
	if _, err := s.sharing.Enable(false); err != nil {
		return err
	}
	_ = os.Remove(socket) // A host that was killed leaves it behind.
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			command := &session{host: s.host, user: s.user, browser: s.browser, sharing: s.sharing}
			command.connect(ctx, rpc.Over(client), sync.OnceValue(command.ownComputerMethods))
		}
	}()
	return nil
}
