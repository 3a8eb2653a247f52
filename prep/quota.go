package prep

import (
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// A quota is how many MiB one owner may store. Zero bounds nothing.
type quota int

// WithQuota returns a service on which each owner may store so many MiB, or
// with 0 any amount. [Local], whose disk it is, has no bound.
func (s Service) WithQuota(mib int) *Service {
	s.quota = quota(mib)
	return &s
}

// around undoes a write that adds to an owner's data and leaves it over the
// quota. One that adds nothing passes, so a full store can still be put in order.
// Without a quota the write is metered all the same, in case one is set later.
func (q quota) around(tx *Tx, write func() error) error {
	if tx.Store.Owner.Name == Local {
		return write()
	}
	before, err := tx.Store.Meter()
	if err != nil {
		return err
	}
	if err := write(); err != nil || q == 0 {
		return err
	}
	allowed := max(before, int64(q)<<20)
	after, err := tx.Store.Usage()
	if err == nil && after > allowed { // earlier texts give way first, or shortening a text would free nothing
		if err := tx.Store.ForgetEarlierTexts(after - allowed); err != nil {
			return err
		}
		after, err = tx.Store.Usage()
	}
	if err == nil && after > allowed {
		return fault.New(fault.Conflict, "That would pass this server's storage limit of %s MiB a user; nothing was saved.", text.Number(int(q))).
			Then("Shorten long descriptions, or ask whoever runs the server for more room. Deleted items are kept, so they still count.")
	}
	return err
}
