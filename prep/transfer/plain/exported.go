package plain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/origin"
	"github.com/coach/coach/store"
)

// ownPrefix marks our own guids, and keeps a spreadsheet from taking one for a number.
const ownPrefix = "coach-"

// GUID returns the guid under which an item goes to Anki. It is never the one that the
// item came with: that note would be overwritten there, and lose its images.
func GUID(card *store.Card) string { return guidOf(card.UID) }

func guidOf(uid int64) string { return fmt.Sprintf("%s%016x", ownPrefix, uint64(uid)) }

// OriginCell returns what an item's row in a spreadsheet is known by: the item's
// uid, and a seal that shows whether the row or the item has been edited since.
func OriginCell(card *store.Card) string {
	d := rowDigests(card.Content, card.Paused, card.Study, card.Topic)
	return GUID(card) + "-" + seal(d)
}

func rowDigests(c item.Content, paused bool, study, topic string) origin.Digests {
	return contentDigests(c, paused).With(studyField, origin.Digest(study)).With(topicField, origin.Digest(topic))
}

// rowFields lists the fields of [rowDigests], in its order.
func rowFields() (names []string) {
	for _, field := range item.Fields {
		names = append(names, field.Name)
	}
	return append(names, pausedField, studyField, topicField)
}

func seal(d origin.Digests) string { return origin.Digest(string(d)) }

// cutOriginCell splits an origin cell. A guid of ours is one without a seal.
func cutOriginCell(cell string) (uid int64, seal string, ok bool) {
	rest, ours := strings.CutPrefix(cell, ownPrefix)
	digits, seal, _ := strings.Cut(rest, "-")
	n, err := strconv.ParseUint(digits, 16, 64)
	return int64(n), seal, ours && err == nil
}

// byGUID returns the item that left under a guid or an origin cell of ours, or nil.
func (m *importer) byGUID(guid string) *node {
	uid, _, ok := cutOriginCell(guid)
	if !ok {
		return nil
	}
	return m.stored.byUID[uid]
}

// matchExportedRows finds the items that the rows of coach's own table came from.
func (m *importer) matchExportedRows() error {
	trustIDs := m.idsAreOurs()
	// Of a row and its edited copy, the one with the item's name is the item.
	for _, keepsName := range []bool{true, false} {
		for _, e := range m.items {
			n := m.exportedFrom(e, trustIDs)
			if n == nil || n.claimed || e.node != nil || keepsName && n.Key != text.Key(e.name) {
				continue
			}
			if m.Named && n.parent.parent.Key != text.Key(e.study().name) {
				continue // under another name it is a copy
			}
			e.key = origin.Own + cmp.Or(e.item.Exported.Origin, strconv.FormatInt(n.ID, 10))
			e.claim(n)
			if err := m.findExportedBase(e); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *importer) exportedFrom(e *entry, trustIDs bool) *node {
	switch row := e.item.Exported; {
	case row == nil:
		return nil
	case row.Origin != "":
		return m.byGUID(row.Origin)
	case trustIDs:
		return m.stored.item(row.ID)
	}
	return nil
}

// idsAreOurs reports whether a table that has only ids came from this database.
// In another the same ids are other items, whose names would not agree.
func (m *importer) idsAreOurs() bool {
	rows, agree := 0, 0
	for _, e := range m.items {
		if e.item.Exported == nil || e.item.Exported.ID == 0 || e.item.Exported.Origin != "" {
			continue
		}
		rows++
		n := m.exportedFrom(e, true)
		if n != nil && (n.Key == text.Key(e.name) || n.origin(origin.Own+strconv.FormatInt(n.ID, 10)) != nil) {
			agree++
		}
	}
	return agree*2 >= rows
}

// findExportedBase works out what a row said when it was exported, unless it has been imported since.
func (m *importer) findExportedBase(e *entry) error {
	content, err := m.tx.Store.Content(e.node.ID)
	if err != nil {
		return err
	}
	topic := e.node.parent
	ours := rowDigests(content, e.node.Paused, topic.parent.Name, topic.Name)
	theirs := rowDigests(e.item.Content, e.item.Paused, e.study().name, e.parent.name)
	missing := e.item.Exported.Missing
	e.digests = mix(theirs, ours, missing)
	if e.base != nil {
		return nil
	}

	_, sealed, _ := cutOriginCell(e.item.Exported.Origin)
	// A missing column may have been deleted since, or its field may be newer than the table and so was empty.
	base, known := unseal(sealed, ours, mix(theirs, "", missing))
	base = mix(base, ours, missing)
	switch {
	case sealed == "": // format 1 wrote none, so every difference is taken for an edit of the row
		base = ours
	case !known:
		return nil
	}
	e.base = &store.Origin{Key: e.key, File: e.file, Digests: string(base)}
	return nil
}

// unseal returns the digests behind a seal. If no field was edited both in the
// row and in the item, each still has its exported value on one side, and it
// only remains to find on which.
func unseal(sealed string, ours, theirs origin.Digests) (origin.Digests, bool) {
	differ := slices.DeleteFunc(rowFields(), func(field string) bool { return ours.Get(field) == theirs.Get(field) })
	const mostChoices = 12 // each doubles the search
	if len(differ) > mostChoices {
		return "", false
	}
	choices := [][]string{nil}
	for _, field := range differ {
		for _, choice := range choices {
			choices = append(choices, append(slices.Clone(choice), field))
		}
	}
	for _, fromTheirs := range choices {
		if base := mix(ours, theirs, fromTheirs); seal(base) == sealed {
			return base, true
		}
	}
	return "", false
}

// mix returns a row's digests with some fields taken from another's.
func mix(row, other origin.Digests, fields []string) (mixed origin.Digests) {
	for _, field := range rowFields() {
		from := row
		if slices.Contains(fields, field) {
			from = other
		}
		mixed = mixed.With(field, from.Get(field))
	}
	return mixed
}

// isOwnRow reports whether the entry was matched as a row of coach's own table.
func (e *entry) isOwnRow() bool { return strings.HasPrefix(e.key, origin.Own) }

// isMissing reports whether the entry's table has no column for a field.
func isMissing(it *format.Item, field string) bool {
	return it.Exported != nil && slices.Contains(it.Exported.Missing, field)
}
