package cli

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/net/idna"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/cli/browser"
	"plingside/host/internal/server"
	"plingside/host/internal/settings/policy"
)

// options are the flags of the commands that open a page.
type options struct {
	browser    browser.Options
	allowSites []string
	attach     bool
	// packs are files, or the names of packs that ship with Plingside.
	packs   []string
	approve string
	policy  string
	json    bool
	// waitFor is a selector, which must match within waitTimeout.
	waitFor     string
	waitTimeout time.Duration
	// mayBeSilent goes on even if the page announces nothing.
	mayBeSilent bool
	// expectsSilence does not wait for an announcement either.
	expectsSilence bool
	// model maps an environment variable to the flag that overrides it.
	model map[string]*string
}

const (
	policyFlagUsage = "add the restrictions of this policy `file`; it can lift none"
	mostWaitTimeout = 10 * time.Minute
)

func (o *options) addBrowserFlags(command *cobra.Command) {
	command.Flags().StringVar(&o.policy, "policy", "", policyFlagUsage)
	command.Flags().StringVar(&o.browser.Program, "browser", os.Getenv("PLINGSIDE_BROWSER"), "the browser `program` to start (PLINGSIDE_BROWSER)")
}

func (o *options) addPageFlags(command *cobra.Command) {
	o.addBrowserFlags(command)
	flags := command.Flags()
	flags.BoolVar(&o.browser.Headed, "headed", false, "show the browser")
	flags.StringVar(&o.browser.Profile, "profile", "", "keep the browser's profile in this `folder`, for pages behind a login")
	flags.StringArrayVar(&o.allowSites, "allow-site", nil, "also allow this `origin`, for a frame or a redirect (repeatable)")
	flags.BoolVar(&o.attach, "attach", false, "connect to an upstream Pling page that has not opened itself to outside agents; its own assistant's extra checks will not apply")
	flags.StringArrayVar(&o.packs, "pack", nil, "use the site pack in this `file`, or a shipped one by its name (repeatable)")
	flags.StringVar(&o.waitFor, "wait-for", "", "first wait until this CSS `selector` matches, for data that comes late")
	flags.DurationVar(&o.waitTimeout, "wait-timeout", 20*time.Second, "how long --wait-for waits")
	flags.BoolVar(&o.json, "json", false, "print JSON")
}

func (o *options) addApproveFlag(command *cobra.Command) {
	command.Flags().StringVar(&o.approve, "approve", "", "`all` gives every approval in advance")
}

func (o *options) addModelFlags(command *cobra.Command) {
	flags := command.Flags()
	o.model = map[string]*string{
		"PLINGSIDE_PROVIDER": flags.String("provider", "", "the model's provider; openai is any compatible server (PLINGSIDE_PROVIDER)"),
		"PLINGSIDE_BASE_URL": flags.String("base-url", "", "the provider's `address` (PLINGSIDE_BASE_URL)"),
		"PLINGSIDE_MODEL":    flags.String("model", "", "the model's `name` (PLINGSIDE_MODEL)"),
	}
}

// apply checks the flags, and puts the policy's and the model's into the environment that the host will inherit.
func (o *options) apply() error {
	if o.approve != "" && !strings.EqualFold(o.approve, "all") {
		return problem.New(problem.Usage, "Use --approve all, or leave it out to be asked.", "--approve cannot be %q.", o.approve)
	}
	if o.waitFor != "" && (o.waitTimeout <= 0 || o.waitTimeout > mostWaitTimeout) {
		return problem.New(problem.Usage, "Give a time above 0 and up to 10m, such as 45s.", "--wait-timeout cannot be %s.", o.waitTimeout)
	}
	if o.policy != "" {
		path, err := filepath.Abs(o.policy)
		if err == nil {
			_, err = policy.Read(path)
		}
		if err != nil {
			return err
		}
		if err := os.Setenv(server.ExtraPolicyVariable, path); err != nil {
			return err
		}
	}
	for variable, value := range o.model {
		if *value != "" {
			if err := os.Setenv(variable, *value); err != nil {
				return err
			}
		}
	}
	return nil
}

// originOf spells an address's origin as a browser does.
func originOf(address string) (string, error) {
	parsed, err := url.Parse(address)
	if err == nil && parsed.Scheme == "file" {
		return "file://", nil
	}
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
		return "", problem.New(problem.Usage, "Give a whole address, such as https://example.com/tasks.", "%q is not the address of a web page.", address)
	}
	host := strings.TrimSuffix(parsed.Host, map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme])
	host, err = idna.ToASCII(strings.ToLower(host))
	return parsed.Scheme + "://" + host, err
}
