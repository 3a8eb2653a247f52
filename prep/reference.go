package prep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// The next steps when a reference means nothing, or several things.
const (
	ListAll        fault.Step = "List what there is to find its name."
	ListDeleted    fault.Step = "List what is deleted to find its name."
	NarrowTopic    fault.Step = "Give one as id:%d, or name its study."
	NarrowSubtopic fault.Step = "Give one as id:%d, or name its study or topic."
)

// Reference is how a person points at a study, topic or subtopic: by its name
// or its id. Where a number is both, "id:7" means the id alone. A topic can
// also be given as STUDY/TOPIC.
type Reference struct {
	Kind         Kind
	Text         string
	Study, Topic string // references that narrow it, if any
	Deleted      bool   // a name is looked up among the deleted
}

// Resolve returns the id of the one thing that a reference means.
func (s *Service) Resolve(ctx context.Context, ref Reference) (int64, error) {
	return Read(ctx, s, func(tx *Tx) (int64, error) {
		node, err := tx.Resolve(ref)
		return node.ID, err
	})
}

// Resolve returns the one thing that a reference means.
func (tx *Tx) Resolve(ref Reference) (store.Node, error) {
	if err := checkKind(ref.Kind); err != nil {
		return store.Node{}, err
	}
	within, err := tx.scope(ref)
	if err != nil {
		return store.Node{}, err
	}
	found, err := tx.candidates(ref, within)
	if err == nil && len(found) == 0 && ref.Kind == KindTopic && ref.Study == "" {
		found, err = tx.topicsAtPath(ref)
	}
	switch {
	case err != nil:
		return store.Node{}, err
	case len(found) == 0:
		return store.Node{}, tx.errUnknown(ref, within)
	case len(found) > 1:
		return store.Node{}, errAmbiguous(ref, found)
	}
	return found[0], nil
}

// A scope is the study and topic that a reference is narrowed to; 0 is any.
type scope struct{ studyID, topicID int64 }

func (s scope) holds(n store.Node) bool {
	return (s.studyID == 0 || s.studyID == n.StudyID) && (s.topicID == 0 || s.topicID == n.TopicID)
}

func (tx *Tx) scope(ref Reference) (s scope, err error) {
	var node store.Node
	if ref.Topic != "" && ref.Kind == KindSubtopic {
		node, err = tx.Resolve(Reference{Kind: KindTopic, Text: ref.Topic, Study: ref.Study})
	} else if ref.Study != "" && ref.Kind != KindStudy {
		node, err = tx.Resolve(Reference{Kind: KindStudy, Text: ref.Study})
	}
	return scope{node.StudyID, node.TopicID}, err
}

func (tx *Tx) candidates(ref Reference, within scope) (found []store.Node, err error) {
	digits, idOnly := strings.CutPrefix(strings.TrimSpace(ref.Text), "id:")
	id, isNumber := number(digits)
	if !idOnly || !isNumber {
		found, err = tx.Store.Named(ref.Kind, text.Key(ref.Text), ref.Deleted)
		if err != nil {
			return nil, err
		}
		found = slices.DeleteFunc(found, func(n store.Node) bool { return !within.holds(n) || !ref.Deleted && !n.Live() })
	}
	if !isNumber || slices.ContainsFunc(found, func(n store.Node) bool { return n.ID == id }) {
		return found, nil
	}
	node, err := tx.Store.Node(ref.Kind, id)
	if errors.Is(err, store.ErrNotFound) {
		return found, nil
	}
	// One in the wrong state is passed on if it is the only reading, for the use case to explain.
	if within.holds(node) && (node.Live() != ref.Deleted || len(found) == 0) {
		found = append(found, node)
	}
	return found, err
}

// topicsAtPath reads a reference as STUDY/TOPIC. Either name may hold a slash, so each is tried.
func (tx *Tx) topicsAtPath(ref Reference) (found []store.Node, err error) {
	for i, mark := range ref.Text {
		if mark != '/' {
			continue
		}
		studies, err := tx.candidates(Reference{Kind: KindStudy, Text: ref.Text[:i]}, scope{})
		if err != nil {
			return nil, err
		}
		for _, study := range studies {
			topics, err := tx.candidates(Reference{Kind: KindTopic, Text: ref.Text[i+1:], Deleted: ref.Deleted}, scope{studyID: study.ID})
			if err != nil {
				return nil, err
			}
			found = append(found, topics...)
		}
	}
	return found, nil
}

