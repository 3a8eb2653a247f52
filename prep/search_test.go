package prep_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// fallBehind adds more text than a search reads, so that the next one updates the index.
func fallBehind(t *testing.T, s *prep.Service) {
	filler := item.Content{Name: fmt.Sprint(rand.Int()), MyAnswer: strings.Repeat("filler ", 9000)}
	ok(s.AddStudyPlan(t.Context(), prep.StudyPlanInput{Name: "Filler", Topics: []prep.NewTopic{{Name: "Filler", Subtopics: []prep.NewSubtopic{{Content: filler}}}}}))
}

func backlog(t *testing.T, s *prep.Service) int {
	return len(ok(prep.Read(t.Context(), s, func(tx *prep.Tx) ([]int64, error) { return tx.Store.SearchBacklog(prep.Everything) })))
}

// plainSearch finds subtopics without the index, from what history shows.
func plainSearch(t *testing.T, s *preptest.Store, ids []int64, typed string) (found []int64) {
	query := text.ParseQuery(typed)
	for _, id := range ids {
		h, err := s.History(t.Context(), prep.HistoryInput{SubtopicID: id})
		sub := h.Subtopic
		inAttempt := slices.ContainsFunc(h.Attempts, func(a prep.Attempt) bool { return query.Match(sub.Name, a.Notes, string(a.Question), a.Answer) })
		if err == nil && (inAttempt || query.Match(sub.Name, string(sub.Description)) || query.Match(sub.Name, sub.MyAnswer)) {
			found = append(found, id)
		}
	}
	return found
}

func TestSearchAgreesWithReadingEverythingWhateverWasIndexedWhen(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 5))
	vocabulary := strings.Fields(`índice Índices b-tree tree C++ c# go good 数据库 数据 库存 ภาษา журнал "NEAR" x* 🙂`)
	words := func(most int) string {
		var picked []string
		for range 1 + random.IntN(most) {
			picked = append(picked, vocabulary[random.IntN(len(vocabulary))])
		}
		return strings.Join(picked, " ")
	}
	s := preptest.New(t)
	_, topicID, ids := s.Add("S", "T", numbered("", 12)...)
	ctx, hits := t.Context(), 0
	for step := range 250 {
		id := ids[random.IntN(len(ids))]
		switch random.IntN(12) { // a change that is refused is as good a test as any
		case 0:
			_, _ = s.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: id, Name: new(words(2))})
		case 1:
			_, _ = s.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: id, Description: new(words(3)), MyAnswer: new(words(3))})
		case 2:
			_, _ = s.UndoAttempt(ctx, prep.UndoInput{SubtopicID: id})
		case 3:
			_, _ = s.Delete(ctx, []prep.NodeID{{Kind: prep.KindSubtopic, ID: id}, {Kind: prep.KindTopic, ID: topicID}}[random.IntN(2)])
		case 4, 5, 6:
			_, _ = s.Restore(ctx, prep.NodeID{Kind: prep.KindTopic, ID: topicID})
			_, _ = s.Restore(ctx, prep.NodeID{Kind: prep.KindSubtopic, ID: id})
		case 7:
			fallBehind(t, s.Service)
		default:
			_, _ = s.LogAttempt(ctx, prep.AttemptInput{SubtopicID: id, Score: 3, Notes: words(2), Answer: words(2)})
		}

		query := words(2)
		var got []int64
		for _, hit := range ok(s.Search(ctx, prep.SearchInput{Query: query})).Items {
			got = append(got, hit.ID)
		}
		slices.Sort(got)
		if want := plainSearch(t, s, ids, query); !slices.Equal(got, want) {
			t.Fatalf("step %d, %q: got %v, want %v", step, query, got, want)
		}
		hits += len(got)
	}
	if hits < 250 || backlog(t, s.Service) > len(ids) {
		t.Errorf("%d hits in all, and %d subtopics are not indexed", hits, backlog(t, s.Service))
	}
}

func TestTheIndexChangesNeitherTheOrderNorWhatMatched(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(6, 6))
	vocabulary := strings.Fields(`index indexes go tree 数 据 数据 ภาษา`)
	word := func() string { return vocabulary[random.IntN(len(vocabulary))] }
	s, ctx := preptest.New(t), t.Context()
	_, _, ids := s.Add("S", "T", append(numbered("", 10), "go")...)
	for _, id := range ids {
		ok(s.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: id, Description: new(word()), MyAnswer: new(word())}))
	}
	for n := range 50 {
		ok(s.LogAttempt(ctx, prep.AttemptInput{SubtopicID: ids[random.IntN(len(ids))], Score: 3, Notes: fmt.Sprint(word(), " ", n), Answer: word()}))
	}
	searchAll := func() (hits []prep.Hit) {
		for _, query := range append(vocabulary, "go tree", "ind", "ภ") {
			hits = append(hits, ok(s.Search(ctx, prep.SearchInput{Query: query})).Items...)
		}
		return hits
	}

	read := searchAll()
	unindexed := backlog(t, s.Service)
	fallBehind(t, s.Service)
	if indexed := searchAll(); !slices.Equal(indexed, read) || unindexed != len(ids) || backlog(t, s.Service) != 0 {
		t.Errorf("from the index: %v\nfrom the text of %d subtopics: %v", indexed, unindexed, read)
	}
}

