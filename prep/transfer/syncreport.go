package transfer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/folder"
	"github.com/coach/coach/prep/transfer/snapshot"
	"github.com/coach/coach/store"
)

// Synced says what a sync did.
type Synced struct {
	Summary  string `json:"summary"`
	On       bool   `json:"on"`
	Folder   string `json:"folder"`
	File     string `json:"file"`     // this machine's, in the folder
	Machines int    `json:"machines"` // the others that have a file there

	NewDatabase string `json:"new_database,omitempty"` // its path, if it was made for this sync

	Received bool `json:"received"` // something has changed here
	Written  bool `json:"written"`  // this machine's file was written

	Added            int `json:"added"` // subtopics, as is the next
	Updated          int `json:"updated"`
	AttemptsAdded    int `json:"attempts_added"`
	InterviewsAdded  int `json:"interviews_added"`
	InterviewsErased int `json:"interviews_erased"`

	Skipped []SkippedFile   `json:"skipped"`
	Notes   []format.Remark `json:"notes"` // conflicts above all, also those that syncs in the background have met

	Started, Created bool `json:"-"` // sync was off until now; the folder is new
}

// SkippedFile is a file in the folder that was not merged.
type SkippedFile struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

func newSynced(f store.SyncFolder) Synced {
	out := Synced{On: f.Active, Folder: f.Path, Skipped: []SkippedFile{}, Notes: []format.Remark{}}
	if f.Machine != "" {
		out.File = folder.FileName(f.Machine)
	}
	return out
}

// count reports on a file that is not this machine's.
func (r *syncRun) count(name string, file, before store.SyncFile) {
	if file.Problem == "" {
		r.result.Machines++
		return
	}
	r.result.Skipped = append(r.result.Skipped, SkippedFile{File: name, Reason: file.Problem})
	if file.Problem != before.Problem {
		r.news = append(r.news, fmt.Sprintf("Skipped %q: %s.", name, file.Problem))
	}
}

// add reports on a merge.
func (r *syncRun) add(merged snapshot.Result) {
	out := &r.result
	out.Received = out.Received || merged.Changed
	out.AttemptsAdded += merged.AttemptsAdded
	out.InterviewsAdded += merged.InterviewsAdded
	out.InterviewsErased += merged.InterviewsErased
	notes := merged.Notes
	for _, sub := range merged.Rows[store.Subtopics] {
		if sub.Added {
			out.Added++
		} else if sub.Updated {
			out.Updated++
		}
		if sub.Hidden && (sub.Added || sub.Updated) {
			notes = append(notes, snapshot.Remark(0, sub.Name, hiddenHere))
		}
	}
	for _, note := range notes {
		note.Line = 0 // of a file that nobody opens
		r.tell(note)
	}
}

// tell makes a note that the person hears of, even after a sync in the background.
func (r *syncRun) tell(note format.Remark) {
	r.result.Notes = append(r.result.Notes, note)
	r.news = append(r.news, Sentence(note))
}

// Sentence words a note of a sync.
func Sentence(note format.Remark) string {
	if note.Text == "" {
		return strings.ToUpper(note.Reason[:1]) + strings.TrimSuffix(note.Reason[1:], ".") + "."
	}
	return fmt.Sprintf("%q: %s.", note.Text, note.Reason)
}

// finish completes the result. In the background it also puts the news aside, and otherwise it tells what was put aside.
func (r *syncRun) finish(failure error) Synced {
	const mostNews = 20
	switch {
	case r.background:
		if failure != nil {
			r.news = append(r.news, fault.From(failure).Message)
		}
		for _, news := range r.news {
			if len(r.folder.Unread) < mostNews && !slices.Contains(r.folder.Unread, news) {
				r.folder.Unread = append(r.folder.Unread, news)
			}
		}
	case failure == nil:
		for _, news := range r.folder.Unread {
			if !slices.Contains(r.news, news) {
				r.result.Notes = append(r.result.Notes, format.Remark{Reason: "earlier: " + news})
			}
		}
		r.folder.Unread = nil
	}

	out, empty := r.result, newSynced(r.folder)
	out.On, out.Folder, out.File = true, empty.Folder, empty.File
	out.Skipped, out.Notes = append(empty.Skipped, out.Skipped...), append(empty.Notes, out.Notes...)
	if r.isNew {
		out.NewDatabase = r.s.DB().Path()
	}
	out.Summary = out.summary()
	return out
}

func (s Synced) summary() string {
	var received []string
	for _, part := range []struct {
		n          int
		noun, verb string
	}{
		{s.Added, "subtopic", "added"},
		{s.Updated, "subtopic", "updated"},
		{s.AttemptsAdded, "attempt", "added"},
		{s.InterviewsAdded, "interview", "added"},
		{s.InterviewsErased, "interview", "erased"},
	} {
		if part.n > 0 {
			received = append(received, text.Count(part.n, part.noun)+" "+part.verb)
		}
	}
	var sentences []string
	if s.NewDatabase != "" {
		sentences = append(sentences, fmt.Sprintf("There was no database at %q, so a new one was made.", s.NewDatabase))
	}
	if s.Created {
		sentences = append(sentences, "Made the folder.")
	}
	with := fmt.Sprintf("Synced with %s through %q", text.Count(s.Machines, "other machine"), s.Folder)
	switch {
	case s.Machines == 0 && len(s.Skipped) == 0:
		sentences = append(sentences, fmt.Sprintf("This machine's data is in %q; no other machine has sent anything yet.", s.Folder))
	case len(received) > 0:
		sentences = append(sentences, with+": "+strings.Join(received, ", ")+".")
	case s.Received:
		sentences = append(sentences, with+": changes came in, but none to the text or history of a subtopic.")
	default:
		sentences = append(sentences, with+": nothing new came in.")
	}
	if len(s.Skipped) > 0 {
		sentences = append(sentences, "Skipped "+text.Count(len(s.Skipped), "file")+".")
	}
	if s.Started {
		sentences = append(sentences, "From now on coach syncs by itself.")
	}
	return strings.Join(sentences, " ")
}
