package main

import (
	"slices"
	"strings"
)

// A key names one figure.
type key struct{ row, store, who string }

// A growth is how a row's time may change from 10,000 subtopics to 100,000.
type growth struct {
	name  string
	bound float64
}

// The bounds leave room for noise, and for caches that a larger store outgrows.
var (
	flat   = growth{"flat", 1.5}
	linear = growth{"linear", 12}
)

// A row is one line of a table.
type row struct {
	name, table string
	growth      growth
}

// A failure is a scene that a server could not play.
type failure struct {
	key
	err error
}

// results holds every sample: milliseconds, or MiB in a row whose name says so.
type results struct {
	rows     []row // in order of first appearance
	samples  map[key][]float64
	failures []failure
	tools    []string // all that coach lists
}

func (r *results) add(at row, store, who string, value float64) {
	if !slices.ContainsFunc(r.rows, func(known row) bool { return known.name == at.name }) {
		r.rows = append(r.rows, at)
	}
	if r.samples == nil {
		r.samples = map[key][]float64{}
	}
	k := key{at.name, store, who}
	r.samples[k] = append(r.samples[k], value)
}

// median returns a figure, or 0 if it was not measured.
func (r *results) median(row, store, who string) float64 {
	sorted := slices.Sorted(slices.Values(r.samples[key{row, store, who}]))
	if len(sorted) == 0 {
		return 0
	}
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// peerOf returns the peer that has a figure in a row, if any does.
func (r *results) peerOf(row, store string) string {
	if r.median(row, store, cadencePeer) > 0 {
		return cadencePeer
	}
	return prepPeer
}

// untimed lists coach's tools that have no row.
func (r *results) untimed() []string {
	return slices.DeleteFunc(slices.Clone(r.tools), func(tool string) bool {
		return slices.ContainsFunc(r.rows, func(at row) bool { return toolOf(at.name) == tool })
	})
}

// toolOf reads a row's name, which is a tool's and, after a comma, any detail.
func toolOf(row string) string {
	tool, _, _ := strings.Cut(row, ",")
	return tool
}

func (r *results) coachFailed() bool {
	return slices.ContainsFunc(r.failures, func(f failure) bool { return f.who == coach })
}

// memoryRow names the row that holds another's peak memory.
func memoryRow(name string) string { return name + ", peak MiB" }

func isMemory(row string) bool { return strings.HasSuffix(row, "MiB") }
