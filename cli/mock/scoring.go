package mock

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/review"
	"github.com/coach/coach/prep/text"
)

// scoring is the model that shows each answer beside its rubric. The person says
// yes or no to each key point, and then gives the score.
type scoring struct {
	desk
	at    int // the question that is up; past the last, the results are
	point int // the key point to judge next; past the last, the score is

	status string
	seek   bool // scroll to the point at the next layout
}

func newScoring(p *paper) *scoring { return &scoring{paper: p} }

func (s *scoring) Init() tea.Cmd { return s.save() }

func (s *scoring) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case screen.Page:
		s.page, s.seek = msg, s.point > 0
	case savedMsg:
		s.saved(msg)
	case tea.KeyPressMsg:
		s.status = ""
		switch key := msg.String(); {
		case key == "ctrl+c", key == "q", key == "enter" && s.done():
			return screen.Close(nil)
		case key == "u":
			s.back()
		case s.done():
			s.window.Scroll(key)
		default:
			cmd = s.press(key)
		}
	default:
		return s, nil
	}
	s.layout()
	return s, cmd
}

func (s *scoring) done() bool { return s.at == len(s.paper.questions) }

func (s *scoring) press(key string) tea.Cmd {
	q := s.paper.questions[s.at]
	judging := s.point < len(q.rubric.Points)
	switch key {
	case "y", "n":
		if judging {
			q.covered[s.point] = key == "y"
			s.point++
			s.seek = true
		}
	case "1", "2", "3", "4", "5":
		return s.score(int(key[0] - '0'))
	case "enter":
		if !judging && len(q.rubric.Points) > 0 {
			return s.score(suggest(q.covered))
		}
	case "s":
		s.turnTo(s.at + 1)
	default:
		s.window.Scroll(key)
	}
	return nil
}

// back returns to the key point before, or from the first to the question before.
func (s *scoring) back() {
	switch {
	case s.point > 0:
		s.point--
		s.seek = true
	case s.at > 0:
		s.turnTo(s.at - 1)
	}
}

func (s *scoring) turnTo(question int) {
	s.at, s.point = question, 0
	s.window.ScrollToTop()
}

// score may come before every point is judged; the note speaks only of those that were.
func (s *scoring) score(score int) tea.Cmd {
	q := s.paper.questions[s.at]
	q.exchange.Score = score
	if s.point > 0 {
		q.exchange.Notes = note(q.rubric.Points[:s.point], q.covered[:s.point])
	}
	s.status = fmt.Sprintf("Scored %d.", score)
	s.turnTo(s.at + 1)
	return s.save()
}

func count(covered []bool) int {
	return len(slices.DeleteFunc(slices.Clone(covered), func(yes bool) bool { return !yes }))
}

// suggest turns the share of key points covered into a score. A pass takes half of them.
func suggest(covered []bool) int {
	switch n, all := count(covered), len(covered); {
	case n == all:
		return 5
	case 4*n >= 3*all:
		return 4
	case 2*n >= all:
		return 3
	case n > 0:
		return 2
	}
	return 1
}

// note is what the next review of the item shows.
func note(points []string, covered []bool) string {
	lines := []string{fmt.Sprintf("Covered %d of %s.", count(covered), text.Count(len(points), "key point"))}
	if slices.Contains(covered, false) {
		lines[0] += " Missed:"
	}
	for i, point := range points {
		if !covered[i] {
			lines = append(lines, "- "+point)
		}
	}
	return text.Cut(strings.Join(lines, "\n"), prep.MaxNotes)
}

func (s *scoring) layout() {
	page, total := s.page, len(s.paper.questions)
	var footer screen.Footer
	footer.Add("")
	if s.done() {
		footer.Add(page.Error(s.trouble)...)
		footer.Add(page.Keys("Enter close", "u back")...)
		s.window.Layout(page, page.Header(title, "", 1, 1), drawResults(page.Streams, page.Width, s.paper.questions), footer)
		return
	}

	q := s.paper.questions[s.at]
	body := slices.Concat(page.Text(ui.Bold, q.item.Name), page.Section("", q.item.Question), page.Quote("You answered", q.exchange.Answer))
	body = append(body, "")
	rubric, starts := q.rubric.Lines(page.Streams, page.Width, s.box)
	if rubric == nil {
		rubric = page.Text(ui.Dim, "No rubric is stored. Score how well you explained it.")
	}
	top := len(body)
	body = slices.Concat(body, rubric, page.OwnWords(q.item))

	footer.Add(s.guidance(q)...)
	footer.Add(page.Error(s.trouble)...)
	if s.status != "" {
		footer.Add(page.Line(ui.Dim, s.status))
	}
	s.window.Layout(page, page.Header("Score yourself", fmt.Sprintf("%d of %d", s.at+1, total), s.at, total), body, footer)
	if s.seek && s.point < len(q.rubric.Points) {
		s.window.ScrollTo(top+starts[s.point], top+starts[s.point+1])
	}
	s.seek = false
}

// box marks a key point as covered, missed, next to be judged, or still to come.
func (s *scoring) box(point int) (drawn string, cells int) {
	mark, style := "[ ] ", ui.Dim
	switch {
	case point == s.point:
		mark, style = "[?] ", ui.Cyan
	case point < s.point && s.paper.questions[s.at].covered[point]:
		mark, style = "[✓] ", ui.Green
	case point < s.point:
		mark, style = "[✗] ", ui.Red
	}
	return s.page.Paint(style, mark), ui.Cells(mark)
}

// guidance asks about the next key point, or for the score.
func (s *scoring) guidance(q *question) []string {
	page := s.page
	others := []string{"u back", "s skip", "q quit"}
	if s.point < len(q.rubric.Points) {
		ask := fmt.Sprintf("Did you cover point %d of %d? %s", s.point+1, len(q.rubric.Points), q.rubric.Points[s.point])
		lines := page.Text(ui.Cyan, ui.Truncate(ask, 2*page.Width-page.Width/4)) // the point may be scrolled out of view
		return append(lines, page.Keys(append([]string{"y yes", "n no", "1-5 score now"}, others...)...)...)
	}

	var scale []string
	for i, word := range review.ScoreWords {
		scale = append(scale, fmt.Sprint(i+1, " ", word))
	}
	if len(q.rubric.Points) == 0 {
		return append(page.Keys(scale...), page.Keys(others...)...)
	}
	covered := fmt.Sprintf("You covered %d of %s.", count(q.covered), text.Count(len(q.rubric.Points), "key point"))
	accept := fmt.Sprint("Enter score ", suggest(q.covered))
	return slices.Concat(page.Text(ui.Cyan, covered), page.Keys(scale...), page.Keys(append([]string{accept}, others...)...))
}
