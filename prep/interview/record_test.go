package interview_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/store"
)

// A person has a real store with one study.
type person struct {
	*preptest.Store
	t     testing.TB
	study int64
	items []int64
}

type (
	input = interview.RecordInput
	turns = []interview.Exchange
)

const (
	mock = interview.SourceMock
	held = interview.SourceReal
)

func newPerson(t testing.TB) *person {
	p := &person{Store: preptest.New(t), t: t}
	p.study, _, p.items = p.Add("Backend", "Databases", "MVCC", "What is a WAL?", "B-trees")
	return p
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func read[T any](p *person, f func(*prep.Tx) (T, error)) T {
	return must(prep.Read(p.t.Context(), p.Service, f))
}

func (p *person) record(in input) interview.Recorded {
	return must(interview.Record(p.t.Context(), p.Service, in))
}

func (p *person) get(id string) interview.Transcript {
	return must(interview.NewArchive(p.Service).Get(p.t.Context(), interview.GetInput{SessionID: id}))
}

func (p *person) item(id int64) store.Subtopic {
	return read(p, func(tx *prep.Tx) (store.Subtopic, error) { return tx.LiveSubtopic(id) })
}

func (p *person) scores(id int64) (scores []int) {
	for _, a := range read(p, func(tx *prep.Tx) ([]store.Attempt, error) { return tx.Store.Attempts(id, store.Range{Limit: 100}) }) {
		scores = append(scores, a.Score)
	}
	return scores
}

func (p *person) goal(name string, days int, studies ...int64) int64 {
	in := prep.GoalInput{Name: name, Date: new(p.Now().AddDate(0, 0, days).Format("2006-01-02")), Role: new("Engineer"), JobDescription: new("On call.")}
	for _, id := range studies {
		in.Rounds = append(in.Rounds, planner.Round{StudyID: id})
	}
	return must(p.SetGoal(p.t.Context(), in)).GoalID
}

// said is each turn's text.
func said(t interview.Transcript) string {
	var texts []string
	for _, turn := range t.Turns {
		texts = append(texts, turn.Content)
	}
	return strings.Join(texts, " | ")
}

func wantText(t *testing.T, got string, says ...string) {
	t.Helper()
	for _, want := range says {
		if !strings.Contains(got, want) {
			t.Errorf("%q does not say %q", got, want)
		}
	}
}

func TestAMockIsStoredWholeAndRepeatingItCountsNothingTwice(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	in := input{
		Source: mock, RoleTitle: "SRE",
		Turns: turns{
			{Question: "Explain MVCC.", Answer: "Versions.", SubtopicID: p.items[0], Score: 4, Notes: "No vacuum."},
			{Question: "Why?", Answer: "Readers.", SubtopicID: p.items[0]},
			{Question: "what is a wal", Score: 2},
			{Question: "Why?", Answer: "No idea."},
		},
		Dimensions: []interview.Dimension{{Name: "Structure", Score: 3}},
		Strengths:  []string{"Calm"}, Habits: []string{"Never states the trade-off"},
		Gaps: []interview.Gap{{Name: "Checkpoints", Description: "They bound recovery."}},
	}
	first := p.record(in)
	wantText(t, first.Summary, "3 questions and 1 follow-up", "Logged 2 grades", "Filed 1 gap")
	before, gap := p.get(first.SessionID), p.item(first.Gaps[0].SubtopicID)
	if said(before) != "Explain MVCC. | Versions. | Why? | Readers. | what is a wal | Why? | No idea." || *before.Overall != 60 || *before.StudyID != p.study {
		t.Errorf("stored %+v", before)
	}
	wantText(t, string(gap.Description), "They bound recovery.", `Raised by the "SRE" mock interview of 2027-01-04.`)

	in.SessionID = first.SessionID
	again := p.record(in)
	wantText(t, again.Summary, "0 added, 0 corrected")
	if !reflect.DeepEqual(p.get(first.SessionID), before) || p.item(gap.ID) != gap || again.Habits[0].Count != 1 || again.Gaps[0].Count != 1 {
		t.Errorf("the repeat changed something: %+v", again)
	}
	if mvcc, wal := p.scores(p.items[0]), p.scores(p.items[1]); !slices.Equal(mvcc, []int{4}) || !slices.Equal(wal, []int{2}) {
		t.Errorf("attempts: %v and %v", mvcc, wal)
	}

	history := must(p.History(t.Context(), prep.HistoryInput{SubtopicID: p.items[0]}))
	wantText(t, fmt.Sprintf("%+v", history), "Explain MVCC.", "Versions.\n\nReaders.", "No vacuum.")
	progress := must(p.Progress(t.Context(), prep.ProgressInput{}))
	if len(progress.Dimensions) != 1 || len(progress.Unfinished) != 0 {
		t.Errorf("progress has the trends %+v, and %+v open", progress.Dimensions, progress.Unfinished)
	}
}

func TestSavingAsItGoesKeepsAFollowUpThatIsAskedTwice(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	id := p.record(input{Source: mock, Turns: turns{{Question: "One?"}, {Question: "Why?", Answer: "First."}}}).SessionID
	p.record(input{Source: mock, SessionID: id, Turns: turns{{Question: "Two?", Answer: "2"}, {Question: "Why?", Answer: "Second."}}})
	p.record(input{Source: mock, SessionID: id, Turns: turns{{Question: "one?", Answer: "1"}, {Question: "Two?", Answer: "Two."}}})
	p.record(input{Source: mock, SessionID: id, Turns: turns{{Question: "Three?", Answer: "3"}}})
	p.record(input{Source: mock, SessionID: id, Turns: turns{{Question: "Why?", Answer: "Third."}}})
	if got := said(p.get(id)); got != "one? | 1 | Why? | First. | Two? | Two. | Why? | Second. | Three? | 3 | Why? | Third." {
		t.Error(got)
	}
}

// Whatever the calls, the end is that of recording the final scores once, with the same reviews after it.
func TestCorrectionsEndAsIfTheLastScoresHadBeenGivenFirst(t *testing.T) {
	t.Parallel()
	for seed := range uint64(12) {
		rng := rand.New(rand.NewPCG(seed, 1))
		corrected, direct := newPerson(t), newPerson(t)
		final := make(turns, 3)
		for i := range final {
			final[i] = interview.Exchange{Question: fmt.Sprint("Q", i), SubtopicID: corrected.items[i], Score: 1 + rng.IntN(5)}
		}
		source := []interview.Source{mock, held}[seed%2]
		id := corrected.record(input{Source: source, Turns: final}).SessionID
		correct := func() {
			i := rng.IntN(len(final))
			final[i].Score = 1 + rng.IntN(5)
			corrected.record(input{Source: source, SessionID: id, Turns: turns{{Question: final[i].Question, Score: final[i].Score}}})
		}
		for range 5 {
			correct()
		}
		corrected.Wait(2)
		corrected.Log(corrected.items[0], 4)
		if source == mock { // a miss that is admitted days later is due then, not on the day
			correct()
			correct()
		}

		direct.record(input{Source: source, Turns: final})
		direct.Wait(2)
		direct.Log(direct.items[0], 4)
		for _, id := range direct.items {
			got, want := corrected.item(id), direct.item(id)
			got.LastAt, got.AdjustedAt = want.LastAt, want.AdjustedAt
			if got != want || !slices.Equal(corrected.scores(id), direct.scores(id)) {
				t.Errorf("seed %d:\ngot  %+v\nwant %+v", seed, got, want)
			}
		}
	}
}

func TestMissesOfARealInterviewLeadTheNextPlanOfAnotherGoal(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	var names []string
	for i := range 70 {
		names = append(names, fmt.Sprint("Problem ", i))
	}
	coding, _, _ := p.Add("Coding", "Arrays", names...)
	screen := p.goal("Acme screen", 0, p.study)
	p.goal("Globex onsite", 10, coding)

	out := p.record(input{Source: held, GoalID: screen, Outcome: "rejected", Turns: turns{
		{Question: "How does Raft elect a leader?", Score: 1, KeyPoints: "Terms and votes."},
		{Question: "B-trees?", Score: 2},
		{Question: "Tell me about\nyourself", Score: 5},
	}})
	wantText(t, out.Summary, "Added 2 questions", "2 missed questions", `"Acme screen" is now: rejected`)
	raft := p.item(out.Grades[0].SubtopicID)
	if raft.Description != "Terms and votes." || raft.StudyID != p.study || out.Grades[1].SubtopicID != p.items[2] {
		t.Errorf("the questions became %+v and %+v", raft, out.Grades)
	}
	for day := range 2 {
		queue := must(p.Due(t.Context(), prep.DueInput{})).Items
		lead := []int64{queue[0].SubtopicID, queue[1].SubtopicID}
		if !slices.Contains(lead, raft.ID) || !slices.Contains(lead, p.items[2]) {
			t.Errorf("on day %d the plan begins with %q and %q", day, queue[0].Name, queue[1].Name)
		}
		p.Wait(1)
	}
}

func TestPassingAnEarlierStageLeavesTheGoalInThePlan(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	id := p.goal("Acme onsite", 10, p.study)
	out := p.record(input{Source: held, GoalID: id, Outcome: "passed"})
	goal := read(p, func(tx *prep.Tx) (store.Goal, error) { return tx.LiveGoal(id) })
	if got := p.get(out.SessionID); goal.Outcome != "" || got.Outcome != "passed" || got.RoleTitle != "Engineer" {
		t.Errorf("the goal is %+v after %+v", goal, got)
	}
}

func TestALaterOutcomeJoinsTheGoalsInterview(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	goal := p.goal("Acme", 0, p.study)
	id := p.record(input{Source: held, GoalID: goal, Turns: turns{{Question: "Why us?"}}}).SessionID
	p.Wait(5)
	if out := p.record(input{Source: held, GoalID: goal, Outcome: "passed"}); out.SessionID != id || p.get(id).Outcome != "passed" {
		t.Errorf("got %+v", out)
	}
}

func TestAnEmptyStoreGetsAStudyForItsFirstInterview(t *testing.T) {
	t.Parallel()
	p := &person{Store: preptest.New(t), t: t}
	out := p.record(input{Source: held, Turns: turns{{Question: strings.Repeat("A long triage case. ", 100), Score: 2}}})
	got := p.item(out.Grades[0].SubtopicID)
	if got.StudyName != interview.FallbackStudy || len(got.Question) != 1999 {
		t.Errorf("got %+v", got)
	}
}

func TestSimilarWordingsAreListedAndCanBeTakenUp(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	other, _, _ := p.Add("Other", "Things", "Thing")
	const gap, habit = "Redis eviction policies", "Never states the trade-off"
	first := p.record(input{Source: mock, Gaps: []interview.Gap{{Name: gap}, {Name: "TCP slow start"}}, Habits: []string{habit, "Rambles"}, StudyID: p.study})
	second := p.record(input{
		Source: held, StudyID: other, Turns: turns{{Question: "Explain what a WAL is", Score: 2}},
		Gaps: []interview.Gap{{Name: "Eviction policy in Redis"}, {Name: "Bloom filters"}}, Habits: []string{"Does not state trade-offs", "Talks too fast"},
	})
	want := []interview.Similar{
		{New: "Explain what a WAL is", Existing: "What is a WAL?", SubtopicID: p.items[1]},
		{New: "Eviction policy in Redis", Existing: gap, SubtopicID: first.Gaps[0].SubtopicID},
		{New: "Does not state trade-offs", Existing: habit},
	}
	if !slices.Equal(second.Similar, want) {
		t.Fatalf("similar: %+v", second.Similar)
	}

	third := p.record(input{
		Source: held, SessionID: second.SessionID, Turns: turns{{Question: "Explain what a WAL is", SubtopicID: p.items[1]}},
		Gaps: []interview.Gap{{Name: gap}}, Habits: []string{habit},
	})
	card := p.get(second.SessionID).Scorecard
	if !slices.Equal(card.Gaps, []string{"Bloom filters", gap}) || !slices.Equal(card.Habits, []string{"Talks too fast", habit}) ||
		third.Gaps[0].Count != 2 || third.Habits[0].Count != 2 || !slices.Equal(p.scores(p.items[1]), []int{2}) {
		t.Errorf("got %+v, leaving %+v", third, card)
	}
	for _, id := range []int64{second.Grades[0].SubtopicID, second.Gaps[0].SubtopicID} {
		if node := read(p, func(tx *prep.Tx) (store.Node, error) { return tx.Store.Node(prep.KindSubtopic, id) }); node.Live() {
			t.Errorf("%q is still there beside its twin", node.Name)
		}
	}
}

func TestBadInputStoresNothing(t *testing.T) {
	t.Parallel()
	p := newPerson(t)
	id := p.record(input{Source: mock, Turns: turns{{Question: "Kept?"}}}).SessionID
	good := interview.Exchange{Question: "A new one", Score: 1}
	before, transcript := read(p, counts), p.get(id)
	for says, in := range map[string]input{
		"no subtopic with id 99":       {Source: held, Turns: turns{good, {Question: "Q", SubtopicID: 99}}},
		"question 2 must be from 1":    {Source: mock, SessionID: id, Turns: turns{good, {Question: "Q", Score: 6}}},
		"answer to question 2 has 16,": {Source: mock, Turns: turns{good, {Question: "Q", Answer: strings.Repeat("é", prep.MaxAnswer+1)}}},
		"question 1 is empty":          {Source: mock, Turns: turns{{Question: " ", Answer: "A"}}},
		"NUL":                          {Source: mock, Turns: turns{good}, Habits: []string{"a\x00"}},
		"201 questions":                {Source: mock, SessionID: id, Turns: slices.Repeat(turns{good}, interview.MaxQuestions)},
		`"Structure" must be from 1`:   {Source: mock, Turns: turns{good}, Dimensions: []interview.Dimension{{Name: "Structure"}}},
		"gap has no name":              {Source: mock, Turns: turns{good}, Gaps: []interview.Gap{{Description: "Lost"}}},
		`source "cadence"`:             {Source: interview.SourceCadence, Turns: turns{good}},
		"mock interview, not a real":   {Source: held, SessionID: id, Turns: turns{good}},
		"has no outcome":               {Source: mock, Turns: turns{good}, Outcome: "offer"},
		`no outcome "won"`:             {Source: held, Turns: turns{good}, Outcome: "won"},
		"no goal":                      {Source: held, Turns: turns{good}, GoalID: 99},
		"no study":                     {Source: held, Turns: turns{good}, StudyID: 99},
		"no interview with the id":     {Source: held, Turns: turns{good}, SessionID: "3f2b8c1e-5a47-4d09-b6e3-7c1d9a0f4e52"},
		"nothing to record":            {Source: held},
	} {
		_, err := interview.Record(t.Context(), p.Service, in)
		if err == nil || fault.Is(err, fault.Internal) || fault.From(err).Next == "" || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want it to say %q", err, says)
		}
	}
	if after := read(p, counts); after != before || !reflect.DeepEqual(p.get(id), transcript) {
		t.Errorf("the store went from %s to %s", before, after)
	}
}

