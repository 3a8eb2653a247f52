package sheet

import "github.com/coach/coach/prep/format"

// A Table stands in a document, which says where its header is.
type Table struct {
	Header []string
	Rows   []Row // none is blank

	// UnderTopic says that a heading already names the topic, so no column does.
	UnderTopic bool
}

// Entries reads the table by the rules of a sheet, and lists the rows that it left out.
// The wanted columns may be meant for another table, so one that is missing is no error.
func (t *Table) Entries(want format.Columns) (entries []format.Entry, leftOut []format.Remark, err error) {
	s := &sheet{header: t.Header, rows: t.Rows, oneOfMany: true, inDocument: true, underTopic: t.UnderTopic}

	// A document's table more often compares things than lists them, so this takes more evidence than in a sheet.
	lists := listsUnder(t.Header, t.Rows)
	switch {
	case len(lists) < 2 && want.Topic == everyColumn:
		want.Topic = ""
	case len(lists) >= 2 && want == format.Columns{} && (areSubjects(lists) || lists[0].reach < len(t.Rows)):
		want.Topic = everyColumn
	}
	err = s.each(want, func(e format.Entry) bool {
		entries = append(entries, e)
		return true
	})
	return entries, s.leftOut, err
}
