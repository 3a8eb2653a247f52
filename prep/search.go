package prep

import (
	"context"
	"fmt"
	"slices"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// SearchInput is a search. [text.Query] says how it matches.
type SearchInput struct {
	Query string `json:"query" doc:"Plain words; all must occur"`
	Page
}

// Hit is something that a search found, once however often it matched.
type Hit struct {
	Kind      Kind   `json:"kind"`
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	TopicID   int64  `json:"topic_id,omitempty"`
	TopicName string `json:"topic_name,omitempty"`
	StudyID   int64  `json:"study_id"`
	StudyName string `json:"study_name"`
	MatchedIn string `json:"matched_in"` // name, description, notes or question
	Excerpt   string `json:"excerpt,omitempty"`
}

// Fit implements [Item].
func (h *Hit) Fit(int) int { return 200 + text.Size(h.Name, h.TopicName, h.StudyName, h.Excerpt) }

// A match is a hit before its page is known. Only a page's matches are looked up and excerpted.
type match struct {
	kind     Kind
	id       int64
	in, text string
}

// Search finds live items by name first, then by description, then by what attempts recorded.
func (s *Service) Search(ctx context.Context, in SearchInput) (List[Hit], error) {
	return Read(ctx, s, func(tx *Tx) (out List[Hit], err error) {
		typed, err := CheckText("query", in.Query, MaxName)
		if err != nil {
			return out, err
		}
		query := text.ParseQuery(typed)
		if query.Empty() {
			return out, fault.New(fault.Invalid, "The query has no word to look for.").Then("Give at least one letter or digit.")
		}
		matches, err := tx.matches(query)
		if err != nil {
			return out, err
		}
		r, err := tx.Range(in.Page, len(matches))
		if err != nil {
			return out, err
		}

		var hits []Hit
		for _, m := range Slice(matches, r) {
			n, err := tx.Node(m.kind, m.id)
			if err != nil {
				return out, err
			}
			hits = append(hits, Hit{n.Kind, n.ID, n.Name, n.TopicID, n.TopicName, n.StudyID, n.StudyName, m.in, query.Excerpt(m.text, 160)})
		}
		return NewList(tx, fmt.Sprintf("%s for %s.", text.Count(len(matches), "match"), quote(typed)), hits, r, len(matches)), nil
	})
}

func (tx *Tx) matches(query text.Query) ([]match, error) {
	var named, described, attempted []match
	for _, kind := range []Kind{KindStudy, KindTopic} {
		err := tx.EachNode(kind, false, func(n store.Node) {
			if n.Live() && query.Match(n.Name) {
				named = append(named, match{kind, n.ID, "name", ""})
			}
		})
		if err != nil {
			return nil, err
		}
	}

	found := map[int64]bool{}
	err := tx.ScanSubtopics(query.Anchor(), func(id int64, name, description string) {
		switch {
		case query.Match(name):
			named, found[id] = append(named, match{KindSubtopic, id, "name", ""}), true
		case query.Match(name, description):
			described, found[id] = append(described, match{KindSubtopic, id, "description", description}), true
		}
	})
	if err != nil {
		return nil, err
	}
	err = tx.ScanAttempts(query.Anchor(), func(id int64, notes, question string) {
		switch {
		case found[id] || !query.Match(notes, question):
		case query.Match(question):
			attempted, found[id] = append(attempted, match{KindSubtopic, id, "question", question}), true
		default:
			attempted, found[id] = append(attempted, match{KindSubtopic, id, "notes", notes}), true
		}
	})
	return slices.Concat(named, described, attempted), err
}
