package format

import "time"

// Options say how to read a file. The zero value suits nearly every file.
type Options struct {
	Format   Format // empty: chosen by Detect
	Encoding string // empty: UTF-8, or UTF-16 by its byte order mark
	Columns  Columns

	// Study, if set, takes everything in the file, whatever studies it names.
	Study string
	// FallbackStudy names the study when nothing else does. Empty: the file's
	// name without its extension, or "Imported" for standard input.
	FallbackStudy string
}

// Columns settle a sheet that could be read in more than one way. Each is a
// column's heading or its number from 1; empty leaves the choice to the reader.
type Columns struct {
	Name        string // --name-column
	Topic       string // --topic-column, or "all" where each heading is a topic
	Description string // --description-column
	URL         string // --url-column
	Header      string // --header: the number of the header row, or "none"
}

// An Outline is what a file holds, in the file's order. Every name is on one
// line, within the limits, and unique among its siblings.
type Outline struct {
	Format  Format
	Studies []Study
	LeftOut []Remark // what the file has and the outline lacks
	Changed []Remark // what was kept in another form, such as a shortened name
}

// A Study is the top of an outline.
type Study struct {
	Name   string
	Topics []Topic
}

// A Topic groups items.
type Topic struct {
	Name  string
	Items []Item
}

// An Item becomes a subtopic.
type Item struct {
	Name        string
	Description string
	URL         string

	// Key finds the item again in a later version of the file, and is unique in
	// the outline: "anki:" and the note's guid, or else its place and name.
	Key  string
	Line int // from 1: a line, or a sheet's row; 0 in an Anki package

	History   []Review  // oldest first
	Schedule  *Schedule // nil if never studied
	Suspended bool
}

// A Review is one attempt made in another program.
type Review struct {
	At    time.Time
	Score int // 1 to 5
}

// A Schedule is where another program had got to with an item.
type Schedule struct {
	Due      time.Time // an instant within the study day on which it is due
	Interval int       // days
	Ease     float64   // at least 1.3
	Streak   int       // passes since the last fail
}

// A Remark tells the user about one place in the file.
type Remark struct {
	Line   int    `json:"line,omitempty"`
	Text   string `json:"text,omitempty"` // a short excerpt
	Reason string `json:"reason"`
}

// Len returns the number of items.
func (o *Outline) Len() int {
	n := 0
	for _, s := range o.Studies {
		for _, t := range s.Topics {
			n += len(t.Items)
		}
	}
	return n
}
