package cadence_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
)

func TestQuestionComesFromDoneInAnyFraming(t *testing.T) {
	const question = "Café,  数据库?\n\n🙂"
	for framing := range 8 {
		fake, client, id := started(t, cadencetest.New, cadence.Timeouts{})
		fake.SetScript(func(s *cadencetest.Script) {
			s.Questions[0], s.CRLF, s.Noise, s.ByteAtATime = question, framing&1 != 0, framing&2 != 0, framing&4 != 0
		})
		preview := ""
		got, err := client.Ask(t.Context(), id, cadence.AnyTurn, func(text string) { preview += text })
		if err != nil || got.Content != question || preview != "Café, 数据库? 🙂 " {
			t.Errorf("framing %03b: %q, preview %q, %v", framing, got.Content, preview, err)
		}
	}
}

func TestStreamIsNeverResent(t *testing.T) {
	// The connection has been used before, which is when net/http would retry a GET.
	fake, client, id := started(t, cadencetest.Old, cadence.Timeouts{})
	fake.Fail(cadencetest.Stream, func(w http.ResponseWriter, r *http.Request, service http.Handler) {
		if r.ContentLength != 0 {
			t.Error("the GET has a body")
		}
		cadencetest.DropReply(w, r, service)
	})
	_, err := client.Ask(t.Context(), id, cadence.AnyTurn, nil)
	if !wantCause(t, err, cadence.Unavailable).InDoubt || len(fake.Session(id).Turns) != 1 {
		t.Errorf("%v, after %d questions", err, len(fake.Session(id).Turns))
	}
}

func endless(head, piece string, pause time.Duration) cadencetest.Fault {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		for _, err := io.WriteString(w, head); err == nil && r.Context().Err() == nil; _, err = io.WriteString(w, piece) {
			_ = http.NewResponseController(w).Flush()
			time.Sleep(pause)
		}
	}
}

func TestBrokenStreams(t *testing.T) {
	long := strings.Repeat("x", 4096)
	done := func(content string) string {
		return "event: done\ndata: {\"index\":0,\"content\":\"" + content + "\"}\n\n"
	}
	for name, tc := range map[string]struct {
		fault cadencetest.Fault
		limit time.Duration
		says  string
	}{
		"endless line":        {endless("event: token\ndata: ", long, 0), 0, "64 KiB"},
		"endless tokens":      {endless("", "event: token\ndata: {\"text\":\""+long+"\"}\n\n", 0), 0, "64 KiB"},
		"endless keep-alives": {endless("", ": ping\n\n", time.Millisecond), 50 * time.Millisecond, "within 0.05 s"},
		"long question":       {cadencetest.Reply(200, done(strings.Repeat(long, 16)+"x")), 0, "64 KiB"},
		"no done":             {cadencetest.GarbleReply(cadencetest.Halve), 0, "ended before"},
		"empty done":          {cadencetest.Reply(200, done("")), 0, "format"},
		"error event":         {cadencetest.Reply(200, "event: error\ndata: {\"detail\":\"Overloaded.\"}\n\n"), 0, "Overloaded"},
		"longest question":    {cadencetest.Reply(200, done(strings.Repeat(`\u003c`, cadence.MaxQuestion))), 0, ""},
		"held open":           {endless(done("Why?"), ": ping\n\n", time.Millisecond), 0, ""},
	} {
		t.Run(name, func(t *testing.T) {
			fake, client, id := started(t, cadencetest.New, cadence.Timeouts{Model: tc.limit})
			fake.Fail(cadencetest.Stream, tc.fault)
			_, err := client.Ask(t.Context(), id, cadence.AnyTurn, nil)
			if (err == nil) != (tc.says == "") || err != nil && !strings.Contains(err.Error(), tc.says) {
				t.Errorf("got %v, want %q", err, tc.says)
			}
		})
	}
}

func TestCancellingClosesTheStream(t *testing.T) {
	fake, client, id := started(t, cadencetest.New, cadence.Timeouts{})
	fake.SetScript(func(s *cadencetest.Script) { s.TokenDelay = time.Minute })
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	closed := make(chan struct{})
	fake.Fail(cadencetest.Stream, func(w http.ResponseWriter, r *http.Request, service http.Handler) {
		time.AfterFunc(10*time.Millisecond, cancel)
		service.ServeHTTP(w, r)
		close(closed)
	})
	if _, err := client.Ask(ctx, id, cadence.AnyTurn, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	<-closed
	if turns := fake.Session(id).Turns; len(turns) != 0 {
		t.Errorf("stored %v", turns)
	}
}
