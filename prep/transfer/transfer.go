// Package transfer brings files into the study store and takes everything out.
//
// Start at [Import]. It reads any file into a bundle (bundle.go), checked and
// staged before the write lock is taken. Then one transaction (merge.go) finds
// each item's counterpart (match.go), settles their text (reconcile.go) and
// joins their attempts (history.go).
//
// [Export], [ExportPage] and [Backup] go the other way.
package transfer

import (
	"encoding/json"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/store"
)

// FormatVersion is the version of the JSON export that this release writes, and the newest that it reads.
const FormatVersion = 1

// Header is what a JSON export says before its lists.
type Header struct {
	Version    int                `json:"format_version"`
	ExportedAt store.Instant      `json:"exported_at"`
	Settings   prep.SettingsInput `json:"settings"`
}

func headerOf(tx *prep.Tx) Header {
	return Header{FormatVersion, store.Instant(tx.Now), settingsOf(tx.Store.Owner)}
}

func settingsOf(o store.Owner) prep.SettingsInput {
	if o.Timezone == "" {
		o.Timezone = prep.SystemZone
	}
	return prep.SettingsInput{Timezone: &o.Timezone, DayStart: &o.DayStart}
}

// A section is one list of an export. The JSON writer and reader, the pages of
// the tool and the restoring of a backup all go by this table.
type section struct {
	name   string
	inPage func(*Page) *[]json.RawMessage
	newRow func() any
	// each calls f with the rows in scope and their positions, which rise. f may keep a row.
	each func(tx *store.Tx, s store.Scope, f func(position int64, row any) error) error
}

func sections() []section {
	return []section{
		list("studies", (*store.Tx).ExportStudies, func(p *Page) *[]json.RawMessage { return &p.Studies }),
		list("topics", (*store.Tx).ExportTopics, func(p *Page) *[]json.RawMessage { return &p.Topics }),
		list("subtopics", (*store.Tx).ExportSubtopics, func(p *Page) *[]json.RawMessage { return &p.Subtopics }),
		list("attempts", (*store.Tx).ExportAttempts, func(p *Page) *[]json.RawMessage { return &p.Attempts }),
		list("subtopic_state", (*store.Tx).ExportStates, func(p *Page) *[]json.RawMessage { return &p.States }),
		list("interviews", numbered((*store.Tx).EachInterview), func(p *Page) *[]json.RawMessage { return &p.Interviews }),
		list("gaps", numbered((*store.Tx).EachGap), func(p *Page) *[]json.RawMessage { return &p.Gaps }),
		list("sources", (*store.Tx).ExportSources, func(p *Page) *[]json.RawMessage { return &p.Sources }),
	}
}

type query[T any] func(*store.Tx, store.Scope, func(int64, *T) error) error

func list[T any](name string, rows query[T], inPage func(*Page) *[]json.RawMessage) section {
	return section{name, inPage, func() any { return new(T) },
		func(tx *store.Tx, s store.Scope, f func(int64, any) error) error {
			return rows(tx, s, func(position int64, row *T) error { return f(position, new(*row)) })
		}}
}

// numbered gives positions to a short list that has none of its own.
func numbered[T any](each func(*store.Tx, int64, func(T) error) error) query[T] {
	return func(tx *store.Tx, s store.Scope, f func(int64, *T) error) error {
		var position int64
		return each(tx, s.StudyID, func(row T) error {
			if position++; position <= s.After {
				return nil
			}
			return f(position, &row)
		})
	}
}
