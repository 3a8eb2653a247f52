package store

import (
	"context"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/text"
)

// Passage identifies one searchable text of a subtopic. It is a row id in the
// index, so a search learns what it found without reading any other table.
type Passage int64

// A passage has its subtopic's id in the high bits, and its place in the low.
const placeBits = 34

// NewPassage returns a subtopic's passage at a place, which the caller numbers.
func NewPassage(subtopicID, place int64) Passage { return Passage(subtopicID<<placeBits | place) }

// SubtopicID returns the subtopic that the passage belongs to.
func (p Passage) SubtopicID() int64 { return int64(p) >> placeBits }

// Place returns the number of the passage within its subtopic.
func (p Passage) Place() int64 { return int64(p) & (1<<placeBits - 1) }

// The index holds each token under one mark. It holds it under the other too, in
// the best passage of each subtopic that has it. A common word is in many passages of
// every subtopic, and visiting them all would miss the target: see BenchmarkSearch.
const anywhere, atBest = "x", "y"

// marked puts the owner's id and a mark before each token. So a search never
// meets another owner's rows, and costs no more for their being there.
func (tx *Tx) marked(mark, tokens string) string {
	if tokens == "" {
		return ""
	}
	mark = strconv.FormatInt(tx.Owner.ID, 10) + mark
	return mark + strings.ReplaceAll(tokens, " ", " "+mark)
}

// IndexedPassages lists passages that matched a query when they were indexed, in order:
// at least the best of each subtopic. Those of subtopics in the [Tx.SearchBacklog] may be out of date.
func (tx *Tx) IndexedPassages(query text.Query) ([]Passage, error) {
	mark := anywhere
	if len(query.Terms) == 1 && !strings.Contains(query.Terms[0].Tokens, " ") {
		mark = atBest
	}
	var phrases []string
	for _, term := range query.Terms {
		phrase := `"` + tx.marked(mark, term.Tokens) + `"` // a token holds no quotation mark
		if term.Prefix {
			phrase += "*"
		}
		phrases = append(phrases, phrase)
	}

	// One row for all is several times as quick as a row for each, which a common word needs.
	var list string
	tx.interruptible()
	err := tx.get([]any{&list}, `SELECT coalesce(group_concat(rowid, ' ') || ' ', '') FROM search_index WHERE search_index MATCH ?`, strings.Join(phrases, " "))
	if err != nil {
		return nil, err
	}
	passages := make([]Passage, 0, strings.Count(list, " "))
	var p Passage
	for _, c := range []byte(list) { // strconv would add a fifth to such a search
		if c == ' ' {
			passages, p = append(passages, p), 0
		} else {
			p = 10*p + Passage(c-'0')
		}
	}
	return passages, nil
}

// SearchBacklog lists at most so many of the subtopics that have changed since they were indexed, in order.
func (tx *Tx) SearchBacklog(limit int) (ids []int64, err error) {
	var id int64
	err = tx.each([]any{&id}, func() error { ids = append(ids, id); return nil },
		`SELECT subtopic_id FROM search_backlog WHERE owner_id = ? ORDER BY subtopic_id LIMIT +?`, tx.Owner.ID, limit)
	return ids, err
}

// TokenizedPassage is a passage with the result of [text.Tokens] for it.
type TokenizedPassage struct {
	Passage
	Tokens string
	Best   string // those of them that no better passage of its subtopic has
}

// Reindex replaces the passages of some of the owner's subtopics, and takes those off the backlog.
func (tx *Tx) Reindex(subtopicIDs []int64, passages []TokenizedPassage) error {
	// Deleting makes FTS5 write out what was added before, so it all comes first.
	for _, id := range subtopicIDs {
		if err := tx.unindex(id); err != nil {
			return err
		}
		if _, err := tx.exec(`DELETE FROM search_backlog WHERE owner_id = ? AND subtopic_id = ?`, tx.Owner.ID, id); err != nil {
			return err
		}
	}
	for _, p := range passages {
		tokens := tx.marked(anywhere, p.Tokens) + " " + tx.marked(atBest, p.Best)
		if _, err := tx.exec(`INSERT INTO search_index (rowid, tokens) VALUES (?, ?)`, int64(p.Passage), tokens); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) unindex(subtopicID int64) error {
	_, err := tx.exec(`DELETE FROM search_index WHERE rowid >= ? AND rowid < ?`, int64(NewPassage(subtopicID, 0)), int64(NewPassage(subtopicID+1, 0)))
	return err
}

// hasSearchIndex is false of a backup in format 1.
func (tx *Tx) hasSearchIndex() (has bool, err error) {
	err = tx.get([]any{&has}, `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'search_index')`)
	return has, err
}

// wipeSearchIndex deletes the owner's passages. It must run while they still have their subtopics.
func (tx *Tx) wipeSearchIndex() error {
	if has, err := tx.hasSearchIndex(); err != nil || !has {
		return err
	}
	others, err := tx.CountOtherOwners()
	if err != nil {
		return err
	}
	if others == 0 {
		_, err = tx.exec(`INSERT INTO search_index (search_index) VALUES ('delete-all')`)
		return err
	}
	var id int64
	return tx.each([]any{&id}, func() error { return tx.unindex(id) }, `SELECT id FROM subtopics WHERE `+ownRowsOf("subtopics"), tx.Owner.ID)
}

// purgeSearchIndex removes the tokens of deleted passages, which stay until their part of
// the index is merged. It is FTS5's "optimize" in steps, between which others may write.
func (db *DB) purgeSearchIndex(ctx context.Context) error {
	const pagesPerWrite = 50
	// A merge that is under way may have kept some of those tokens, so it is
	// finished first. A negative number then begins one that takes in everything.
	for _, pages := range []int{pagesPerWrite, -pagesPerWrite} {
		for worked := true; worked; pages = pagesPerWrite {
			err := db.write(ctx, func(tx *Tx) (err error) {
				worked, err = tx.mergeSearchIndex(pages)
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (tx *Tx) mergeSearchIndex(pages int) (worked bool, err error) {
	if has, err := tx.hasSearchIndex(); err != nil || !has {
		return false, err
	}
	before, err := tx.count(`SELECT total_changes()`)
	if err != nil {
		return false, err
	}
	if _, err := tx.exec(`INSERT INTO search_index (search_index, rank) VALUES ('merge', ?)`, pages); err != nil {
		return false, err
	}
	after, err := tx.count(`SELECT total_changes()`)
	return after-before > 1, err // the command itself counts as one
}

// InterviewTokens is an interview as a search sees it.
type InterviewTokens struct {
	SessionID string
	Tokens    *string // a line for each passage; nil if it has changed since they were saved
}

func (t *InterviewTokens) fields() []any { return []any{&t.SessionID, &t.Tokens} }

// InterviewTokens lists the interviews that [Tx.Interviews] would for an account, newest first.
func (tx *Tx) InterviewTokens(account Account) ([]InterviewTokens, error) {
	return all[InterviewTokens](tx, `SELECT uid, (SELECT tokens FROM interview_tokens WHERE interview_id = interviews.id)`+
		filteredInterviews+`ORDER BY created_at DESC, id DESC`, tx.filterArgs(InterviewFilter{Account: account})...)
}

// SaveInterviewTokens stores an interview's tokens, until it next changes.
func (tx *Tx) SaveInterviewTokens(sessionID, tokens string) error {
	_, err := tx.exec(`REPLACE INTO interview_tokens (interview_id, tokens) SELECT id, ? FROM interviews WHERE owner_id = ? AND uid = ? AND NOT erased`,
		tokens, tx.Owner.ID, sessionID)
	return err
}
