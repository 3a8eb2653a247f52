package format

import (
	"iter"
	"strings"
	"time"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// Options say how to read a file. The zero value suits nearly every file.
type Options struct {
	Format   Format // empty: chosen by the file's look
	Encoding string // empty: UTF-8, or UTF-16 by its byte order mark
	Columns  Columns
	Items    string    // what an item is in Markdown or plain text; empty leaves it to the reader
	Type     item.Type // if set, the type of every item

	// Study, if set, takes everything in the file, whatever studies it names.
	Study string
	// FallbackStudy names the study when nothing else does. Empty: the file's
	// name without its extension, or "Imported" for standard input.
	FallbackStudy string

	// InFolder says that nobody chose this file, so it may hold no items at all.
	// A reader then adds nothing, where it would otherwise make the best of it.
	InFolder bool

	// Progress, if set, is told how many of a long file's parts, or of a folder's files, have been read.
	Progress func(done, total int)
}

// Columns settle a sheet that could be read in more than one way. Each is a
// column's heading or its number from 1; empty leaves the choice to the reader.
type Columns struct {
	Name        string
	Topic       string // or "all", where each heading is a topic
	Description string
	URL         string
	Header      string // the number of the header row, or "none"
}

// An Outline is what a file holds, in the file's order. Every name is on one
// line, within the limits, and unique among its siblings.
type Outline struct {
	Format  Format
	Reading string // a sentence on what was taken for an item, and how many there are
	Studies []Study
	LeftOut []Remark // what the file has and the outline lacks
	Changed []Remark // what was kept in another form, such as a shortened name

	// Of an outline of several files.
	Files   []Remark // the reading of each
	Skipped Skipped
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
	item.Content
	Hints       item.Hints // for the builder, which sets the type and the minutes by them
	TypeGuessed bool       // set by the builder: neither the file nor the person named the type
	Paused      bool

	// These find the item again when a later version of the file is imported.
	GUID     string    // an Anki note's, unique in the outline
	Exported *Exported // nil unless it is from coach's own table or outline

	Path string // what the person imported: a file or a folder; "" for a pipe
	File string // which file, where the outline is of several
	Line int    // from 1: a line, or a sheet's row; 0 in an Anki package

	History  []Review  // oldest first
	Schedule *Schedule // nil if never studied
}

// Describe adds paragraphs to the end of the description. It skips empty ones.
func (it *Item) Describe(paragraphs ...string) {
	it.Description = text.Optional(Paragraphs(string(it.Description), Paragraphs(paragraphs...)))
}

// Exported says which item a row of coach's own table, or a bullet of its outline, came from.
type Exported struct {
	ID      int64    // 0 if the cell is empty
	Origin  string   // as in [SubtopicRow]; format 1 tables have none
	Missing []string // the columns that have been deleted, and so say nothing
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
	File   string `json:"file,omitempty"` // where there are several
	Line   int    `json:"line,omitempty"`
	Text   string `json:"text,omitempty"` // a short excerpt
	Reason string `json:"reason"`
}

// NewRemark quotes a little of the file, on one line.
func NewRemark(line int, excerpt, reason string) Remark {
	start := text.Cut(strings.TrimSpace(excerpt), 200)
	return Remark{Line: line, Text: text.Cut(text.Line(start), 60), Reason: reason}
}

// Entries yields every item with its place.
func (o *Outline) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, study := range o.Studies {
			for _, topic := range study.Topics {
				for _, it := range topic.Items {
					if !yield(Entry{Study: study.Name, Topic: topic.Name, Item: it}) {
						return
					}
				}
			}
		}
	}
}

// Len returns the number of items.
func (o *Outline) Len() int {
	n := 0
	for _, study := range o.Studies {
		for _, topic := range study.Topics {
			n += len(topic.Items)
		}
	}
	return n
}

// SetPath says of every item which file it came from.
func (o *Outline) SetPath(path string) {
	for _, study := range o.Studies {
		for _, topic := range study.Topics {
			for i := range topic.Items {
				topic.Items[i].Path = path
			}
		}
	}
}
