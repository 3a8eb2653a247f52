// Package cadence is a client for the cadence interview service, in both its
// first and its later versions.
//
// Start at [New]. Each method of [Client] is one call of the service; failures
// are an [*Error], which says whether cadence may have acted on the request.
// The client repeats a request only where that is known to be harmless.
// Deciding whether to send a question or an answer again takes the transcript,
// and is left to the caller. Package cadencetest is a fake of the service.
package cadence

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// Config says which cadence to talk to, and as whom.
type Config struct {
	URL   string // https, or http to this machine; a path prefix is kept
	Email string

	// Password is called only when a login is needed, so that a keychain is
	// not opened at start-up.
	Password func() (string, error)

	// AccessToken, if set, is tried before logging in, and OnAccessToken is
	// told of each new one. Together they let short-lived processes share a
	// login. The refresh token never leaves the client.
	AccessToken   string
	OnAccessToken func(token string, lifetime time.Duration)
	// TakeTurn, if set, keeps such processes from all logging in at once. It
	// waits for any that is, and returns the newest token, which is tried in
	// place of a login. The turn lasts until done is called.
	TakeTurn func(context.Context) (token string, done func())

	Timeouts Timeouts
}

// Timeouts bound how long the client waits. A zero field takes its default.
type Timeouts struct {
	Call   time.Duration // an ordinary request: 20 s
	Model  time.Duration // a request that waits for a model (a question, a scorecard): 120 s
	Settle time.Duration // for a write to show, or a busy interview to come free: 3 s
}

// Client talks to one cadence as one account. It is safe for concurrent use.
type Client struct {
	base     string
	config   Config
	timeouts Timeouts
	http     *http.Client
	tokens   tokens
}

// New checks the URL and returns a client. It makes no request.
func New(config Config) (*Client, error) {
	base, err := CleanURL(config.URL)
	if err != nil {
		return nil, err
	}
	config.Email = strings.TrimSpace(config.Email)
	return &Client{
		base:   base,
		config: config,
		timeouts: Timeouts{
			Call:   cmp.Or(config.Timeouts.Call, 20*time.Second),
			Model:  cmp.Or(config.Timeouts.Model, 120*time.Second),
			Settle: cmp.Or(config.Timeouts.Settle, 3*time.Second),
		},
		tokens: tokens{access: config.AccessToken},
		http: &http.Client{
			// Credentials travel on every call, so they go to no other address.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
			Transport: &http.Transport{
				Proxy:               http.ProxyFromEnvironment,
				DialContext:         (&net.Dialer{Timeout: 5 * time.Second}).DialContext,
				MaxIdleConnsPerHost: 8,
				// cadence's web server hangs up after five idle seconds. Leaving
				// first means that no request races with the hang-up.
				IdleConnTimeout: 4 * time.Second,
			},
		},
	}, nil
}

// URL returns the service's address as [CleanURL] spells it.
func (c *Client) URL() string { return c.base }

// Email returns the account's address.
func (c *Client) Email() string { return c.config.Email }

// Close drops the client's idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// CleanURL checks that credentials may be sent to raw, and returns the one
// spelling that all its variants share. Its errors never quote raw, which may
// hold a password.
func CleanURL(raw string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(raw))
	if err != nil || u.Hostname() == "" {
		return "", errors.New("the cadence URL is not a web address such as https://cadence.example.com or http://localhost:8000")
	}
	u.Host = strings.ToLower(u.Host)
	switch {
	case u.User != nil:
		return "", errors.New("the cadence URL must not hold a user name or password")
	case u.RawQuery != "" || u.ForceQuery || u.Fragment != "":
		return "", errors.New("the cadence URL must not have a part after ? or #")
	case u.Scheme == "https":
		u.Host = strings.TrimSuffix(u.Host, ":443")
	case u.Scheme == "http" && isLoopback(u.Hostname()):
		u.Host = strings.TrimSuffix(u.Host, ":80")
	default:
		return "", errors.New("the cadence URL must use https, because the password is sent there (plain http is allowed to localhost only)")
	}
	return strings.TrimRight(u.String(), "/"), nil
}

func isLoopback(host string) bool {
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}
