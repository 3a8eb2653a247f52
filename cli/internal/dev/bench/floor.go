package main

import (
	"database/sql"
	"errors"
	"time"

	"github.com/coach/coach/cli/internal/dev/bench/rpc"
)

// The floor's rows. They belong to no store.
const (
	emptyRow   = "empty tool"
	commitRow  = "durable SQLite commit"
	processRow = "start and exit"
)

// timeFloor measures what no server can go below: a call that does nothing, a
// commit that reaches the disk, and a process that starts and exits.
func (b *bench) timeFloor() error {
	s := b.stages[0]
	server, err := rpc.Start(s.server(floor))
	if err != nil {
		return err
	}
	defer server.Close()
	db, err := sql.Open("sqlite", s.path("floor.db")+"?_journal_mode=WAL&_synchronous=FULL&_pragma=fullfsync(1)")
	if err != nil {
		return err
	}
	defer db.Close()
	if _, err := db.Exec(`CREATE TABLE IF NOT EXISTS t (n INTEGER)`); err != nil {
		return err
	}
	sample := func(name string, n int, f func() (time.Duration, error)) error {
		for range n {
			took, err := f()
			if err != nil {
				return err
			}
			b.results.add(row{name, "floor", flat}, "", floor, milliseconds(took))
		}
		return nil
	}
	return errors.Join(
		sample(emptyRow, 1000, func() (time.Duration, error) {
			result, err := server.Call("empty", nil)
			return result.Took, err
		}),
		sample(commitRow, 300, func() (time.Duration, error) {
			began := time.Now()
			_, err := db.Exec(`INSERT INTO t VALUES (1)`)
			return time.Since(began), err
		}),
		sample(processRow, 50, func() (time.Duration, error) {
			began := time.Now()
			err := s.server(floor).Run()
			return time.Since(began), err
		}))
}
