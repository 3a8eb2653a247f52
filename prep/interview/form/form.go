// Package form reads an interview that a person has typed as text: labelled
// lines such as "Q:" and "Score:", in plain text or Markdown.
//
// Start at [Parse]. [Template] is the blank form.
package form

import (
	_ "embed"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// Template is the form before anything is filled in.
//
//go:embed template.md
var Template string

// MaxChars is the most code points that a form may have.
const MaxChars = 1_000_000

// Form is an interview as it was typed. The caller turns its names into the ids of Input.
type Form struct {
	Input interview.RecordInput
	Goal  string
	Study string
	Items []string // for each of Input.Turns, the item that it names, if any
}

// IsBlank reports whether nothing was filled in.
func (f Form) IsBlank() bool {
	in := f.Input
	return len(in.Turns)+len(in.Gaps)+len(in.Habits)+len(in.Strengths)+len(in.Dimensions) == 0 &&
		in.Summary+in.Outcome+in.RoleTitle == ""
}

// Parse reads a form. No text is dropped but comments: what belongs to no label
// is kept with the notes of its question or, above the first, of the interview.
func Parse(typed string) (Form, error) {
	r := reader{form: Form{Input: interview.RecordInput{Source: interview.SourceReal, FromFile: true}}}
	r.text = &r.summary
	typed = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(typed)
	for line := range strings.SplitSeq(typed, "\n") {
		r.number++
		if err := r.read(line); err != nil {
			return Form{}, err
		}
		r.afterBlank = strings.TrimSpace(line) == ""
	}
	if r.closer != "" {
		r.number = r.openedAt
		return Form{}, r.refuse("opens a comment or a block of code that never ends").Then("Close it with %s.", r.closer)
	}
	return r.finish()
}

// A block is one question as it was typed.
type block struct {
	line                    int
	question, answer, notes []string
	keyPoints               []string
	itemType                item.Type
	score                   int
	item                    string
}

type reader struct {
	form    Form
	summary []string
	blocks  []*block
	details [][]string // the lines under each gap

	number     int       // of the line being read
	afterBlank bool      // the line before it was blank
	label      label     // the latest
	text       *[]string // where an unlabelled line goes, unless the label is a list's
	closer     string    // what ends the comment or block of code that is open
	openedAt   int

	gapIsBulleted bool // so the lines under it that have no bullet describe it
}

const commentEnd = "-->"

func (r *reader) refuse(problem string, args ...any) *fault.Error {
	return fault.New(fault.Invalid, "Line %d "+problem+".", append([]any{r.number}, args...)...)
}

func (r *reader) read(line string) error {
	if strings.ContainsRune(line, 0) {
		return r.refuse("has a NUL character, which is not text").Then("Remove it, or save the file as UTF-8.")
	}
	if !utf8.ValidString(line) {
		return r.refuse("is not UTF-8 text").Then("Save the file as UTF-8.")
	}
	trimmed := strings.TrimSpace(line)
	if r.closer == "" && strings.HasPrefix(trimmed, "<!--") {
		r.closer, r.openedAt = commentEnd, r.number
	}
	switch {
	case r.closer == commentEnd:
		_, rest, closed := strings.Cut(line, commentEnd)
		if !closed {
			return nil
		}
		r.closer = ""
		return r.readOutsideCode(rest)
	case r.closer != "":
		if strings.HasPrefix(trimmed, r.closer) {
			r.closer = ""
		}
		*r.text = append(*r.text, line)
		return nil
	}
	return r.readOutsideCode(line)
}

func (r *reader) readOutsideCode(line string) error {
	l, value := splitLabel(line)
	if !r.isMeant(l, value) {
		l, value = unlabelled, line
	}
	if l != unlabelled {
		r.label = l
	}
	const fence = "```"
	opensCode := strings.HasPrefix(strings.TrimSpace(value), fence) && strings.Count(value, fence) == 1
	if opensCode {
		r.closer, r.openedAt = fence, r.number
	}

	switch {
	case r.label.isList() && !opensCode:
		return r.listEntry(value, l == unlabelled)
	case l.isOfInterview():
		return r.interviewField(l, value)
	case l != unlabelled && !l.isList():
		return r.questionField(l, value)
	case !isRule(value):
		*r.text = append(*r.text, value)
	}
	return nil
}

// isMeant tells a label from the same word in a text. A story has a goal, a
// role and an outcome of its own, and an answer may list strengths.
func (r *reader) isMeant(l label, value string) bool {
	inAnswer := r.label == question || r.label == answer
	switch {
	case l == outcome && len(r.blocks) > 0:
		return r.label.isList() || outcomeOf(value) != "" && (r.afterBlank || !inAnswer) || isNothing(value)
	case l == date:
		return !inAnswer
	case l.isOfInterview():
		return len(r.blocks) == 0
	case l.isList():
		return !inAnswer || r.afterBlank || value == ""
	case l == itemType:
		_, err := item.ParseType(value)
		return len(r.blocks) > 0 && err == nil
	case l == notes, l == keyPoints:
		return len(r.blocks) > 0 && !r.label.isList()
	}
	return true
}

// isRule reports whether a line only sets two parts of the form apart.
func isRule(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) >= 3 && strings.Trim(line, "-=*_") == ""
}

