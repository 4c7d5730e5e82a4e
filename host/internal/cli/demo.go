package cli

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"

	"plingside/examples"
	"plingside/host/internal/base/bundle"
	"plingside/host/internal/base/problem"
	"plingside/host/internal/cli/browser"
	"plingside/host/internal/server/gateway"
	"plingside/host/internal/transport/rpc"
	"plingside/protocol"
)

func demoCommand() *cobra.Command {
	var o options
	command := &cobra.Command{Use: "demo", Short: "Try Plingside on the examples, in a throwaway browser", Args: cobra.NoArgs}
	o.addBrowserFlags(command)
	o.addModelFlags(command)
	serve := command.Flags().Bool("serve", false, "only serve the examples, and print their address")
	port := command.Flags().Uint16("port", 0, "the examples' port on loopback (default any free one)")
	headless := command.Flags().Bool("headless", false, "go through the to-do example and print each step, as with no display")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if _, err := bundle.Extension(); err != nil {
			return err
		}
		listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
		if err != nil {
			return problem.New(problem.Usage, "Choose another --port.", "The examples cannot be served: %v", err)
		}
		if err := o.apply(); err != nil {
			return err
		}
		ctx, address := command.Context(), "http://"+listener.Addr().String()
		site, closeSite := demoSite(address)
		defer closeSite()
		defer gateway.Serve(listener, site)()
		switch {
		case *serve:
			say(os.Stdout, "%s", address)
			<-ctx.Done()
			return nil
		case *headless || !browser.HasDisplay():
			return visitPage(ctx, &o, address+"/todo/", printSteps, func(v *visit) error { return v.walkThrough(ctx) })
		}
		return showDemo(ctx, &o, address)
	}
	return command
}

// demoSite serves the examples and, on the same origin, a gateway that starts when a page first asks for it.
func demoSite(origin string) (site http.Handler, closeSite func()) {
	var opened atomic.Pointer[gateway.Gateway]
	open := sync.OnceValue(func() error {
		options, log := gateway.Usual(), logrus.New()
		log.SetLevel(logrus.WarnLevel)
		options.Origins = []string{origin, strings.Replace(origin, "127.0.0.1", "localhost", 1)}
		options.Anonymous, options.AllowsAnonymous, options.Log = options.SignedIn, true, log
		g, err := gateway.Open(options)
		if opened.Store(g); err != nil {
			printProblem(problem.From(err))
		}
		return err
	})
	mux := http.NewServeMux()
	mux.Handle("/", examples.Handler())
	for _, route := range []string{"/assistant.js", "/assistant/", "/socket", "/mcp"} {
		mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			if err := open(); err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
				return
			}
			opened.Load().ServeHTTP(w, r)
		})
	}
	return mux, func() {
		if g := opened.Load(); g != nil {
			now, cancel := context.WithCancel(context.Background())
			cancel()
			g.Close(now)
		}
	}
}

func showDemo(ctx context.Context, o *options, address string) error {
	o.browser.Headed = true
	v, err := launch(ctx, o, nil)
	if err != nil {
		return err
	}
	defer v.close()
	if err := v.open(ctx, address+"/todo/"); err != nil {
		return err
	}
	if err := v.window.OpenPanel(); err != nil {
		return err
	}
	say(os.Stdout, "The examples are at %s. In the side panel, set up a model or type / to list the page's actions.", address)
	say(os.Stdout, "%s/todo/?assistant has the assistant in the page, for any browser.", address)
	say(os.Stdout, "Close the browser or press Ctrl+C to end.")
	v.window.Wait(ctx)
	return nil
}

var tour = []struct{ about, capability, input string }{
	{"One call on a row that is out of view; the page scrolls to it", "toggle", `{"record":"t24"}`},
	{"A region that scrolls gets an action of its own", "pling_scroll_task_list", `{"direction":"prev"}`},
	{"An action with input", "add", `{"text":"Buy bread"}`},
	{"Input that breaks the schema never reaches the page", "add", `{"text":7}`},
	{"Nor does an action that the page did not declare", "delete_everything", `{}`},
	{"Deleting asks first", "remove", `{"record":"t2"}`},
}

// walkThrough runs actions through the gate and then, where there is a model, a task.
func (v *visit) walkThrough(ctx context.Context) error {
	defer v.forget()
	page := v.pages[0]
	say(os.Stdout, "Going through %s in a headless browser.", page.URL)
	sayLines(os.Stdout, "\n== What the page declares")
	if err := v.describe(ctx, page, protocol.DescribeInput{Limit: 3}); err != nil {
		return err
	}
	for _, step := range tour {
		sayLines(os.Stdout, "\n== "+step.about)
		action := protocol.ActionParams{ConversationRef: v.conversation, Page: page.Key, Capability: step.capability, Input: protocol.Object(step.input)}
		if _, err := await(ctx, v, protocol.ActionRun, action); err != nil {
			return err
		}
	}

	const task = "Mark the milk as done"
	sayLines(os.Stdout, "\n== A model does the same from words: "+task)
	if ready, err := v.offerModel(ctx); !ready {
		return err
	}
	v.person.show = v.printEntry
	summary, err := await(ctx, v, protocol.TaskRun, protocol.TaskParams{TabsParams: v.tabs(), Text: task})
	if err != nil {
		return err
	}
	return verdict(summary)
}

// offerModel reports whether there is a model, having offered to fetch a local one if not.
func (v *visit) offerModel(ctx context.Context) (bool, error) {
	status, err := rpc.Call(ctx, v.host, protocol.HostStatus, protocol.None{})
	if err != nil || status.Model != nil || status.Problem != nil {
		return err == nil, err
	}
	offers, err := rpc.Call(ctx, v.host, protocol.LocalOffer, protocol.None{})
	if err != nil {
		return false, err
	}
	for _, offer := range offers {
		if confirm(fmt.Sprintf("No model is set up. Download %s (%.1f GB) and run it with %s?", offer.Model, float64(offer.Bytes)/1e9, offer.Name)) {
			_, err := rpc.Call(ctx, v.host, protocol.LocalStart, protocol.LocalParams{Engine: offer.Engine})
			fmt.Fprintln(os.Stderr)
			return err == nil, err
		}
	}
	say(os.Stdout, "No model is set up. Set PLINGSIDE_BASE_URL and PLINGSIDE_MODEL, or install llama.cpp or Ollama and run this in a terminal.")
	return false, nil
}
