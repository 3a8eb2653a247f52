package transfer

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// A bundle is a file of any format, read and checked. Its tree is in memory;
// descriptions and attempts, which are its bulk, wait in the stage.
type bundle struct {
	stage    *store.Stage
	report   Report
	progress func(Progress)

	levels     map[store.Kind]*level
	records    map[int64]*record // by the file's subtopic id
	settings   prep.SettingsInput
	interviews []store.Interview
	gaps       []store.Gap
	sources    []store.Source

	ours   bool // a coach export or backup, whose ids this database may once have given out
	serial bool // the file has no ids, so those of the rows are only serial numbers
}

// A level is a file's studies, its topics or its subtopics.
type level struct {
	items []*fileNode // in the order of their ids
	byID  map[int64]*fileNode
}

// A fileNode is a study, topic or subtopic in a file.
type fileNode struct {
	store.Identity
	kind     store.Kind
	line     int
	parentID int64
	parent   *fileNode
	guid     string // an Anki note's source key

	order  int           // a topic's
	target *store.Target // a study's
	url    string        // a subtopic's
	body   store.Hex     // the digest of the description or the target

	placement
}

// A record is what a file says of one subtopic's history.
type record struct {
	line     int         // where the subtopic was first referred to
	state    store.State // the file's schedule, and totals over the file's attempts
	latest   store.Unix  // of the attempts that count
	hasState bool
	ours     bool       // the schedule has all our fields, so it needs no replay
	due      store.Unix // from Anki, which has neither our study days nor a mastery
	merged   bool
}

func newBundle(ctx context.Context, progress func(Progress)) (*bundle, error) {
	if progress == nil {
		progress = func(Progress) {}
	}
	b := &bundle{progress: progress, levels: map[store.Kind]*level{}, records: map[int64]*record{}}
	for _, kind := range store.Kinds {
		b.levels[kind] = &level{byID: map[int64]*fileNode{}}
	}
	var err error
	b.stage, err = store.NewStage(ctx)
	return b, err
}

// add takes one row of a section. Sections may come in any order.
func (b *bundle) add(row any, line int) error {
	switch r := row.(type) {
	case *store.StudyRow:
		if r.DailyReviews < 0 {
			return damaged(line, "daily_reviews is negative")
		}
		return b.addItem(&fileNode{Identity: r.Identity, kind: store.KindStudy, line: line, target: new(r.Target), body: digestTarget(r.Target)})
	case *store.TopicRow:
		return b.addItem(&fileNode{Identity: r.Identity, kind: store.KindTopic, line: line, parentID: r.StudyID, order: r.OrderIndex})
	case *store.SubtopicRow:
		it := &fileNode{Identity: r.Identity, line: line, parentID: r.TopicID, url: *cmp.Or(r.URL, new(""))}
		return b.addSubtopic(it, *cmp.Or(r.Description, new("")))
	case *store.AttemptRow:
		return b.addAttempt(r, line)
	case *store.StateRow:
		return b.addState(r, line)
	case *store.Interview:
		if r.Server == "" || r.SessionID == "" {
			return damaged(line, "an interview has no server or no session_id")
		}
		b.interviews = append(b.interviews, *r)
	case *store.Gap:
		b.gaps = append(b.gaps, *r)
	case *store.Source:
		if b.levels[r.Kind] == nil || r.Key == "" {
			return damaged(line, "a source has no key, or an unknown kind")
		}
		b.sources = append(b.sources, *r)
	}
	return nil
}

func (b *bundle) addItem(it *fileNode) error {
	l := b.levels[it.kind]
	switch {
	case it.ID < 1:
		return damaged(it.line, "a %s has no id above 0", it.kind)
	case l.byID[it.ID] != nil:
		return damaged(it.line, "the %s id %d is used twice", it.kind, it.ID)
	}
	if it.Name = b.fit("name", text.Tidy(it.Name), item.MaxName, it.line); it.Name == "" {
		it.Name = "Untitled"
		b.report.note(it.line, "", "it had no name, and is called Untitled")
	}
	l.items, l.byID[it.ID] = append(l.items, it), it
	return nil
}

func (b *bundle) addSubtopic(it *fileNode, description string) error {
	if text.Len(text.Tidy(it.Name)) > item.MaxName { // other products allow a whole question as a name
		description = strings.TrimSpace(it.Name) + "\n\n" + description
		it.Name = text.Cut(text.Tidy(it.Name), item.MaxName)
		b.report.note(it.line, it.Name, "the name was shortened, and is whole in the description")
	}
	description = b.fit("description", description, item.MaxText, it.line)
	it.kind, it.body, it.url = store.KindSubtopic, digest(description), b.fit("url", it.url, item.MaxURL, it.line)
	if err := b.addItem(it); err != nil || description == "" {
		return err
	}
	return b.stage.AddDescription(it.ID, description)
}

func (b *bundle) description(it *fileNode) (string, error) {
	if it.body == 0 {
		return "", nil
	}
	return b.stage.Description(it.ID)
}

