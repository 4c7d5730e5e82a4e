// Package browser starts a throwaway browser with the extension loaded and its host running. It only
// opens pages: everything done in them goes the whole way, through the host and its gate.
package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/extensions"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"plingside/host/internal/base/bundle"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/server"
	"plingside/install"
	"plingside/protocol"
)

const (
	loadTimeout  = 30 * time.Second
	askTimeout   = time.Second
	closeTimeout = 5 * time.Second
)

// Options chooses the browser.
type Options struct {
	// Program is a name or a path; by default, the first browser found.
	Program string
	// Profile is a folder that is kept; by default, a new one that is removed.
	Profile string
	Headed  bool
}

// Browser is a running browser with one tab.
type Browser struct {
	tab     context.Context
	release context.CancelFunc
	scratch string
}

// Launch starts the browser, which passes this process's environment on to the host.
func Launch(options Options) (*Browser, error) {
	program, err := find(options.Program)
	if err != nil {
		return nil, err
	}
	if options.Headed && !HasDisplay() {
		return nil, problem.New(problem.Usage, "Leave out --headed.", "There is no display to show a browser on.")
	}
	scratch, err := os.MkdirTemp("", "plingside-")
	if err != nil {
		return nil, err
	}
	b := &Browser{scratch: scratch}
	if err := b.start(program, options); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func (b *Browser) socket() string { return filepath.Join(b.scratch, "host.sock") }

// DialHost connects to the host that the browser started.
func (b *Browser) DialHost() (net.Conn, error) { return net.Dial("unix", b.socket()) }

func (b *Browser) start(program string, options Options) error {
	files, err := bundle.Extension()
	if err != nil {
		return err
	}
	extension := filepath.Join(b.scratch, "extension")
	profile := cmp.Or(options.Profile, filepath.Join(b.scratch, "profile"))
	if err := errors.Join(os.CopyFS(extension, files), install.RegisterProfile(profile)); err != nil {
		return err
	}

	flags := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.UserDataDir(profile), chromedp.WindowSize(1280, 860),
		chromedp.Flag("disable-extensions", false), chromedp.Flag("enable-unsafe-extension-debugging", true),
		chromedp.Flag("enable-features", "WebMCP"), chromedp.Flag("disable-component-update", true),
		chromedp.Env(server.ThrowawayVariable+"="+b.socket()))
	if options.Headed {
		flags = append(flags, chromedp.VisibleWindow)
	} else {
		// Preloading the address bar's pop-up and a spare renderer is a third of a short command's work, and neither is used.
		flags = append(flags, chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), flags...)
	quiet := func(string, ...any) {}
	b.tab, _ = chromedp.NewContext(allocator, chromedp.WithLogf(quiet), chromedp.WithErrorf(quiet))
	b.release = release
	if _, err := chromedp.CallBrowser(b.tab, extensions.LoadUnpacked, extensions.LoadUnpackedParams{Path: extension}); err != nil {
		return problem.New("browser_failed", "Use a current Chromium or Chrome, and close any other browser that has the same profile open.",
			"%s did not start with the extension: %v", program, err)
	}
	return b.wakeHost()
}

func (b *Browser) wakeHost() error {
	if err := chromedp.Do(b.tab, chromedp.Navigate("chrome-extension://"+install.ExtensionID+"/background/wake.html")); err != nil {
		return fmt.Errorf("opening the extension: %w", err)
	}
	// A worker that is still being installed has no listener yet.
	const wake = `(async function wake(left) {
		try { return await chrome.runtime.sendMessage("wake") }
		catch (error) { if (!left) throw error; await new Promise((go) => setTimeout(go, 50)); return wake(left - 1) }
	})(400)`
	failure, err := chromedp.Run(b.tab, chromedp.Evaluate[protocol.Problem](wake, chromedp.EvalAwaitPromise))
	if err != nil {
		return fmt.Errorf("starting the host: %w", err)
	}
	if failure.Code == "host_forbidden" {
		failure.Hint = "On a managed machine, commands that take a URL need user-level hosts; see docs/fleet.md. The side panel does not."
	}
	if failure.Code != "" {
		return &failure
	}
	return nil
}

// Open goes to a page. It does not wait for the page's images and frames, which may never load.
func (b *Browser) Open(ctx context.Context, url string) error {
	loading, cancel := context.WithTimeout(b.tab, loadTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	result, err := chromedp.Call(loading, page.Navigate, page.NavigateParams{URL: url})
	if err == nil && result.ErrorText != "" {
		err = errors.New(result.ErrorText)
	}
	if err != nil {
		return problem.New("page_unreachable", "Check the address, and that its server is running.", "%s cannot be opened: %v", url, err)
	}
	return nil
}

// Loaded reports whether the page has finished loading.
func (b *Browser) Loaded() bool {
	loaded, _ := evaluate[bool](b, `document.readyState === "complete"`)
	return loaded
}

// evaluate asks the top document, which may be too busy to answer.
func evaluate[T any](b *Browser, expression string) (T, error) {
	asking, cancel := context.WithTimeout(b.tab, askTimeout)
	defer cancel()
	return chromedp.Run(asking, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// OpenPanel presses the toolbar icon.
func (b *Browser) OpenPanel() error {
	tabs, err := chromedp.CallBrowser(b.tab, target.GetTargets, target.GetTargetsParams{Filter: target.Filter{{Type: "tab"}}})
	if err != nil || len(tabs.TargetInfos) == 0 {
		return errors.Join(errors.New("the browser has no tab for the side panel"), err)
	}
	_, err = chromedp.CallBrowser(b.tab, extensions.TriggerAction,
		extensions.TriggerActionParams{ID: install.ExtensionID, TargetID: string(tabs.TargetInfos[0].TargetID)})
	return err
}

// Wait returns when the person closes the browser, or ctx ends.
func (b *Browser) Wait(ctx context.Context) {
	waiting, cancel := context.WithCancel(b.tab)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	_ = chromedp.WaitClosed(waiting)
}

// Close ends the browser gracefully, so that a kept profile keeps its cookies.
func (b *Browser) Close() {
	if b.tab != nil {
		closing, cancel := context.WithTimeout(b.tab, closeTimeout)
		defer cancel()
		_ = chromedp.Cancel(closing)
		b.release()
	}
	_ = os.RemoveAll(b.scratch)
}
