package main

import (
	"database/sql"
	"errors"
	"time"

	"github.com/coach/coach/cli/bench/rpc"
)

// The rows that others are compared with.
const (
	startRow    = "start to tools/list"
	residentRow = "resident after that, MiB"
	emptyRow    = "empty tool"
	commitRow   = "durable commit"
	processRow  = "start and exit"
)

// timeStarts starts each server in turn. The peers are slow to start, so they
// do it on the first store only.
func (s *stage) timeStarts(withPeers bool) error {
	const rounds, quickPerRound = 7, 4
	cast := []string{coach, floor}
	for range quickPerRound - 1 {
		cast = append(cast, coach, floor)
	}
	if withPeers {
		cast = append(cast, prepPeer, cadencePeer)
	}
	for range rounds {
		for _, who := range cast {
			cmd := s.server(who)
			if cmd == nil {
				continue
			}
			server, err := rpc.Start(cmd)
			if err != nil {
				return err
			}
			s.results.add(row{startRow, "start", flat}, s.shape.Name, who, milliseconds(server.Ready))
			s.results.add(row{residentRow, "start", flat}, s.shape.Name, who, rpc.MemoryOf(server.Pid()).Now)
			if err := server.Close(); err != nil {
				return err
			}
		}
	}
	return nil
}

// timeFloor measures what no server can go below: a call that does nothing, a
// commit that reaches the disk, and a process that starts and exits.
func (s *stage) timeFloor() error {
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
			s.results.add(row{name, "floor", flat}, s.shape.Name, floor, milliseconds(took))
		}
		return nil
	}
	return errors.Join(
		sample(emptyRow, 300, func() (time.Duration, error) {
			result, err := server.Call("empty", nil)
			return result.Took, err
		}),
		sample(commitRow, 100, func() (time.Duration, error) {
			began := time.Now()
			_, err := db.Exec(`INSERT INTO t VALUES (1)`)
			return time.Since(began), err
		}),
		sample(processRow, 15, func() (time.Duration, error) {
			began := time.Now()
			err := s.server(floor).Run()
			return time.Since(began), err
		}))
}