func (b *bundle) addAttempt(a *store.AttemptRow, line int) error {
	if string(a.Saved) == "null" {
		a.Saved = nil
	}
	if bytes.ContainsAny(a.Saved, " \t\r\n") { // the file was pretty-printed; a sound one holds no text
		a.Saved = bytes.Join(bytes.Fields(a.Saved), nil)
	}
	if err := checkAttempt(a); err != nil {
		return damaged(line, "attempt %d %v", a.ID, err)
	}
	a.Notes, a.Question = b.fit("note", a.Notes, prep.MaxNotes, line), b.fit("question", a.Question, prep.MaxNotes, line)
	if r := b.record(a.SubtopicID, line); !a.Void {
		r.state.Tally(store.Attempt{Score: a.Score, Practice: a.Practice}, +1)
		r.latest = max(r.latest, store.Unix(a.At))
	}
	err := b.stage.AddAttempt(a, digestAttempt(a))
	if errors.Is(err, store.ErrDuplicate) {
		return damaged(line, "the attempt id %d is used twice", a.ID)
	}
	return err
}

func (b *bundle) addState(row *store.StateRow, line int) error {
	r := b.record(row.SubtopicID, line)
	if r.hasState {
		return damaged(line, "subtopic %d has two states", row.SubtopicID)
	}
	r.state.Schedule, r.hasState, r.ours = row.Schedule(), true, row.New != nil
	if err := checkSchedule(r.state.Schedule); err != nil {
		return damaged(line, "the state of subtopic %d %v", row.SubtopicID, err)
	}
	return nil
}

func (b *bundle) record(subtopicID int64, line int) *record {
	if b.records[subtopicID] == nil {
		b.records[subtopicID] = &record{line: line}
	}
	return b.records[subtopicID]
}

// link joins each row to what it refers to, once all are in.
func (b *bundle) link() error {
	for depth, kind := range store.Kinds {
		l := b.levels[kind]
		slices.SortFunc(l.items, func(a, b *fileNode) int { return cmp.Compare(a.ID, b.ID) })
		uids := make(map[store.Hex]bool, len(l.items))
		for _, it := range l.items {
			if uids[it.UID] {
				it.UID = 0 // a row copied in an editor is a new item
			}
			uids[it.UID] = true
			if depth == 0 {
				continue
			}
			above := store.Kinds[depth-1]
			if it.parent = b.levels[above].byID[it.parentID]; it.parent == nil {
				return damaged(it.line, "%s %d is in %s %d, which is not in the file", kind, it.ID, above, it.parentID)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(b.records)) {
		if b.levels[store.KindSubtopic].byID[id] == nil {
			return damaged(b.records[id].line, "a row refers to subtopic %d, which is not in the file", id)
		}
	}
	return nil
}

// aimAt carries out --study. It names a file's only study, or picks one of several.
func (b *bundle) aimAt(name string) error {
	studies := b.levels[store.KindStudy].items
	if name == "" || len(studies) == 0 {
		return nil
	}
	var chosen *fileNode
	var names []string
	for _, study := range studies {
		if text.Key(study.Name) == text.Key(name) && (chosen == nil || chosen.DeletedAt != nil) {
			chosen = study
		}
		names = append(names, fmt.Sprintf("%q", text.Cut(study.Name, excerpt)))
	}
	switch {
	case chosen != nil:
		b.keepOnly(chosen)
	case len(studies) == 1:
		// Under another name it is a copy, and must not be taken for the original.
		studies[0].Name, b.ours, b.sources = name, false, nil
		for _, l := range b.levels {
			for _, it := range l.items {
				it.UID = 0
			}
		}
	default:
		return fault.New(fault.Invalid, "The file holds %s, and none is called %q: %s.", text.Count(len(studies), "study"), name,
			text.Cut(strings.Join(names, ", "), 10*excerpt)).Then("Name one of those to import it alone, or leave it out to import all.")
	}
	return nil
}

func (b *bundle) keepOnly(study *fileNode) {
	if len(b.levels[store.KindStudy].items) == 1 {
		return
	}
	for _, l := range b.levels {
		l.items = slices.DeleteFunc(l.items, func(it *fileNode) bool { return it.study() != study })
	}
	b.interviews = slices.DeleteFunc(b.interviews, func(iv store.Interview) bool { return iv.StudyID == nil || *iv.StudyID != study.ID })
}

func (it *fileNode) study() *fileNode {
	for it.parent != nil {
		it = it.parent
	}
	return it
}

// hiddenInFile reports whether the file has the item, or something above it, as deleted.
func (it *fileNode) hiddenInFile() bool {
	return it != nil && (it.DeletedAt != nil || it.parent.hiddenInFile())
}

// digest stands for a text in comparisons. That of no text is 0.
func digest(s string) store.Hex {
	if s == "" {
		return 0
	}
	h := fnv.New64a()
	h.Write([]byte(s))
	return store.Hex(h.Sum64() | 1)
}

func digestAttempt(a *store.AttemptRow) store.Hex { return 31*digest(a.Notes) + digest(a.Question) }

// digestTarget is 0 for a study with no goal.
func digestTarget(t store.Target) store.Hex {
	const usualReviews = 20
	if t.DailyReviews = cmp.Or(t.DailyReviews, usualReviews); t == (store.Target{DailyReviews: usualReviews}) {
		return 0
	}
	return digest(fmt.Sprint(t.InterviewDay, t.DailyReviews))
}