func number(s string) (int64, bool) {
	n, err := strconv.ParseInt(s, 10, 64)
	return n, err == nil && strconv.FormatInt(n, 10) == s
}

func errAmbiguous(ref Reference, found []store.Node) error {
	const shown = 10
	var list []string
	for _, n := range found[:min(shown, len(found))] {
		path := []string{n.StudyName, n.TopicName, n.Name}[:slices.Index(store.Kinds, n.Kind)+1]
		list = append(list, fmt.Sprintf("id:%d (%s)", n.ID, strings.Join(convert(path, quote), " > ")))
	}
	if len(found) > shown {
		list = append(list, "…")
	}
	f := fault.New(fault.Conflict, "%s could mean %s: %s.", quote(ref.Text), text.Count(len(found), string(ref.Kind)), strings.Join(list, ", "))
	switch ref.Kind {
	case KindStudy:
		return f.Then("Give one as id:%d.", found[0].ID)
	case KindTopic:
		return f.Suggest(NarrowTopic, found[0].ID)
	}
	return f.Suggest(NarrowSubtopic, found[0].ID)
}

func (tx *Tx) errUnknown(ref Reference, within scope) error {
	if _, err := item.CheckName(string(ref.Kind), ref.Text); err != nil {
		return err
	}
	key := text.Key(ref.Text)
	for _, deleted := range []bool{false, true} {
		same, err := tx.Store.Named(ref.Kind, key, deleted)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(same, within.holds); i >= 0 && !same[i].Live() {
			return errDeleted(fault.NotFound, same[i])
		} else if i >= 0 {
			return fault.New(fault.NotFound, "The %s %s is not deleted.", ref.Kind, quote(same[i].Name)).Suggest(ListDeleted)
		}
	}

	what, next := string(ref.Kind), ListAll
	if ref.Deleted {
		what, next = "deleted "+what, ListDeleted
	}
	near, err := tx.nearNames(ref, key, within)
	if err != nil {
		return err
	}
	f := fault.New(fault.NotFound, "There is no %s %s.", what, quote(ref.Text))
	if len(near) > 0 {
		return f.Then("Did you mean %s?", strings.Join(convert(near, quote), " or "))
	}
	return f.Suggest(next)
}

// nearNames returns up to three names that are a few typos from key, or contain it.
func (tx *Tx) nearNames(ref Reference, key string, within scope) ([]string, error) {
	type near struct {
		name     string
		distance int
	}
	var found []near
	typos := 1 + text.Len(key)/4
	err := tx.Store.EachNode(ref.Kind, ref.Deleted, func(n store.Node) {
		if !within.holds(n) || !ref.Deleted && !n.Live() {
			return
		}
		other := text.Key(n.Name)
		extra := text.Len(other) - text.Len(key)
		if strings.Contains(other, key) {
			found = append(found, near{n.Name, extra})
		} else if max(extra, -extra) <= typos {
			if distance := levenshtein.ComputeDistance(key, other); distance <= typos && distance < text.Len(key) {
				found = append(found, near{n.Name, distance})
			}
		}
	})
	slices.SortFunc(found, func(a, b near) int { return cmp.Or(a.distance-b.distance, strings.Compare(a.name, b.name)) })
	found = slices.Compact(found)
	return convert(found[:min(3, len(found))], func(n near) string { return n.name }), err
}

// Complete returns the names that begin with a half-typed reference, at most a few screens of them.
func (s *Service) Complete(ctx context.Context, ref Reference) ([]string, error) {
	return Read(ctx, s, func(tx *Tx) (names []string, err error) {
		within, err := tx.scope(ref)
		if err != nil {
			return nil, err
		}
		start := text.Key(ref.Text)
		err = tx.Store.EachNode(ref.Kind, ref.Deleted, func(n store.Node) {
			if len(names) < 500 && within.holds(n) && (ref.Deleted || n.Live()) && strings.HasPrefix(text.Key(n.Name), start) {
				names = append(names, n.Name)
			}
		})
		slices.Sort(names)
		return slices.Compact(names), err
	})
}
