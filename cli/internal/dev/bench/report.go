package main

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
)

type table struct {
	title, legend string
	head          []string
	rows          [][]string
}

func (t table) write(w io.Writer) {
	if len(t.rows) == 0 {
		return
	}
	fmt.Fprintf(w, "\n### %s\n\n", t.title)
	if t.legend != "" {
		fmt.Fprintf(w, "%s\n\n", t.legend)
	}
	fmt.Fprintf(w, "| %s |\n|---|%s\n", strings.Join(t.head, " | "), strings.Repeat("--:|", len(t.head)-1))
	for _, cells := range t.rows {
		fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | "))
	}
}

// figure writes a number with three significant digits, or as a whole number.
func figure(v float64) string {
	if v >= 100 {
		return fmt.Sprintf("%.0f", v)
	}
	return fmt.Sprintf("%#.3g", v)
}

func (b *bench) report(w io.Writer) {
	fmt.Fprintf(w, "Measured on %s/%s with %d cores and %s.\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, t := range []table{
		b.targetTable(),
		b.startTable(),
		b.floorTable(),
		b.figureTable("Tools", "tools", emptyRow, "Milliseconds, and in brackets multiples of the floor's empty tool."),
		b.figureTable("Commands", "commands", processRow, "Milliseconds, and in brackets multiples of the floor's start and exit."),
		b.figureTable("The whole store", "bulk", "", "Milliseconds or MiB, from one run each."),
		b.peerTable(),
		b.failureTable(),
	} {
		t.write(w)
	}
	if untimed := b.results.untimed(); len(untimed) > 0 {
		fmt.Fprintf(w, "\nTools not timed in this run: %s.\n", strings.Join(untimed, ", "))
	}
}

func (b *bench) startTable() table {
	t := table{title: "Start", head: []string{"Server", "To `tools/list`, ms", "Resident, MiB", "Private, MiB"}}
	for _, shape := range b.shapes {
		for _, who := range []string{floor, prepPeer, cadencePeer, coach} {
			took := b.results.median(startRow, shape.Name, who)
			if took > 0 {
				t.rows = append(t.rows, []string{who + ", store " + shape.Name, figure(took),
					figure(b.results.median(residentRow, shape.Name, who)), figure(b.results.median(privateRow, shape.Name, who))})
			}
		}
	}
	return t
}

func (b *bench) floorTable() table {
	t := table{title: "Floor", head: []string{"Work", "ms"}}
	for _, r := range b.results.rows {
		if r.table == "floor" {
			t.rows = append(t.rows, []string{r.name, figure(b.results.median(r.name, "", floor))})
		}
	}
	return t
}

// byStore makes a table with a column for each store, of the rows for which cell has anything.
func (b *bench) byStore(title, legend string, cell func(r row, store string) string) table {
	t := table{title: title, legend: legend, head: []string{"Work"}}
	for _, shape := range b.shapes {
		t.head = append(t.head, shape.Name)
	}
	for _, r := range b.results.rows {
		cells := []string{r.name}
		for _, shape := range b.shapes {
			cells = append(cells, cell(r, shape.Name))
		}
		if strings.Join(cells[1:], "") != "" {
			t.rows = append(t.rows, cells)
		}
	}
	return t
}

func (b *bench) figureTable(title, name, floorRow, legend string) table {
	t := b.byStore(title, legend, func(r row, store string) string {
		value, least := b.results.median(r.name, store, coach), b.results.median(floorRow, "", floor)
		switch {
		case r.table != name || value == 0:
			return ""
		case least == 0:
			return figure(value)
		}
		return fmt.Sprintf("%s (%.1f)", figure(value), value/least)
	})
	if slices.Contains(t.head, "10000") && slices.Contains(t.head, "100000") {
		t.head = append(t.head, "Growth, 10000 to 100000")
		for i, cells := range t.rows {
			t.rows[i] = append(cells, b.growthOf(cells[0]))
		}
	}
	return t
}

func (b *bench) growthOf(name string) string {
	small, large := b.results.median(name, "10000", coach), b.results.median(name, "100000", coach)
	if small == 0 || large == 0 {
		return ""
	}
	g := b.results.rows[slices.IndexFunc(b.results.rows, func(r row) bool { return r.name == name })].growth
	return fmt.Sprintf("%.1f×, %s: %s", large/small, g.name, verdict(large/small <= g.bound))
}

func (b *bench) peerTable() table {
	const legend = "The peer's milliseconds or MiB, and in brackets that figure over coach's: above 1, coach is ahead."
	return b.byStore("Peers", legend, func(r row, store string) string {
		ours, theirs := b.results.median(r.name, store, coach), b.results.median(r.name, store, b.results.peerOf(r.name, store))
		if r.table == "start" || ours == 0 || theirs == 0 {
			return ""
		}
		return fmt.Sprintf("%s (%.1f)", figure(theirs), theirs/ours)
	})
}

func (b *bench) failureTable() table {
	t := table{title: "Failures", head: []string{"Scene", "Store", "Who", "Error"}}
	for _, f := range b.results.failures {
		t.rows = append(t.rows, []string{f.row, f.store, f.who, strings.Join(strings.Fields(strings.ReplaceAll(f.err.Error(), "|", `\|`)), " ")})
	}
	return t
}
