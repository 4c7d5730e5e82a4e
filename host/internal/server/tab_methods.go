package server

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

const (
	// Every visitor's tab has this number, so that a conversation can go on in another.
	visitorsTab = 1
	mostPages   = 8
	longestURL  = 4096
)

type method = func(context.Context, json.RawMessage) (any, error)

// methods are all that a visitor can call. None reads or changes a model, a key, the policy or a permission.
// They are made for each call: kept, they would be half of what the garbage collector must visit of an idle tab.
func (t *tab) methods(s *session) rpc.Methods {
	methods := s.assistantMethods()
	rpc.Handle(methods, protocol.TaskRun, func(ctx context.Context, params protocol.TaskParams) (protocol.Summary, error) {
		err := t.guest.allowance.checkLength(utf8.RuneCountInString(params.Text))
		if err == nil {
			err = t.guest.allowance.checkTokens()
		}
		if err != nil {
			return protocol.Summary{}, err
		}
		return s.runTask(ctx, params)
	})
	rpc.Do(methods, protocol.PagePoint, func(ctx context.Context, params protocol.Routed[protocol.BoundPoint]) error {
		_, err := s.gate.Open(protocol.CallerAction, nil).Point(ctx, params.Page, params.Detail)
		return err
	})
	rpc.Handle(methods, protocol.GatewayShare, func(ctx context.Context, _ protocol.None) (protocol.Share, error) { return t.share.begin(ctx, t) })
	rpc.Do(methods, protocol.GatewayUnshare, func(context.Context, protocol.None) error {
		t.share.revoke()
		return nil
	})
	for _, name := range []string{string(protocol.TaskRun), string(protocol.ActionRun), string(protocol.JobResume)} {
		methods[name] = t.outlasting(methods[name])
	}
	for name, method := range methods {
		methods[name] = t.limited(method)
	}
	rpc.Do(methods, protocol.BrowserPages, func(_ context.Context, told []protocol.Page) error {
		t.pages.Update(t.vouchedFor(told))
		return nil
	})
	return methods
}

// outlasting runs a method for as long as the tab lasts, and not just the connection.
func (t *tab) outlasting(run method) method {
	return func(_ context.Context, params json.RawMessage) (any, error) {
		release, err := t.hold(true)
		if err != nil {
			return nil, err
		}
		defer release()
		result, err := run(t.ctx, params)
		// The task's end may not have been stored, and so not shown. The next connection reads it as it is.
		if err != nil && strings.HasPrefix(problem.From(err).Code, "store_") {
			t.end(t.all.reword(err))
		}
		return result, err
	}
}

func (t *tab) limited(run method) method {
	return func(ctx context.Context, params json.RawMessage) (any, error) {
		if !t.guest.calls.Allow() {
			return nil, t.guest.allowance.refuse("calls", time.Time{}, problem.New(protocol.CodeLimit, "Wait a few seconds.", "The assistant is being asked too often."))
		}
		result, err := run(ctx, params)
		if err != nil {
			return nil, t.all.reword(err)
		}
		return result, nil
	}
}

// vouchedFor keeps a visitor's pages to the origin of their handshake, which the policy and the audit log go by.
func (t *tab) vouchedFor(told []protocol.Page) []protocol.Page {
	var open []protocol.Page
	for _, page := range told[:min(len(told), mostPages)] {
		if !strings.HasPrefix(page.URL, t.visitor.Origin+"/") || len(page.URL) > longestURL {
			page.URL = t.visitor.Origin + "/"
		}
		open = append(open, protocol.Page{Key: page.Key, Tab: visitorsTab, Top: true, Origin: t.visitor.Origin, URL: page.URL,
			Title: fmt.Sprintf("%.200s", page.Title), Announcement: page.Announcement, Embedded: true})
	}
	return open
}
