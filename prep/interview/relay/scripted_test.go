package relay_test

import (
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
)

func TestAScriptedScorecardCountsOnlyIfDebriefedOnPurpose(t *testing.T) {
	t.Parallel()
	bothVersions(t, testScriptedScorecard) // each says in another place that it has no model
}

func testScriptedScorecard(t *testing.T, version cadencetest.Version) {
	s, ctx := sit(t, version), t.Context()
	s.fake.SetScript(func(script *cadencetest.Script) { script.Interviewer = "scripted" })
	study, _, _ := s.store.Add("Backend", "Databases", "MVCC")
	trends := func() int { return len(must(s.store.Progress(ctx, prep.ProgressInput{})).Dimensions) }

	started := s.start(relay.StartInput{StudyID: study})
	finished := s.finish()
	for _, summary := range []string{started.Summary, finished.Summary, s.get().Summary} {
		wantText(t, summary, "scripted")
	}
	if !started.Scripted || !finished.Scripted || len(finished.Gaps) != 0 || s.rowCounts().Subtopics != 1 || trends() != 0 {
		t.Errorf("finished: %+v, with %d trends", finished, trends())
	}
	wantText(t, must(s.Debrief(ctx, interview.DebriefInput{Ref: s.ref})).Summary, "Filed 2 gaps")
	if trends() != 5 {
		t.Errorf("%d trends after the debrief", trends())
	}

	// One that was sat on cadence's own pages is known by its scorecard's first reading.
	web := s.client()
	s.ref.SessionID = must(web.Create(ctx, cadence.NewSession{RoleTitle: "SRE"})).ID
	must(web.Answer(ctx, s.ref.SessionID, "No idea."))
	must(web.Complete(ctx, s.ref.SessionID))
	if !s.get().Scripted {
		t.Error("a scorecard from the web page passed for a model's")
	}
}

func TestMockInterviewsAreListedAmongCadences(t *testing.T) {
	t.Parallel()
	s, ctx := sit(t, cadencetest.New), t.Context()
	s.store.SetNow(time.Now().Add(time.Hour))
	in := interview.RecordInput{Source: interview.SourceMock, Turns: []interview.Exchange{{Question: "Why?"}}}
	ref := interview.Ref{SessionID: must(interview.Record(ctx, s.store.Service, in)).SessionID}
	if list := must(s.List(ctx, interview.ListInput{})); list.Total != 2 || list.Items[0].SessionID != ref.SessionID {
		t.Errorf("listed %+v", list)
	}
	if list := must(s.List(ctx, interview.ListInput{Source: interview.SourceCadence})); list.Total != 1 || must(s.Resolve(ctx, "last")) != s.ref {
		t.Errorf("of cadence's alone, listed %+v", list)
	}
	in.SessionID = s.ref.SessionID
	_, err := interview.Record(ctx, s.store.Service, in)
	wantFault(t, err, fault.Conflict, "cadence's")

	requests := len(s.fake.Requests(""))
	_, err = s.Ask(ctx, ref, nil)
	wantFault(t, err, fault.Conflict, "mock interview")
	must(s.Get(ctx, interview.GetInput{Ref: ref}))
	must(s.DeleteConsequences(ctx, ref))
	must(s.Delete(ctx, ref))
	if len(s.fake.Requests("")) != requests {
		t.Error("cadence was asked about a mock interview")
	}
}

func TestNoInterviewWaitsForAnothersLock(t *testing.T) {
	t.Parallel()
	s, ctx := sit(t, cadencetest.New), t.Context()
	first := map[string]interview.Ref{s.ref.SessionID[:2]: s.ref}
	var twin interview.Ref
	for web := s.client(); twin.SessionID == ""; {
		s.ref.SessionID = must(web.Create(ctx, cadence.NewSession{RoleTitle: "SRE"})).ID
		twin = first[s.ref.SessionID[:2]]
		first[s.ref.SessionID[:2]] = s.ref
	}
	var inner relay.Question
	must(s.Ask(ctx, s.ref, func(string) { // the lock is held while the question arrives
		if inner.Question == "" {
			inner = must(s.Ask(ctx, twin, nil))
		}
	}))
	if inner.Number != 1 {
		t.Errorf("the other interview got %+v", inner)
	}
}

func TestAnOutageIsWordedPlainly(t *testing.T) {
	t.Parallel()
	s := sit(t, cadencetest.New)
	closed := httptest.NewServer(nil)
	closed.Close()
	s.config.URL = closed.URL
	_, err := s.process().Start(t.Context(), relay.StartInput{RoleTitle: "SRE"})
	if wantFault(t, err, fault.Unavailable, "cannot be reached", "refused"); strings.Contains(err.Error(), "dial tcp") {
		t.Error(err)
	}
}
