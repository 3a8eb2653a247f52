package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
)

// OwnHeader is how coach's own table of subtopics starts. Scripts count on these columns, so others follow them.
const OwnHeader = "id,study,topic,name,description,url,mastery_level,ease_factor,interval_days,consecutive_correct,next_review_date"

const (
	pausedColumn = "paused"
	originColumn = "origin"
)

// laterFields lists the fields of an item that [OwnHeader] lacks.
func laterFields() []item.Field {
	first := strings.Split(OwnHeader, ",")
	return slices.DeleteFunc(slices.Clone(item.Fields), func(f item.Field) bool { return slices.Contains(first, f.Name) })
}

func ownColumns() []string {
	columns := strings.Split(OwnHeader, ",")
	for _, field := range laterFields() {
		columns = append(columns, field.Name)
	}
	return append(columns, pausedColumn, originColumn)
}

// WriteSubtopics writes one row a subtopic. [ReadCSV] takes it back unchanged.
func WriteSubtopics(w io.Writer, rows iter.Seq2[format.SubtopicRow, error]) error {
	later := laterFields()
	var cells []string
	return format.WriteRows(w, strings.Join(ownColumns(), ",")+"\n", "", rows, func(out *bytes.Buffer, r format.SubtopicRow) {
		cells = append(cells[:0], strconv.FormatInt(r.ID, 10),
			guard(r.Study), guard(r.Topic), guard(r.Name), guard(string(r.Description)), guard(string(r.URL)),
			strconv.Itoa(r.Mastery), decimal(r.Ease), strconv.Itoa(r.Interval), strconv.Itoa(r.Streak), r.NextReview)
		for _, field := range later {
			cells = append(cells, guard(field.Get(r.Content)))
		}
		paused := "" // not true or false, which a spreadsheet would translate
		if r.Paused {
			paused = "yes"
		}
		WriteRecord(out, ',', append(cells, paused, r.Origin)...)
	})
}

// positions returns where each heading is, in lower case.
func (s *sheet) positions() map[string]int {
	at := map[string]int{}
	for i, heading := range slices.Backward(s.header) {
		at[strings.ToLower(strings.TrimSpace(heading))] = i
	}
	return at
}

// isOurs reports whether the sheet is coach's own table, whose columns may since have been moved or deleted.
func (s *sheet) isOurs() bool {
	at := s.positions()
	has := func(heading string) bool {
		_, found := at[heading]
		return found
	}
	marked := has(originColumn) && slices.ContainsFunc(s.rows, func(r Row) bool { return strings.HasPrefix(r.Cell(at[originColumn]), "coach-") })
	return marked || has("name") && has("study") && has("topic") && (has("mastery_level") || has("next_review_date"))
}

// eachExported reads coach's own table, whose other columns are not the person's text.
func (s *sheet) eachExported(yield func(format.Entry) bool) error {
	s.choice = "each row of coach's own table as an item"
	at, columns := s.positions(), ownColumns()
	var missing []string
	for _, heading := range columns {
		if _, found := at[heading]; !found {
			missing = append(missing, heading)
		}
	}
	if slices.Contains(missing, "name") {
		return fault.New(fault.Invalid, "This table from coach has lost its column of names.").Then("Put it back, under the heading name.")
	}
	for _, c := range tally(s.header, s.rows) {
		if c.filled > 0 && !slices.Contains(columns, strings.ToLower(c.heading)) {
			s.leftOut = append(s.leftOut, format.NewRemark(0, c.label(), "a column that coach's own table does not have"))
		}
	}

	var above format.Entry
	for _, r := range s.rows {
		if slices.Equal(r.Cells, s.header) {
			continue
		}
		e, err := exportedEntry(func(heading string) string {
			if i, found := at[heading]; found {
				return r.Cell(i)
			}
			return ""
		})
		if err != nil {
			problem := fault.From(err)
			problem.Message = fmt.Sprintf("Row %d: %s", r.Line, problem.Message)
			return problem
		}
		e.Line, e.Exported.Missing = r.Line, missing
		e.Study, e.Topic = cmp.Or(e.Study, above.Study), cmp.Or(e.Topic, above.Topic) // a row that was typed in
		above = e
		if !yield(e) {
			break
		}
	}
	return nil
}

func exportedEntry(cell func(heading string) string) (format.Entry, error) {
	e := format.Entry{Study: cell("study"), Topic: cell("topic")}
	for _, field := range item.Fields {
		value := cell(field.Name)
		if !field.IsFreeText() {
			value = strings.Replace(value, ",", ".", 1) // a decimal comma
		}
		if err := field.Set(&e.Content, value); err != nil {
			return e, err
		}
	}
	e.Paused = !slices.Contains([]string{"", "no", "n", "false", "0"}, strings.ToLower(cell(pausedColumn)))
	id, _ := wholeNumber(cell("id"))
	e.Exported = &format.Exported{ID: int64(id), Origin: cell(originColumn)}
	if e.Type != "" {
		var err error
		e.Type, err = item.ParseType(string(e.Type))
		if err != nil {
			return e, err
		}
	}
	return e, item.CheckMinutes(e.Minutes)
}
