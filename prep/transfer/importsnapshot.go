package transfer

import (
	"bufio"
	"context"
	"errors"
	"io"
	"runtime/debug"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/files"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/snapshot"
	"github.com/coach/coach/store"
)

// importSnapshot imports a JSON export or a backup. size is 0 unless r reads a regular file.
func importSnapshot(ctx context.Context, s *prep.Service, in ImportInput, r *bufio.Reader, size int64) (Report, error) {
	// 100,000 subtopics keep about 130 MiB live. The usual 100 would double that, past the target of 256 MiB.
	defer debug.SetGCPercent(debug.SetGCPercent(40))

	progress := func(step string, done, total int) { in.Progress(Progress{Step: step, Done: done, Total: total}) }
	report := Report{Format: in.Format}
	var file *snapshot.Snapshot
	var err error
	if in.Format == format.Backup {
		var otherOwners int
		file, otherOwners, err = readBackup(ctx, s.Owner(), r, in.Path, size)
		if otherOwners > 0 {
			report.Omissions = append(report.Omissions, snapshot.Remark(0, text.Count(otherOwners, "other user"),
				"import restores your own data; to restore a whole server, put the backup in the database's place"))
		}
	} else {
		file, err = readJSON(ctx, r, size, in.Encoding, progress)
	}
	if err != nil {
		return Report{}, err
	}
	defer file.Close()
	if err := file.Choose(in.Study); err != nil {
		return Report{}, err
	}

	known, err := loadKnown(ctx, s)
	if err != nil {
		return Report{}, err
	}
	file.SkipKnown(known)

	merged, err := mergeSnapshot(ctx, s, file, progress, func(*prep.Tx) error {
		if in.DryRun {
			return errRollBack
		}
		progress("Saving", 0, 0)
		return nil
	})
	if err != nil {
		return Report{}, err
	}
	report.fill(merged)
	if in.DryRun {
		report.Tree = treeOf(merged)
	}
	return report, nil
}

func readJSON(ctx context.Context, r io.Reader, size int64, encoding string, progress snapshot.Progress) (*snapshot.Snapshot, error) {
	decoded, err := format.Decode(r, encoding)
	if err != nil {
		return nil, err
	}
	return snapshot.Read(ctx, files.Unfenced(decoded), size, progress)
}

func loadKnown(ctx context.Context, s *prep.Service) (snapshot.Known, error) {
	return prep.Read(ctx, s, func(tx *prep.Tx) (snapshot.Known, error) { return snapshot.LoadKnown(tx.Store) })
}

// errRollBack undoes a merge and keeps its result.
var errRollBack = errors.New("rolled back")

// mergeSnapshot merges in one transaction, which beforeCommit may yet refuse.
func mergeSnapshot(ctx context.Context, s *prep.Service, file *snapshot.Snapshot, progress snapshot.Progress,
	beforeCommit func(*prep.Tx) error,
) (merged snapshot.Result, err error) {
	_, err = prep.WriteImport(ctx, s, file.AttemptsToMerge(), func(tx *prep.Tx) (none struct{}, err error) {
		merged, err = file.Merge(tx, progress)
		if err != nil {
			return none, err
		}
		if err := beforeCommit(tx); err != nil {
			return none, err
		}
		if !merged.Changed { // or it would count as something to sync, and two machines would answer each other for ever
			return none, errRollBack
		}
		return none, nil
	})
	if errors.Is(err, errRollBack) {
		return merged, nil
	}
	if err == nil && merged.InterviewsErased > 0 && s.DB().ClearErased(ctx, s.Owner()) != nil {
		merged.Notes = append(merged.Notes, snapshot.Remark(0, "", "the database or an automatic backup of it is in use or cannot be written, so traces of an erased interview stay there for now"))
	}
	return merged, err
}

// fill completes the report of an export's merge.
func (r *Report) fill(merged snapshot.Result) {
	r.Notes = merged.Notes
	r.AttemptsAdded, r.InterviewsAdded = merged.AttemptsAdded, merged.InterviewsAdded
	if merged.InterviewsErased > 0 {
		r.Notes = append(r.Notes, snapshot.Remark(0, text.Count(merged.InterviewsErased, "interview"), "erased on the other side, and now here too"))
	}
	for _, study := range merged.Rows[store.Studies] {
		if !study.Deleted {
			r.Studies = append(r.Studies, prep.Entry{ID: study.ID, Name: study.Name, Created: study.Added})
		}
	}
	for _, topic := range merged.Rows[store.Topics] {
		if topic.Added {
			r.TopicsAdded++
		}
	}
	for _, sub := range merged.Rows[store.Subtopics] {
		switch outcomeOf(sub) {
		case LeftOut:
			r.Omissions = append(r.Omissions, snapshot.Remark(sub.Line, sub.Name, hiddenHere))
		case Added:
			r.Added++
		case Updated:
			r.Updated++
		case Unchanged:
			r.Unchanged++
		}
	}
}

const hiddenHere = "it, its topic or its study is deleted here; restoring that brings it back with all that the file had"

func outcomeOf(row snapshot.Merged) Outcome {
	switch {
	case row.Hidden:
		return LeftOut
	case row.Added:
		return Added
	case row.Updated:
		return Updated
	}
	return Unchanged
}

func treeOf(merged snapshot.Result) []*Branch {
	root := &Branch{}
	parents := map[int64]*Branch{0: root}
	for _, table := range []store.Table{store.Studies, store.Topics, store.Subtopics} {
		branches := map[int64]*Branch{}
		for _, row := range merged.Rows[table] {
			branch := &Branch{Name: row.Name, URL: row.URL, Outcome: outcomeOf(row), Deleted: row.Deleted}
			branches[row.ID] = branch
			if parent := parents[row.ParentID]; parent != nil { // nil if it was moved here to a topic that the file lacks
				parent.Children = append(parent.Children, branch)
			}
		}
		parents = branches
	}
	return root.Children
}
