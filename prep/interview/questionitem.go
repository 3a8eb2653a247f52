package interview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// QuestionsTopic is the topic of the items that interviews' questions become.
const QuestionsTopic = prep.QuestionsTopic

// withItem gives a scored question an item: the one that has it as its name, or a new one.
func (r *recording) withItem(e Exchange) (_ Exchange, err error) {
	if e.Score == 0 || e.SubtopicID != 0 {
		return e, nil
	}
	content := e.asItem()
	e.SubtopicID, err = namedItem(r.tx, r.iv.StudyID, content.Name)
	if err != nil || e.SubtopicID != 0 {
		return e, err
	}

	if err := r.findSimilarItems(content.Name); err != nil {
		return e, err
	}
	studyID, err := r.studyFor(content.Type)
	if err != nil {
		return e, err
	}
	topic, err := r.tx.EnsureTopic(studyID, QuestionsTopic)
	if err != nil {
		return e, err
	}
	entry, err := r.tx.EnsureSubtopic(topic.ID, content)
	if err != nil {
		return e, err
	}
	e.SubtopicID = entry.ID
	study, err := r.tx.Live(prep.KindStudy, studyID)
	r.newItems[study.Name]++
	if e.KeyPoints == "" {
		r.noKeyPoints++
	}
	return e, err
}

// asItem returns the item that a question would become. Its notes stay with the
// attempt: they say what went wrong, which no later answer should be graded against.
func (e Exchange) asItem() item.Content {
	content := item.Content{Name: questionName(e.Question), Description: text.Optional(e.KeyPoints), Type: cmp.Or(e.Type, typeOf(e.Question))}
	if content.Name != e.Question {
		content.Question = e.Question
	}
	return content
}

// typeOf tells a story and a design by the ways in which they usually begin.
func typeOf(question string) item.Type {
	key := text.Key(question)
	begins := func(openings ...string) bool {
		return slices.ContainsFunc(openings, func(opening string) bool { return strings.HasPrefix(key, opening) })
	}
	switch {
	case begins("tell me about a time", "tell us about a time", "describe a time", "describe a situation"):
		return item.Story
	case begins("design a ", "design an ", "how would you design a"):
		return item.Design
	}
	return item.Concept
}

// giveKeyPoints makes a question's key points the description of its item, unless that has one from elsewhere.
func (r *recording) giveKeyPoints(before, after Exchange) error {
	if after.SubtopicID == 0 || after.KeyPoints == before.KeyPoints {
		return nil
	}
	sub, err := r.tx.LiveSubtopic(after.SubtopicID)
	if err != nil || string(sub.Description) == after.KeyPoints {
		return err
	}
	if sub.Description != "" && string(sub.Description) != before.KeyPoints {
		r.remark("%s keeps its own description; the key points given are in the interview alone.", Quote(sub.Name))
		return nil
	}
	sub.Description = text.Optional(after.KeyPoints)
	return r.tx.Store.UpdateSubtopic(sub.ID, sub.TopicID, sub.Content)
}

func questionName(question string) string { return text.Cut(text.Line(question), item.MaxName) }

// namedItem returns the live item with a name, or 0. It prefers one in the given
// study, and does not mind a closing stop or question mark.
func namedItem(tx *prep.Tx, studyID *int64, name string) (id int64, err error) {
	bare := trimMarks(text.Key(name))
	for _, key := range []string{text.Key(name), bare, bare + "?", bare + "."} {
		nodes, err := tx.Store.Named(prep.KindSubtopic, key, false)
		if err != nil {
			return 0, err
		}
		for _, node := range nodes {
			if node.Live() && studyID != nil && node.StudyID == *studyID {
				return node.ID, nil
			}
			if node.Live() && id == 0 {
				id = node.ID
			}
		}
	}
	return id, nil
}

func trimMarks(s string) string { return strings.TrimRight(s, ".?。？ ") }
