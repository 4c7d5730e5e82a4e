package gateway

import (
	"context"
	"net/url"
	"strings"
	"time"

	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
	"github.com/sirupsen/logrus"
	"golang.org/x/time/rate"

	"plingside/host/internal/base/problem"
	"plingside/host/internal/transport/network"
)

const (
	audience = "plingside"
	// HS256 needs a key as long as its hash.
	soundSecretBytes = 32
	// An issuer's clock may be this far ahead of ours.
	clockLeeway = 30 * time.Second
)

// TokenOptions say who signs visitors' tokens: the site with a secret, or an issuer with its published keys.
type TokenOptions struct{ Secret, KeysURL, Issuer string }

func newTokens(ctx context.Context, options TokenOptions, allowsAnonymous bool, log logrus.FieldLogger) (*tokens, error) {
	rules := []jwt.ParserOption{jwt.WithAudience(audience), jwt.WithExpirationRequired(), jwt.WithLeeway(clockLeeway)}
	if options.Issuer != "" {
		rules = append(rules, jwt.WithIssuer(options.Issuer))
	}
	switch {
	case options.Secret != "" && options.KeysURL != "":
		return nil, problem.New(problem.Usage, "Use one of them.", "Both PLINGSIDE_TOKEN_SECRET and --jwks-url are set.")
	case options.Secret != "":
		if len(options.Secret) < soundSecretBytes {
			log.Warn("PLINGSIDE_TOKEN_SECRET is so short that a visitor could guess it from their token; make one with: openssl rand -hex 32")
		}
		key := func(*jwt.Token) (any, error) { return []byte(options.Secret), nil }
		return &tokens{jwt.NewParser(append(rules, jwt.WithValidMethods([]string{"HS256"}))...), key}, nil
	case options.KeysURL != "":
		key, err := issuersKeys(ctx, options, log)
		asymmetric := strings.Fields("RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA")
		return &tokens{jwt.NewParser(append(rules, jwt.WithValidMethods(asymmetric))...), key}, err
	case options.Issuer != "":
		return nil, problem.New(problem.Usage, "Add --jwks-url or set PLINGSIDE_TOKEN_SECRET, or else leave out --issuer.",
			"--issuer is given, but no key to check its tokens with.")
	case !allowsAnonymous:
		return nil, problem.New(problem.Usage, "Set PLINGSIDE_TOKEN_SECRET, or give --jwks-url and --issuer. To admit anybody, add --anonymous.",
			"The gateway has no way to tell who a visitor is.")
	}
	return &tokens{}, nil
}

func issuersKeys(ctx context.Context, options TokenOptions, log logrus.FieldLogger) (jwt.Keyfunc, error) {
	if address, err := url.Parse(options.KeysURL); err != nil || address.Host == "" || options.Issuer == "" {
		return nil, problem.New(problem.Usage, "Give both, as jwks_uri and issuer stand in the issuer's /.well-known/openid-configuration.",
			"--jwks-url needs a whole address, and --issuer.")
	}
	keys, err := keyfunc.NewDefaultOverrideCtx(ctx, []string{options.KeysURL}, keyfunc.Override{
		Client: network.Usual, HTTPTimeout: 10 * time.Second, NoErrorReturnFirstHTTPReq: new(false),
		// A token with an unknown key may mean that the keys were changed. Nobody waits long to find out.
		RefreshUnknownKID: rate.NewLimiter(rate.Every(10*time.Second), 1), RateLimitWaitMax: 3 * time.Second,
		RefreshErrorHandlerFunc: func(string) func(context.Context, error) {
			return func(_ context.Context, err error) { log.WithError(err).Warn("the issuer's keys could not be fetched") }
		},
	})
	if err != nil {
		return nil, problem.New(problem.Usage, "Check --jwks-url.", "The issuer's keys cannot be fetched: %v", err)
	}
	return keys.Keyfunc, nil
}
