package prep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/segment"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// SearchInput is a search. [text.Query] says how it matches.
type SearchInput struct {
	Query string `json:"query" doc:"Plain words; all must occur"`
	Page
}

// KindInterview stands in a hit's kind for an interview, which is no part of the tree.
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
	MatchedIn string `json:"matched_in"` // an item's field; an attempt's question, answer or notes; or role or scorecard
	Excerpt   string `json:"excerpt,omitempty"`
}

// Search finds live items by name first, then by their other text, then by what
// attempts recorded, and last the interviews. A subtopic's name may supply some
// of the words, and one of its texts or attempts the rest.
//
// It changes nothing of the owner's, but brings the index up to date if it has fallen behind.
func (s *Service) Search(ctx context.Context, in SearchInput) (List[Hit], error) {
	typed, err := text.Check("query", in.Query, item.MaxName)
	if err != nil {
		return List[Hit]{}, err
	}
	query := text.ParseQuery(typed)
	if len(query.Terms) == 0 {
		return List[Hit]{}, fault.New(fault.Invalid, "The query has no word to look for.").Then("Give at least one letter or digit.")
	}
	find := func(unindexed int) (List[Hit], error) {
		return Read(ctx, s, func(tx *Tx) (List[Hit], error) {
			search := search{tx: tx, query: query, unindexed: unindexed}
			return search.page(in.Page, typed)
		})
	}

	hits, err := find(mostUnindexed)
	if !errors.Is(err, errIndexBehind) {
		return hits, err
	}
	_ = s.updateIndex(ctx) // with a full disk or a busy writer, the search is only slower
	return find(math.MaxInt)
}

// A search is one run of a query. It trusts the index for what has not changed, and reads the rest.
type search struct {
	tx        *Tx
	query     text.Query
	unindexed int // how many more bytes it may read before it gives up with errIndexBehind
}

// page finds all matches, and looks up only those that it shows.
func (s *search) page(page Page, typed string) (none List[Hit], err error) {
	nodes, err := s.studiesAndTopics()
	if err != nil {
		return none, err
	}
	subtopics, err := s.subtopics()
	if err != nil {
		return none, err
	}
	interviews, err := s.interviews()
	if err != nil {
		return none, err
	}
	total := len(nodes) + len(subtopics) + len(interviews)
	r, err := page.Range(total)
	if err != nil {
		return none, err
	}

	hits := make([]Hit, min(r.Limit, total-r.Offset))
	for i := range hits {
		switch n := r.Offset + i; {
		case n < len(nodes):
			hits[i] = nodeHit(nodes[n])
		case n < len(nodes)+len(subtopics):
			hits[i], err = s.subtopicHit(subtopics[n-len(nodes)])
		default:
			hits[i], err = s.interviewHit(interviews[n-len(nodes)-len(subtopics)])
		}
		if err != nil {
			return none, err
		}
	}
	return NewList(fmt.Sprintf("%s for %s.", text.Count(total, "match"), quote(typed)), hits, r, total), nil
}

