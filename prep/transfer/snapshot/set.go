package snapshot

import (
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/store"
)

// setField is a list whose members are added and removed one by one: see [store.Member].
// The stamp of the field itself settles only their order.
func setField[R, M any](name string, at func(*R) *[]M, member func(M) string) field[R] {
	f := valueField(name, at)
	f.joinMembers = func(ours *version[R], theirs version[R]) (result joined) {
		ourList, theirList := *at(ours.row), *at(theirs.row)
		if len(ourList)+len(theirList) > 0 {
			oursKept := survivors(ourList, theirList, ours.past, theirs.past, member)
			theirsKept := survivors(theirList, ourList, theirs.past, ours.past, member)
			*at(ours.row), *at(theirs.row) = union(member, nil, oursKept, theirsKept), union(member, nil, theirsKept, oursKept)
			result.edited = len(oursKept) < len(ourList) || len(*at(ours.row)) != len(ourList)
		}
		result.changed = result.edited
		for key, stamp := range theirs.stamps {
			if strings.HasPrefix(key, store.Member(name, "")) && stamp > ours.stamps[key] {
				ours.raise(key, stamp)
				result.changed = true
			}
		}
		return result
	}
	return f
}

// survivors returns the members of one side's list that the other has not removed since they were added.
func survivors[M any](list, otherList []M, past, otherPast past, member func(M) string) []M {
	inOther := map[string]bool{}
	for _, m := range otherList {
		inOther[member(m)] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(m M) bool {
		name := member(m)
		return !inOther[name] && otherPast.stamps[name] > past.stamps[name]
	})
}

// remapMembers turns the ids in the names of members into others, in every copy of the past,
// and reports whether any has changed.
func (p past) remapMembers(to mapping) (changed bool) {
	if len(p.stamps) == 0 {
		return false
	}
	moved := map[string]Stamp{}
	for name, stamp := range p.stamps {
		if renamed := remapMember(name, to); renamed != name {
			moved[renamed] = max(moved[renamed], stamp)
			delete(p.stamps, name)
		}
	}
	changed = len(moved) > 0
	delete(moved, "")
	for name, stamp := range moved {
		p.stamps[name] = max(p.stamps[name], stamp)
	}
	return changed
}

// remapMember returns "" for a member that has no counterpart, and any other stamp's name as it is.
func remapMember(name string, to mapping) string {
	field, rest, isMember := strings.Cut(name, "/")
	if !isMember || field == store.DaysOffField {
		return name
	}
	var ids []int64
	for digits := range strings.SplitSeq(rest, "/") {
		id, _ := strconv.ParseInt(digits, 10, 64) // no row has the id 0
		ids = append(ids, id)
	}
	switch field {
	case store.StoriesField:
		if story := to(store.Subtopics, ids[0]); story != 0 {
			return store.Member(field, story)
		}
	case store.RoundsField:
		lacksTopic := slices.ContainsFunc(ids[1:], func(id int64) bool { return to(store.Topics, id) == 0 })
		if study := to(store.Studies, ids[0]); study != 0 && !lacksTopic {
			return store.RoundMember(study, to.all(store.Topics, ids[1:]))
		}
	}
	return ""
}
