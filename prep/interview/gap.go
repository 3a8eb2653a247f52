package interview

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// FeedbackTopic is the topic that gaps are filed under.
const FeedbackTopic = prep.FeedbackTopic

// Gap is something that an interview showed the person must learn.
type Gap struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
}

// FiledGap is a gap as an item.
type FiledGap struct {
	SubtopicID int64  `json:"subtopic_id"`
	Name       string `json:"name"`
	Outcome    string `json:"outcome"`
	Count      int    `json:"count,omitempty"` // the interviews that have raised it
}

// distinct returns each remark on one line, without blanks and repeats.
func distinct(remarks []string) (kept []string) {
	seen := map[string]bool{"": true}
	for _, remark := range remarks {
		remark = text.Line(remark)
		key := prep.RemarkKey(remark)
		if !seen[key] {
			kept = append(kept, remark)
		}
		seen[key] = true
	}
	return kept
}

// fileGap makes a gap an item that is due today, and adds it to iv.Filed.
func fileGap(tx *prep.Tx, iv *store.Interview, studyID int64, gap Gap) (FiledGap, error) {
	out := FiledGap{Name: text.Cut(gap.Name, shownName), Outcome: Unchanged}
	mark, err := findGap(tx, iv.Source, studyID, gap.Name)
	if err != nil {
		return out, err
	}
	i := slices.IndexFunc(iv.Filed, func(f store.FiledGap) bool {
		return sameRemark(f.Gap, gap.Name) || mark.SubtopicID != 0 && f.SubtopicID == mark.SubtopicID
	})
	if i >= 0 {
		out.SubtopicID = iv.Filed[i].SubtopicID
		if mark.SubtopicID != out.SubtopicID { // its item is deleted, or in another study
			return out, nil
		}
		out.Count = mark.Times
		return out, addLine(tx, out.SubtopicID, gap.Description)
	}

	mark.Times++
	raisedBy := fmt.Sprintf("the %s of %s.", phrase(*iv), tx.Calendar.Day(iv.CreatedAt))
	if iv.Source == SourceCadence { // its gaps come without a rubric, which the transcript stands in for
		raisedBy = fmt.Sprintf("%s (%s).", strings.TrimSuffix(raisedBy, "."), iv.SessionID)
	}
	out.Outcome = Added
	switch {
	case mark.SubtopicID == 0:
		mark.SubtopicID, err = addGap(tx, studyID, gap, "Raised by "+raisedBy)
	case mark.Times == 1:
		err = addLine(tx, mark.SubtopicID, gap.Description)
	default:
		out.Outcome = Recurring
		again := fmt.Sprintf("Raised again, %d times in all, by %s", mark.Times, raisedBy)
		err = errors.Join(addLine(tx, mark.SubtopicID, gap.Description), addLine(tx, mark.SubtopicID, again))
	}
	if err != nil {
		return out, err
	}
	out.SubtopicID, out.Count = mark.SubtopicID, mark.Times
	iv.Filed = append(iv.Filed, store.FiledGap{Gap: gap.Name, SubtopicID: mark.SubtopicID})
	if err := tx.Adjust(mark.SubtopicID, store.Reopen); err != nil {
		return out, err
	}
	return out, tx.Store.SaveGap(mark)
}

// findGap returns the item that stands for a gap, with 0 as its id if there is
// none: that of an earlier gap in the same words, or else one of that name.
// cadence's gaps go in the study that the person chose, so only it is searched.
func findGap(tx *prep.Tx, source Source, studyID int64, name string) (store.Gap, error) {
	key := prep.RemarkKey(name)
	mark, err := tx.Store.Gap(studyID, key)
	if errors.Is(err, store.ErrNotFound) && source != SourceCadence {
		mark, err = tx.Store.Gap(0, key)
	}
	if !errors.Is(err, store.ErrNotFound) {
		return mark, err
	}
	if source == SourceCadence {
		return store.Gap{Key: key}, nil
	}

	id, err := namedItem(tx, &studyID, name)
	if err != nil {
		return mark, err
	}
	mark, err = tx.Store.GapOf(id) // it may be a gap that was renamed
	if errors.Is(err, store.ErrNotFound) {
		return store.Gap{SubtopicID: id, Key: key}, nil
	}
	return mark, err
}

func addGap(tx *prep.Tx, studyID int64, gap Gap, raisedBy string) (int64, error) {
	topic, err := tx.EnsureTopic(studyID, FeedbackTopic)
	if err != nil {
		return 0, err
	}
	content := item.Content{Name: gap.Name,
		Description: text.Optional(gap.Description + "\n\n" + raisedBy)}
	content, _ = content.Fit() // cadence sets no limit on a gap
	entry, err := tx.EnsureSubtopic(topic.ID, content)
	return entry.ID, err
}

// addLine adds a line to an item's description, if it is not there and there is room.
func addLine(tx *prep.Tx, id int64, line string) error {
	sub, err := tx.LiveSubtopic(id)
	description := strings.TrimSpace(string(sub.Description) + "\n" + line)
	if err != nil || strings.Contains(string(sub.Description), line) || text.Len(description) > item.MaxText {
		return err
	}
	sub.Description = text.Optional(description)
	return tx.Store.UpdateSubtopic(id, sub.TopicID, sub.Content)
}