func TestTheIndexStaysInFewSegmentsHoweverOftenItIsUpdated(t *testing.T) {
	t.Parallel()
	s, ctx := preptest.New(t), t.Context()
	_, _, ids := s.Add("S", "T", numbered("", 30)...)
	random, latest := rand.New(rand.NewPCG(7, 7)), map[int64]string{}
	for round := range 90 {
		id, word := ids[random.IntN(len(ids))], fmt.Sprintf("round%dx", round)
		ok(s.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: id, MyAnswer: new(word + " common" + strings.Repeat(" "+strings.Repeat("z", 999), 40))}))
		former := cmp.Or(latest[id], "nothing")
		latest[id] = word
		for query, want := range map[string]int{word: 1, former: 0, "common": len(latest)} {
			if got := ok(s.Search(ctx, prep.SearchInput{Query: query, Limit: new(1)})).Total; got != want {
				t.Fatalf("round %d: %d matches for %q, want %d", round, got, query, want)
			}
		}
	}
	segments := 0
	ok(true, inTx(t, s, func(tx *prep.Tx) error {
		return tx.Store.EachSegment(nil, func(int64, map[int][]byte) { segments++ })
	}))
	if segments < 3 || segments > 10 || backlog(t, s.Service) > 0 {
		t.Errorf("%d segments, and a backlog of %d", segments, backlog(t, s.Service))
	}
}

func TestALargeBacklogIsIndexedOnlyWhileNothingElseIsDone(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := preptest.New(t)
		s.Add("S", "T", numbered("", 1000)...)
		go s.IndexWhileIdle(t.Context())
		for range 5 {
			time.Sleep(900 * time.Millisecond)
			if left := backlog(t, s.Service); left != 1000 {
				t.Fatalf("%d are left while it is in use", left)
			}
		}
		time.Sleep(time.Minute)
		if left := backlog(t, s.Service); left >= 500 {
			t.Errorf("%d are left", left)
		}
	})
}

func TestTheIndexDoesNotCountTowardsAQuota(t *testing.T) {
	t.Parallel()
	guest := preptest.New(t).WithQuota(1).For("guest")
	usage := func() int64 {
		return ok(prep.Read(t.Context(), guest, func(tx *prep.Tx) (int64, error) { return tx.Store.Usage() }))
	}
	fallBehind(t, guest)
	before := usage()
	ok(guest.Search(t.Context(), prep.SearchInput{Query: "filler"}))
	if before == 0 || usage() != before || backlog(t, guest) > 0 {
		t.Errorf("%d bytes, then %d, with a backlog of %d", before, usage(), backlog(t, guest))
	}
}

func holdsSecret(s *preptest.Store) bool {
	wal, _ := os.ReadFile(s.Path + "-wal") // there may be none
	return bytes.Contains(append(ok(os.ReadFile(s.Path)), wal...), []byte(foldedWord))
}

// Only the index holds the word folded.
const secretWord, foldedWord = "ZÉBRAQUÁGGA", "zebraquagga"

func TestAWipeLeavesNoWordInTheIndex(t *testing.T) {
	t.Parallel()
	for _, withNeighbour := range []bool{false, true} {
		s := preptest.New(t)
		neighbour := s.For("guest")
		s.Add("S", "T", secretWord)
		for _, owner := range []*prep.Service{s.Service, neighbour} {
			if owner == s.Service || withNeighbour {
				fallBehind(t, owner)
				ok(owner.Search(t.Context(), prep.SearchInput{Query: "filler"}))
			}
		}
		if !holdsSecret(s) || ok(neighbour.Search(t.Context(), prep.SearchInput{Query: secretWord})).Total != 0 {
			t.Fatal("the word was not indexed, or the neighbour finds it")
		}

		ok(s.Wipe(t.Context(), prep.WipeInput{Confirmation: prep.WipePhrase}))
		if holdsSecret(s) {
			t.Errorf("with a neighbour %v: the word is still in the file", withNeighbour)
		}
		if withNeighbour && ok(neighbour.Search(t.Context(), prep.SearchInput{Query: "filler"})).Total != 3 {
			t.Error("the neighbour's index is gone too")
		}
	}
}

func TestAnErasedInterviewLeavesNoWordInTheIndex(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	iv := store.Interview{SessionID: "one", Source: store.SourceMock, Turns: []store.Turn{{Content: secretWord}}}
	ok(true, inTx(t, s, func(tx *prep.Tx) error { return tx.Store.SaveInterview(iv) }))
	fallBehind(t, s.Service)
	if hits := ok(s.Search(t.Context(), prep.SearchInput{Query: secretWord})); hits.Total != 1 || !holdsSecret(s) {
		t.Fatalf("not indexed: %+v", hits)
	}

	ok(true, inTx(t, s, func(tx *prep.Tx) error { return tx.Store.EraseInterview(iv.SessionID, iv.Source) }))
	ok(true, s.DB().EmptyWAL(t.Context()))
	if holdsSecret(s) || ok(s.Search(t.Context(), prep.SearchInput{Query: secretWord})).Total != 0 {
		t.Error("the word is still there")
	}
}
