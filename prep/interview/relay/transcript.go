package relay

import (
	"context"
	"errors"

	"github.com/coach/coach/prep/interview"
)

// Get implements [interview.Catalog]. While cadence is down it shows the local copy.
func (s *Service) Get(ctx context.Context, in interview.GetInput) (out interview.Transcript, err error) {
	v, err := s.look(ctx, in.SessionID)
	if errors.Is(err, errNotCadences) {
		return s.archive().Get(ctx, in)
	}
	if err != nil {
		return out, err
	}
	defer v.end()
	local, err := v.syncOrUseCopy()
	if err != nil {
		return out, err
	}
	v.save()
	out, err = s.archive().Show(ctx, v.copy, local+notSaved(v.saveErr), in.Cursor)
	out.LocalCopy = local != ""
	return out, err
}
