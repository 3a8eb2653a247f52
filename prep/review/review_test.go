package review_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/review"
)

type call func(context.Context, *prep.Service, review.Sitting) (review.State, error)

func score(grade review.Grade) call {
	return func(ctx context.Context, service *prep.Service, s review.Sitting) (review.State, error) {
		return review.Score(ctx, service, s, grade)
	}
}

// A page drives a sitting as a client would: over JSON, and with every call sent twice.
type page struct {
	t     *testing.T
	store *preptest.Store
	ids   []int64
	review.State
}

func begin(t *testing.T, items, roundSize int) *page {
	t.Helper()
	p := &page{t: t, store: preptest.New(t)}
	var names []string
	for i := range items {
		names = append(names, fmt.Sprint("Item ", i))
	}
	_, _, p.ids = p.store.Add("Backend", "Databases", names...)
	p.begin(prep.DueInput{Limit: &roundSize}, false)
	return p
}

func (p *page) begin(queue prep.DueInput, shuffle bool) {
	p.t.Helper()
	state, err := review.Begin(p.t.Context(), p.store.Service, queue, shuffle)
	if err != nil {
		p.t.Fatal(err)
	}
	p.State = state
}

func (p *page) try(c call) (review.State, error) {
	p.t.Helper()
	var sitting review.Sitting
	encoded, _ := json.Marshal(p.Sitting)
	if err := json.Unmarshal(encoded, &sitting); err != nil {
		p.t.Fatal(err)
	}
	return c(p.t.Context(), p.store.Service, sitting)
}

func (p *page) do(calls ...call) {
	p.t.Helper()
	for _, c := range calls {
		first, err := p.try(c)
		if err != nil {
			p.t.Fatal(err)
		}
		if second, err := p.try(c); err != nil || !reflect.DeepEqual(first, second) {
			p.t.Fatalf("a repeat gave %+v, %v\nwant %+v", second, err, first)
		}
		p.State = first
	}
}

// scores returns an item's, oldest first.
func (p *page) scores(id int64) (scores []int) {
	p.t.Helper()
	history, err := p.store.History(p.t.Context(), prep.HistoryInput{SubtopicID: id, Limit: new(prep.Everything)})
	if err != nil {
		p.t.Fatal(err)
	}
	for _, attempt := range slices.Backward(history.Attempts) {
		scores = append(scores, attempt.Score)
	}
	return scores
}

func TestAFailedCardComesRoundWithItsNote(t *testing.T) {
	t.Parallel()
	p := begin(t, 3, 2)
	p.do(score(review.Grade{Score: 1, Notes: " fsync "}), review.Skip)
	if c := p.Card; c.Name != "Item 0" || !c.Again || c.LastNotes != "fsync" || p.Done != 2 || p.Total != 3 {
		t.Fatalf("got %+v with %+v", p.State, c)
	}
	p.do(score(review.Grade{Score: 1}), score(review.Grade{Score: 1}))
	if p.Card.LastNotes != "fsync" {
		t.Errorf("practice lost the note: %+v", p.Card)
	}
	p.do(score(review.Grade{Score: 4}))
	if got := p.scores(p.ids[0]); !slices.Equal(got, []int{1, 1, 1, 4}) {
		t.Errorf("scores %v", got)
	}
	if p.Card != nil || p.Waiting != 1 || p.Summary.Headline() != "Reviewed 1 subtopic: 0 recalled, 1 missed. Skipped 1." {
		t.Errorf("got %+v", p.State)
	}
	p.do(review.NextRound)
	if p.Card.Name != "Item 2" || p.Total != 1 {
		t.Errorf("the next round is %+v", p.State)
	}
}

func TestACardThatWasAnsweredElsewhereIsPassedOver(t *testing.T) {
	p := begin(t, 3, 3)
	p.store.Log(p.ids[1], 5)
	p.do(score(review.Grade{Score: 4}))
	if p.Card.SubtopicID != p.ids[2] || p.Total != 2 {
		t.Errorf("card %d is showing, of %d", p.Card.SubtopicID, p.Total)
	}
}

func TestUndoLeavesAnotherAttemptAlone(t *testing.T) {
	t.Parallel()
	p := begin(t, 2, 20)
	p.store.Log(p.ids[0], 4) // before the person's own, and not to be taken for it
	p.do(score(review.Grade{Score: 4, Minutes: 0.2}), review.Undo, score(review.Grade{Score: 5}))
	p.store.Log(p.ids[0], 2)
	if _, err := p.try(review.Undo); !fault.Is(err, fault.Conflict) {
		t.Errorf("got %v", err)
	}
	if got := p.scores(p.ids[0]); !slices.Equal(got, []int{4, 5, 2}) {
		t.Errorf("scores %v", got)
	}
}

func TestALateRepeatDoesNotBringBackAnUndoneScore(t *testing.T) {
	t.Parallel()
	p := begin(t, 2, 20)
	stale := *p
	p.do(score(review.Grade{Score: 4}), review.Undo)
	if _, err := stale.try(score(review.Grade{Score: 4})); err == nil || p.scores(p.ids[0]) != nil {
		t.Errorf("got %v and the scores %v", err, p.scores(p.ids[0]))
	}
}

