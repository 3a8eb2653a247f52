package cadence_test

import (
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
)

func TestFailures(t *testing.T) {
	reply := cadencetest.Reply
	for name, tc := range map[string]struct {
		fault   cadencetest.Fault
		cause   cadence.Cause
		says    string
		inDoubt bool
	}{
		"guardrail":  {reply(402, `{"detail":"Spent."}`), cadence.OverBudget, `cadence said "Spent." (HTTP 402, request r-1).`, false},
		"missing":    {reply(404, `{"detail":"Session not found"}`), cadence.NotFound, "HTTP 404", false},
		"proxy 404":  {reply(404, `<h1>nginx</h1>`), cadence.Unsupported, "does not serve", false},
		"closed":     {reply(409, `{"detail":"This session is already closed"}`), cadence.Conflict, "closed", false},
		"limited":    {reply(429, `{"detail":"Too many."}`, "Retry-After", "7"), cadence.RateLimited, "retry after 7 s", false},
		"proxy 400":  {reply(400, `<h1>nginx</h1>`), cadence.Unavailable, "Bad Request", false},
		"proxy 502":  {reply(502, `<h1>nginx</h1>`), cadence.Unavailable, "Bad Gateway", true},
		"redirect":   {reply(307, ``, "Location", "/health"), cadence.Unsupported, "redirect", false},
		"login page": {reply(200, `<h1>nginx</h1>`), cadence.Unavailable, "not in cadence's format", true},
		"other JSON": {reply(200, `{}`), cadence.Unavailable, "not in cadence's format", true},
		"cut short":  {cadencetest.GarbleReply(cadencetest.Halve), cadence.Unavailable, "not in cadence's format", true},
		"lost":       {cadencetest.DropReply, cadence.Unavailable, "broke", true},
	} {
		t.Run(name, func(t *testing.T) {
			fake, client, id := started(t, cadencetest.Old, cadence.Timeouts{})
			fake.Fail(cadencetest.Answer, tc.fault)
			_, err := client.Answer(cadence.WithRequestID(t.Context(), "r-1"), id, "An answer.")
			e := wantCause(t, err, tc.cause)
			if got := e.Error(); !strings.Contains(got, tc.says) || !strings.Contains(got, "request r-1") || strings.Contains(got, "nginx") {
				t.Errorf("error = %q, want %q and the request id", got, tc.says)
			}
			if e.InDoubt != tc.inDoubt {
				t.Errorf("InDoubt = %t", e.InDoubt)
			}
			if sent := fake.Requests(cadencetest.Answer); len(sent) != 1 || sent[0].RequestID != "r-1" {
				t.Errorf("requests = %v, want one with our id", sent)
			}
			if len(fake.Requests(cadencetest.Health)) > 0 {
				t.Error("a redirect was followed")
			}
		})
	}
}

func TestTimeoutIsInDoubt(t *testing.T) {
	fake, client, id := started(t, cadencetest.New, cadence.Timeouts{Model: 50 * time.Millisecond})
	fake.Fail(cadencetest.Complete, cadencetest.DelayReply(time.Minute))
	_, err := client.Complete(t.Context(), id)
	if e := wantCause(t, err, cadence.Unavailable); !e.InDoubt || !e.TimedOut {
		t.Errorf("got %+v", e)
	}
}

func TestBusyIsRetriedBrieflyUnlessItAddsATurn(t *testing.T) {
	fake, client, id := started(t, cadencetest.New, cadence.Timeouts{Settle: 40 * time.Millisecond})
	fake.SetChaos(func(cadencetest.Route) cadencetest.Fault {
		return cadencetest.Reply(409, `{"detail":"Another operation is already running for this session."}`)
	})
	_, err := client.Ask(t.Context(), id, cadence.AnyTurn, nil)
	_ = wantCause(t, err, cadence.Busy)
	_ = wantCause(t, client.Delete(t.Context(), id), cadence.Busy)
	if asks, deletes := len(fake.Requests(cadencetest.Stream)), len(fake.Requests(cadencetest.Delete)); asks != 1 || deletes < 2 || deletes > 8 {
		t.Errorf("%d tries to ask, %d to delete", asks, deletes)
	}
}
