package cli

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/cli/browser"
	"plingside/host/internal/server"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// fakeWindow stands for the browser and the extension, with a host in this process. What it leaves out needs a browser.
type fakeWindow struct {
	window
	socket string
	host   *rpc.Conn
	served sync.WaitGroup
	page   fakePage
}

func launchFakeWindow(browser.Options) (window, error) {
	folder, err := os.MkdirTemp("/tmp", "window-") // A socket's path must be short.
	w := &fakeWindow{socket: filepath.Join(folder, "host.sock")}
	if err := errors.Join(err, os.Setenv(server.ThrowawayVariable, w.socket)); err != nil {
		return nil, err
	}
	ours, theirs := net.Pipe()
	w.served.Go(func() { server.Serve(context.Background(), rpc.Over(theirs)) })
	methods, log := rpc.Methods{}, logrus.New()
	log.SetOutput(io.Discard)
	rpc.Do(methods, protocol.BrowserPackSites, func(context.Context, []string) error { return nil })
	rpc.Handle(methods, protocol.BrowserRequest, func(_ context.Context, routed protocol.Routed[protocol.BoundRequest]) (json.RawMessage, error) {
		return w.page.answer(routed.Page, routed.Detail.Request)
	})
	w.host = rpc.Connect(context.Background(), rpc.Over(ours), methods, log)
	rpc.Notify(w.host, protocol.BrowserPolicy, protocol.ManagedPolicy{})
	_, err = rpc.Call(context.Background(), w.host, protocol.HostHello, protocol.Hello{Version: protocol.Version})
	return w, err
}

// Open announces a page at every address but those that end in /plain.
func (w *fakeWindow) Open(_ context.Context, url string) error {
	origin, err := originOf(url)
	if !strings.HasSuffix(url, "/plain") {
		rpc.Notify(w.host, protocol.BrowserPages, []protocol.Page{{Key: url, Tab: 1, Top: true, Origin: origin, URL: url,
			Announcement: protocol.Announcement{Protocol: protocol.Surface, Confirms: "client"}}})
	}
	return err
}

func (w *fakeWindow) Close() {
	w.host.Close()
	w.served.Wait()
	_ = os.RemoveAll(filepath.Dir(w.socket))
}

func (w *fakeWindow) DialHost() (net.Conn, error)            { return net.Dial("unix", w.socket) }
func (w *fakeWindow) AnswerDialogs(func(string) bool)        {}
func (w *fakeWindow) Loaded() bool                           { return true }
func (w *fakeWindow) WatchLoading() (browser.Loading, error) { return w, nil }
func (w *fakeWindow) AwaitData(context.Context) bool         { return true }
func (w *fakeWindow) Stop()                                  {}
