// Package prep holds the study use cases. Each takes a typed input, runs as one
// transaction, and returns one struct, which is both a tool's structured result
// and a command's JSON. The tags on an input are its tool's schema.
//
// Start at [Open], then [Service.Due] and [Service.LogAttempt]. Sub-packages
// build their own use cases from [Read], [Write] and the methods of [Tx].
package prep

import (
	"context"
	"time"

	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// Local is the owner that commands and the stdio server act as.
const Local = "local"

// Service runs use cases for one owner. It is safe for concurrent use.
type Service struct {
	// Account is the connected cadence account, whose interviews alone search
	// and progress show. The zero value, for none, shows every saved one.
	Account store.Account

	db    *store.DB
	now   func() time.Time
	owner string
	quota quota
}

// Open opens the database at path, creating it if need be, for the [Local] owner.
func Open(ctx context.Context, path string, now func() time.Time) (*Service, error) {
	db, err := store.Open(ctx, path)
	if err != nil {
		return nil, Explain(err, path)
	}
	return &Service{db: db, now: now, owner: Local}, nil
}

// Close closes the database, also for the services derived from this one.
func (s *Service) Close() error { return s.db.Close() }

// For returns a service on the same database that acts as another owner.
func (s Service) For(owner string) *Service {
	if owner != s.owner {
		s.owner, s.Account = owner, store.Account{}
	}
	return &s
}

// Owner returns the name of the owner that the service acts as.
func (s *Service) Owner() string { return s.owner }

// Now reads the service's clock.
func (s *Service) Now() time.Time { return s.now() }

// DB returns the store, for sub-packages whose work is not one owner's transaction.
func (s *Service) DB() *store.DB { return s.db }

// Tx is a use case's transaction. Time stands still inside it.
type Tx struct {
	// Store runs queries as they are. The methods of Tx add the checks that use cases share.
	Store    *store.Tx
	Now      store.Unix
	Today    sm2.Day
	Calendar sm2.Calendar
	Account  store.Account
}

// Read runs a use case that changes nothing.
func Read[T any](ctx context.Context, s *Service, f func(*Tx) (T, error)) (T, error) {
	return run(ctx, s, s.db.Read, f)
}

// Write runs a use case that is stored whole or not at all.
func Write[T any](ctx context.Context, s *Service, f func(*Tx) (T, error)) (T, error) {
	return write(ctx, s, s.db.Write, f)
}

// WriteImport is [Write] for an import of so many attempts, which may take [store.DB.WriteUnchecked] to meet its target.
func WriteImport[T any](ctx context.Context, s *Service, attempts int, f func(*Tx) (T, error)) (T, error) {
	if attempts < store.ManyAttempts {
		return Write(ctx, s, f)
	}
	return write(ctx, s, s.db.WriteUnchecked, f)
}

func write[T any](ctx context.Context, s *Service, begin transactor, f func(*Tx) (T, error)) (T, error) {
	return run(ctx, s, begin, func(tx *Tx) (result T, err error) {
		err = s.quota.around(tx, func() error {
			result, err = f(tx)
			if err != nil {
				return err
			}
			if err := tx.Store.CountDue(tx.Today); err != nil {
				return err
			}
			return tx.Store.FinishEdits(s.now())
		})
		return result, err
	})
}

type transactor func(ctx context.Context, owner string, f func(*store.Tx) error) error

func run[T any](ctx context.Context, s *Service, begin transactor, f func(*Tx) (T, error)) (result T, err error) {
	err = begin(ctx, s.owner, func(inner *store.Tx) error {
		now := s.now() // read under the lock, so that attempts are in order
		tx := &Tx{Store: inner, Now: store.Unix(now.Unix()), Account: s.Account}
		if err := tx.setCalendar(); err != nil {
			return err
		}
		result, err = f(tx)
		return err
	})
	if err != nil {
		var none T
		return none, s.explain(err)
	}
	return result, nil
}
