package main

import "fmt"

// A target is how many times better than a peer coach must be at one thing.
type target struct {
	work, row, store string
	times            float64
	peer             func(r *results, row, store string) float64
}

func (b *bench) targets() []target {
	thePeer := func(r *results, row, store string) float64 { return r.median(row, store, prepPeer) }
	fasterPeer := func(r *results, row, store string) float64 {
		return min(r.median(row, store, prepPeer), r.median(row, store, cadencePeer))
	}
	bothPeers := func(r *results, row, store string) float64 {
		if fasterPeer(r, row, store) == 0 {
			return 0
		}
		return r.median(row, store, prepPeer) + r.median(row, store, cadencePeer)
	}
	first := b.shapes[0].Name
	return []target{
		{"Start to `tools/list`, against the faster peer", startRow, first, 12, fasterPeer},
		{"Resident after that, against the pair", residentRow, first, 6, bothPeers},
		{"Queue, limit 10, at 200", queueRow, "200", 2, thePeer},
		{"Queue, limit 10, at 10,000", queueRow, "10000", 3, thePeer},
		{"Queue, limit 10, at 100,000", queueRow, "100000", 8, thePeer},
		{"`log_attempt` at 200", logRow, "200", 2, thePeer},
		{"`log_attempt` at 10,000", logRow, "10000", 2, thePeer},
		{"`log_attempt` at 100,000", logRow, "100000", 2, thePeer},
		{"History at 200", historyRow, "200", 2, thePeer},
		{"History at 10,000", historyRow, "10000", 2, thePeer},
		{"History at 100,000", historyRow, "100000", 2, thePeer},
		{"Full export at 100,000", exportRow, "100000", 2, thePeer},
		{"Its peak memory", memoryRow(exportRow), "100000", 30, thePeer},
	}
}

// targetTable leaves out the targets whose figures this run did not take.
func (b *bench) targetTable() table {
	t := table{title: "Targets", head: []string{"Work", "coach", "Peer", "Ratio", "Target", "Verdict"}}
	for _, target := range b.targets() {
		ours, theirs := b.results.median(target.row, target.store, coach), target.peer(&b.results, target.row, target.store)
		if ours == 0 || theirs == 0 {
			continue
		}
		unit := " ms"
		if isMemory(target.row) {
			unit = " MiB"
		}
		t.rows = append(t.rows, []string{target.work, figure(ours) + unit, figure(theirs) + unit,
			figure(theirs/ours) + "×", fmt.Sprint(target.times, "×"), verdict(theirs/ours >= target.times)})
	}
	return t
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}
