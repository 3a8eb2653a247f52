package relay

import (
	"context"
	"errors"
	"os"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
)

// DeleteConsequences implements [interview.Catalog].
func (s *Service) DeleteConsequences(ctx context.Context, in interview.Ref) (string, error) {
	v, err := s.look(ctx, in.SessionID)
	if errors.Is(err, errNotCadences) {
		return s.archive().DeleteConsequences(ctx, in)
	}
	if err != nil {
		return "", err
	}
	defer v.end()
	err = v.sync()
	switch {
	case v.known() && cadence.CauseOf(err) == cadence.NotFound:
		return interview.Consequences(v.copy, "from this computer, which has the only copy left"), nil
	case err != nil:
		return "", Explain(err)
	}
	return interview.Consequences(v.copy, "from cadence and from this computer"), nil
}

// Delete implements [interview.Catalog]. One of cadence's interviews is erased there too.
func (s *Service) Delete(ctx context.Context, in interview.Ref) (out interview.Deleted, err error) {
	v, err := s.hold(ctx, in.SessionID)
	if errors.Is(err, errNotCadences) {
		return s.archive().Delete(ctx, in)
	}
	if err != nil {
		return out, err
	}
	defer v.unlock()

	id := v.copy.SessionID
	err = s.client.Delete(v.ctx, id)
	if maybeDone, _ := doubt(err); maybeDone {
		err = s.client.Delete(v.ctx, id) // finds nothing if the first went through
	}
	if err != nil && (!v.known() || cadence.CauseOf(err) != cadence.NotFound) {
		return out, Explain(err)
	}

	out, err = s.archive().Erase(context.WithoutCancel(ctx), v.copy, " and its local copy")
	if err != nil {
		return out, fault.New(fault.Unavailable, "The interview is deleted from cadence, but its local copy is not: %v", err).
			Then("Then delete it again.").Because(err)
	}
	v.unlock()
	_ = os.Remove(s.lockPath(id)) // an erased interview cannot be saved, so it needs no lock
	return out, nil
}
