package cadence

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
)

// maxReply bounds a JSON reply. The longest real transcript is far smaller.
const maxReply = 8 << 20

type requestIDKey struct{}

// WithRequestID has every request made under ctx carry id as X-Request-ID.
func WithRequestID(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, requestIDKey{}, id)
}

// request is one call of the service.
type request struct {
	method, path string
	body         any
	secret       string // a password or token in body, to be kept out of errors
	public       bool   // sent without a token
	stream       bool
	addsTurn     bool          // not repeated if the interview is busy: what holds it may be adding that very turn
	timeout      time.Duration // 0 is Timeouts.Call
	// read consumes a successful reply. An error that is not an *Error means
	// that the reply was unusable.
	read func(io.Reader) error
}

// decode returns a request.read that fills v. Well-formed JSON from something
// other than cadence decodes too, so whole says whether v is what was asked for.
func decode(v any, whole func() bool) func(io.Reader) error {
	return func(r io.Reader) error {
		body, err := io.ReadAll(io.LimitReader(r, maxReply))
		if err != nil {
			return err
		}
		if json.Unmarshal(body, v) != nil || !whole() {
			return errGarbled
		}
		return nil
	}
}

var errGarbled = errors.New("it is not in cadence's format")

// call sends r, and again after the two refusals that come before cadence does
// anything: an expired token, and an interview that is busy.
func (c *Client) call(ctx context.Context, r request) (err error) {
	if id, _ := ctx.Value(requestIDKey{}).(string); id == "" {
		ctx = WithRequestID(ctx, rand.Text())
	}
	if r.public {
		return c.send(ctx, r, "")
	}
	c.Settle(ctx, func() bool {
		err = c.withToken(ctx, func(token string) error { return c.send(ctx, r, token) })
		return CauseOf(err) != Busy || r.addsTurn
	})
	return err
}

// Settle calls done, with growing pauses, until it reports true, Timeouts.Settle
// has passed, or ctx ends.
func (c *Client) Settle(ctx context.Context, done func() bool) {
	deadline := time.Now().Add(c.timeouts.Settle)
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, 400*time.Millisecond) {
		// Read before trying, so that the last try begins after the deadline.
		last := !time.Now().Before(deadline)
		if done() || last {
			return
		}
		select {
		case <-time.After(min(pause, time.Until(deadline))):
		case <-ctx.Done():
			return
		}
	}
}

// send makes one exchange.
func (c *Client) send(parent context.Context, r request, token string) error {
	limit := cmp.Or(r.timeout, c.timeouts.Call)
	ctx, cancel := context.WithTimeout(parent, limit)
	defer cancel()
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})

	req, err := c.build(ctx, r, token)
	if err != nil {
		return err
	}
	resp, err := c.http.Do(req)
	if err == nil {
		defer func() { _ = resp.Body.Close() }()
		if resp.StatusCode >= 300 {
			err = refusal(resp, r.secret, token)
		} else {
			err = r.read(resp.Body)
		}
		if err == nil {
			// Reading to the end frees the connection for reuse, but is not
			// worth a wait if a proxy holds the stream open.
			defer time.AfterFunc(100*time.Millisecond, cancel).Stop()
			_, _ = io.Copy(io.Discard, resp.Body)
			return nil
		}
	}

	e, ok := errors.AsType[*Error](err)
	if !ok {
		if wrapped, ok := errors.AsType[*url.Error](err); ok {
			err = wrapped.Err
		}
		e = &Error{Cause: Unavailable, InDoubt: connected.Load(), wrapped: err}
		switch {
		case parent.Err() != nil:
			e = cancelled(parent)
			e.InDoubt = connected.Load()
		case ctx.Err() != nil:
			e.Detail, e.TimedOut = fmt.Sprintf("cadence did not finish its reply within %g s.", limit.Seconds()), true
		case resp != nil:
			e.Detail = fmt.Sprintf("cadence's reply could not be read: %s.", plainly(err))
		case e.InDoubt:
			e.Detail = fmt.Sprintf("The connection to cadence at %s broke before a reply came.", c.base)
		default:
			e.Detail = fmt.Sprintf("cadence cannot be reached at %s: %s.", c.base, plainly(err))
		}
	}
	e.RequestID = req.Header.Get("X-Request-ID")
	return e
}

// plainly words a failure of the network, without addresses and system calls.
func plainly(err error) string {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Sprintf("the name %s cannot be looked up", lookup.Name)
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Timeout() {
		return "it does not answer"
	}
	for errors.Unwrap(err) != nil { // the innermost is the plainest, such as "connection refused"
		err = errors.Unwrap(err)
	}
	return err.Error()
}

func (c *Client) build(ctx context.Context, r request, token string) (*http.Request, error) {
	header := http.Header{"Accept": {"application/json"}, "User-Agent": {"coach"}}
	var body io.Reader
	switch {
	case r.stream:
		header.Set("Accept", "text/event-stream")
		// net/http resends a GET when a reused connection breaks, and a question
		// is charged each time. It never resends a request whose body it cannot
		// rewind; this one is empty, so nothing changes on the wire.
		body = io.NopCloser(strings.NewReader(""))
	case r.body != nil:
		encoded, err := json.Marshal(r.body)
		if err != nil {
			return nil, err
		}
		header.Set("Content-Type", "application/json")
		body = bytes.NewReader(encoded)
	}
	if token != "" {
		header.Set("Authorization", "Bearer "+token)
	}
	id, _ := ctx.Value(requestIDKey{}).(string)
	header.Set("X-Request-ID", id)
	req, err := http.NewRequestWithContext(ctx, r.method, c.base+r.path, body)
	if err != nil {
		return nil, err
	}
	req.Header = header
	return req, nil
}