func (s *search) studiesAndTopics() (found []store.Node, err error) {
	for _, kind := range []Kind{KindStudy, KindTopic} {
		err := s.tx.Store.EachNode(kind, false, func(n store.Node) {
			if n.Live() && s.query.Match(n.Name) {
				found = append(found, n)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

func nodeHit(n store.Node) Hit {
	return Hit{
		Kind: n.Kind, ID: n.ID, Name: n.Name, MatchedIn: "name",
		TopicID: n.TopicID, TopicName: n.TopicName, StudyID: n.StudyID, StudyName: n.StudyName,
	}
}

// subtopics returns the best passage of each subtopic that matches, best first.
func (s *search) subtopics() (found []rank, err error) {
	changed, err := s.tx.Store.SearchBacklog(s.unindexed/bytesPerSubtopic + 1)
	if err != nil {
		return nil, err
	}
	var met idSet
	for _, id := range changed {
		met.add(id)
		sub, err := s.tx.tokensOfSubtopic(id)
		if err := cmp.Or(err, s.spend(sub.Size)); err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(sub.Passages, func(p segment.Passage) bool { return s.query.MatchTokens(p.Tokens) }); i >= 0 {
			found = append(found, rankOf(id, sub.Passages[i].Place))
		}
	}

	finder := segment.NewFinder(s.query)
	err = s.tx.Store.EachSegment(finder.Parts(), func(_ int64, parts map[int][]byte) {
		finder.Open(parts)
		for entry := range segment.Segment(parts).Entries() {
			if !met.add(entry.ID) {
				continue
			}
			if place, matches := finder.Best(entry); matches {
				found = append(found, rankOf(entry.ID, place))
			}
		}
	})
	slices.Sort(found)
	return found, err
}

// spend counts text that was read for want of an index.
func (s *search) spend(bytes int) error {
	s.unindexed -= bytes
	if s.unindexed < 0 {
		return errIndexBehind
	}
	return nil
}

func (s *search) subtopicHit(r rank) (Hit, error) {
	if id, isAttempt := r.attempt(); isAttempt {
		return s.attemptHit(id)
	}
	id, place := r.field()
	if place < 0 || place >= int64(len(item.Fields)) {
		return Hit{}, store.ErrDamaged
	}
	node, err := s.tx.Store.Node(KindSubtopic, id)
	hit := nodeHit(node)
	if err != nil || place == namePlace {
		return hit, err
	}
	content, err := s.tx.Store.Content(id)
	field := item.Fields[place]
	hit.MatchedIn, hit.Excerpt = field.Name, s.query.Excerpt(field.Get(content), excerptChars)
	return hit, err
}

func (s *search) attemptHit(id int64) (Hit, error) {
	attempt, err := s.tx.Store.Attempt(id)
	if err != nil {
		return Hit{}, err
	}
	node, err := s.tx.Store.Node(KindSubtopic, attempt.SubtopicID)
	hit := nodeHit(node)
	part, words := s.partOfAttempt(node.Name, attempt)
	hit.MatchedIn, hit.Excerpt = part, s.query.Excerpt(words, excerptChars)
	return hit, err
}

func (s *search) partOfAttempt(name string, a store.Attempt) (part, words string) {
	switch {
	case s.query.Match(name, a.Question):
		return "question", a.Question
	case s.query.Match(name, a.Answer) || a.Notes == "":
		return "answer", a.Answer
	}
	return "notes", a.Notes
}

// An interviewMatch is the first passage of an interview that matches.
type interviewMatch struct {
	sessionID string
	passage   int
}

func (s *search) interviews() (found []interviewMatch, err error) {
	interviews, err := s.tx.Store.InterviewTokens(s.tx.Account)
	if err != nil {
		return nil, err
	}
	for _, iv := range interviews {
		if iv.Tokens == nil {
			tokens, err := s.tx.tokensOfInterview(iv.SessionID)
			if err := cmp.Or(err, s.spend(len(tokens))); err != nil {
				return nil, err
			}
			iv.Tokens = &tokens
		}
		if i := slices.IndexFunc(strings.Split(*iv.Tokens, "\n"), s.query.MatchTokens); i >= 0 {
			found = append(found, interviewMatch{iv.SessionID, i})
		}
	}
	return found, nil
}

func (s *search) interviewHit(match interviewMatch) (Hit, error) {
	iv, err := s.tx.Store.Interview(match.sessionID)
	if err != nil {
		return Hit{}, err
	}
	passage := interviewPassages(iv)[match.passage]
	hit := Hit{Kind: KindInterview, SessionID: iv.SessionID, Name: iv.RoleTitle, MatchedIn: passage.part, Excerpt: s.query.Excerpt(passage.text, excerptChars)}
	if iv.Source == store.SourceCadence && iv.Account != s.tx.Account {
		hit.Account = iv.Email + " at " + iv.Server
	}
	return hit, nil
}
