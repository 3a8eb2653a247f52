package interview

import (
	"context"
	"fmt"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Deleted says that an interview is gone.
type Deleted struct {
	Summary   string `json:"summary"`
	SessionID string `json:"session_id"`
	Deleted   bool   `json:"deleted"`
}

const studyItemsStay = "Study items and grades that came from it are kept."

// DeleteConsequences implements [Catalog].
func (a Archive) DeleteConsequences(ctx context.Context, in Ref) (string, error) {
	return prep.Read(ctx, a.prep, func(tx *prep.Tx) (string, error) {
		iv, err := find(tx, in.SessionID)
		if iv.Source == SourceCadence {
			return Consequences(iv, "from this computer, but not from cadence, which is not connected"), err
		}
		return Consequences(iv, "with everything said in it"), err
	})
}

// Consequences words the deletion of an interview, given how far it reaches.
func Consequences(iv store.Interview, reach string) string {
	holds := countQuestions(iv.Turns)
	if len(iv.Unsent) > 0 {
		holds += ", " + text.Count(len(iv.Unsent), "undelivered answer")
	}
	if iv.Scorecard != nil {
		holds += " and its scorecard"
	}
	return fmt.Sprintf("This deletes the %s (%s) %s. It cannot be undone. %s", phrase(iv), holds, reach, studyItemsStay)
}

// Delete implements [Catalog].
func (a Archive) Delete(ctx context.Context, in Ref) (Deleted, error) {
	iv, err := prep.Read(ctx, a.prep, func(tx *prep.Tx) (store.Interview, error) { return find(tx, in.SessionID) })
	if err != nil {
		return Deleted{}, err
	}
	if iv.Source == SourceCadence {
		return a.Erase(ctx, iv, " from this computer; cadence still has it")
	}
	return a.Erase(ctx, iv, "")
}

// Erase takes an interview's text out of the bytes of the database. reach ends
// the sentence that says so.
func (a Archive) Erase(ctx context.Context, iv store.Interview, reach string) (Deleted, error) {
	out, err := prep.Write(ctx, a.prep, func(tx *prep.Tx) (Deleted, error) {
		summary := fmt.Sprintf("Deleted the %s%s. %s", phrase(iv), reach, studyItemsStay)
		return Deleted{summary, iv.SessionID, true}, tx.Store.EraseInterview(iv.SessionID, iv.Source)
	})
	if err != nil {
		return out, err
	}
	if err := a.prep.DB().ClearErased(context.WithoutCancel(ctx), a.prep.Owner()); err != nil {
		out.Summary += fmt.Sprintf(" Traces may remain in the database file or its automatic backups: %v.", err)
	}
	return out, nil
}
