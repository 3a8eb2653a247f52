package prep

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/bits-and-blooms/bitset"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/segment"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// The index is a pile of segments, each of some subtopics. One that changes is noted in
// a backlog, and later goes into a new segment. Only the newest that has it counts.

// Amounts of text, in bytes.
const (
	mostUnindexed    = 32 << 10  // that a search reads, before it updates the index instead
	indexBatch       = 512 << 10 // that is indexed in one transaction, so that no writer waits long
	bytesPerSubtopic = 256       // what looking a subtopic up costs, beside its text
)

var errIndexBehind = errors.New("the search index is behind")

// A subtopic's passages are numbered thus: each of its fields has its place in
// item.Fields, and each attempt has attemptPlaces plus its id.
const (
	namePlace     = 0
	attemptPlaces = 64
)

// tokensOfSubtopic returns a subtopic with its passages, which each begin with its name. A deleted one has none.
func (tx *Tx) tokensOfSubtopic(id int64) (segment.Subtopic, error) {
	sub := segment.Subtopic{ID: id, Size: bytesPerSubtopic}
	content, err := tx.Store.LiveContent(id)
	if errors.Is(err, store.ErrNotFound) {
		return sub, nil
	}
	if err != nil {
		return sub, err
	}
	add := func(place int64, words string) {
		tokens := text.Tokens(content.Name + " " + words)
		sub.Passages = append(sub.Passages, segment.Passage{Place: place, Tokens: tokens})
		sub.Size += len(tokens)
	}

	add(namePlace, "")
	for place, field := range item.Fields {
		if words := field.Get(content); field.IsLongText() && words != "" {
			add(int64(place), words)
		}
	}
	attempts, err := tx.Store.AttemptTexts(id)
	for _, a := range attempts {
		add(attemptPlaces+a.ID, a.Text)
	}
	slices.SortFunc(sub.Passages, func(a, b segment.Passage) int { return cmp.Compare(rankOf(id, a.Place), rankOf(id, b.Place)) })
	return sub, err
}

// A rank names a passage among all subtopics', and is its place in the results.
// Fields come first, in their order, and then attempts, the latest first.
type rank int64

const idBits = 48

func rankOf(subtopicID, place int64) rank {
	if place >= attemptPlaces {
		return rank(math.MaxInt64 - (place - attemptPlaces))
	}
	return rank(place<<idBits | subtopicID)
}

func (r rank) attempt() (id int64, isAttempt bool) {
	return math.MaxInt64 - int64(r), r>>idBits >= attemptPlaces
}

func (r rank) field() (subtopicID, place int64) {
	return int64(r) & (1<<idBits - 1), int64(r) >> idBits
}

// An idSet has the subtopics that have been met, on the way from the backlog to the oldest segment.
type idSet struct{ bitset.BitSet }

// add reports whether the subtopic is new to the set.
func (s *idSet) add(id int64) bool {
	isNew := !s.Test(uint(id))
	s.Set(uint(id))
	return isNew
}

type interviewPassage struct{ part, text string }

func interviewPassages(iv store.Interview) []interviewPassage {
	passages := []interviewPassage{{"role", strings.Join(iv.FocusAreas, "; ")}}
	for _, turn := range iv.Turns {
		part := "answer"
		if turn.Speaker == store.SpeakerInterviewer {
			part = "question"
		}
		passages = append(passages, interviewPassage{part, turn.Content})
		if turn.Notes != "" {
			passages = append(passages, interviewPassage{"notes", turn.Notes})
		}
	}
	for _, unsent := range iv.Unsent {
		passages = append(passages, interviewPassage{"answer", unsent.Content})
	}
	if card := iv.Scorecard; card != nil {
		notes := convert(card.Dimensions, func(d store.Dimension) string { return d.Note })
		words := slices.Concat([]string{card.Summary}, notes, card.Strengths, card.Gaps, card.Habits)
		passages = append(passages, interviewPassage{"scorecard", strings.Join(words, " ")})
	}
	return passages
}

// tokensOfInterview returns a line for each passage, which begins with the role.
func (tx *Tx) tokensOfInterview(sessionID string) (string, error) {
	iv, err := tx.Store.Interview(sessionID)
	lines := convert(interviewPassages(iv), func(p interviewPassage) string { return text.Tokens(iv.RoleTitle + " " + p.text) })
	return strings.Join(lines, "\n"), err
}

