package store

import (
	"fmt"
	"slices"
)

// A goal's rounds, an item's stories and the days off are sets. Each member has a stamp
// of its own, for when it was last added or removed, so a merge can keep what two machines added.

// The fields that are sets.
const (
	RoundsField  = "rounds"
	StoriesField = "story_ids"
	DaysOffField = "days_off"
)

// Member returns the name under which a set's member is stamped, such as "days_off/sunday".
func Member(field string, member any) string { return fmt.Sprint(field, "/", member) }

// RoundMember is [Member] for a round: its study's id, and then its topics'.
func RoundMember(studyID int64, topicIDs []int64) string {
	name := Member(RoundsField, studyID)
	for _, id := range slices.Compact(slices.Sorted(slices.Values(topicIDs))) {
		name = Member(name, id)
	}
	return name
}

func members[M any](field string, set []M) (names []string) {
	for _, member := range set {
		names = append(names, Member(field, member))
	}
	return names
}

// stampMembers notes an edit of each member that a row's set has gained or lost.
func (tx *Tx) stampMembers(table Table, rowID int64, before, after []string) error {
	for _, member := range slices.Concat(before, after) {
		if slices.Contains(before, member) && slices.Contains(after, member) {
			continue
		}
		_, err := tx.exec(`INSERT INTO edits VALUES (?, ?, ?, ?, 1, 1) ON CONFLICT DO UPDATE SET stamp = stamp + 1, pending = 1`,
			tx.Owner.ID, table, rowID, member)
		if err != nil {
			return err
		}
	}
	return nil
}
