package main

import "github.com/coach/coach/cli/internal/dev/bench/rpc"

const (
	startRow    = "start to tools/list"
	residentRow = "resident after that, MiB"
	privateRow  = "private after that, MiB"
)

// timeStarts starts each server in turn. The peers are slow to start, so they
// do it on the first store only.
func (b *bench) timeStarts() error {
	const rounds = 15
	for range rounds {
		for i, s := range b.stages {
			cast := []string{coach}
			if i == 0 {
				cast = []string{prepPeer, cadencePeer, floor, coach}
			}
			for _, who := range cast {
				if err := s.timeStart(who); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *stage) timeStart(who string) error {
	cmd := s.server(who)
	if cmd == nil {
		return nil
	}
	server, err := rpc.Start(cmd)
	if err != nil {
		return err
	}
	s.results.add(row{startRow, "start", flat}, s.shape.Name, who, milliseconds(server.Ready))
	memory := rpc.MemoryOf(server.Pid())
	s.results.add(row{residentRow, "start", flat}, s.shape.Name, who, memory.Now)
	s.results.add(row{privateRow, "start", flat}, s.shape.Name, who, memory.Private)
	return server.Close()
}
