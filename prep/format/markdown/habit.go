package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
)

// habits are ways of typing that a single paragraph could not be told from prose by.
type habits struct {
	plainLabels    bool // short lines over lists stand in for headings
	plainQuestions bool // paragraphs are a question and its answer, with no "Q:"
	hasFlashcards  bool // it has the tag of Obsidian's Spaced Repetition
}

func (d *document) habitsOf(tree ast.Node) habits {
	var paragraphs, labels, questions int
	var headed bool
	for n := range tree.Children() {
		switch n := n.(type) {
		case *ast.Heading:
			headed = headed || n.Level > 1
		case *ast.Paragraph:
			if paragraphs++; d.labelsList(n) {
				labels++
			} else if d.asksAndAnswers(n) {
				questions++
			}
		}
	}
	return habits{plainLabels: !headed && labels >= 2, plainQuestions: questions >= 2 && questions*2 > paragraphs}
}

// labelsList reports whether n is a few words, and no sentence, right above a list.
func (d *document) labelsList(n *ast.Paragraph) bool {
	if next := n.NextSibling(); len(n.Source()) != 1 || next == nil || next.Kind() != ast.KindList {
		return false
	}
	line := d.linesOf(n)[0]
	return len(strings.Fields(line)) <= 8 && !strings.ContainsAny(line, "?!") && !strings.HasSuffix(line, ".")
}

func (d *document) asksAndAnswers(n *ast.Paragraph) bool {
	lines := d.linesOf(n)
	return len(lines) > 1 && strings.HasSuffix(lines[0], "?") && !strings.HasSuffix(lines[1], "?")
}
