package prep

import (
	"slices"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
)

// MaxStories is the most stories that may answer one question.
const MaxStories = 20

// linkStories makes the given stories the ones that answer a question.
func (tx *Tx) linkStories(questionID int64, storyIDs []int64) error {
	storyIDs = slices.Compact(slices.Sorted(slices.Values(storyIDs)))
	if len(storyIDs) > MaxStories {
		return fault.New(fault.Invalid, "%d stories were given; the limit is %d.", len(storyIDs), MaxStories).Then("Keep the best ones.")
	}
	for _, id := range storyIDs {
		story, err := tx.LiveSubtopic(id)
		switch {
		case err != nil:
			return err
		case id == questionID:
			return fault.New(fault.Invalid, "%s cannot be its own story.", quote(story.Name)).Then("Put that story in its own answer instead.")
		case story.Type != item.Story:
			return fault.New(fault.Invalid, "%s is a %s, not a story.", quote(story.Name), story.Type).Then("Set its type to story first.")
		}
	}
	linked, err := tx.Store.StoryIDs(questionID)
	if err != nil || slices.Equal(linked, storyIDs) {
		return err
	}
	return tx.Store.SetStoryIDs(questionID, storyIDs)
}
