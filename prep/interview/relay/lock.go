package relay

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/coach/coach/prep/fault"
)

// lockWait outlasts the longest thing that another holder can be doing.
const lockWait = 3 * time.Minute

// lockPath is an empty file for each interview, whose lock the system releases
// if the process dies. Its name is a hash, so that it tells nothing after a wipe.
func (s *Service) lockPath(id string) string {
	sum := sha256.Sum256([]byte(id))
	return filepath.Join(s.prep.DB().Path()+"-locks", fmt.Sprintf("%x", sum[:16]))
}

// tryLock returns the interview's lock, or nil if another holds it.
func (s *Service) tryLock(id string) (*flock.Flock, error) {
	path := s.lockPath(id)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, errLock(err)
	}
	lock := flock.New(path, flock.SetPermissions(0o600))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, errLock(err)
	}
	if !locked {
		return nil, nil
	}
	return lock, nil
}

func (s *Service) waitForLock(ctx context.Context, id string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	for {
		lock, err := s.tryLock(id)
		if lock != nil || err != nil {
			return lock, err
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
			return nil, fault.New(fault.Conflict, "Another call is still working on this interview.").
				Then("Try again when it has finished.").Because(ctx.Err())
		}
	}
}

func errLock(err error) error {
	return fault.New(fault.Unavailable, "The interview cannot be locked: %v.", err).Then("Make the database's folder writable.").Because(err)
}
