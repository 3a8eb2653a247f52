package prep

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Amounts of text, in bytes.
const (
	mostUnindexed    = 32 << 10  // that a search reads, before it updates the index instead
	indexBatch       = 128 << 10 // that is indexed in one transaction, so that no writer waits long
	bytesPerSubtopic = 256       // what looking a subtopic up costs, beside its text
)

var errIndexBehind = errors.New("the search index is behind")

// A subtopic's passages are numbered thus: each of its fields has its place in
// item.Fields, and each attempt has attemptPlaces plus its id.
const (
	namePlace     = 0
	attemptPlaces = 64
)

// passagesOf returns a subtopic's passages, which each begin with its name, and
// their size. A deleted subtopic has none.
func (tx *Tx) passagesOf(subtopicID int64) (passages []store.TokenizedPassage, size int, err error) {
	size = bytesPerSubtopic
	sub, err := tx.Store.Subtopic(subtopicID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, size, nil
	}
	if err != nil {
		return nil, size, err
	}
	add := func(place int64, words string) {
		tokens := text.Tokens(sub.Name + " " + words)
		passages = append(passages, store.TokenizedPassage{Passage: store.NewPassage(sub.ID, place), Tokens: tokens})
		size += len(tokens)
	}

	add(namePlace, "")
	for place, field := range item.Fields {
		if words := field.Get(sub.Content); field.IsLongText() && words != "" {
			add(int64(place), words)
		}
	}
	attempts, err := tx.Store.Attempts(sub.ID, store.Range{Limit: Everything})
	for _, a := range attempts {
		if a.Notes != "" || a.Question != "" || a.Answer != "" {
			add(attemptPlaces+a.ID, a.Notes+" "+a.Question+" "+a.Answer)
		}
	}
	return passages, size, err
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

// indexSubtopics indexes one batch, and reports whether there may be more.
func (tx *Tx) indexSubtopics() (more bool, err error) {
	changed, err := tx.Store.SearchBacklog(indexBatch / bytesPerSubtopic)
	if err != nil {
		return false, err
	}
	var batch []store.TokenizedPassage
	done := 0
	for room := indexBatch; room > 0 && done < len(changed); done++ {
		passages, size, err := tx.passagesOf(changed[done])
		if err != nil {
			return false, err
		}
		batch = append(batch, withBestTokens(passages)...)
		room -= size
	}
	return done > 0, tx.Store.Reindex(changed[:done], batch)
}

// withBestTokens gives each token of a subtopic to the best passage that has it.
// It returns the passages in the order of their ids, in which the index is written quickest.
func withBestTokens(passages []store.TokenizedPassage) []store.TokenizedPassage {
	slices.SortFunc(passages, func(a, b store.TokenizedPassage) int { return comparePassages(a.Passage, b.Passage) })
	given := map[string]bool{}
	for i, p := range passages {
		var best []string
		for token := range strings.SplitSeq(p.Tokens, " ") {
			if !given[token] {
				given[token], best = true, append(best, token)
			}
		}
		passages[i].Best = strings.Join(best, " ")
	}
	slices.SortFunc(passages, func(a, b store.TokenizedPassage) int { return cmp.Compare(a.Passage, b.Passage) })
	return passages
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
