// Package interview keeps the archive of interviews, whatever their source, and
// carries what they showed into the person's studies.
//
// Start at [Archive], which lists, shows and erases them, and at [Debrief].
// Package relay adds the interviews that are sat on cadence.
package interview

import (
	"context"
	"fmt"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// The parts of an interview, which results show as they are stored.
type (
	// Source says where an interview took place.
	Source = store.InterviewSource
	// Turn is a question or an answer.
	Turn = store.Turn
	// Scorecard is the verdict on a whole interview.
	Scorecard = store.Scorecard
	// Dimension is one row of a scorecard.
	Dimension = store.Dimension
)

// The sources.
const (
	SourceCadence = store.SourceCadence
	SourceMock    = store.SourceMock
	SourceReal    = store.SourceReal
)

// Ref names an interview.
type Ref struct {
	SessionID string `json:"session_id"`
}

// A Catalog lists, shows and erases interviews of every source. [Archive] is one
// that knows only this database, and the relay one that also asks cadence.
type Catalog interface {
	List(context.Context, ListInput) (Listing, error)
	Get(context.Context, GetInput) (Transcript, error)
	// DeleteConsequences says what Delete would do, for a person to confirm.
	DeleteConsequences(context.Context, Ref) (string, error)
	Delete(context.Context, Ref) (Deleted, error)
}

// Archive is the [Catalog] of one owner's stored interviews.
type Archive struct {
	prep *prep.Service
}

// NewArchive returns the archive of p's owner.
func NewArchive(p *prep.Service) Archive { return Archive{p} }

// maxRoleTitle is the longest title of an interview, and the most of any name that a sentence quotes.
const maxRoleTitle = 160

// Quote sets a role title or a name in a sentence.
func Quote(name string) string { return fmt.Sprintf("%q", text.Cut(name, maxRoleTitle)) }

// phrase names an interview in a sentence: the "SRE" mock interview.
func phrase(iv store.Interview) string {
	kind := "interview"
	if iv.Source == SourceMock {
		kind = "mock interview"
	}
	if iv.RoleTitle == "" {
		return kind
	}
	return Quote(iv.RoleTitle) + " " + kind
}
