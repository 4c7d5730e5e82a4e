package server

import (
	"context"
	"os"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/gate/permission"
	"plingside/host/internal/server/greeting"
	"plingside/host/internal/settings/config"
	"plingside/host/internal/settings/pack"
	"plingside/host/internal/settings/policy"
	"plingside/host/internal/store"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"

	"github.com/sirupsen/logrus"
)

// Serve runs a host for the extension that started this process, until it disconnects.
func Serve(ctx context.Context, extension rpc.Stream) {
	paths, err := config.Locate()
	if err == nil {
		err = serve(ctx, paths, extension)
	}
	if err != nil {
		<-rpc.Connect(ctx, extension, failureMethods(paths, err), logrus.New()).Done()
	}
}

// serve fails only before it has used the stream.
func serve(ctx context.Context, paths config.Paths, extension rpc.Stream) (err error) {
	h, err := openHost(paths)
	if err != nil {
		return err
	}
	defer h.close()
	u, socket := h.userOf(store.LocalOwner, policy.Account().Username), os.Getenv(ThrowawayVariable)
	if socket != "" {
		if u.permissions.Storage, err = permission.Scratch(u.store); err != nil {
			return err
		}
	}
	s := &session{host: h, user: u, browser: h.newBrowser(u), isBrowsers: true}
	s.packs = &sitePacks{library: pack.Library{Store: u.store}}
	s.gate.Packs = s.packs.library.Vouch
	s.sharing = s.newHub(ctx)
	s.onEntry = s.sharing.See
	defer s.sharing.Close()
	if socket != "" {
		if err := s.serveCommandLine(ctx, socket); err != nil {
			return err
		}
	}
	methods := s.ownComputerMethods()
	s.addBrowserMethods(methods)
	s.addExtensionMethods(methods)
	conn := s.pages.Connect(func() *rpc.Conn { return s.connect(ctx, extension, func() rpc.Methods { return methods }) })
	defer h.keepUp(ctx)()
	defer s.followPacks(ctx)()
	<-conn.Done()
	return nil
}

// addBrowserMethods takes the news of the pages, from the connection that they are reached through.
func (s *session) addBrowserMethods(methods rpc.Methods) {
	rpc.Do(methods, protocol.BrowserPages, func(_ context.Context, open []protocol.Page) error {
		if s.pages.Update(open); s.sharing != nil {
			s.sharing.Changed()
		}
		return nil
	})
}

func (s *session) addExtensionMethods(methods rpc.Methods) {
	rpc.Handle(methods, protocol.HostHello, func(ctx context.Context, hello protocol.Hello) (protocol.Hello, error) {
		// The greeting is noted for doctor, unless it is doctor's own or a throwaway browser's.
		if hello.Release != "" && os.Getenv(ThrowawayVariable) == "" {
			greeting.Save(s.host.paths.DataDir, greeting.Greeting{Extension: hello})
		}
		return greet(ctx, hello)
	})
	rpc.Do(methods, protocol.BrowserPolicy, s.host.receivePolicy)
	rpc.Handle(methods, protocol.BrowserPacksFor, s.packsFor)
	rpc.Handle(methods, protocol.DataReset, func(context.Context, protocol.None) (protocol.KeptFile, error) {
		if s.host.data.Check() != nil {
			_ = s.host.data.Close()
		}
		return setAside(s.host.paths)
	})
}

// failureMethods tell the person why a host cannot start. With a damaged database, they also offer the way on.
func failureMethods(paths config.Paths, cause error) rpc.Methods {
	methods := rpc.Methods{}
	for name := range protocol.Signatures() {
		rpc.Do(methods, protocol.Method[any, protocol.None](name), func(context.Context, any) error { return cause })
	}
	if problem.Is(cause, protocol.CodeStoreDamaged) && os.Getenv(ThrowawayVariable) == "" {
		rpc.Handle(methods, protocol.HostHello, greet)
		rpc.Handle(methods, protocol.DataReset, func(context.Context, protocol.None) (protocol.KeptFile, error) { return setAside(paths) })
	}
	return methods
}

func setAside(paths config.Paths) (protocol.KeptFile, error) {
	kept, err := store.SetAside(paths.DataDir)
	return protocol.KeptFile{Path: kept}, err
}
