// Package server is the host as the browser runs it: it joins the parts, and answers the extension and,
// in a throwaway browser, the command that started that browser.
package server

import (
	"context"
	"net"
	"os"
	"sync"
	"sync/atomic"

	"github.com/sirupsen/logrus"
	"github.com/sourcegraph/jsonrpc2"

	"plingside/host/internal/base/bundle"
	"plingside/host/internal/gate"
	"plingside/host/internal/gate/audit"
	"plingside/host/internal/gate/permission"
	"plingside/host/internal/llm/setup"
	"plingside/host/internal/server/sharing"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"
	"plingside/host/internal/task/conversation"
	"plingside/host/internal/transport/pages"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// ThrowawayVariable holds the socket on which a throwaway browser's host answers the command line.
// Permissions given in such a browser are forgotten with it.
const ThrowawayVariable = "PLINGSIDE_THROWAWAY_SOCKET"

type server struct {
	log           logrus.FieldLogger
	dataDir       string
	store         *store.Store
	policy        *policy.Watcher
	policyArrived chan struct{}
	audit         *audit.Log
	models        *setup.Models
	browser       *pages.Browser
	gate          *gate.Gate
	conversations *conversation.Conversations
	sharing       *sharing.Hub
	warmer        warmer
	// clients holds every open *rpc.Conn.
	clients sync.Map
	// cancelLocal is set while a local model is being set up.
	cancelLocal atomic.Pointer[context.CancelFunc]
}

// Serve answers the extension until it disconnects.
func Serve(ctx context.Context, extension jsonrpc2.ObjectStream) {
	s := &server{log: logrus.New(), browser: pages.New(), policyArrived: make(chan struct{}, 1)}
	s.policy = policy.Watch(policy.Files{Machine: policy.MachineFile(), Extra: os.Getenv(ExtraPolicyVariable)})
	methods := rpc.Methods{}
	if err := s.open(ctx); err != nil {
		// A host that cannot start still answers the handshake, so that the person is told why.
		rpc.Handle(methods, protocol.HostHello, func(context.Context, protocol.Hello) (protocol.Hello, error) {
			return protocol.Hello{}, err
		})
	} else {
		defer s.store.Close()
		defer s.models.Close()
		defer s.sharing.Close()
		methods = s.clientMethods()
		rpc.Handle(methods, protocol.HostHello, s.greetExtension)
		// Only the extension may say what the browser's policy is.
		rpc.Do(methods, protocol.BrowserPolicy, s.receivePolicy)
		var upkeep sync.WaitGroup
		defer upkeep.Wait()
		running, stop := context.WithCancel(ctx)
		defer stop()
		upkeep.Go(func() { s.followPolicy(running) })
		upkeep.Go(func() { s.forwardAudit(running) })
	}
	rpc.Do(methods, protocol.BrowserPages, func(_ context.Context, pages []protocol.Page) error {
		s.browser.Update(pages)
		if s.sharing != nil {
			s.sharing.Changed()
		}
		return nil
	})
	conn := s.browser.Connect(func() *rpc.Conn { return s.connect(ctx, extension, methods) })
	<-conn.DisconnectNotify()
}

func (s *server) open(ctx context.Context) error {
	paths, err := config.Locate()
	if err != nil {
		return err
	}
	if s.store, err = store.Open(paths.DataDir); err != nil {
		return err
	}
	s.log, s.dataDir = openLog(paths.DataDir), paths.DataDir
	s.audit = audit.Open(s.store, policy.Account().Username)
	s.models = setup.New(paths, s.policy.Await, s.store, s.log)
	s.conversations = conversation.New(s.store, func(event protocol.EntryEvent) {
		broadcast(s, protocol.ConversationEntry, event)
		s.sharing.See(event)
	})
	s.gate = &gate.Gate{Browser: s.browser, Policy: s.policy.Await, Permissions: permission.Book{Storage: s.store}, Journal: s.audit, Log: s.log}
	s.sharing = s.newHub(ctx, paths)
	socket := os.Getenv(ThrowawayVariable)
	if socket == "" {
		return nil
	}
	if s.gate.Permissions.Storage, err = permission.Scratch(s.store); err != nil {
		return err
	}
	if _, err := s.sharing.Enable(false); err != nil {
		return err
	}
	return s.listen(ctx, socket)
}

func (s *server) clientMethods() rpc.Methods {
	methods := rpc.Methods{}
	rpc.Handle(methods, protocol.HostHello, func(context.Context, protocol.Hello) (protocol.Hello, error) {
		return protocol.Hello{Version: protocol.Version, Release: bundle.Release}, nil
	})
	s.addPageMethods(methods)
	s.addTaskMethods(methods)
	s.addHistoryMethods(methods)
	s.addPermissionMethods(methods)
	s.addModelMethods(methods)
	s.addRecipeMethods(methods)
	s.addSharingMethods(methods)
	s.addAttachingMethods(methods)
	s.addInspectorMethods(methods)
	s.addPolicyMethods(methods)
	return methods
}

// listen serves the command line. The socket is in a folder that only its user can enter.
func (s *server) listen(ctx context.Context, socket string) error {
	_ = os.Remove(socket) // A host that was killed leaves it behind.
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	methods := s.clientMethods()
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			s.connect(ctx, jsonrpc2.NewPlainObjectStream(client), methods)
		}
	}()
	return nil
}

func (s *server) connect(ctx context.Context, stream jsonrpc2.ObjectStream, methods rpc.Methods) *rpc.Conn {
	conn := rpc.Connect(ctx, stream, methods, s.log)
	s.clients.Store(conn, nil)
	go func() {
		<-conn.DisconnectNotify()
		s.clients.Delete(conn)
	}()
	return conn
}

func broadcast[P any](s *server, method protocol.Method[P, protocol.None], params P) {
	for conn := range s.clients.Range {
		rpc.Notify(conn.(*rpc.Conn), method, params)
	}
}
