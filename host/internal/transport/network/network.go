// Package network makes the HTTP client that carries keys, page content and the audit log.
package network

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"
)

// Route is an administrator's way out. Its zero value uses the environment's proxy and the system's certificates.
type Route struct{ Proxy, CAFile string }

// clients keeps connections open from one task to the next.
var clients sync.Map

// Client fails only if the route has a CA file that cannot be used.
func (r Route) Client() (*http.Client, error) {
	transport := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 5 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		IdleConnTimeout:     time.Minute,
		// A gateway has many tasks at one provider.
		MaxIdleConnsPerHost: 256,
		ForceAttemptHTTP2:   true,
	}
	if r.Proxy != "" {
		proxyFor := (&httpproxy.Config{HTTPProxy: r.Proxy, HTTPSProxy: r.Proxy}).ProxyFunc()
		transport.Proxy = func(request *http.Request) (*url.URL, error) { return proxyFor(request.URL) }
	}
	var certificates []byte
	if r.CAFile != "" {
		roots, err := x509.SystemCertPool()
		if err == nil {
			certificates, err = os.ReadFile(r.CAFile)
		}
		if err != nil {
			return nil, err
		} else if !roots.AppendCertsFromPEM(certificates) {
			return nil, fmt.Errorf("%s holds no certificate in PEM form (Base-64 X.509), saved as plain UTF-8", r.CAFile)
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: roots}
	}
	client, _ := clients.LoadOrStore([2]string{r.Proxy, string(certificates)}, &http.Client{
		Transport: transport,
		// What is sent goes only to the address that was given.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	})
	return client.(*http.Client), nil
}

// Usual is the client of the zero route.
var Usual, _ = Route{}.Client()
