package transfer

import (
	"fmt"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/plain"
)

// The parts of a report that exports share with plain files.
type (
	// Outcome is what an import did with an item.
	Outcome = plain.Outcome
	// Branch is a study, topic or subtopic of a file, under the name it has here.
	Branch = plain.Branch
)

// The outcomes.
const (
	Added     = plain.Added
	Updated   = plain.Updated
	Unchanged = plain.Unchanged
	LeftOut   = plain.LeftOut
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

	// How a plain file was read. An export or a backup has none of these.
	Reading string            `json:"reading,omitempty"` // what was taken for an item
	Samples []Sample          `json:"samples,omitempty"`
	Types   map[item.Type]int `json:"types,omitempty"`  // how many items have each
	Files   []format.Remark   `json:"files,omitempty"`  // the reading of each, where there are several
	Skipped format.Skipped    `json:"skipped,omitzero"` // in folders
	Gone    []plain.Gone      `json:"gone,omitempty"`   // no longer in the file, and still here
}

// A Sample is one of a file's items as it was read, with the start of each text.
type Sample struct {
	Topic string `json:"topic"`
	item.Content
}

// summarised returns the report with its summary, and with an empty list where it has none.
func (r Report) summarised(dryRun bool) Report {
	r.DryRun, r.LeftOut = dryRun, len(r.Omissions)
	r.Studies = append([]prep.Entry{}, r.Studies...)
	r.Omissions, r.Notes = append([]format.Remark{}, r.Omissions...), append([]format.Remark{}, r.Notes...)
	r.Summary = r.summary()
	return r
}

func (r *Report) summary() string {
	var s strings.Builder
	if r.DryRun {
		s.WriteString("Dry run, so nothing was changed. Would import")
	} else {
		s.WriteString("Imported")
	}
	if len(r.Studies) == 1 {
		fmt.Fprintf(&s, " into %q", text.Cut(r.Studies[0].Name, 60))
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
	if len(r.Gone) > 0 {
		fmt.Fprintf(&s, "; %s no longer in the file", text.Number(len(r.Gone)))
	}
	return s.String() + "."
}
