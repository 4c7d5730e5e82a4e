package gateway

import (
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/golang-jwt/jwt/v5"

	"plingside/host/internal/base/problem"
	"plingside/protocol"
)

func with(claims jwt.MapClaims, key string, value any) jwt.MapClaims {
	if claims[key] = value; value == nil {
		delete(claims, key)
	}
	return claims
}

// verdictOn gives "" for a token that is admitted.
func (p *replica) verdictOn(token string) string {
	v := p.connect(&visitor{}, http.Header{}, "tab.1", "token."+token)
	select {
	case <-v.ready:
		return ""
	case refusal := <-v.refused:
		return refusal.Message
	}
}

func TestOnlyANamedOriginMayConnect(t *testing.T) {
	p := newRig(t).start()
	token := "token." + signed(claimsOf("a", time.Hour))
	for _, origin := range []string{"", "null", "http://shop.example", shop + ".evil.example", shop + ":8443", p.url} {
		if _, status := p.dial(http.Header{"Origin": {origin}}, "tab.1", token); status != http.StatusForbidden {
			t.Errorf("%q: %d", origin, status)
		}
	}
	if _, status := p.dial(http.Header{"Origin": {shop}}); status != http.StatusUnauthorized {
		t.Error(status)
	}
}

func TestATokenIsRefusedWithItsFault(t *testing.T) {
	p := newRig(t).start()
	good := func() jwt.MapClaims { return claimsOf("a", time.Hour) }
	unsigned, _ := jwt.NewWithClaims(jwt.SigningMethodNone, good()).SignedString(jwt.UnsafeAllowNoneSignatureType)
	forged, _ := jwt.NewWithClaims(jwt.SigningMethodHS256, good()).SignedString([]byte("another"))
	for token, want := range map[string]string{
		"": "gave no token", "nonsense": "not a JWT", unsigned: "signature", forged: "signature",
		signed(claimsOf("a", -2*time.Second)):                 "expired",
		signed(with(good(), "exp", nil)):                      "exp",
		signed(with(good(), "aud", "other")):                  "aud",
		signed(with(good(), "nbf", time.Now().Unix()+1000)):   "nbf",
		signed(with(good(), "sub", nil)):                      "sub is missing",
		signed(with(good(), "sub", 7)):                        "sub is a text",
		signed(with(good(), "sub", "a\x00")):                  "not plain text",
		signed(with(good(), "sub", strings.Repeat("a", 256))): "too long",
	} {
		if got := p.verdictOn(token); !strings.Contains(got, want) {
			t.Errorf("%q, and not %q", got, want)
		}
	}
	if got := p.verdictOn(signed(with(good(), "aud", []string{"other", "plingside"}))); got != "" {
		t.Error(got)
	}
	if refusal := <-p.connect(&visitor{}, http.Header{}, "tab.1", "anonymous."+strings.Repeat("a", 32)).refused; refusal.Code != "token_refused" {
		t.Error(refusal)
	}
}

func TestAnIssuersKeysCheckTokens(t *testing.T) {
	public, private, _ := ed25519.GenerateKey(nil)
	keys := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"keys":[{"kty":"OKP","crv":"Ed25519","kid":"k","x":%q}]}`, base64.RawURLEncoding.EncodeToString(public))
	}))
	defer keys.Close()
	p := newRig(t).start(func(o *Options) { o.Tokens = TokenOptions{KeysURL: keys.URL, Issuer: "https://id.example"} })
	admits := func(method jwt.SigningMethod, key any, issuer string) bool {
		token := jwt.NewWithClaims(method, with(claimsOf("a", time.Hour), "iss", issuer))
		token.Header["kid"] = "k"
		text, err := token.SignedString(key)
		p.must(err)
		return p.verdictOn(text) == ""
	}
	if !admits(jwt.SigningMethodEdDSA, private, "https://id.example") || admits(jwt.SigningMethodEdDSA, private, "https://other.example") ||
		admits(jwt.SigningMethodHS256, []byte(public), "https://id.example") {
		t.Error("a wrong verdict")
	}
}

func TestAGatewayNeedsOneWayToKnowVisitors(t *testing.T) {
	newRig(t)
	missing := httptest.NewServer(http.NotFoundHandler())
	defer missing.Close()
	for _, tokens := range []TokenOptions{{}, {Secret: secret, KeysURL: missing.URL}, {KeysURL: missing.URL}, {KeysURL: missing.URL, Issuer: "i"}} {
		if _, err := Open(Options{Tokens: tokens}); !problem.Is(err, problem.Usage) {
			t.Errorf("%+v: %v", tokens, err)
		}
	}
}

func TestASessionLastsAsLongAsItsLatestToken(t *testing.T) {
	p := newRig(t).start()
	brief := func() *visitor {
		return p.connect(&visitor{}, http.Header{}, "tab.1", "token."+signed(claimsOf("a", 2*time.Second)))
	}
	renewed, swapped, idle := brief(), brief(), brief()
	p.must(renewed.socket.Write(t.Context(), websocket.MessageBinary, []byte(signed(claimsOf("a", time.Hour)))))
	p.must(swapped.socket.Write(t.Context(), websocket.MessageBinary, []byte(signed(claimsOf("b", time.Hour)))))
	if refusal := <-swapped.refused; !strings.Contains(refusal.Message, "Somebody else") {
		t.Error(refusal)
	}
	if refusal := <-idle.refused; !strings.Contains(refusal.Message, "expired") {
		t.Error(refusal)
	}
	<-idle.conn.Done()
	call(renewed, protocol.TaskList, none)
}
