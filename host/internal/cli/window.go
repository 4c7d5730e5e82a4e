package cli

import (
	"context"
	"net"
	"time"

	"plingside/host/internal/cli/browser"
)

// window is what a command needs of a [browser.Browser].
type window interface {
	DialHost() (net.Conn, error)
	AnswerDialogs(agrees func(question string) bool)
	WatchLoading() (browser.Loading, error)
	Open(ctx context.Context, url string) error
	Loaded() bool
	CheckSelector(selector string) error
	AwaitElement(ctx context.Context, selector string, timeout time.Duration) error
	OpenPanel() error
	Wait(ctx context.Context)
	Close()
}

var launchWindow = func(options browser.Options) (window, error) { return browser.Launch(options) }