func (r *reader) interviewField(l label, value string) error {
	if isNothing(value) {
		return nil
	}
	in := &r.form.Input
	switch l {
	case date:
		in.Date = value
	case goal:
		r.form.Goal = value
	case study:
		r.form.Study = value
	case role:
		in.RoleTitle = value
	case outcome:
		in.Outcome = outcomeOf(value)
		if in.Outcome == "" {
			return r.refuse("has the outcome %q", text.Cut(value, 40)).Then("Write passed, rejected, offer or withdrawn, or leave it blank.")
		}
	case source:
		named := interview.Source(strings.ToLower(value))
		if named != interview.SourceMock && named != interview.SourceReal { // such as where the job was advertised
			r.summary = append(r.summary, "Source: "+value)
			return nil
		}
		in.Source = named
	}
	return nil
}

func (r *reader) questionField(l label, value string) (err error) {
	if l == question {
		r.blocks = append(r.blocks, &block{line: r.number})
	}
	if len(r.blocks) == 0 {
		return r.refuse("belongs to no question").Then("Begin each question with Q:.")
	}
	b := r.blocks[len(r.blocks)-1]
	r.text = &b.notes
	switch l {
	case question:
		r.text = &b.question
	case answer:
		r.text = &b.answer
	case keyPoints:
		r.text = &b.keyPoints
	case itemType:
		if value != "" {
			b.itemType, err = item.ParseType(value)
		}
		return err
	case itemName:
		if !isNothing(value) {
			b.item = value
		}
		return nil
	case score:
		if isNothing(value) {
			return nil
		}
		if b.score != 0 {
			return r.refuse("has a second score for the question on line %d", b.line).Then("Begin each question with Q:.")
		}
		b.score, value, err = r.splitScore(value)
	}
	if value != "" {
		*r.text = append(*r.text, value)
	}
	return err
}

// scored matches a number, what it is out of, and a remark.
var scored = lazy(`^\**(\d+(?:[.,]\d+)?)\**(?:\s*(?:/|out of|of)\s*(\d+))?\**[\s\p{Zs}]*(.*)$`)

// splitScore reads "4", "4/5" or "4, but slow" as a score and a remark.
func (r *reader) splitScore(value string) (n int, remark string, err error) {
	match := scored().FindStringSubmatch(value)
	if match != nil {
		number, _ := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64)
		n, remark = int(min(number, 6)), strings.TrimLeft(match[3], "-–—:;,. ")
		isRange := strings.IndexAny(strings.TrimPrefix(remark, "or "), "12345") == 0 // "3-4", "3 or 4"
		if float64(n) == number && n >= 1 && n <= 5 && (match[2] == "" || match[2] == "5") && !isRange {
			return n, remark, nil
		}
	}
	return 0, "", r.refuse("has the score %q", text.Cut(value, 40)).Then("Write one whole number from 1 to 5, or leave it blank.")
}

func (r *reader) listEntry(line string, belowLabel bool) error {
	in := &r.form.Input
	entry := withoutBullet(line)
	if isNothing(entry) || isRule(entry) {
		return nil
	}
	switch r.label {
	case gaps:
		continues := belowLabel && len(in.Gaps) > 0 && entry == strings.TrimSpace(line) && r.gapIsBulleted
		if continues {
			r.details[len(r.details)-1] = append(r.details[len(r.details)-1], entry)
			return nil
		}
		r.gapIsBulleted = entry != strings.TrimSpace(line)
		in.Gaps = append(in.Gaps, interview.Gap{Name: entry})
		r.details = append(r.details, nil)
	case habits:
		in.Habits = append(in.Habits, entry)
	case strengths:
		in.Strengths = append(in.Strengths, entry)
	case dimensions:
		name, value, _ := strings.Cut(entry, ":")
		n, note, err := r.splitScore(strings.TrimSpace(value))
		in.Dimensions = append(in.Dimensions, interview.Dimension{Name: name, Score: n, Note: note})
		return err
	}
	return nil
}

func join(lines []string) string { return strings.TrimSpace(strings.Join(lines, "\n")) }

func (r *reader) finish() (Form, error) {
	in := &r.form.Input
	in.Summary = join(r.summary)
	for i, lines := range r.details {
		in.Gaps[i].Description = join(lines)
	}
	for _, b := range r.blocks {
		e := interview.Exchange{
			Question: join(b.question), Answer: join(b.answer), Score: b.score, Notes: join(b.notes),
			KeyPoints: join(b.keyPoints), Type: b.itemType,
		}
		if e.Question == "" {
			e.Question = b.item
		}
		if e == (interview.Exchange{}) { // left as the template has it
			continue
		}
		if e.Question == "" {
			r.number = b.line
			return Form{}, r.refuse("begins a question and does not say what it was").Then("Write it after Q:.")
		}
		in.Turns = append(in.Turns, e)
		r.form.Items = append(r.form.Items, b.item)
	}
	return r.form, nil
}
