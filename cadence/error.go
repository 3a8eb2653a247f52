package cadence

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Cause sorts failures by what the caller can do about them.
type Cause int

// The causes of failure.
const (
	Unavailable  Cause = iota + 1 // no usable reply: unreachable, timed out, garbled, or a 5xx
	Invalid                       // the input is wrong, by our checks or by cadence's
	Unauthorized                  // the login was refused, or there is no password
	NotFound                      // the account has no such interview
	Unsupported                   // this address has no such call
	Conflict                      // the interview is closed or out of questions, or the account exists
	Busy                          // another operation holds the interview
	OverBudget                    // the spend guardrail is reached
	RateLimited                   // too many requests
)

// Error is a failed call. It holds no secret and none of the request's text.
type Error struct {
	Cause      Cause
	Detail     string // what happened, as a sentence; cadence's own where it gave one
	Status     int    // the HTTP status, or 0 when there was none
	RetryAfter time.Duration
	RequestID  string // as sent in X-Request-ID

	// InDoubt means that cadence may have carried out the request all the same.
	InDoubt bool
	// TimedOut means that we gave up waiting, so cadence may be at work on it still.
	TimedOut bool

	quoted  bool // Detail is the other side's words, which may hold anything
	wrapped error
}

func (e *Error) Error() string {
	var notes []string
	if e.Status != 0 {
		notes = append(notes, "HTTP "+strconv.Itoa(e.Status))
	}
	if e.RetryAfter > 0 {
		notes = append(notes, fmt.Sprintf("retry after %.0f s", e.RetryAfter.Seconds()))
	}
	if e.RequestID != "" {
		notes = append(notes, "request "+e.RequestID)
	}
	if len(notes) == 0 {
		return e.Detail
	}
	cause := strings.TrimSuffix(e.Detail, ".")
	if e.quoted {
		cause = fmt.Sprintf("cadence said %q", e.Detail)
	}
	return fmt.Sprintf("%s (%s).", cause, strings.Join(notes, ", "))
}

func (e *Error) Unwrap() error { return e.wrapped }

// CauseOf returns the cause of err, or 0 if it is not an [*Error].
func CauseOf(err error) Cause {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Cause
	}
	return 0
}

func invalidf(format string, args ...any) error {
	return &Error{Cause: Invalid, Detail: fmt.Sprintf(format, args...)}
}

func cancelled(ctx context.Context) *Error {
	return &Error{Cause: Unavailable, Detail: "The call was cancelled.", wrapped: ctx.Err()}
}

// refusal reads a reply whose status is not a success.
func refusal(resp *http.Response, secrets ...string) *Error {
	body, _ := io.ReadAll(io.LimitReader(resp.Body, 1<<20)) // what arrived is all there is to go on
	detail := detailOf(body, secrets...)
	e := &Error{Cause: Unavailable, Detail: detail, Status: resp.StatusCode, RetryAfter: retryAfter(resp.Header)}
	switch status := resp.StatusCode; {
	case status < 400:
		e.Cause = Unsupported
		e.Detail = "The cadence URL answered with a redirect, which is not followed because credentials travel on every call."
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		e.Cause = Unauthorized
	case status == http.StatusPaymentRequired:
		e.Cause = OverBudget
	case status == http.StatusTooManyRequests:
		e.Cause = RateLimited
	case status == http.StatusNotFound && (detail == "" || detail == "Not Found"):
		// The web framework's or a proxy's own 404: the route is missing, not the interview.
		e.Cause, e.Detail = Unsupported, "The cadence URL does not serve this call."
	case status == http.StatusNotFound:
		e.Cause = NotFound
	case status >= 500:
		e.InDoubt, e.TimedOut = true, status == http.StatusGatewayTimeout
	case detail == "": // a proxy's refusal says nothing about the input or the interview
	case status == http.StatusConflict && strings.Contains(detail, "already running"):
		e.Cause = Busy
	case status == http.StatusConflict && strings.Contains(detail, "waiting for your answer"):
		e.Cause = Busy // another client has asked, or our answer does not show yet
	case status == http.StatusConflict:
		e.Cause = Conflict
	default:
		e.Cause = Invalid
	}
	e.quoted = detail != "" && e.Detail == detail
	if e.Detail == "" {
		e.Detail = "cadence, or a proxy before it, answered: " + http.StatusText(resp.StatusCode)
	}
	return e
}

// detailOf returns the sentence in one of cadence's error bodies, or "" if the
// body is something else, such as a proxy's HTML page.
func detailOf(body []byte, secrets ...string) string {
	var plain struct{ Detail string }
	// A 422 also echoes the input, passwords included, so only these two are read.
	var fields struct {
		Detail []struct {
			Loc []any
			Msg string
		}
	}
	if json.Unmarshal(body, &plain) != nil && json.Unmarshal(body, &fields) == nil {
		problems := make([]string, len(fields.Detail))
		for i, field := range fields.Detail {
			place := make([]string, len(field.Loc))
			for j, step := range field.Loc {
				place[j] = fmt.Sprint(step)
			}
			problems[i] = strings.TrimPrefix(strings.Join(place, "."), "body.") + ": " + field.Msg
		}
		plain.Detail = strings.Join(problems, "; ")
	}
	for _, secret := range secrets {
		if secret != "" {
			plain.Detail = strings.ReplaceAll(plain.Detail, secret, "[hidden]")
		}
	}
	return fmt.Sprintf("%.300s", strings.Join(strings.Fields(plain.Detail), " "))
}

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return max(0, time.Until(at))
	}
	return 0
}
