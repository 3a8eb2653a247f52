package prep

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// SearchInput is a search. [text.Query] says how it matches.
type SearchInput struct {
	Query string `json:"query" doc:"Plain words; all must occur"`
	Page
}

// KindInterview is the kind of a hit in an archived interview.
const KindInterview Kind = "interview"

const excerptChars = 160

// Hit is something that a search found, once however often it matched.
type Hit struct {
	Kind      Kind   `json:"kind"`
	ID        int64  `json:"id,omitempty"`
	SessionID string `json:"session_id,omitempty"` // an interview's, in place of ID
	Account   string `json:"account,omitempty"`    // its cadence account, if none is connected
	Name      string `json:"name"`
	TopicID   int64  `json:"topic_id,omitempty"`
	TopicName string `json:"topic_name,omitempty"`
	StudyID   int64  `json:"study_id,omitempty"`
	StudyName string `json:"study_name,omitempty"`
	MatchedIn string `json:"matched_in"` // name, description, notes or question; or role, answer or scorecard
	Excerpt   string `json:"excerpt,omitempty"`
}

// A match is a hit before its page is known. Only a page's matches are looked up and excerpted.
type match struct {
	kind     Kind
	id       int64
	in, text string
}

// Search finds live items by name first, then by description, then by what attempts
// recorded, and last the archived interviews. A subtopic's name may supply some
// of the words, and its description or one attempt the rest.
func (s *Service) Search(ctx context.Context, in SearchInput) (List[Hit], error) {
	return Read(ctx, s, func(tx *Tx) (out List[Hit], err error) {
		typed, err := text.Check("query", in.Query, item.MaxName)
		if err != nil {
			return out, err
		}
		query := text.ParseQuery(typed)
		if query.Terms() == 0 {
			return out, fault.New(fault.Invalid, "The query has no word to look for.").Then("Give at least one letter or digit.")
		}
		matches, err := tx.matches(query)
		if err != nil {
			return out, err
		}
		interviews, err := tx.interviewHits(query)
		if err != nil {
			return out, err
		}
		total := len(matches) + len(interviews)
		r, err := in.Range(total)
		if err != nil {
			return out, err
		}

		var hits []Hit
		for i := r.Offset; i < total && len(hits) < r.Limit; i++ {
			if i >= len(matches) {
				hits = append(hits, interviews[i-len(matches)])
				continue
			}
			m := matches[i]
			n, err := tx.Store.Node(m.kind, m.id)
			if err != nil {
				return out, err
			}
			hits = append(hits, Hit{
				Kind: n.Kind, ID: n.ID, Name: n.Name, TopicID: n.TopicID, TopicName: n.TopicName,
				StudyID: n.StudyID, StudyName: n.StudyName, MatchedIn: m.in, Excerpt: query.Excerpt(m.text, excerptChars),
			})
		}
		return NewList(fmt.Sprintf("%s for %s.", text.Count(total, "match"), quote(typed)), hits, r, total), nil
	})
}

func (tx *Tx) matches(query text.Query) ([]match, error) {
	var named, described []match
	for _, kind := range []Kind{KindStudy, KindTopic} {
		err := tx.Store.EachNode(kind, false, func(n store.Node) {
			if n.Live() && query.Match(n.Name) {
				named = append(named, match{kind, n.ID, "name", ""})
			}
		})
		if err != nil {
			return nil, err
		}
	}

	unmatched := map[int64]string{} // the names of live subtopics
	err := tx.Store.ScanSubtopics(query.Anchor(), func(id int64, name, description string) {
		switch {
		case query.Match(name):
			named = append(named, match{KindSubtopic, id, "name", ""})
		case description != "" && query.Match(name, description):
			described = append(described, match{KindSubtopic, id, "description", description})
		default:
			unmatched[id] = name
		}
	})
	if err != nil {
		return nil, err
	}
	attempted, err := tx.attemptMatches(query, unmatched)
	return slices.Concat(named, described, attempted), err
}

// attemptMatches returns the latest attempt that matches on each of the named subtopics, latest first.
func (tx *Tx) attemptMatches(query text.Query, names map[int64]string) ([]match, error) {
	type attempt struct {
		order           int
		subtopicID      int64
		notes, question string
	}
	latest, seen := map[int64]attempt{}, 0
	err := tx.Store.ScanAttempts(query.Anchor(), query.Terms() > 1, func(id int64, notes, question string) {
		if name, ok := names[id]; ok && query.Match(name, notes, question) {
			seen++
			latest[id] = attempt{seen, id, notes, question}
		}
	})
	found := slices.SortedFunc(maps.Values(latest), func(a, b attempt) int { return b.order - a.order })
	return convert(found, func(a attempt) match {
		if query.Match(names[a.subtopicID], a.question) {
			return match{KindSubtopic, a.subtopicID, "question", a.question}
		}
		return match{KindSubtopic, a.subtopicID, "notes", a.notes}
	}), err
}

// interviewHits searches the archive. The words must occur in one passage, or in it and the role.
func (tx *Tx) interviewHits(query text.Query) (hits []Hit, err error) {
	err = tx.Store.ScanInterviews(tx.Account, query.Anchor(), func(iv store.Interview) {
		for _, p := range passages(iv) {
			if !query.Match(iv.RoleTitle, p.text) {
				continue
			}
			hit := Hit{Kind: KindInterview, SessionID: iv.SessionID, Name: iv.RoleTitle, MatchedIn: p.in, Excerpt: query.Excerpt(p.text, excerptChars)}
			if iv.Source == store.SourceCadence && iv.Account != tx.Account {
				hit.Account = iv.Email + " at " + iv.Server
			}
			hits = append(hits, hit)
			return
		}
	})
	return hits, err
}

func passages(iv store.Interview) []match {
	found := []match{{in: "role", text: strings.Join(iv.FocusAreas, "; ")}}
	for _, turn := range iv.Turns {
		in := "answer"
		if turn.Speaker == "interviewer" {
			in = "question"
		}
		found = append(found, match{in: in, text: turn.Content})
	}
	for _, unsent := range iv.Unsent {
		found = append(found, match{in: "answer", text: unsent.Content})
	}
	if card := iv.Scorecard; card != nil {
		notes := convert(card.Dimensions, func(d store.Dimension) string { return d.Note })
		found = append(found, match{in: "scorecard", text: strings.Join(slices.Concat([]string{card.Summary}, notes, card.Strengths, card.Gaps), " ")})
	}
	return found
}
