// Package markdown reads Markdown and plain text, and writes Markdown.
//
// Start at [Read]. A list of questions repeats one unit, such as a ### heading
// or a <details> block, so reading takes four steps:
//
//   - scan sorts the lines (line.go),
//   - nest makes a tree of every line that could open an item (tree.go),
//   - choose takes the unit that scores best (reading.go), less what breaks its pattern
//     (pattern.go), with the questions in other shapes (parts.go), or stops in doubt (choose.go),
//   - extract makes items of its nodes and topics of those above (extract.go, card.go).
//
// The lines are sorted here and not by a CommonMark parser, because people's
// files break its rules for indents and HTML all the time, and plain text never
// kept them. The text within a line is left to goldmark.
package markdown

import (
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

var (
	frontMatter = format.Pattern(`(?s)\A\s*(?:---[ \t]*\n([\w-]+ *:.*?)\n(?:---|\.\.\.)|\+\+\+[ \t]*\n(.*?)\n\+\+\+)[ \t]*(?:\n|\z)`)
	titleField  = format.Pattern(`(?m)^title *[:=] *["']?(.*?)["']? *$`)
)

// A document is one file on its way to becoming items.
type document struct {
	*renderer
	b        *format.Builder
	study    string
	lines    []line
	syntax   *syntax // of its flash cards, if it is a deck; the notes around them are then no items
	flat     bool    // it is plain text with one item a line
	glossary bool    // each line has a term and its definition
	cells    int     // in its tables so far
	tags     int     // of its <details> blocks
}

// Read adds the items of a Markdown document to b.
func Read(b *format.Builder, src string) error {
	if IsExported(src) {
		return readExport(b, src)
	}
	d := &document{b: b, renderer: newRenderer(len(src))}
	if isObsidianDeck(src) {
		d.syntax = obsidian
	}
	if m := frontMatter().FindStringSubmatch(src); m != nil {
		if title := titleField().FindStringSubmatch(m[1] + m[2]); title != nil {
			d.study = title[1]
		}
		b.LeaveOut(1, m[1]+m[2], "front matter")
		src = strings.Repeat("\n", strings.Count(m[0], "\n")) + src[len(m[0]):]
	}
	d.scan(src)
	return d.read()
}

// read takes the scanned lines through the other steps.
func (d *document) read() error {
	wanted, err := parseUnit(d.b.Options.Items)
	if err != nil {
		return err
	}
	if d.tags > maxTags {
		return format.ErrPastLimit(text.Number(maxTags) + " tags of <details> blocks")
	}
	root, err := d.nest(wanted)
	if err != nil {
		return err
	}
	chosen, err := d.choose(root, wanted)
	if err != nil {
		return err
	}
	return d.extract(root, chosen)
}
