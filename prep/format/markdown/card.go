package markdown

import (
	"slices"
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

var (
	optionB     = format.Pattern(`^[*_]*[Bb][*_]*[:：]`)
	laterOption = format.Pattern(`^[*_]*[C-Hc-h][*_]*[:：]`)
)

// habits are what the items of a file have in common, and no one of them could show.
type habits struct {
	hidden    bool   // most hide their answer in a <details>, or under "Solution"
	separator string // nearly all are a term and its definition, with this between
}

func (d *document) habitsOf(chosen []*node) habits {
	hidden := 0
	var names []string
	for _, n := range chosen[:min(len(chosen), 1000)] {
		if slices.ContainsFunc(d.lines[n.at+1:n.end], mayHideAnswer) {
			hidden++
		}
		name := ""
		if n.unit.form == entries && d.lines[n.at].box == "" && !endsInQuestionMark(n.title) {
			name = d.render(n.title).item(true).Name
		}
		names = append(names, name)
	}
	return habits{hidden: hidden*2 > len(names), separator: d.separatorOf(names)}
}

func mayHideAnswer(l line) bool { return l.kind == detailsLine || l.solves }

// card makes an item of a node and of the lines up to end.
func (d *document) card(n *node, end int, h habits) format.Item {
	opening := d.lines[n.at]
	if n.card != nil {
		return d.flashcardItem(n)
	}
	title, question, body := d.splitTitle(n, d.lines[n.at+1:end])
	var answer string
	if n.labelled {
		title, answer, _ = strings.Cut(title, " A: ")
	}
	it := d.render(title).item(n.unit.form == bold || n.unit.form == entries && opening.box == "")
	it.Line = opening.number
	it.Hints.Flashcard = n.unit.form == labelled
	if h.separator != "" && n.unit.form == entries {
		d.splitSides(&it, h.separator)
	}

	asked, answered := splitAnswer(n, body, h)
	it.Question = format.Paragraphs(question, d.source(asked))
	rest := d.source(answered)
	if it.URL == "" && format.IsWebURL(rest) && d.verbatim {
		it.URL, rest = text.Optional(rest), ""
	}
	it.Describe(answer, rest)
	return it
}

// splitTitle joins a title's wrapped lines. The rest of a long summary is more of the question.
func (d *document) splitTitle(n *node, body []line) (title, question string, rest []line) {
	title, question, _ = strings.Cut(n.title, "\n")
	if n.unit.form == details {
		for question != "" {
			next, after, _ := strings.Cut(question, "\n")
			if next == "" || isFence(strings.TrimSpace(next)) || !wraps(title, line{text: strings.TrimSpace(next)}) {
				break
			}
			title, question = title+" "+next, after
		}
		return title, strings.TrimSpace(dedent(question)), body
	}
	last := d.lines[n.at]
	if strings.Trim(title, "*_ ") == "" { // "Q:" alone leaves the wording to the next line
		if len(body) == 0 || !isWording(body[0]) {
			return last.text, "", body
		}
		last, body = body[0], body[1:]
		title, _ = cutQuestionLabel(last.text)
	}
	var joined strings.Builder
	joined.WriteString(title)
	for len(body) > 0 && last.kind != headingLine && !strings.HasSuffix(last.raw, "  ") && wraps(last.text, body[0]) {
		last, body = body[0], body[1:]
		joined.WriteString(" " + last.text)
	}
	return joined.String(), "", body
}

func isWording(l line) bool {
	return (l.kind == proseLine || l.kind == headingLine) && !l.answers
}

// splitAnswer parts the lines under a title into the rest of the question, and the answer.
func splitAnswer(n *node, body []line, h habits) (question, answer []line) {
	lastOption := -1 // "A:" is an option where a "B:" follows
	for i, l := range body {
		if l.kind != codeLine && optionB().MatchString(l.text) {
			lastOption = i
		}
	}
	for i, l := range body {
		isOption := i < lastOption && strings.HasPrefix(strings.TrimLeft(l.text, "*_"), "A:")
		saysAnswer := l.answers && !isOption && (n.asks || i == 0)
		if saysAnswer || h.hidden && n.unit.form != details && mayHideAnswer(l) {
			return withoutQuestionLabel(body[:i]), withoutAnswerLabel(body[i:])
		}
	}
	if !n.asks || len(body) == 0 {
		return nil, body
	}
	if question, answer := splitQuiz(body); question != nil {
		return question, answer
	}
	if body[0].kind != fenceLine || !aboutCode().MatchString(n.title) {
		return nil, body
	}
	end := max(lastOption+1, 1)
	for end < len(body) && (body[end].kind == codeLine || laterOption().MatchString(body[end].text)) {
		end++
	}
	return body[:end], body[end:]
}

// splitQuiz reads options whose right ones are ticked. The question gets them all, without ticks.
func splitQuiz(body []line) (question, answer []line) {
	isTicked := func(l line) bool { return strings.HasPrefix(strings.ToLower(l.box), "[x") }
	isUnticked := func(l line) bool { return strings.HasPrefix(l.box, "[ ") }
	if !slices.ContainsFunc(body, isTicked) || !slices.ContainsFunc(body, isUnticked) {
		return nil, nil
	}
	end := 0
	for i, l := range body {
		if l.box != "" || i == end && (l.kind == codeLine || l.kind == fenceLine && end > 0) {
			end = i + 1
		}
	}
	right := false
	for _, l := range body[:end] {
		if l.box != "" {
			right = isTicked(l)
			l.raw = strings.Replace(l.raw, l.box, "", 1)
		}
		question = append(question, l)
		if right {
			answer = append(answer, l)
		}
	}
	return question, append(answer, body[end:]...)
}

func withoutQuestionLabel(lines []line) []line {
	if len(lines) == 0 || lines[0].kind != proseLine || !lines[0].labelled {
		return lines
	}
	question, _ := cutQuestionLabel(lines[0].text)
	return slices.Concat([]line{lines[0].saying(question)}, lines[1:])
}

// withoutAnswerLabel drops the <details> and the "Answer:" that open an answer.
func withoutAnswerLabel(lines []line) []line {
	if lines[0].kind == detailsLine {
		lines = lines[1:]
	}
	first := slices.IndexFunc(lines, line.isContent)
	if first < 0 || lines[first].kind == fenceLine {
		return lines
	}
	l := lines[first]
	label := answerLabel().FindString(l.text) + solutionLabel().FindString(l.text)
	if label == "" {
		return lines
	}
	rest := l.text[len(label):]
	if strings.Count(label, "**") == 1 {
		rest = strings.Replace(rest, "**", "", 1)
	}
	return slices.Concat([]line{l.saying(rest)}, lines[first+1:])
}
