package snapshot

import (
	"fmt"
	"strings"

	"github.com/coach/coach/store"
)

// A conflict is a text that each side had changed without knowing of the other, or a difference that no time settles.
type conflict struct {
	field     string
	theirsWon bool
	untimed   bool // neither side says when it got its value
}

// decisive names the fields besides texts that matter too much to be settled in silence by a guess.
var decisive = map[string]string{"deleted_at": "deletion", "topic_id": "topic", "day": "date"}

func isUntimed(field string, ours, theirs past) bool {
	return max(ours.stamps[field], theirs.stamps[field]) <= Stamp(store.EditedSinceImport)
}

func (n *namedMerge[R, P]) explain(c conflict) string {
	field := strings.ReplaceAll(c.field, "_", " ")
	side := "from here"
	if c.theirsWon {
		side = "from the file"
	}
	other := "the other is in the item's history"
	if n.table != store.Subtopics {
		other = "the other is among the earlier texts of an export"
	}
	const noTimes = "differs on the two sides, and neither says when it was changed"
	switch {
	case !n.theirs.isDated():
		return fmt.Sprintf("its %s differs in the file; yours was kept, and %s", field, other)
	case decisive[c.field] != "":
		return fmt.Sprintf("its %s %s; that %s was kept, so check it", decisive[c.field], noTimes, side)
	case c.untimed:
		return fmt.Sprintf("its %s %s; that %s was kept, and %s", field, noTimes, side, other)
	}
	return fmt.Sprintf("its %s was changed on both sides; the later, %s, was kept, and %s", field, side, other)
}
