package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"

	"github.com/sirupsen/logrus"

	"plingside/host/internal/base/bundle"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

// visit is a throwaway browser, a connection to its host, and one conversation.
type visit struct {
	*options
	window       window
	host         *rpc.Conn
	conversation protocol.ConversationRef
	person       *person
	// pages are the tab's, the top document's first.
	pages []protocol.Page
}

// launch starts the browser and connects to its host. show gets every entry once it is final.
func launch(ctx context.Context, o *options, show func(protocol.Entry)) (*visit, error) {
	if err := o.apply(); err != nil {
		return nil, err
	}
	window, err := launchWindow(o.browser)
	if err != nil {
		return nil, err
	}
	socket, err := window.DialHost()
	if err != nil {
		window.Close()
		return nil, fmt.Errorf("reaching the host: %w", err)
	}
	v := &visit{options: o, window: window, conversation: protocol.ConversationRef{Conversation: rand.Text()}}
	v.person = &person{visit: v, show: show}
	methods := rpc.Methods{}
	rpc.Do(methods, protocol.ConversationEntry, v.person.see)
	rpc.Do(methods, protocol.LocalProgress, printProgress)
	log := logrus.New()
	log.SetOutput(io.Discard)
	v.host = rpc.Connect(context.WithoutCancel(ctx), rpc.Over(socket), methods, log)
	if !o.browser.Headed {
		window.AnswerDialogs(v.person.answerDialog)
	}
	if _, err := rpc.Call(ctx, v.host, protocol.HostHello, protocol.Hello{Version: protocol.Version, Release: bundle.Release}); err != nil {
		v.close()
		return nil, err
	}
	return v, nil
}

// visitPage runs work on the page that the person named, which is consent for its origin.
func visitPage(ctx context.Context, o *options, address string, show func(protocol.Entry), work func(*visit) error) error {
	o.allowSites = append(o.allowSites, address)
	return visitAllowed(ctx, o, address, show, work)
}

// visitAllowed runs work on a page with consent for the sites in the options alone.
func visitAllowed(ctx context.Context, o *options, address string, show func(protocol.Entry), work func(*visit) error) error {
	var origins []string
	for _, site := range o.allowSites {
		origin, err := originOf(site)
		if err != nil {
			return err
		}
		origins = append(origins, origin)
	}
	packs, err := o.packFiles(address)
	if err != nil {
		return err
	}
	v, err := launch(ctx, o, show)
	if err != nil {
		return err
	}
	defer v.close()
	// With none, it still waits until the browser knows of the saved ones. The gate names a policy that stops all.
	if _, err := rpc.Call(ctx, v.host, protocol.PackTry, packs); err != nil && len(packs) > 0 {
		return err
	}
	for _, origin := range origins {
		if err := v.allow(ctx, origin); err != nil {
			return err
		}
	}
	if err := v.open(ctx, address); err != nil {
		return err
	}
	return work(v)
}

// page gives the nth page, counted from 1.
func (v *visit) page(n int) (protocol.Page, error) {
	if n < 1 || n > len(v.pages) {
		return protocol.Page{}, problem.New(problem.Usage, "Frames and further runtimes count on from the top document.",
			"--page must be from 1 to %d here.", len(v.pages))
	}
	return v.pages[n-1], nil
}

func (v *visit) tabs() protocol.TabsParams {
	return protocol.TabsParams{ConversationRef: v.conversation, Tabs: []int{v.pages[0].Tab}}
}

func (v *visit) stop() {
	_, _ = rpc.Call(context.Background(), v.host, protocol.TaskStop, v.conversation)
}

// await makes a call that runs something. An interrupt stops it as the panel's Stop does, and waits for its end.
func await[P, R any](ctx context.Context, v *visit, method protocol.Method[P, R], params P) (R, error) {
	defer context.AfterFunc(ctx, v.stop)()
	result, err := rpc.Call(context.WithoutCancel(ctx), v.host, method, params)
	if errors.Is(err, rpc.ErrClosed) {
		err = problem.New(protocol.CodeHostExited, "Check the site before you run it again: the last step may have run.", "The browser or its host stopped.")
	}
	return result, err
}

// forget keeps the conversation out of the history.
func (v *visit) forget() {
	_, _ = rpc.Call(context.Background(), v.host, protocol.ConversationDelete, v.conversation)
}

func (v *visit) close() {
	v.host.Close()
	v.window.Close()
}
