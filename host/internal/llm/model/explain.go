package model

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/llm/chat"
	"plingside/protocol"
)

const (
	maxQuoteRunes = 300
	tryAgain      = "Send the message again."
	shorten       = "Start a new conversation, or lower context_tokens in config.toml."
	checkAddress  = "Check the address in the model settings."
)

// oddAnswers are the problems that a request to the wrong path of a right server can look like.
var oddAnswers = []string{"model_redirected", "model_auth", "model_not_found", "model_unavailable", "model_refused", "model_bad_reply",
	"model_cut_short", string(protocol.CodeModelUnlisted)}

var (
	version = regexp.MustCompile(`/v\d`)
	badKey  = regexp.MustCompile(`(?i)api.key.(not.valid|invalid)|valid api key`)
	noTools = regexp.MustCompile(`(?i)not support (tools|tool.(use|call)|function.call)|support tool use|--jinja|--enable-auto-tool-choice|` +
		`(tools|tool.(use|call\w*)|function.call\w*)\W* (is |are )?(not (\w+ )?(supported|enabled)|unsupported)|(unsupported|unrecognized|unknown) [\w ]*(parameter|argument|field)[\w ]*\W+tools[^\w\[.]`)
)

// explained is a problem that keeps its causes within reach of errors.As, and out of its message.
type explained struct {
	error
	causes []error
}

func (e explained) Unwrap() []error { return append([]error{e.error}, e.causes...) }

// explain turns a failure into its cause and remedy.
func (e Endpoint) explain(f *failure, key string) error {
	found := explained{e.hintAtVersion(e.problemOf(f, key)), []error{f}}
	if problem.Is(found, "model_context") {
		found.causes = append(found.causes, &chat.Overflow{Window: f.window()})
	}
	return found
}

func (e Endpoint) problemOf(f *failure, key string) error {
	switch {
	case f.unreachable != nil:
		return e.explainUnreachable(f.unreachable, key)
	case f.badAnswer != nil:
		return e.explainAnswer(f.badAnswer)
	}
	said, words := fmt.Sprintf("(HTTP %d).", f.status), f.kind+" "+f.message
	if quote := e.quote(f.message, key); quote != "" {
		said = fmt.Sprintf("(HTTP %d): %s", f.status, quote)
	}
	refused := func(code protocol.ProblemCode, hint, what string) error {
		return problem.New(code, hint, "%s %v %s", e.Address, errors.New(what), said)
	}
	switch {
	case f.status >= 300 && f.status < 400:
		return refused("model_redirected", "If you trust that address, enter it in the model settings.", "redirects elsewhere")
	case f.status == http.StatusPaymentRequired || outOfCredit.MatchString(words):
		return refused("model_quota", "Add credit with the provider, or choose another model.", "says that the account has no credit")
	case f.status == http.StatusUnauthorized || f.status == http.StatusForbidden || badKey.MatchString(words):
		const hint = "Enter a valid key in the model settings, or set PLINGSIDE_API_KEY."
		if key == "" {
			return refused("model_auth", hint, "needs a key, and none is saved for this address")
		}
		return refused("model_auth", hint, "refused the key")
	case f.status == http.StatusTooManyRequests:
		wait := max(f.retryAfter, time.Minute).Round(time.Second)
		return problem.WithHint(refused("model_rate_limited", "", "is limiting requests"), "Wait %s, then send the message again.", wait)
	case f.overflows():
		return refused("model_context", shorten, "found the conversation too long")
	case noTools.MatchString(f.body):
		return refused("model_no_tools", `Choose another model, or set tool_calls = "prompted" in config.toml.`, "cannot give this model tools")
	case f.status == http.StatusNotFound || strings.Contains(f.kind, "model_not_found"):
		return refused("model_not_found", "Check the model's name and the address in the model settings.",
			"has no such model or path")
	case f.status >= 500 || f.status == http.StatusRequestTimeout:
		return refused("model_unavailable", "Send the message again in a moment.", "is failing or overloaded")
	}
	return refused("model_refused", "Check the model settings, or choose another model.", "refused the request")
}

func (e Endpoint) explainUnreachable(cause error, key string) error {
	err := problem.New("model_unreachable", "Check the address in the model settings, and your network or proxy.",
		"Cannot reach the model server at %s: %s.", e.Address, e.quote(cause.Error(), key))
	if _, ok := errors.AsType[*tls.CertificateVerificationError](cause); ok {
		return problem.WithHint(err, "Add the certificate of the server's authority to this computer's trust store.")
	} else if e.Preset.Local || e.onThisMachine() {
		return problem.WithHint(err, "%v Then send the message again.", errors.New(cmp.Or(e.Preset.start, "Start the model server.")))
	}
	return err
}

// hintAtVersion names the likeliest cause of any odd answer from an address that has no version in its path.
func (e Endpoint) hintAtVersion(err error) error {
	shown := problem.From(err)
	if !slices.Contains(oddAnswers, shown.Code) || e.Address == e.Preset.BaseURL || version.MatchString(e.url("").Path) || e.Preset.ID == Azure {
		return err
	}
	hint := &protocol.Problem{Message: shown.Hint, Phrase: shown.HintPhrase}
	return problem.WithHint(err, "Most addresses end in /v1, and this one does not: try %s. %v", e.url("v1"), hint)
}

func (e Endpoint) explainAnswer(cause error) error {
	_, tooLarge := errors.AsType[*http.MaxBytesError](cause)
	switch {
	case errors.Is(cause, errStalled):
		return problem.New("model_stalled", tryAgain+" For a slow model, raise stall_seconds in config.toml.",
			"The model at %s sent nothing for %s.", e.Address, e.stall())
	case errors.Is(cause, errNotAPI):
		return problem.New("model_bad_reply", checkAddress+" A proxy may want you to sign in.",
			"%s answered with a web page or something else that is no model's reply.", e.Address)
	case errors.Is(cause, errNoRoom):
		return problem.New("model_context", shorten, "The conversation left the model at %s no room to finish its reply.", e.Address)
	case errors.Is(cause, errFiltered):
		return problem.New("model_filtered", "Reword the request, or choose another model.",
			"The provider's content filter stopped the reply, so none of it was run.")
	case errors.Is(cause, errTooLong) || tooLarge:
		return problem.New("model_cut_short", "Ask for less at once, or raise max_output_tokens in config.toml.",
			"The model's reply reached its limit of length, so none of it was run.")
	}
	return problem.New("model_cut_short", tryAgain, "The model's reply was cut short, so none of it was run.")
}

// quote makes a server's words fit to show: one short line with no secret in it.
func (e Endpoint) quote(message, key string) string {
	hide := func(secret string) {
		if secret != "" {
			message = strings.ReplaceAll(message, secret, "[hidden]")
		}
	}
	hide(key)
	for _, value := range e.Headers {
		hide(value)
	}
	words := strings.FieldsFunc(message, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) })
	line := []rune(strings.Join(words, " "))
	if len(line) > maxQuoteRunes {
		return string(line[:maxQuoteRunes]) + "…"
	}
	return string(line)
}
