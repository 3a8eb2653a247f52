package snapshot

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/coach/coach/store"
)

// A conflict is a text that each side had changed without knowing of the other, or a difference that no time settles.
type conflict struct {
	field     string
	theirsWon bool
	untimed   bool // neither side says when it got its value
	wasEmpty  bool // on our side
}

// decisive names the fields besides texts that matter too much to be settled in silence by a guess.
var decisive = map[string]string{"deleted_at": "deletion", "topic_id": "topic", "day": "date"}

func isUntimed(field string, ours, theirs past) bool {
	return max(ours.stamps[field], theirs.stamps[field]) <= Stamp(store.EditedSinceImport)
}

// isGuess reports whether a difference that no time settles is worth a note, beyond those on texts that lose.
func (f field[R]) isGuess(ours, theirs version[R], dated bool) bool {
	ourValue, theirValue := f.text(ours.row), f.text(theirs.row)
	switch {
	case !isUntimed(f.name, ours.past, theirs.past):
		return false
	case f.isText: // it may have been cleared under format 1, unless the row was made twice
		return ourValue == "" && ours.stamps[f.name] == 0 && theirs.stamps[f.name] <= 0 && len(ours.aliases) == 0
	case !dated:
		return f.name == "day" && theirValue != ""
	case f.name == "deleted_at":
		return ourValue == "" || theirValue == ""
	}
	return decisive[f.name] != ""
}

// maybeCleared ends a note on a value that format 1 may have been told to forget.
const maybeCleared = "if you had cleared it since, clear it again"

func (n *namedMerge[R, P]) explain(c conflict) string {
	field := cmp.Or(decisive[c.field], strings.NewReplacer("my_", "own ", "_", " ").Replace(c.field))
	if n.table == store.Goals && c.field == "deleted_at" { // it may have its study's name
		field = "removal as a goal"
	}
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
	case c.wasEmpty && c.theirsWon && c.field != "deleted_at":
		return fmt.Sprintf("its %s was set from the file; %s", field, maybeCleared)
	case !n.theirs.isDated() && decisive[c.field] != "":
		return fmt.Sprintf("its %s differs in the file; yours was kept", field)
	case !n.theirs.isDated():
		return fmt.Sprintf("its %s differs in the file; yours was kept, and %s", field, other)
	case decisive[c.field] != "":
		return fmt.Sprintf("its %s %s; that %s was kept, so check it", field, noTimes, side)
	case c.untimed:
		return fmt.Sprintf("its %s %s; that %s was kept, and %s", field, noTimes, side, other)
	}
	return fmt.Sprintf("its %s was changed on both sides; the later, %s, was kept, and %s", field, side, other)
}
