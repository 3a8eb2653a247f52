package origin

import (
	"strconv"
	"strings"
	"time"

	"github.com/coach/coach/store"
)

// Suspended is the field with which format 1 marked an Anki card that it had imported as deleted.
const Suspended = "deleted"

// Row is an origin in an export.
type Row struct {
	Kind       store.Kind `json:"kind"`
	ID         int64      `json:"id"`
	Key        string     `json:"key"`
	StudyID    int64      `json:"study_id"`
	ParentID   int64      `json:"parent_id"`
	File       string     `json:"file_digest,omitempty"`
	Digests    Digests    `json:"digests"`
	ImportedAt time.Time  `json:"imported_at,omitzero"`

	// Format 1 had these in place of Digests.
	Name    string `json:"name_digest,omitempty"`
	Body    string `json:"body_digest,omitempty"`
	URL     string `json:"url_digest,omitempty"`
	Deleted bool   `json:"deleted,omitempty"`
}

// RowOf returns an origin as an export shows it.
func RowOf(o store.Origin) Row {
	row := Row{
		Kind:     o.Kind,
		ID:       o.ItemID,
		Key:      o.Key,
		StudyID:  o.StudyID,
		ParentID: o.ParentID,
		File:     hex(o.File),
		Digests:  Digests(o.Digests),
	}
	if o.ImportedAt != 0 {
		row.ImportedAt = o.ImportedAt.Time()
	}
	return row
}

// Origin returns the row as this database should store it. here turns one of
// the export's ids into ours, or into 0. It reports false for a row whose item
// is not here, and for format 1's rows about coach's own exports.
func (r Row) Origin(here func(kind store.Kind, id int64) int64) (store.Origin, bool) {
	o := store.Origin{Kind: r.Kind, Key: r.Key, File: unhex(r.File), Digests: string(r.digests())}
	if !r.ImportedAt.IsZero() {
		o.ImportedAt = store.Unix(r.ImportedAt.Unix())
	}
	switch r.Kind {
	case store.KindStudy:
	case store.KindTopic:
		o.StudyID, o.ParentID = here(store.KindStudy, r.StudyID), here(store.KindStudy, r.ParentID)
	case store.KindSubtopic:
		o.StudyID, o.ParentID = here(store.KindStudy, r.StudyID), here(store.KindTopic, r.ParentID)
	default:
		return o, false
	}
	o.ItemID = here(r.Kind, r.ID)
	plain := strings.HasPrefix(r.Key, Place) || strings.HasPrefix(r.Key, Anki) || strings.HasPrefix(r.Key, Own)
	return o, plain && o.ItemID != 0
}

func (r Row) digests() Digests {
	if r.Digests != "" {
		return r.Digests
	}
	d := Digests("").With("name", hex(unhex(r.Name))).With("description", hex(unhex(r.Body))).With("url", hex(unhex(r.URL)))
	if r.Deleted {
		d = d.With(Suspended, "1")
	}
	return d
}

// unhex reads a digest. One that cannot be read is as good as none.
func unhex(s string) int64 {
	n, err := strconv.ParseUint(s, 16, 64)
	if err != nil {
		return 0
	}
	return int64(n)
}
