package store

import (
	"sync"
	"time"
)

// A pacer keeps a job that reads the whole file to a quarter of the time,
// however often it is asked for. On a shared server any user can ask for a scrub.
type pacer struct {
	mu     sync.Mutex
	begun  time.Time // of the last run that succeeded
	rested time.Time
}

// share returns once a run of job that began after the call has ended. Callers who wait together share one.
func (p *pacer) share(job func() error) error {
	asked := time.Now()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.begun.After(asked) {
		return nil
	}
	time.Sleep(time.Until(p.rested))
	begun := time.Now()
	if err := job(); err != nil {
		return err
	}
	p.begun, p.rested = begun, begun.Add(4*time.Since(begun))
	return nil
}
