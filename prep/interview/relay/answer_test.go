package relay_test

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
)

func TestAnswerIsStoredOnceWhateverHappensToIt(t *testing.T) {
	for name, f := range map[string]cadencetest.Fault{
		"nothing":         nil,
		"request lost":    cadencetest.DropRequest,
		"request garbled": cadencetest.GarbleRequest,
		"reply lost":      cadencetest.DropReply,
		"reply garbled":   cadencetest.GarbleReply(cadencetest.Halve),
		"502 before":      cadencetest.Reply(502, "<html>"),
		"502 after":       cadencetest.ReplaceReply(cadencetest.Reply(502, "<html>")),
	} {
		t.Run(name, func(t *testing.T) {
			s := sit(t, cadencetest.Old)
			s.ask()
			s.fake.Fail(cadencetest.Answer, f)
			if a := s.answer("One."); !a.Delivered || a.Duplicate || a.Index != 1 {
				t.Errorf("first: %+v", a)
			}
			if a := s.answer("One.\n"); !a.Delivered || !a.Duplicate || a.Index != 1 {
				t.Errorf("second: %+v", a)
			}
			s.answer("And another thing.")
			s.ask()
			s.answer("One.")
			s.wantTurns("?", "One.", "And another thing.", "?", "One.")
		})
	}
}

func TestAnswerThatLandsAfterItsTimeout(t *testing.T) {
	s := sit(t, cadencetest.Old)
	s.ask()
	s.config.Timeouts = cadence.Timeouts{Call: 300 * time.Millisecond, Settle: 2 * time.Second}
	s.Service = s.process()
	s.fake.Fail(cadencetest.Answer, cadencetest.DelayRequest(400*time.Millisecond))
	s.answer("One.")
	s.ask()
	s.wantTurns("?", "One.", "?")
}

func TestKeptAnswerGoesFirstAfterARestart(t *testing.T) {
	for name, tc := range map[string]struct {
		next func(*sitting)
		want []string
	}{
		"ask":    {func(s *sitting) { s.ask() }, []string{"?", "One.", "Two.", "?"}},
		"answer": {func(s *sitting) { s.answer("Three.") }, []string{"?", "One.", "Two.", "Three."}},
		"retry":  {func(s *sitting) { s.answer("Two.") }, []string{"?", "One.", "Two."}},
		"finish": {func(s *sitting) { must(s.Finish(t.Context(), s.ref)) }, []string{"?", "One.", "Two."}},
	} {
		t.Run(name, func(t *testing.T) {
			s := sit(t, cadencetest.New)
			s.ask()
			s.keep("One.")
			s.keep("One.")
			s.keep("Two.")
			s.Service = s.process()
			if turns := s.get().Turns; len(turns) != 3 || turns[1].Delivery != interview.Waiting {
				t.Errorf("transcript: %+v", turns)
			}
			must(s.FinishConsequences(t.Context(), s.ref))
			s.wantTurns("?") // reading sends nothing
			tc.next(s)
			s.wantTurns(tc.want...)
			if got := s.get(); got.Undelivered != 0 {
				t.Errorf("still undelivered: %+v", got)
			}
		})
	}
}

func TestNothingOvertakesAKeptAnswersCommit(t *testing.T) {
	s := sitWith(t, cadencetest.Old, cadence.Timeouts{})
	s.ask()
	s.keep("One.")
	s.keep("Two.")
	s.fake.SetCommitLag(40 * time.Millisecond)
	s.ask()
	s.wantTurns("?", "One.", "Two.", "?")
	s.keep("Three.")
	s.fake.Fail(cadencetest.Complete, func(w http.ResponseWriter, r *http.Request, service http.Handler) {
		s.wantTurns("?", "One.", "Two.", "?", "Three.")
		service.ServeHTTP(w, r)
	})
	must(s.Finish(t.Context(), s.ref))
}

func TestKeptAnswerIsSentByOneProcess(t *testing.T) {
	s := sit(t, cadencetest.Old)
	s.ask()
	s.keep("One.")
	s.fake.Fail(cadencetest.Answer, cadencetest.DelayRequest(30*time.Millisecond))
	var asks sync.WaitGroup
	for range 4 {
		p := s.process()
		asks.Go(func() { must(p.Ask(t.Context(), s.ref, nil)) })
	}
	asks.Wait()
	s.wantTurns("?", "One.", "?")
}

func TestKeptAnswerStaysWithItsQuestion(t *testing.T) {
	answer := func(s *sitting) { must(s.client().Answer(t.Context(), s.ref.SessionID, "From the web.")) }
	ask := func(s *sitting) { must(s.client().Ask(t.Context(), s.ref.SessionID, cadence.AnyTurn, nil)) }
	for name, tc := range map[string]struct {
		elsewhere []func(*sitting)
		want      []string
	}{
		"answered":           {[]func(*sitting){answer}, []string{"?", "From the web.", "?"}},
		"skipped":            {[]func(*sitting){ask}, []string{"?", "?"}},
		"answered and asked": {[]func(*sitting){answer, ask}, []string{"?", "From the web.", "?"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := sit(t, cadencetest.Old)
			s.ask()
			s.keep("One.")
			s.keep("Two.")
			for _, step := range tc.elsewhere {
				step(s)
			}
			wantText(t, s.ask().Summary, "Not delivered: 2 answers")
			s.wantTurns(tc.want...)
			if turn := s.get().Turns[1]; turn.Content != "One." || turn.Delivery != interview.Stranded {
				t.Errorf("after the first question comes %+v", turn)
			}
		})
	}

	s := sit(t, cadencetest.Old)
	s.ask()
	s.keep("One.")
	ask(s)
	_, err := s.tryAnswer("One.")
	wantFault(t, err, fault.Conflict, "moved on", "stays readable")
	s.wantTurns("?", "?")
}

