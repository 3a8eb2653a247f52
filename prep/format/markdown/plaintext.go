package markdown

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/sheet"
	"github.com/coach/coach/prep/text"
)

var (
	// "Q:", "**Q1.**", "Question 2:" and their answers.
	questionLabel = format.Pattern(`^\s*(\*\*|__)?(?:[Qq] ?\d*[:：]|Q ?\d*[.)]\s|Q ?\d+[.)]|(?i:question) ?\d*[:：])(\*\*|__)?\s*|^\s*\*\*(?:Q|Question) ?\d*\*\*[:：]\s*`)
	answerLabel   = format.Pattern(`(?m)^[ \t]*(?:[-*>] +)?(?:(\*\*|__)?(?:[Aa]\d*[:：]|(?i:ans|answer) ?\d*[:：])(\*\*|__)?|\*\*(?:A|Answer)\*\*[:：])[ \t]*`)
)

// A textLine is a line of plain text that has something on it.
type textLine struct {
	number int
	raw    string
	text   string // with no indent or bullet
	gap    bool   // a blank line comes before it
}

// hangs reports whether the line has a bullet or an indent.
func (l textLine) hangs() bool { return !strings.HasPrefix(l.raw, l.text) }

func (l textLine) labelled() bool {
	_, ok := cutQuestionLabel(l.text)
	return ok
}

func (l textLine) asks() bool {
	return strings.HasSuffix(l.text, "?") || strings.HasSuffix(l.text, "？")
}

func ReadText(b *format.Builder, src string) error {
	if HasTabs(src) {
		return sheet.ReadCSV(b, src, '\t')
	}
	lines := textLines(src)
	grouped, answered := hasGroups(lines), hasAnswers(lines)
	var topic, sep string
	if !grouped && !answered && !slices.ContainsFunc(lines, textLine.labelled) {
		sep = glossarySeparator(lines)
	}
	if sep != "" {
		b.Changed(lines[0].number, lines[0].text, fmt.Sprintf("each line was split at its first %q into a name and a description", sep))
	}
	for len(lines) > 0 {
		l, used := lines[0], 1
		e := format.Entry{Topic: topic, Item: format.Item{Line: l.number}}
		switch {
		case l.labelled(), answered && l.asks():
			used = cardLength(lines)
			e.Name, _ = cutQuestionLabel(l.text)
			e.Description = text.Optional(dropAnswerLabel(joinLines(lines[1:used])))
		case grouped && headsGroup(lines):
			topic, lines = strings.TrimRight(l.text, ":："), lines[1:]
			continue
		default:
			name, address := format.CutURL(l.text)
			e.Name, e.URL = name, text.Optional(address)
			if e.URL == "" && len(lines) > 1 && !lines[1].gap && format.IsWebURL(lines[1].text) &&
				(len(lines) == 2 || !format.IsWebURL(lines[2].text)) {
				e.URL, used = text.Optional(lines[1].text), 2
			}
			if sep != "" {
				term, definition, _ := cutSides(e.Name, sep)
				e.Name, e.Description = term, text.Optional(definition)
				if definition == "" {
					b.Changed(l.number, l.text, "has no definition, so the whole line is a name")
				}
			}
		}
		b.Add(e)
		lines = lines[used:]
	}
	return nil
}

func textLines(src string) (lines []textLine) {
	number, gap := 0, true
	for raw := range strings.Lines(src) {
		number++
		line := strings.TrimSpace(raw)
		if strings.Trim(line, "-=_*#~ ") == "" { // blank, or a rule
			gap = true
			continue
		}
		lines = append(lines, textLine{number, strings.TrimRight(raw, "\r\n"), line[len(format.ListMarker().FindString(line)):], gap})
		gap = false
	}
	return lines
}

func joinLines(lines []textLine) string {
	var out strings.Builder
	for _, l := range lines {
		if l.gap {
			out.WriteByte('\n')
		}
		out.WriteString(l.raw + "\n")
	}
	return dedent(out.String())
}

// cardLength counts the lines of the card that opens lines. A blank line ends
// it, unless its "A:" or another sentence follows.
func cardLength(lines []textLine) int {
	n := 1
	for n < len(lines) && !lines[n].labelled() && (lines[0].labelled() || !lines[n].asks()) &&
		(!lines[n].gap || answerLabel().MatchString(lines[n].raw) || strings.HasSuffix(lines[n].text, ".")) {
		n++
	}
	return n
}

// hasAnswers reports whether most of the text is questions, each with its answer right below and a gap above.
func hasAnswers(lines []textLine) bool {
	blocks, cards := 0, 0
	for i, l := range lines {
		if l.gap {
			blocks++
			if l.asks() && cardLength(lines[i:]) > 1 {
				cards++
			}
		}
	}
	return cards >= 2 && cards*2 > blocks
}

// headsGroup reports whether the first line stands at the margin, over one that does not.
func headsGroup(lines []textLine) bool {
	return len(lines) > 1 && !lines[0].hangs() && lines[1].hangs() && !lines[0].asks() && !format.IsWebURL(lines[1].text)
}

// hasGroups reports whether the lines at the margin are mostly headings over
// lists. A stray indent in a flat list is not enough.
func hasGroups(lines []textLine) bool {
	margin, heads := 0, 0
	for i, l := range lines {
		if !l.hangs() {
			margin++
		}
		if headsGroup(lines[i:]) {
			heads++
		}
	}
	return heads*2 > margin && len(lines)-margin > heads
}

// HasTabs reports whether tabs separate cells somewhere, rather than indent or follow a bullet.
func HasTabs(src string) bool {
	for line := range strings.Lines(src) {
		if line = strings.TrimSpace(line); strings.Contains(line, "\t") && strings.Contains(line[len(format.ListMarker().FindString(line)):], "\t") {
			return true
		}
	}
	return false
}

// cutQuestionLabel takes "Q:" off the start of s.
func cutQuestionLabel(s string) (question string, ok bool) {
	if !strings.ContainsAny(s[:min(len(s), 8)], "Qq") {
		return s, false
	}
	m := questionLabel().FindStringSubmatch(s)
	if m == nil {
		return s, false
	}
	question = strings.TrimSpace(s[len(m[0]):])
	if m[2] == "" { // the whole question may be bold
		question = strings.TrimSuffix(question, m[1])
	}
	return question, true
}

// dropAnswerLabel takes the first "A:" off the text that follows a question.
func dropAnswerLabel(s string) string {
	if at := answerLabel().FindStringIndex(s); at != nil {
		s = s[:at[0]] + s[at[1]:]
	}
	return strings.TrimSpace(s)
}