func TestRandomSittingsStoreExactlyTheirMovesAndUndoThemAll(t *testing.T) {
	t.Parallel()
	for seed := range uint64(5) {
		rng := rand.New(rand.NewPCG(seed, 1))
		p := begin(t, 8, 3)
		for range 40 {
			switch n := rng.IntN(11); {
			case n < 3:
				p.do(review.Undo)
			case p.Card == nil:
				p.do(review.NextRound)
			case n == 3:
				p.do(review.Skip)
			case n == 9:
				p.do(review.Pause)
			case n == 10:
				p.do(review.MarkKnown)
			default:
				p.do(score(review.Grade{Score: n - 3}))
			}
		}
		want := map[int64][]int{}
		for _, m := range p.Sitting.Moves {
			if m.Scored() {
				want[m.SubtopicID] = append(want[m.SubtopicID], m.Score)
			}
		}
		for _, id := range p.ids {
			if got := p.scores(id); !slices.Equal(got, want[id]) {
				t.Fatalf("seed %d: item %d has %v, want %v", seed, id, got, want[id])
			}
		}

		for len(p.Sitting.Moves) > 0 {
			p.do(review.Undo)
		}
		if queue, err := p.store.Due(t.Context(), prep.DueInput{}); err != nil || queue.New != 8 {
			t.Fatalf("seed %d: with every move undone, %s (%v)", seed, queue.Summary, err)
		}
	}
}

func TestADamagedOrForeignSittingDoesNoHarm(t *testing.T) {
	t.Parallel()
	p := begin(t, 2, 20)
	p.do(score(review.Grade{Score: 4}))
	calls := []call{review.Show, review.Skip, review.Pause, review.MarkKnown, review.Undo, score(review.Grade{Score: 3})}
	for _, s := range []review.Sitting{
		{Cards: p.ids, Round: -1},
		{Cards: p.ids, Round: 1},
		{Cards: p.ids, Moves: []review.Move{{SubtopicID: 1, Score: 6, AttemptID: 1}}},
		{Cards: p.ids, Moves: []review.Move{{SubtopicID: 1, Score: 4}}},
	} {
		for i, c := range calls {
			if _, err := c(t.Context(), p.store.Service, s); !fault.Is(err, fault.Invalid) {
				t.Errorf("call %d on %+v: %v", i, s, err)
			}
		}
	}
	for i, c := range calls {
		if state, _ := c(t.Context(), p.store.For("guest"), p.Sitting); state.Card != nil {
			t.Errorf("call %d showed a guest %+v", i, state.Card)
		}
	}
	if first, second := p.scores(p.ids[0]), p.scores(p.ids[1]); len(first) != 1 || second != nil {
		t.Errorf("scores %v and %v", first, second)
	}
}

func TestShuffleMixesTheRoundAndKeepsEveryReviewInIt(t *testing.T) {
	t.Parallel()
	p := begin(t, 40, 20)
	due := p.ids[39]
	p.store.Log(due, 4)
	p.store.Wait(1)
	dealt, firsts := map[int64]bool{}, map[int64]bool{}
	for range 20 {
		p.begin(prep.DueInput{Limit: new(4)}, true)
		if cards := p.Sitting.Cards; len(cards) != 4 || !slices.Contains(cards, due) {
			t.Fatalf("dealt %v", cards)
		}
		firsts[p.Card.SubtopicID] = true
		for _, id := range p.Sitting.Cards {
			dealt[id] = true
		}
	}
	if len(dealt) <= 4 || len(firsts) < 2 {
		t.Errorf("20 deals had %d items, and %d came first", len(dealt), len(firsts))
	}
}

func TestMinutesAreForTheWholeSitting(t *testing.T) {
	t.Parallel()
	p := begin(t, 10, 20) // of three minutes each
	p.begin(prep.DueInput{Minutes: 10}, true)
	if p.Total != 3 || p.TimeLeft() != "9 min left" {
		t.Fatalf("dealt %d, with %s", p.Total, p.TimeLeft())
	}
	p.do(review.Skip, score(review.Grade{Score: 4}), score(review.Grade{Score: 4, Minutes: 3.5}))
	if p.Waiting != 1 || p.TimeSpent() != "That counts as 7 min." {
		t.Fatalf("with 3.5 minutes to go, %d wait. %s", p.Waiting, p.TimeSpent())
	}
	p.do(review.NextRound, score(review.Grade{Score: 4}))
	if p.Card != nil || p.Waiting != 0 {
		t.Errorf("with half a minute to go: %+v", p.State)
	}
}

func TestASittingOnAnInterviewsDayAdvisesOnlyAWarmUp(t *testing.T) {
	t.Parallel()
	p := begin(t, 30, 30)
	for date, advised := range map[string]bool{"today": true, "tomorrow": false} {
		if _, err := p.store.SetGoal(t.Context(), prep.GoalInput{Name: "Acme", Date: &date}); err != nil {
			t.Fatal(err)
		}
		p.begin(prep.DueInput{}, false)
		if (p.Remark != "") != advised {
			t.Errorf("with an interview %s, the remark is %q", date, p.Remark)
		}
	}
}
