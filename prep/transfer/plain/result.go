package plain

import (
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/store"
)

// Outcome is what an import did with an item.
type Outcome string

// The outcomes. An item whose history grew is updated.
const (
	Added     Outcome = "added"
	Updated   Outcome = "updated"
	Unchanged Outcome = "unchanged"
	LeftOut   Outcome = "left_out"
)

// What the reason for leaving out a deleted item ends with.
const (
	Restore         fault.Step = "restore that to bring it back"
	RestoreOrRename fault.Step = "restore that to bring it back, or start afresh in a study with a new name"
)

// Result says what an import did.
type Result struct {
	Tree          []*Branch    // the file's studies
	Studies       []prep.Entry // those that its items are in
	AttemptsAdded int

	Omissions, Notes []format.Remark
	Gone             []Gone
}

// Branch is a study, topic or subtopic of a file, under the name it has here.
type Branch struct {
	ID       int64     `json:"-"` // 0 if it is not here
	Name     string    `json:"name"`
	URL      string    `json:"url,omitempty"`
	Outcome  Outcome   `json:"outcome"`
	Deleted  bool      `json:"deleted,omitempty"`
	Children []*Branch `json:"children,omitempty"`
}

// Gone is an item that is no longer in the file. It stays in the store.
type Gone struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	Topic string `json:"topic"`
}

func (m *importer) note(e *entry, about, reason string) {
	remark := format.NewRemark(0, about, reason)
	if e.item != nil {
		remark = e.item.Remark(about, reason)
	}
	m.result.Notes = append(m.result.Notes, remark)
}

func (m *importer) leaveOut(e *entry) {
	e.outcome = LeftOut
	reason := "you deleted it or its topic; " + Restore
	if e.study().isHidden() {
		reason = "you deleted its study; " + RestoreOrRename
	}
	m.result.Omissions = append(m.result.Omissions, e.item.Remark(e.name, string(reason)))
}

func (m *importer) finish() Result {
	listed := map[*node]bool{}
	list := func(study *node, created bool) {
		if study != nil && !study.Deleted && !listed[study] {
			listed[study] = true
			m.result.Studies = append(m.result.Studies, prep.Entry{ID: study.ID, Name: study.Name, Created: created})
		}
	}
	for _, study := range m.studies {
		m.result.Tree = append(m.result.Tree, study.branch())
		list(study.node, study.outcome == Added)
		if study.node != nil {
			continue
		}
		for _, e := range study.items() {
			list(e.node.above(store.KindStudy), false)
		}
	}
	return m.result
}

func (e *entry) branch() *Branch {
	b := &Branch{Name: e.name, Outcome: e.outcome}
	if e.node != nil {
		b.ID, b.Name, b.Deleted = e.node.ID, e.node.Name, e.node.Deleted
	}
	if e.item != nil {
		b.URL = string(e.item.URL)
	}
	for _, child := range e.children {
		b.Children = append(b.Children, child.branch())
	}
	return b
}