// updateIndex indexes all that has changed. The index is not the owner's data,
// so this is no [Write]: it counts towards no quota, and starts no sync.
func (s *Service) updateIndex(ctx context.Context) error {
	const patience = 5 * time.Second // a search does not wait out a long import
	for _, indexSome := range []func(*Tx) (bool, error){(*Tx).indexSubtopics, (*Tx).indexInterviews} {
		for more := true; more; {
			batchCtx, cancel := context.WithTimeout(ctx, patience)
			var err error
			more, err = run(batchCtx, s, s.db.Write, indexSome)
			cancel()
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// IndexWhileIdle builds the index that an upgrade or a large import has left to
// do, so that the first search need not. It works only between other calls, and
// returns when it is done or ctx ends. After an error, that search does the rest.
func (s *Service) IndexWhileIdle(ctx context.Context) {
	const quiet, rest, worthwhile = 2 * time.Second, 50 * time.Millisecond, 500 // subtopics
	wait, ownUse := quiet, time.Now()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		if last := s.db.LastUse(); last.After(ownUse) {
			wait, ownUse = quiet, last
			continue
		}
		backlog, err := Read(ctx, s, func(tx *Tx) ([]int64, error) { return tx.Store.SearchBacklog(worthwhile) })
		if err != nil || len(backlog) < worthwhile {
			return
		}
		if _, err := run(ctx, s, s.db.Write, (*Tx).indexSubtopics); err != nil {
			return
		}
		wait, ownUse = rest, time.Now()
	}
}

// indexSubtopics makes one segment, and reports whether there may be more to do.
func (tx *Tx) indexSubtopics() (more bool, err error) {
	changed, err := tx.Store.SearchBacklog(indexBatch/bytesPerSubtopic + 1)
	if err != nil || len(changed) == 0 {
		return false, err
	}
	b := batch{tx: tx}
	done := 0
	for ; done < len(changed) && b.size < indexBatch; done++ {
		if err := b.add(changed[done]); err != nil {
			return false, err
		}
	}
	if err := tx.Store.ClearSearchBacklog(changed[done-1]); err != nil {
		return false, err
	}
	more = done < len(changed)
	if !more {
		if err := b.absorbSmallSegments(); err != nil {
			return false, err
		}
	}
	return more, tx.Store.AddSegment(segment.Encode(b.subtopics))
}

// A batch is the subtopics of a new segment.
type batch struct {
	tx        *Tx
	subtopics []segment.Subtopic
	size      int
}

func (b *batch) add(subtopicID int64) error {
	sub, err := b.tx.tokensOfSubtopic(subtopicID)
	b.subtopics, b.size = append(b.subtopics, sub), b.size+sub.Size
	return err
}

// absorbSmallSegments keeps the segments few, and clears out those that hardly count any more. It
// takes none that is larger than the batch, or each small update would cost as much as a full one.
func (b *batch) absorbSmallSegments() error {
	segments, err := b.olderSegments()
	if err != nil {
		return err
	}
	slices.SortFunc(segments, func(x, y olderSegment) int { return cmp.Compare(x.size, y.size) })
	for _, s := range segments {
		if room := max(0, indexBatch-b.size); s.size > min(b.size, room) {
			break
		}
		for _, id := range s.subtopicIDs {
			if err := b.add(id); err != nil {
				return err
			}
		}
		if err := b.tx.Store.DeleteSegment(s.number); err != nil {
			return err
		}
	}
	return nil
}

// An olderSegment is what still counts of a segment, once a batch is stored.
type olderSegment struct {
	number      int64
	subtopicIDs []int64
	size        int
}

func (b *batch) olderSegments() (segments []olderSegment, err error) {
	var met idSet
	for _, sub := range b.subtopics {
		met.add(sub.ID)
	}
	err = b.tx.Store.EachSegment(nil, func(number int64, parts map[int][]byte) {
		s := olderSegment{number: number}
		for entry := range segment.Segment(parts).Entries() {
			if met.add(entry.ID) {
				s.subtopicIDs, s.size = append(s.subtopicIDs, entry.ID), s.size+entry.Size
			}
		}
		segments = append(segments, s)
	})
	return segments, err
}

// indexInterviews is [Tx.indexSubtopics] for interviews.
func (tx *Tx) indexInterviews() (more bool, err error) {
	interviews, err := tx.Store.InterviewTokens(tx.Account)
	if err != nil {
		return false, err
	}
	room := indexBatch
	for _, iv := range interviews {
		if iv.Tokens != nil {
			continue
		}
		if room <= 0 {
			return true, nil
		}
		tokens, err := tx.tokensOfInterview(iv.SessionID)
		if err != nil {
			return false, err
		}
		if err := tx.Store.SaveInterviewTokens(iv.SessionID, tokens); err != nil {
			return false, err
		}
		room -= len(tokens)
	}
	return false, nil
}
