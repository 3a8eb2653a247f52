package transfer

import (
	"fmt"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Outcome is what an import did with an item.
type Outcome string

// The outcomes. An item whose history grew is updated.
const (
	Added     Outcome = "added"
	Updated   Outcome = "updated"
	Unchanged Outcome = "unchanged"
	LeftOut   Outcome = "left_out"
)

// Report says what an import did, or in a dry run what it would do.
type Report struct {
	Summary string        `json:"summary"`
	DryRun  bool          `json:"dry_run"`
	Format  format.Format `json:"format"`
	Studies []prep.Entry  `json:"studies"` // those that the file went into

	// The first three count subtopics, and the fourth the Omissions.
	Added     int `json:"added"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
	LeftOut   int `json:"left_out"`

	TopicsAdded     int `json:"topics_added"`
	AttemptsAdded   int `json:"attempts_added"`
	InterviewsAdded int `json:"interviews_added"`

	Omissions []format.Remark `json:"omissions"`      // what the file has that was not imported
	Notes     []format.Remark `json:"notes"`          // what was imported in another form
	Tree      []*Branch       `json:"tree,omitempty"` // of a dry run
}

// Branch is a study, topic or subtopic of a file, under the name it has here.
type Branch struct {
	Name     string    `json:"name"`
	URL      string    `json:"url,omitempty"`
	Outcome  Outcome   `json:"outcome"`
	Deleted  bool      `json:"deleted,omitempty"`
	Children []*Branch `json:"children,omitempty"`
}

// excerpt is how many characters of a file's text a message quotes.
const excerpt = 60

func remark(line int, about, reason string) format.Remark {
	return format.Remark{Line: line, Text: text.Cut(about, excerpt), Reason: reason}
}

func (r *Report) note(line int, about, reason string) {
	r.Notes = append(r.Notes, remark(line, about, reason))
}

func (m *merge) finish(dryRun bool) Report {
	r := m.report
	r.DryRun, r.LeftOut, r.Studies = dryRun, len(r.Omissions), []prep.Entry{}
	r.Omissions, r.Notes = append([]format.Remark{}, r.Omissions...), append([]format.Remark{}, r.Notes...)
	for _, it := range m.levels[store.KindStudy].items {
		if it.outcome != LeftOut && !it.held.Deleted {
			r.Studies = append(r.Studies, prep.Entry{ID: it.id, Name: it.held.Name, Created: it.outcome == Added})
		}
	}
	r.TopicsAdded = m.levels[store.KindTopic].count(Added)
	subtopics := m.levels[store.KindSubtopic]
	r.Added, r.Updated, r.Unchanged = subtopics.count(Added), subtopics.count(Updated), subtopics.count(Unchanged)
	if r.Summary = r.summary(); dryRun {
		r.Tree = m.tree()
	}
	return r
}

func (l *level) count(outcome Outcome) (n int) {
	for _, it := range l.items {
		if it.outcome == outcome {
			n++
		}
	}
	return n
}

func (r *Report) summary() string {
	var s strings.Builder
	if r.DryRun {
		s.WriteString("Dry run, so nothing was changed. Would import")
	} else {
		s.WriteString("Imported")
	}
	if len(r.Studies) == 1 {
		fmt.Fprintf(&s, " into %q", text.Cut(r.Studies[0].Name, excerpt))
	} else if len(r.Studies) > 1 {
		fmt.Fprintf(&s, " into %s", text.Count(len(r.Studies), "study"))
	}
	fmt.Fprintf(&s, ": %s added, %s updated, %s unchanged, %s left out",
		text.Count(r.Added, "subtopic"), text.Number(r.Updated), text.Number(r.Unchanged), text.Number(r.LeftOut))
	if r.AttemptsAdded > 0 {
		fmt.Fprintf(&s, "; %s added", text.Count(r.AttemptsAdded, "attempt"))
	}
	if r.InterviewsAdded > 0 {
		fmt.Fprintf(&s, "; %s added", text.Count(r.InterviewsAdded, "interview"))
	}
	return s.String() + "."
}

func (m *merge) tree() []*Branch {
	root := &Branch{}
	branches := map[*fileNode]*Branch{nil: root}
	for _, kind := range store.Kinds {
		for _, it := range m.levels[kind].items {
			b := &Branch{Name: it.Name, URL: it.url, Outcome: it.outcome}
			if it.held != nil {
				b.Name, b.Deleted = it.held.Name, it.held.Deleted
			}
			branches[it] = b
			branches[it.parent].Children = append(branches[it.parent].Children, b)
		}
	}
	return root.Children
}
