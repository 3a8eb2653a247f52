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
	err = s.each(want, func(e format.Entry) { entries = append(entries, e) })
	return entries, s.leftOut, err
}