func counts(tx *prep.Tx) (string, error) {
	interviews, err := tx.Store.CountInterviews(store.InterviewFilter{})
	return fmt.Sprint(must(tx.Store.CountRows()), interviews), err
}

func TestErasingTakesWhatWasSaidAndLeavesTheGrades(t *testing.T) {
	t.Parallel()
	p, ctx := newPerson(t), t.Context()
	archive := interview.NewArchive(p.Service)
	onDisk := func() bool {
		wal, _ := os.ReadFile(p.Path + "-wal")
		return bytes.Contains(append(must(os.ReadFile(p.Path)), wal...), []byte("xylophon"))
	}
	in := input{
		Source: held, RoleTitle: "Tuner of xylophones", Habits: []string{"Hums xylophone tunes"},
		Turns: turns{{Question: "A xylophone?", Answer: "My xylophone.", SubtopicID: p.items[0], Score: 3}},
	}
	in.SessionID = p.record(in).SessionID
	in.Turns[0].Answer, in.Turns[0].Score = "My other xylophone.", 4
	p.record(in)
	ref := must(archive.Resolve(ctx, in.SessionID[:6]))
	if hits := must(p.Search(ctx, prep.SearchInput{Query: "other xylophone"})); hits.Total != 1 || hits.Items[0].SessionID != in.SessionID || !onDisk() {
		t.Fatalf("search found %+v", hits)
	}

	wantText(t, must(archive.DeleteConsequences(ctx, ref)), "1 question", "cannot be undone")
	must(archive.Delete(ctx, ref))
	_, err := interview.Record(ctx, p.Service, in)
	if onDisk() || !fault.Is(err, fault.NotFound) || must(archive.List(ctx, interview.ListInput{})).Total != 0 || !slices.Equal(p.scores(p.items[0]), []int{4}) {
		t.Errorf("on disk: %t; recording again: %v", onDisk(), err)
	}
}

func TestAGuestsInterviewsAreTheirOwnAndCountTowardsTheirQuota(t *testing.T) {
	t.Parallel()
	p, ctx := newPerson(t), t.Context()
	mine := interview.Ref{SessionID: p.record(input{Source: mock, Turns: turns{{Question: "Mine?"}}}).SessionID}
	guest := p.WithQuota(1).For("bo")
	archive := interview.NewArchive(guest)
	if _, err := archive.Delete(ctx, mine); !fault.Is(err, fault.NotFound) {
		t.Errorf("deleting another's: %v", err)
	}

	long := input{Source: mock, Turns: slices.Repeat(turns{{Question: "Q", Answer: strings.Repeat("a", prep.MaxAnswer)}}, 40)}
	first := must(interview.Record(ctx, guest, long))
	if _, err := interview.Record(ctx, guest, long); err == nil || !strings.Contains(err.Error(), "storage limit") {
		t.Fatalf("over the quota: %v", err)
	}
	must(archive.Delete(ctx, interview.Ref{SessionID: first.SessionID}))
	must(interview.Record(ctx, guest, long))
	if list := must(archive.List(ctx, interview.ListInput{})); list.Total != 1 {
		t.Errorf("the guest sees %+v", list)
	}
}
