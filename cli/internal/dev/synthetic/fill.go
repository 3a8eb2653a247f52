package synthetic

import (
	"context"
	"errors"
	"fmt"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Owner names the nth owner of a filled database. The first is the local user.
func Owner(n int) string {
	if n == 0 {
		return prep.Local
	}
	return fmt.Sprint("user-", n)
}

// Fill makes a database at path, with a copy of the rows for each owner. The
// first owner's ids are those of d.
func (d *Data) Fill(ctx context.Context, path string) error {
	db, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	for n := 0; err == nil && n < d.Shape.Owners; n++ {
		err = db.Write(ctx, Owner(n), d.insert)
	}
	return errors.Join(err, db.Close())
}

func (d *Data) insert(tx *store.Tx) (err error) {
	studies, topics, subtopics := make([]int64, len(d.Studies)), make([]int64, len(d.Topics)), make([]int64, len(d.Subtopics))
	for i, name := range d.Studies {
		studies[i], err = tx.InsertStudy(name, text.Key(name), d.Created)
		if err != nil {
			return err
		}
	}
	for i, t := range d.Topics {
		topics[i], err = tx.InsertTopic(studies[t.StudyID-1], t.Name, text.Key(t.Name), d.Created)
		if err != nil {
			return err
		}
	}
	for i, s := range d.Subtopics {
		content := item.Content{Name: s.Name, Description: text.Optional(s.Description), Type: item.Concept}
		subtopics[i], err = tx.InsertSubtopic(topics[s.TopicID-1], content, d.Created, s.State)
		if err == nil && s.Deleted {
			err = tx.SetDeleted(store.KindSubtopic, subtopics[i], &s.LastAt)
		}
		if err != nil {
			return err
		}
	}
	for _, a := range d.Attempts {
		a.SubtopicID = subtopics[a.SubtopicID-1]
		if _, err := tx.InsertAttempt(a); err != nil {
			return err
		}
		if a.Predicted != nil {
			tx.Owner.Reviews++
		}
	}
	if err := tx.CountDue(d.Today - 1); err != nil { // as the owner's last write would have, on an earlier day
		return err
	}
	return tx.SaveOwner()
}
