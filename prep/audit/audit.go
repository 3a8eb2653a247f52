// Package audit keeps the log of what was called: one JSON line a call, with
// free text reduced to its length.
//
// Start at [Log.Begin], and finish the [Call] with [Call.End].
package audit

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"
	"uuid"

	"github.com/coach/coach/prep/fault"
)

// Outcome is how a call ended.
type Outcome string

// The outcomes.
const (
	OK       Outcome = "ok"
	Failed   Outcome = "error"
	Declined Outcome = "declined"
)

// Means is how a call that cannot be undone was confirmed.
type Means string

// The means of confirmation.
const (
	ByDialog   Means = "dialog"
	ByArgument Means = "argument"
	ByPrompt   Means = "prompt"
	ByFlag     Means = "flag"
)

// ErrDeclined is what a call returns when the person said no.
var ErrDeclined = errors.New("declined")

// Call is one line of the log. The caller sets Owner, Args and Confirmed.
type Call struct {
	Time       time.Time `json:"ts"`
	Tool       string    `json:"tool"`
	Owner      string    `json:"owner,omitempty"`
	RequestID  string    `json:"request_id"`
	Outcome    Outcome   `json:"outcome"`
	Args       Args      `json:"args"`
	DurationMS float64   `json:"duration_ms"`
	Status     int       `json:"status,omitempty"`
	Detail     string    `json:"detail,omitempty"`
	Confirmed  Means     `json:"confirmed_by,omitempty"`

	log *Log
}

type callKey struct{}

// Begin starts a call, and returns a context that carries it.
func (l *Log) Begin(ctx context.Context, tool string) (context.Context, *Call) {
	call := &Call{Time: time.Now(), Tool: tool, RequestID: uuid.NewV4().String(), Args: Args{}, log: l}
	return context.WithValue(ctx, callKey{}, call), call
}

// From returns the call that ctx carries. Outside one it returns a call that
// is logged nowhere and has no request id.
func From(ctx context.Context) *Call {
	if call, ok := ctx.Value(callKey{}).(*Call); ok {
		return call
	}
	return &Call{}
}

// End writes the call's line.
func (c *Call) End(err error) {
	c.DurationMS = float64(time.Since(c.Time).Microseconds()) / 1000
	c.Time = c.Time.UTC().Truncate(time.Millisecond)
	switch {
	case errors.Is(err, ErrDeclined):
		c.Outcome = Declined
	case err != nil:
		f := fault.From(err)
		c.Outcome, c.Status, c.Detail = Failed, f.Status, string(f.Code)+": "+unquoted(f.Message)
	}
	c.Outcome = cmp.Or(c.Outcome, OK)
	line, _ := json.Marshal(c) // every field is plain data
	c.log.append(append(line, '\n'))
}
