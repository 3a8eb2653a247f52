package prep

import (
	"context"
	"errors"
	"fmt"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// WipePhrase must be given to erase an owner's data.
const WipePhrase = "DELETE MY STUDY DATA"

// WipeInput asks to erase everything.
type WipeInput struct {
	Confirmation string `json:"confirmation" doc:"DELETE MY STUDY DATA, once the person has said so"`
}

// Wiped says what was erased.
type Wiped struct {
	Summary string     `json:"summary"`
	Deleted bool       `json:"deleted"`
	Counts  WipeCounts `json:"deleted_counts"`
}

// WipeCounts counts erased rows, deleted and undone ones included.
type WipeCounts struct {
	Studies   int `json:"studies"`
	Topics    int `json:"topics"`
	Subtopics int `json:"subtopics"`
	Attempts  int `json:"attempts"`
	Schedules int `json:"subtopic_state"` // one for each subtopic, under Interview Prep MCP's name
}

func wipeCounts(rows store.RowCounts) WipeCounts {
	return WipeCounts{Studies: rows.Studies, Topics: rows.Topics, Subtopics: rows.Subtopics, Attempts: rows.Attempts, Schedules: rows.Subtopics}
}

func (c WipeCounts) String() string {
	return fmt.Sprintf("%s, %s, %s and %s, with the settings, the goals and every interview saved here",
		text.Count(c.Studies, "study"), text.Count(c.Topics, "topic"), text.Count(c.Subtopics, "subtopic"), text.Count(c.Attempts, "attempt"))
}

const cadenceUntouched = "The interviews on cadence itself are untouched."

// WipeConsequences says what [Service.Wipe] would do, for a person to confirm.
func (s *Service) WipeConsequences(ctx context.Context, in WipeInput) (string, error) {
	return Read(ctx, s, func(tx *Tx) (string, error) {
		rows, err := tx.checkWipe(in)
		if err != nil {
			return "", err
		}
		folder, err := tx.SyncFolder()
		return wipeConsequences(rows) + syncConsequences(folder), err
	})
}

func wipeConsequences(rows store.RowCounts) string {
	return fmt.Sprintf("This erases %s. It cannot be undone. %s", wipeCounts(rows), cadenceUntouched)
}

func (tx *Tx) checkWipe(in WipeInput) (store.RowCounts, error) {
	rows, err := tx.Store.CountRows()
	if err == nil && in.Confirmation != WipePhrase {
		err = fault.New(fault.Invalid, "Nothing was erased, because the confirmation phrase is wrong. %s", wipeConsequences(rows)).
			Then("If the person wants that, give exactly: %s", WipePhrase)
	}
	return rows, err
}

// Wipe erases all of the owner's data, from the bytes of the database and its automatic backups too.
func (s *Service) Wipe(ctx context.Context, in WipeInput) (Wiped, error) {
	var folder store.SyncFolder
	out, err := Write(ctx, s, func(tx *Tx) (Wiped, error) {
		rows, err := tx.checkWipe(in)
		if err != nil {
			return Wiped{}, err
		}
		folder, err = tx.SyncFolder()
		if err != nil {
			return Wiped{}, err
		}
		return Wiped{Summary: fmt.Sprintf("Erased %s. %s", wipeCounts(rows), cadenceUntouched), Deleted: true, Counts: wipeCounts(rows)}, tx.Store.Wipe()
	})
	if err != nil {
		return out, err
	}
	// The rows are gone, so a caller who leaves now must not stop the rest.
	ctx = context.WithoutCancel(ctx)
	out.Summary += s.leaveSyncFolder(ctx, folder)
	if err := errors.Join(s.db.Scrub(ctx), s.db.WipeBackups(ctx, s.owner)); err != nil {
		const traces = "The data is deleted, but traces may remain in the database file or its automatic backups"
		if s.owner != Local { // the cause names the server's files
			return Wiped{}, fault.New(fault.Unavailable, traces+".").Then("Tell whoever runs the server.").Because(err)
		}
		return Wiped{}, fault.New(fault.Unavailable, traces+": %v.", err).
			Then("Close other programs that use it, make sure the disk has room, and erase again.").Because(err)
	}
	return out, nil
}
