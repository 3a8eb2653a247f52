package relay_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
	"github.com/coach/coach/prep/preptest"
)

// A sitting is a fake cadence, a real store, and an interview that has been started.
type sitting struct {
	*relay.Service
	t      testing.TB
	fake   *cadencetest.Server
	store  *preptest.Store
	config cadence.Config
	ref    interview.Ref
}

func sit(t testing.TB, version cadencetest.Version) *sitting {
	return sitWith(t, version, cadence.Timeouts{Settle: 50 * time.Millisecond})
}

func sitWith(t testing.TB, version cadencetest.Version, timeouts cadence.Timeouts) *sitting {
	s := &sitting{t: t, fake: cadencetest.Start(t, version), store: preptest.New(t)}
	s.config = s.fake.Config()
	s.config.Timeouts = timeouts
	s.Service = relay.New(s.store.Service, s.client())
	s.start(relay.StartInput{})
	return s
}

func bothVersions(t *testing.T, test func(*testing.T, cadencetest.Version)) {
	for _, version := range []cadencetest.Version{cadencetest.Old, cadencetest.New} {
		t.Run(string(version), func(t *testing.T) { test(t, version) })
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// client is one that knows nothing of the store, as cadence's own web page does.
func (s *sitting) client() *cadence.Client {
	client := must(cadence.New(s.config))
	s.t.Cleanup(client.Close)
	return client
}

// process returns a service that shares only the database file with the others.
func (s *sitting) process() *relay.Service {
	p := must(prep.Open(s.t.Context(), s.store.Path, s.store.Now))
	s.t.Cleanup(func() { _ = p.Close() })
	return relay.New(p, s.client())
}

func (s *sitting) start(in relay.StartInput) relay.Started {
	in.RoleTitle = "Backend Engineer"
	started := must(s.Start(s.t.Context(), in))
	s.ref = interview.Ref{SessionID: started.SessionID}
	return started
}

func (s *sitting) ask() relay.Question { return must(s.Ask(s.t.Context(), s.ref, nil)) }

func (s *sitting) tryAnswer(answer string) (relay.Answered, error) {
	return s.Answer(s.t.Context(), relay.AnswerInput{Ref: s.ref, Answer: answer})
}

func (s *sitting) answer(answer string) relay.Answered { return must(s.tryAnswer(answer)) }

func (s *sitting) get() interview.Transcript {
	return must(s.Get(s.t.Context(), interview.GetInput{Ref: s.ref}))
}

// finish answers one question and finishes.
func (s *sitting) finish() relay.Finished {
	s.ask()
	s.answer("An answer.")
	return must(s.Finish(s.t.Context(), s.ref))
}

// keep gives an answer while cadence is down.
func (s *sitting) keep(answer string) {
	s.t.Helper()
	s.fake.SetDown(true)
	defer s.fake.SetDown(false)
	if got := s.answer(answer); got.Delivered || !strings.Contains(got.Summary, "kept") {
		s.t.Fatalf("with cadence down: %+v", got)
	}
}

// wantTurns checks what cadence holds, with each question as "?".
func (s *sitting) wantTurns(want ...string) {
	s.t.Helper()
	var got []string
	for _, turn := range s.fake.Session(s.ref.SessionID).Turns {
		if got = append(got, turn.Content); turn.Speaker == cadence.Interviewer {
			got[len(got)-1] = "?"
		}
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("cadence holds %q, want %q", got, want)
	}
}

func wantFault(t *testing.T, err error, code fault.Code, says ...string) {
	t.Helper()
	if !fault.Is(err, code) || fault.From(err).Next == "" {
		t.Fatalf("got %v, want %s with a next step", err, code)
	}
	wantText(t, err.Error(), says...)
}

func wantText(t *testing.T, got string, says ...string) {
	t.Helper()
	for _, want := range says {
		if !strings.Contains(got, want) {
			t.Errorf("%q does not say %q", got, want)
		}
	}
}

func TestWholeInterview(t *testing.T) {
	bothVersions(t, func(t *testing.T, version cadencetest.Version) {
		s := sit(t, version)
		_, err := s.tryAnswer("Too early.")
		wantFault(t, err, fault.Conflict, "No question")
		_, err = s.FinishConsequences(t.Context(), s.ref)
		wantFault(t, err, fault.Conflict, "no answer yet")

		for n := 1; n <= cadence.Questions; n++ {
			if q := s.ask(); q.Number != n || q.Index != 2*n-2 || q.Repeated {
				t.Errorf("question %d: %+v", n, q)
			}
			if a := s.answer(fmt.Sprint("Answer ", n)); !a.Delivered || a.Index != 2*n-1 || a.QuestionsLeft != cadence.Questions-n {
				t.Errorf("answer %d: %+v", n, a)
			}
		}
		if q, err := s.Ask(t.Context(), s.ref, nil); version == cadencetest.Old {
			wantText(t, q.Summary, "sign-off")
		} else {
			wantFault(t, err, fault.Conflict, "run its course", "HTTP 409", "finishing")
		}

		wantText(t, must(s.FinishConsequences(t.Context(), s.ref)), `"Backend Engineer"`, "of $0.5000")
		for range 2 {
			if f := must(s.Finish(t.Context(), s.ref)); *f.Scorecard.Overall != 68 || f.Gaps != nil {
				t.Errorf("finished: %+v", f)
			}
		}
		if asks := must(s.FinishConsequences(t.Context(), s.ref)); asks != "" || len(s.fake.Requests(cadencetest.Complete)) != 1 {
			t.Errorf("a scored interview asks %q, or was scored again", asks)
		}
		_, err = s.Ask(t.Context(), s.ref, nil)
		wantFault(t, err, fault.Conflict, "closed")
		_, err = s.tryAnswer("Too late.")
		wantFault(t, err, fault.Conflict, "closed", "stays readable")
	})
}

func TestSlowCommitsAcrossProcesses(t *testing.T) {
	bothVersions(t, func(t *testing.T, version cadencetest.Version) {
		s, ctx := sitWith(t, version, cadence.Timeouts{}), t.Context()
		s.fake.SetCommitLag(60 * time.Millisecond)
		a, b := s.Service, s.process()
		s.start(relay.StartInput{})
		if last := must(b.Resolve(ctx, "last")); last != s.ref {
			t.Errorf("last = %v, want the one just started", last)
		}
		must(b.Ask(ctx, s.ref, nil))
		must(a.Answer(ctx, relay.AnswerInput{Ref: s.ref, Answer: "One."}))
		must(b.Answer(ctx, relay.AnswerInput{Ref: s.ref, Answer: "One."}))
		if must(a.Ask(ctx, s.ref, nil)).Repeated {
			t.Error("an answered question was repeated")
		}
		must(b.Answer(ctx, relay.AnswerInput{Ref: s.ref, Answer: "Two."}))
		must(a.Finish(ctx, s.ref))
		if got := must(b.Get(ctx, interview.GetInput{Ref: s.ref})); got.Scorecard == nil || got.LocalCopy {
			t.Errorf("right after finishing: %+v", got)
		}
		s.wantTurns("?", "One.", "?", "Two.")
	})
}

func TestScoringWhoseReplyIsLostIsChargedOnce(t *testing.T) {
	s := sitWith(t, cadencetest.Old, cadence.Timeouts{})
	s.fake.SetCommitLag(40 * time.Millisecond)
	s.fake.Fail(cadencetest.Complete, cadencetest.DropReply)
	if s.finish().Scorecard == nil || len(s.fake.Requests(cadencetest.Complete)) != 1 {
		t.Error("the scorecard was not looked up")
	}
}

func TestGuardrailStopsQuestionsButNotFinishing(t *testing.T) {
	s := sit(t, cadencetest.New)
	s.fake.SetScript(func(script *cadencetest.Script) { script.CeilingUSD = 0.001 })
	s.ask()
	s.answer("One.")
	_, err := s.Ask(t.Context(), s.ref, nil)
	wantFault(t, err, fault.Conflict, "HTTP 402", "finishing")
	if b := must(s.Budget(t.Context(), s.ref)); b.SpentUSD != cadencetest.QuestionUSD || b.RemainingUSD != 0 {
		t.Errorf("budget: %+v", b)
	}
	must(s.Finish(t.Context(), s.ref))
}

func TestResolve(t *testing.T) {
	s, ctx := sit(t, cadencetest.New), t.Context()
	web := s.client()
	first := map[byte]bool{s.ref.SessionID[0]: true}
	var newest string
	for shared := false; !shared; first[newest[0]] = true {
		newest = must(web.Create(ctx, cadence.NewSession{RoleTitle: "SRE"})).ID
		shared = first[newest[0]]
	}
	for _, ref := range []string{"last", " LAST", strings.ToUpper(newest[:13]), newest} {
		if got := must(s.Resolve(ctx, ref)); got.SessionID != newest {
			t.Errorf("%q = %v", ref, got)
		}
	}
	for ref, code := range map[string]fault.Code{newest[:1]: fault.Conflict, "0-": fault.NotFound, "../me": fault.Invalid, "": fault.Invalid} {
		_, err := s.Resolve(ctx, ref)
		wantFault(t, err, code)
	}
	s.fake.SetDown(true)
	for _, ref := range []string{"last", s.ref.SessionID[:8]} {
		if got := must(s.Resolve(ctx, ref)); got != s.ref {
			t.Errorf("with cadence down, %q = %v", ref, got)
		}
	}
}
