package cli

import (
	"context"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/sirupsen/logrus"
	"github.com/spf13/cobra"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/server"
	"plingside/host/internal/server/gateway"
	"plingside/protocol"
)

const (
	secretVariable = "PLINGSIDE_TOKEN_SECRET"
	// With no way to know anybody, all of a gateway's spending is strangers'.
	anonymousTotalTokens = 1_000_000
	day                  = 24 * time.Hour
)

// serveFlags are the flags that gateway.Options does not take as they are.
type serveFlags struct {
	options
	gateway               gateway.Options
	listen, metricsListen string
	retentionDays         int
	drain                 time.Duration
	// counts maps each flag that must be above 0 to its value.
	counts map[string]*int
}

func serveCommand() *cobra.Command {
	f := serveFlags{gateway: gateway.Usual(), counts: map[string]*int{}}
	command := &cobra.Command{Use: "serve --origin ORIGIN", Short: "Run the gateway of the in-page assistant", Args: cobra.NoArgs}
	flags, g := command.Flags(), &f.gateway
	flags.StringVar(&f.listen, "listen", "127.0.0.1:8080", "the `address` to listen on")
	flags.StringArrayVar(&g.Origins, "origin", nil, "the `origin` of a site that shows the assistant (repeatable)")
	flags.StringVar(&g.Tokens.KeysURL, "jwks-url", "", "check tokens by the keys at this `address`, and not by "+secretVariable)
	flags.StringVar(&g.Tokens.Issuer, "issuer", "", "the `iss` that tokens must have")
	flags.BoolVar(&g.AllowsAnonymous, "anonymous", false, "admit visitors who have no token, under limits of their own")
	flags.IntVar(&g.Proxies, "proxies", 0, "how many reverse proxies of yours add to X-Forwarded-For")
	flags.StringVar(&f.metricsListen, "metrics-listen", "", "serve Prometheus at /metrics on this `address`")
	flags.StringVar(&f.policy, "policy", "", policyFlagUsage)
	flags.DurationVar(&f.drain, "drain", 25*time.Second, "how long running tasks may take to finish after SIGTERM")
	f.addModelFlags(command)
	count := func(value *int, name, usage string) {
		flags.IntVar(value, name, *value, usage)
		f.counts[name] = value
	}
	f.retentionDays = int(g.Retention / day)
	count(&f.retentionDays, "retention-days", "delete a conversation this many days after its last entry")
	count(&g.TotalTokens, "total-tokens", "the tokens of all visitors together in a day; 1000000 where all are anonymous")
	for prefix, one := range map[string]struct {
		*server.Limits
		who string
	}{"": {&g.SignedIn, "one visitor"}, "anonymous-": {&g.Anonymous, "the anonymous visitors of one address"}} {
		count(&one.RequestsAMinute, prefix+"requests-per-minute", "the requests of "+one.who+" in a minute")
		count(&one.Tasks, prefix+"concurrent-tasks", "the tasks of "+one.who+" at one time")
		count(&one.MessageRunes, prefix+"message-length", "the characters in a message of "+one.who)
		count(&one.DailyTokens, prefix+"daily-tokens", "the tokens of "+one.who+" in a day")
	}
	command.RunE = func(command *cobra.Command, _ []string) error {
		if g.Tokens.Secret = os.Getenv(secretVariable); g.Tokens.Secret == "" && g.Tokens.KeysURL == "" && !flags.Changed("total-tokens") {
			g.TotalTokens = anonymousTotalTokens
		}
		if err := f.check(); err != nil {
			return err
		}
		for name := range f.counts {
			if strings.HasPrefix(name, "anonymous-") && flags.Changed(name) && !g.AllowsAnonymous {
				g.Log.Warnf("--%s has no effect, since no anonymous visitor is admitted; add --anonymous, or leave it out", name)
			}
		}
		return f.serve(command.Context())
	}
	return command
}

func (f *serveFlags) check() error {
	g := &f.gateway
	if len(g.Origins) == 0 {
		return problem.New(problem.Usage, "Add --origin https://example.com for each.", "No site is named that may show the assistant.")
	}
	for i, written := range g.Origins {
		origin, err := originOf(written)
		if err != nil || origin == "file://" || strings.Contains(origin, "*") {
			return problem.New(problem.Usage, "Give each site by itself, as in --origin https://example.com.", "%q is not an origin.", written)
		}
		g.Origins[i] = origin
	}
	for name, value := range f.counts {
		if *value < 1 {
			return problem.New(problem.Usage, "Give a number above 0.", "--%s cannot be %d.", name, *value)
		} else if strings.HasSuffix(name, "message-length") && *value > protocol.MostRequestRunes {
			return problem.New(problem.Usage, "Give a smaller number.", "--%s can be at most %d.", name, protocol.MostRequestRunes)
		}
	}
	if g.Proxies < 0 {
		return problem.New(problem.Usage, "Give the number of your reverse proxies, or 0 if there is none.", "--proxies cannot be %d.", g.Proxies)
	}
	if f.drain < 0 {
		return problem.New(problem.Usage, "Give a time such as 25s, or 0s to end running tasks at once.", "--drain cannot be %s.", f.drain)
	}
	// A time.Duration ends at 292 years.
	g.Retention, g.Log = time.Duration(min(f.retentionDays, 100*365))*day, logrus.New()
	return f.apply()
}

func listenAt(flag, address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, problem.New(problem.Usage, "Give --"+flag+" a free address, such as 127.0.0.1:8080.", "The gateway cannot listen: %v", err)
	}
	return listener, nil
}

func (f *serveFlags) serve(ctx context.Context) error {
	listener, err := listenAt("listen", f.listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	g, err := gateway.Open(f.gateway)
	if err != nil {
		return err
	}
	if f.metricsListen != "" {
		metrics, err := listenAt("metrics-listen", f.metricsListen)
		if err != nil {
			g.Close(ctx)
			return err
		}
		mux := http.NewServeMux()
		mux.Handle("GET /metrics", g.Metrics())
		defer gateway.Serve(metrics, mux)()
	}
	defer gateway.Serve(listener, g)()
	say(os.Stdout, "The gateway is at http://%s", listener.Addr())
	<-ctx.Done()
	f.gateway.Log.Info("draining")
	draining, cancel := context.WithTimeout(context.Background(), f.drain)
	defer cancel()
	g.Close(draining)
	return nil
}
