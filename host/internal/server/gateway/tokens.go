package gateway

import (
	"errors"
	"strings"
	"time"
	"unicode"

	"github.com/golang-jwt/jwt/v5"

	"plingside/host/internal/base/phrase"
	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

const mostSubjectSize = 255

// tokens checks visitors' tokens. With no key, it refuses every one.
type tokens struct {
	parser *jwt.Parser
	key    jwt.Keyfunc
}

func refusal(why error) error {
	return problem.New(protocol.CodeTokenRefused, "Reload the page, or sign in again.", "The assistant could not confirm who you are: %v.", why)
}

var (
	errExpired = refusal(phrase.Errorf("the token has expired"))
	errNoToken = refusal(phrase.Errorf("the page gave no token"))
)

// check gives a token's subject, and its end. A refusal never quotes the token.
func (t *tokens) check(token string) (subject string, expires time.Time, err error) {
	if t.parser == nil {
		return "", expires, refusal(phrase.Errorf("this gateway takes no tokens"))
	}
	var claims jwt.RegisteredClaims
	_, err = t.parser.ParseWithClaims(token, &claims, t.key)
	switch {
	case errors.Is(err, jwt.ErrTokenMalformed):
		err = refusal(phrase.Errorf("the token is not a JWT whose sub is a text"))
	case errors.Is(err, jwt.ErrTokenExpired), err == nil && time.Now().After(claims.ExpiresAt.Time):
		err = errExpired
	case errors.Is(err, jwt.ErrTokenInvalidClaims):
		err = refusal(phrase.Errorf("the token's aud, exp, nbf or iss is missing or wrong"))
	case err != nil:
		err = refusal(phrase.Errorf("the token's signature is wrong"))
	case claims.Subject == "" || len(claims.Subject) > mostSubjectSize || strings.ContainsFunc(claims.Subject, isUnsafe):
		err = refusal(phrase.Errorf("the token's sub is missing, too long or not plain text"))
	default:
		return claims.Subject, claims.ExpiresAt.Time, nil
	}
	return "", expires, err
}

// Two subjects that differ only in bytes that are not UTF-8 would be read as the same.
func isUnsafe(char rune) bool { return unicode.IsControl(char) || char == unicode.ReplacementChar }
