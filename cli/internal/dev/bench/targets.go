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
		{work: "Start to `tools/list`, against the faster peer", row: startRow, store: first, times: 12, peer: fasterPeer},
		{work: "Private memory after that, against the pair", row: privateRow, store: first, times: 10, peer: bothPeers},
		{work: "Queue, limit 10, at 200", row: queueRow, store: "200", times: 2, peer: thePeer},
		{work: "Queue, limit 10, at 10,000", row: queueRow, store: "10000", times: 3, peer: thePeer},
		{work: "Queue, limit 10, at 100,000", row: queueRow, store: "100000", times: 8, peer: thePeer},
		{work: "`log_attempt` at 200", row: logRow, store: "200", times: 2, peer: thePeer},
		{work: "`log_attempt` at 10,000", row: logRow, store: "10000", times: 2, peer: thePeer},
		{work: "`log_attempt` at 100,000", row: logRow, store: "100000", times: 2, peer: thePeer},
		{work: "History at 200", row: historyRow, store: "200", times: 2, peer: thePeer},
		{work: "History at 10,000", row: historyRow, store: "10000", times: 2, peer: thePeer},
		{work: "History at 100,000", row: historyRow, store: "100000", times: 2, peer: thePeer},
		{work: "Full export at 100,000", row: exportRow, store: "100000", times: 2, peer: thePeer},
		{work: "Its peak memory", row: memoryRow(exportRow), store: "100000", times: 30, peer: thePeer},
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
