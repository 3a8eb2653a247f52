package relay_test

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview/relay"
)

func TestAsksAtOnceGiveOneQuestion(t *testing.T) {
	bothVersions(t, func(t *testing.T, version cadencetest.Version) {
		s := sit(t, version)
		s.fake.SetScript(func(script *cadencetest.Script) { script.TokenDelay = 2 * time.Millisecond })
		services := []*relay.Service{s.Service, s.Service, s.process(), s.process()}
		questions := make([]relay.Question, len(services))
		var asks sync.WaitGroup
		for i, service := range services {
			asks.Go(func() { questions[i] = must(service.Ask(t.Context(), s.ref, nil)) })
		}
		asks.Wait()
		fresh := 0
		for _, q := range questions {
			if !q.Repeated {
				fresh++
			}
			if q.Question != questions[0].Question {
				t.Errorf("got both %q and %q", q.Question, questions[0].Question)
			}
		}
		if streams := len(s.fake.Requests(cadencetest.Stream)); fresh != 1 || streams != 1 {
			t.Errorf("%d fresh questions from %d streams", fresh, streams)
		}
	})
}

func TestQuestionThatAnotherClientIsAskingIsNotAskedAgain(t *testing.T) {
	s := sitWith(t, cadencetest.New, cadence.Timeouts{})
	s.fake.SetScript(func(script *cadencetest.Script) { script.TokenDelay = 5 * time.Millisecond })
	web, begun := s.client(), make(chan struct{})
	begin := sync.OnceFunc(func() { close(begun) })
	var asking sync.WaitGroup
	asking.Go(func() { must(web.Ask(t.Context(), s.ref.SessionID, cadence.AnyTurn, func(string) { begin() })) })
	<-begun
	if !s.ask().Repeated {
		t.Error("not marked as repeated")
	}
	asking.Wait()
	s.wantTurns("?")
}

func TestQuestionAskedBetweenOurReadAndOurRequestIsNotAskedAgain(t *testing.T) {
	bothVersions(t, func(t *testing.T, version cadencetest.Version) {
		s := sitWith(t, version, cadence.Timeouts{})
		web := s.client()
		s.fake.Fail(cadencetest.Stream, func(w http.ResponseWriter, r *http.Request, service http.Handler) {
			must(web.Ask(t.Context(), s.ref.SessionID, cadence.AnyTurn, nil))
			s.fake.SetScript(func(script *cadencetest.Script) { script.TokenDelay = time.Second })
			service.ServeHTTP(w, r)
		})
		if q := s.ask(); !q.Repeated || q.Number != 1 {
			t.Errorf("got %+v", q)
		}
		s.wantTurns("?")
	})
}

func TestBrokenStreamIsLookedUpNotRepeated(t *testing.T) {
	for name, f := range map[string]cadencetest.Fault{
		"lost":      cadencetest.DropReply,
		"cut short": cadencetest.GarbleReply(cadencetest.Halve),
		"proxy 502": cadencetest.ReplaceReply(cadencetest.Reply(502, "<html>")),
	} {
		t.Run(name, func(t *testing.T) {
			s := sit(t, cadencetest.Old)
			s.fake.Fail(cadencetest.Stream, f)
			if q := s.ask(); q.Repeated || q.Question != s.fake.Session(s.ref.SessionID).Turns[0].Content {
				t.Errorf("got %+v", q)
			}
			s.wantTurns("?")
		})
	}
}

func TestFailedAskSaysWhenToRetry(t *testing.T) {
	s := sit(t, cadencetest.New)
	s.fake.Fail(cadencetest.Stream, cadencetest.Reply(429, `{"detail":"Too many requests."}`, "Retry-After", "12"))
	_, err := s.Ask(t.Context(), s.ref, nil)
	wantFault(t, err, fault.Unavailable, "retry after 12 s", "request "+s.fake.Requests(cadencetest.Stream)[0].RequestID)
}

func TestCancelledAskWhoseQuestionLandsLater(t *testing.T) {
	s := sitWith(t, cadencetest.Old, cadence.Timeouts{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.fake.Fail(cadencetest.Stream, func(w http.ResponseWriter, r *http.Request, service http.Handler) {
		cancel()
		cadencetest.DelayRequest(60*time.Millisecond)(w, r, service)
	})
	if _, err := s.Ask(ctx, s.ref, nil); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if q := must(s.process().Ask(t.Context(), s.ref, nil)); !q.Repeated || len(s.fake.Requests(cadencetest.Stream)) != 1 {
		t.Errorf("asked again: %+v", q)
	}
}
