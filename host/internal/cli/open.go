package cli

import (
	"context"
	"os"
	"slices"
	"time"

	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

const (
	loadTimeout = 30 * time.Second
	// How long a page that has loaded may take to announce itself.
	announceTimeout = 5 * time.Second
)

// open waits until the page has announced itself and shows its first data, so that its frames are there too.
func (v *visit) open(ctx context.Context, address string) error {
	if v.waitFor != "" {
		if err := v.window.CheckSelector(v.waitFor); err != nil {
			return err
		}
	}
	loading, err := v.window.WatchLoading()
	if err != nil {
		return err
	}
	defer loading.Stop()
	if err := v.window.Open(ctx, address); err != nil {
		return err
	}
	if v.waitFor != "" {
		if err := v.window.AwaitElement(ctx, v.waitFor, v.waitTimeout); err != nil {
			return err
		}
	}
	if err := v.awaitPages(ctx); err != nil {
		return err
	}
	if !loading.AwaitData(ctx) && v.waitFor == "" && ctx.Err() == nil {
		say(os.Stderr, "The page is still waiting for its server. If data is missing, add --wait-for SELECTOR.")
	}
	// Meanwhile the page may have gained frames, or have given way to another.
	hadPages := len(v.pages) > 0
	if err = v.listPages(ctx); err == nil && hadPages && len(v.pages) == 0 {
		err = v.awaitPages(ctx)
	}
	if err == nil && len(v.pages) == 0 && !v.mayBeSilent {
		return v.whyNoPage(ctx, address)
	}
	return err
}

// awaitPages waits until the page has loaded and announced itself, or plainly will not.
func (v *visit) awaitPages(ctx context.Context) error {
	for deadline := time.Now().Add(loadTimeout); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		loaded := v.window.Loaded()
		if err := v.listPages(ctx); err != nil || loaded && (len(v.pages) > 0 || v.expectsSilence) {
			return err
		}
		if soon := time.Now().Add(announceTimeout); (loaded || len(v.pages) > 0) && soon.Before(deadline) {
			deadline = soon
		}
	}
	return nil
}

func (v *visit) listPages(ctx context.Context) error {
	pages, err := rpc.Call(ctx, v.host, protocol.PageList, protocol.None{})
	frames := slices.DeleteFunc(slices.Clone(pages), func(page protocol.Page) bool { return page.Top })
	v.pages = append(slices.DeleteFunc(pages, func(page protocol.Page) bool { return !page.Top }), frames...)
	return err
}
