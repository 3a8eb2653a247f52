package prep

import "context"

// WriteBulk is [Write] for an import: see [store.DB.WriteBulk]. Only commands
// import, and they act as the [Local] owner, so no quota applies.
func WriteBulk[T any](ctx context.Context, s *Service, f func(*Tx) (T, error)) (T, error) {
	return run(ctx, s, s.db.WriteBulk, f)
}
