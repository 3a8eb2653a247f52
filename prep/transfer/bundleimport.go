package transfer

import (
	"context"
	"io"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// importExport merges a JSON export or a backup.
func importExport(ctx context.Context, s *prep.Service, in ImportInput, r io.Reader, size int64) (Report, error) {
	b, err := newBundle(ctx, in.Progress)
	if err != nil {
		return Report{}, err
	}
	defer b.stage.Close()
	b.report.Format = in.Format
	switch {
	case in.Format == format.JSON:
		err = b.readJSON(ctx, r, size, in.Encoding)
	case size > 0 && in.Path != "":
		err = b.readBackup(ctx, in.Path, s.Owner())
	default:
		err = b.readBackupFrom(ctx, r, s.Owner())
	}
	if err != nil {
		return Report{}, err
	}
	if err := b.link(); err != nil {
		return Report{}, err
	}
	if err := b.aimAt(in.Study); err != nil {
		return Report{}, err
	}
	return rollBackIfDry(ctx, s, in.DryRun, func(tx *prep.Tx) (Report, error) {
		m := merge{bundle: b, tx: tx, named: in.Study != ""}
		if err := m.run(); err != nil {
			return Report{}, err
		}
		b.progress(Progress{Step: "Saving"})
		return m.finish(in.DryRun), nil
	})
}

// excerpt is how many characters of a file's text a message quotes.
const excerpt = 60

func remark(line int, about, reason string) format.Remark {
	return format.Remark{Line: line, Text: text.Cut(about, excerpt), Reason: reason}
}

func (r *Report) note(line int, about, reason string) {
	r.Notes = append(r.Notes, remark(line, about, reason))
}

func (m *merge) finish(dryRun bool) Report {
	r := m.report
	r.DryRun, r.LeftOut, r.Studies = dryRun, len(r.Omissions), []prep.Entry{}
	r.Omissions, r.Notes = append([]format.Remark{}, r.Omissions...), append([]format.Remark{}, r.Notes...)
	for _, it := range m.levels[store.KindStudy].items {
		if it.outcome != LeftOut && !it.held.Deleted {
			r.Studies = append(r.Studies, prep.Entry{ID: it.id, Name: it.held.Name, Created: it.outcome == Added})
		}
	}
	r.TopicsAdded = m.levels[store.KindTopic].count(Added)
	subtopics := m.levels[store.KindSubtopic]
	r.Added, r.Updated, r.Unchanged = subtopics.count(Added), subtopics.count(Updated), subtopics.count(Unchanged)
	if r.Summary = r.summary(); dryRun {
		r.Tree = m.tree()
	}
	return r
}

func (l *level) count(outcome Outcome) (n int) {
	for _, it := range l.items {
		if it.outcome == outcome {
			n++
		}
	}
	return n
}

func (m *merge) tree() []*Branch {
	root := &Branch{}
	branches := map[*fileNode]*Branch{nil: root}
	for _, kind := range store.Kinds {
		for _, it := range m.levels[kind].items {
			b := &Branch{Name: it.Name, URL: it.url, Outcome: it.outcome}
			if it.held != nil {
				b.Name, b.Deleted = it.held.Name, it.held.Deleted
			}
			branches[it] = b
			branches[it.parent].Children = append(branches[it.parent].Children, b)
		}
	}
	return root.Children
}