func TestFinishWaitsForAKeptAnswer(t *testing.T) {
	s := sit(t, cadencetest.New)
	s.ask()
	s.answer("One.")
	s.ask()
	s.keep("Two.")
	s.fake.Fail(cadencetest.Answer, cadencetest.Reply(429, `{"detail":"Too many requests."}`))
	_, err := s.Finish(t.Context(), s.ref)
	wantFault(t, err, fault.Unavailable, "is kept")
	if s.fake.Session(s.ref.SessionID).Scorecard != nil {
		t.Error("scored without the last answer")
	}
}

func TestAnswerThatCadenceAcknowledgedAndLost(t *testing.T) {
	s := sit(t, cadencetest.New)
	s.ask()
	s.answer("One.")
	s.fake.Edit(s.ref.SessionID, func(session *cadence.Session) { session.Turns = session.Turns[:1] })
	_, err := s.Ask(t.Context(), s.ref, nil)
	wantFault(t, err, fault.Unavailable, "not stored it yet", "is kept")
	s.ask()
	s.wantTurns("?", "One.", "?")
}

func TestRefusedAnswerDoesNotBlockTheInterview(t *testing.T) {
	s := sit(t, cadencetest.New)
	s.ask()
	s.fake.Fail(cadencetest.Answer, cadencetest.GarbleRequest, cadencetest.GarbleRequest)
	_, err := s.tryAnswer("One.")
	wantFault(t, err, fault.Invalid, "stays readable")
	if !s.ask().Repeated || !s.answer("One.").Delivered || s.get().Undelivered != 0 {
		t.Errorf("sending it again did not work: %+v", s.get())
	}
}

func TestAnswerIsKeptThroughARefusedLogin(t *testing.T) {
	s := sit(t, cadencetest.New)
	s.ask()
	s.config.Password = func() (string, error) { return "mistyped", nil }
	_, err := s.process().Answer(t.Context(), relay.AnswerInput{Ref: s.ref, Answer: "One."})
	wantFault(t, err, fault.Unavailable, "log in to cadence again", "is kept")
	s.ask()
	s.wantTurns("?", "One.", "?")
}

func TestAnswerIsNeverCalledKeptWhenItIsNot(t *testing.T) {
	s := sit(t, cadencetest.New)
	must(s.client().Ask(t.Context(), s.ref.SessionID, cadence.AnyTurn, nil))
	s.fake.SetDown(true)
	_, err := s.tryAnswer("To a question that this computer has not seen.")
	wantFault(t, err, fault.Unavailable, "not kept")

	s.fake.SetDown(false)
	s.ask()
	s.failWrites("UPDATE ON interviews")
	s.fake.SetDown(true)
	_, err = s.tryAnswer("One.")
	wantFault(t, err, fault.Unavailable, "Nor could the answer be kept")

	s.fake.SetDown(false)
	wantText(t, s.answer("One.").Summary, "recorded", "local copy was not updated")
	s.wantTurns("?", "One.")
}

func TestNumberedAnswerGoesToNoOtherQuestion(t *testing.T) {
	bothVersions(t, func(t *testing.T, version cadencetest.Version) {
		s := sit(t, version)
		answer := func(number int, words string) (relay.Answered, error) {
			return s.Answer(t.Context(), relay.AnswerInput{Ref: s.ref, Answer: words, Number: number})
		}
		s.ask()
		must(answer(1, "One."))
		s.ask()

		if retry := must(answer(1, "One.")); !retry.Duplicate || !retry.Delivered || retry.Index != 1 {
			t.Errorf("a late retry: %+v", retry)
		}
		for _, down := range []bool{true, false} {
			s.fake.SetDown(down)
			_, err := answer(1, "Late.")
			wantFault(t, err, fault.Conflict, "moved on", "not delivered")
		}
		for _, number := range []int{3, -1} {
			_, err := answer(number, "Early.")
			wantFault(t, err, fault.Conflict, "the latest is question 2")
		}
		must(answer(2, "Two."))
		s.wantTurns("?", "One.", "?", "Two.")
		if turns := s.get().Turns; len(turns) != 5 || turns[2].Content != "Late." || turns[2].Delivery != interview.Stranded {
			t.Errorf("transcript: %+v", turns)
		}
	})
}

func TestSameWordsForALaterQuestionAreNoRetry(t *testing.T) {
	s, ctx := sit(t, cadencetest.Old), t.Context() // the new one lets no question be skipped
	s.ask()
	s.keep("I do not know.")
	must(s.client().Ask(ctx, s.ref.SessionID, cadence.AnyTurn, nil))
	if got := must(s.Answer(ctx, relay.AnswerInput{Ref: s.ref, Answer: "I do not know.", Number: 2})); !got.Delivered || got.Duplicate {
		t.Errorf("got %+v", got)
	}
	s.wantTurns("?", "?", "I do not know.")
}
