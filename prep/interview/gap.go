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
const FeedbackTopic = "Interview feedback"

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

// fileGap makes a gap an item that is due today, and adds it to iv.Filed. The
// item of an earlier interview's gap is used again.
func fileGap(tx *prep.Tx, iv *store.Interview, studyID int64, gap Gap) (FiledGap, error) {
	out := FiledGap{Name: text.Cut(gap.Name, shownName), Outcome: Unchanged}
	key := prep.RemarkKey(gap.Name)
	mark, err := tx.Store.Gap(studyID, key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return out, err
	}
	if i := indexFiled(*iv, gap.Name); i >= 0 {
		out.SubtopicID = iv.Filed[i].SubtopicID
		if mark.SubtopicID == out.SubtopicID {
			out.Count = mark.Times
		}
		return out, nil
	}

	mark.Key = key
	mark.Times++
	raisedBy := fmt.Sprintf("the %s of %s (%s).", phrase(*iv), tx.Calendar.Day(iv.CreatedAt), iv.SessionID)
	if mark.SubtopicID == 0 {
		out.Outcome = Added
		mark.SubtopicID, err = addGap(tx, studyID, gap, "Raised by "+raisedBy)
	} else {
		out.Outcome = Recurring
		err = addLine(tx, mark.SubtopicID, fmt.Sprintf("Raised again, %d times in all, by %s", mark.Times, raisedBy))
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

// indexFiled returns the place of a gap among those that an interview has filed, or -1.
func indexFiled(iv store.Interview, name string) int {
	key := prep.RemarkKey(name)
	return slices.IndexFunc(iv.Filed, func(f store.FiledGap) bool { return prep.RemarkKey(f.Gap) == key })
}

func addGap(tx *prep.Tx, studyID int64, gap Gap, raisedBy string) (int64, error) {
	topic, err := tx.EnsureTopic(studyID, FeedbackTopic)
	if err != nil {
		return 0, err
	}
	content := item.Content{Name: gap.Name}
	content.Description = text.Optional(gap.Description + "\n\n" + raisedBy)
	content, _ = content.Fit() // cadence sets no limit on a gap
	entry, err := tx.EnsureSubtopic(topic.ID, content)
	return entry.ID, err
}

// addLine adds a line to an item's description, if there is room.
func addLine(tx *prep.Tx, id int64, line string) error {
	sub, err := tx.LiveSubtopic(id)
	description := strings.TrimSpace(string(sub.Description) + "\n" + line)
	if err != nil || text.Len(description) > item.MaxText {
		return err
	}
	sub.Description = text.Optional(description)
	return tx.Store.UpdateSubtopic(id, sub.TopicID, sub.Content)
}
