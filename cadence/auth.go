package cadence

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/sync/singleflight"
)

// The length that cadence requires of a new account's password.
const (
	MinPassword = 10
	MaxPassword = 72
)

type tokens struct {
	mu              sync.Mutex
	access, refresh string
	renewal         singleflight.Group
}

func (t *tokens) set(access, refresh string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.access, t.refresh = access, refresh
}

type credentials struct {
	Email       string `json:"email"`
	Password    string `json:"password"`
	DisplayName string `json:"display_name,omitempty"`
}

// Login logs in with the configured password, which proves it. Other methods
// log in by themselves when they need to.
func (c *Client) Login(ctx context.Context) error {
	password, err := c.password()
	if err != nil {
		return err
	}
	return c.obtain(ctx, "/auth/login", credentials{Email: c.config.Email, Password: password}, password)
}

// Register creates the configured account and logs in to it. An account that
// exists is a [Conflict].
func (c *Client) Register(ctx context.Context, displayName string) error {
	password, err := c.password()
	if err != nil {
		return err
	}
	if n := utf8.RuneCountInString(password); n < MinPassword || n > MaxPassword {
		return invalidf("A cadence password has %d to %d characters.", MinPassword, MaxPassword)
	}
	return c.obtain(ctx, "/auth/register", credentials{c.config.Email, password, displayName}, password)
}

func (c *Client) password() (string, error) {
	if c.config.Password == nil {
		return "", &Error{Cause: Unauthorized, Detail: "No cadence password is set."}
	}
	password, err := c.config.Password()
	if err != nil {
		return "", &Error{Cause: Unauthorized, Detail: err.Error(), wrapped: err}
	}
	return password, nil
}

// obtain trades a secret for a token pair, and keeps the pair.
func (c *Client) obtain(ctx context.Context, path string, body any, secret string) error {
	var pair struct {
		Access    string `json:"access_token"`
		Refresh   string `json:"refresh_token"`
		ExpiresIn int    `json:"expires_in"`
	}
	err := c.call(ctx, request{
		method: http.MethodPost, path: path, body: body, secret: secret, public: true,
		read: decode(&pair, func() bool { return pair.Access != "" }),
	})
	if e, ok := errors.AsType[*Error](err); ok {
		e.InDoubt = false // the call that needed the token was never sent
	}
	if err != nil {
		return err
	}
	c.tokens.set(pair.Access, pair.Refresh)
	if c.config.OnAccessToken != nil {
		c.config.OnAccessToken(pair.Access, time.Duration(pair.ExpiresIn)*time.Second)
	}
	return nil
}

// withToken runs send, and once more with a new token if the first is refused.
// That is safe for every call, since cadence checks the token before anything else.
func (c *Client) withToken(ctx context.Context, send func(token string) error) error {
	token := c.accessToken()
	if token != "" {
		if err := send(token); CauseOf(err) != Unauthorized {
			return err
		}
	}
	if err := c.renew(ctx, token); err != nil {
		return err
	}
	return send(c.accessToken())
}

func (c *Client) accessToken() string {
	c.tokens.mu.Lock()
	defer c.tokens.mu.Unlock()
	return c.tokens.access
}

// renew replaces the stale access token, once however many calls met it.
func (c *Client) renew(ctx context.Context, stale string) error {
	outcome := c.tokens.renewal.DoChan(stale, func() (any, error) {
		// Other calls are waiting too, so this one's cancellation must not end it.
		return nil, c.rotate(context.WithoutCancel(ctx), stale)
	})
	select {
	case result := <-outcome:
		return result.Err
	case <-ctx.Done():
		return cancelled(ctx)
	}
}

func (c *Client) rotate(ctx context.Context, stale string) error {
	c.tokens.mu.Lock()
	if c.tokens.access != stale {
		c.tokens.mu.Unlock()
		return nil
	}
	// Sending a refresh token twice revokes its whole family, so it is
	// forgotten before it is sent, whatever then becomes of the request.
	refresh := c.tokens.refresh
	c.tokens.refresh = ""
	c.tokens.mu.Unlock()

	if refresh != "" && c.obtain(ctx, "/auth/refresh", map[string]string{"refresh_token": refresh}, refresh) == nil {
		return nil
	}
	if c.config.TakeTurn != nil {
		shared, done := c.config.TakeTurn(ctx)
		defer done()
		if shared != "" && shared != stale {
			c.tokens.set(shared, "")
			return nil
		}
	}
	return c.Login(ctx)
}
