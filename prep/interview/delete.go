package interview

import (
	"context"
	"fmt"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// Deleted says that an interview is gone.
type Deleted struct {
	Summary   string `json:"summary"`
	SessionID string `json:"session_id"`
	Deleted   bool   `json:"deleted"`
}

const studyItemsStay = "Study items and grades that came from it are kept."

// DeleteConsequences says what [Service.Delete] would do, for a person to confirm.
func (s *Service) DeleteConsequences(ctx context.Context, in Ref) (string, error) {
	v, err := s.look(ctx, in.SessionID)
	if err != nil {
		return "", err
	}
	defer v.end()
	where := "from cadence and from this computer"
	if err := v.sync(); v.known() && cadence.KindOf(err) == cadence.NotFound {
		where = "from this computer, which has the only copy left"
	} else if err != nil {
		return "", Explain(err)
	}
	holds := text.Count(len(v.Turns), "turn")
	if len(v.Unsent) > 0 {
		holds += ", " + text.Count(len(v.Unsent), "undelivered answer")
	}
	if v.Scorecard != nil {
		holds += " and its scorecard"
	}
	return fmt.Sprintf("This deletes the %s interview (%s) %s. It cannot be undone. %s", quote(v.RoleTitle), holds, where, studyItemsStay), nil
}

// Delete erases an interview from cadence, and its local copy from the bytes of the database.
func (s *Service) Delete(ctx context.Context, in Ref) (Deleted, error) {
	v, err := s.hold(ctx, in.SessionID)
	if err != nil {
		return Deleted{}, err
	}
	defer v.unlock() // not end, which would save it again

	err = s.client.Delete(v.ctx, v.SessionID)
	if maybeDone, _ := doubt(err); maybeDone {
		err = s.client.Delete(v.ctx, v.SessionID) // finds nothing if the first went through
	}
	if err != nil && (!v.known() || cadence.KindOf(err) != cadence.NotFound) {
		return Deleted{}, Explain(err)
	}

	err = s.write(ctx, func(tx *prep.Tx) error { return tx.Store.DeleteInterview(s.account, v.SessionID) })
	if err != nil {
		return Deleted{}, fault.New(fault.Unavailable, "The interview is deleted from cadence, but its local copy is not: %v", err).
			Then("Then delete it again.").Because(err)
	}
	name := v.SessionID
	if v.known() {
		name = quote(v.RoleTitle)
	}
	summary := fmt.Sprintf("Deleted the %s interview and its local copy. %s", name, studyItemsStay)
	if err := s.prep.DB().EmptyWAL(context.WithoutCancel(ctx)); err != nil {
		summary += fmt.Sprintf(" Traces may remain in the database file: %v.", err)
	}
	return Deleted{summary, v.SessionID, true}, nil
}
