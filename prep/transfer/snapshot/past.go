package snapshot

import "github.com/coach/coach/store"

// The rows that say how other rows came to be as they are.

// Ref names a row of another list. The settings count as a list of one row, whose id is 0.
type Ref struct {
	List string `json:"list"`
	ID   int64  `json:"id"`
}

var settingsRef = Ref{List: "settings"}

func refTo(table store.Table, id int64) Ref {
	if table == store.Owners {
		return settingsRef
	}
	return Ref{List: string(table), ID: id}
}

// Edit says when a field was last edited.
type Edit struct {
	Ref
	Field string `json:"field"`
	Stamp Stamp  `json:"edited_at"`
}

func editOf(e store.Edit) *Edit {
	return &Edit{Ref: refTo(e.Table, e.RowID), Field: e.Field, Stamp: Stamp(e.Stamp)}
}

// EarlierText is a text that a field once held.
type EarlierText struct {
	Edit               // that wrote it
	ReplacedAt Instant `json:"replaced_at"`
	Conflict   bool    `json:"conflict,omitzero"`
	Text       string  `json:"text"`
}

func earlierTextOf(e store.EarlierText) *EarlierText {
	return &EarlierText{Edit: *editOf(e.Edit), ReplacedAt: Instant(e.ReplacedAt), Conflict: e.Conflict, Text: e.Text}
}

// Alias is a uid that a row had on another machine, before a merge made the two one.
type Alias struct {
	Ref
	UID UID `json:"uid"`
}

func aliasOf(a store.Alias) *Alias { return &Alias{Ref: refTo(a.Table, a.RowID), UID: UID(a.UID)} }

// A past is all that those three lists say of one row.
type past struct {
	stamps  map[string]Stamp // by field
	earlier []EarlierText
	aliases []UID
}

// pasts returns the past of each row that has one.
func (s *Snapshot) pasts() map[Ref]past {
	pasts := map[Ref]past{}
	for _, e := range s.edits {
		p := pasts[e.Ref]
		p.set(e.Field, e.Stamp)
		pasts[e.Ref] = p
	}
	for _, e := range s.earlier {
		p := pasts[e.Ref]
		p.earlier = append(p.earlier, *e)
		pasts[e.Ref] = p
	}
	for _, a := range s.aliases {
		p := pasts[a.Ref]
		p.aliases = append(p.aliases, a.UID)
		pasts[a.Ref] = p
	}
	return pasts
}

// raise sets a field's stamp if that makes it later.
func (p *past) raise(field string, stamp Stamp) {
	if stamp > p.stamps[field] {
		p.set(field, stamp)
	}
}

func (p *past) set(field string, stamp Stamp) {
	if stamp == 0 {
		delete(p.stamps, field)
		return
	}
	if p.stamps == nil {
		p.stamps = map[string]Stamp{}
	}
	p.stamps[field] = stamp
}

// remember adds earlier texts. It returns those that it did not have, and whether anything has changed.
func (p *past) remember(texts ...EarlierText) (added []EarlierText, changed bool) {
	if len(texts) == 0 {
		return nil, false
	}
	type key struct {
		field, text string
		stamp       Stamp
	}
	known := make(map[key]int, len(p.earlier))
	for i, e := range p.earlier {
		known[key{e.Field, e.Text, e.Stamp}] = i
	}
	for _, e := range texts {
		i, found := known[key{e.Field, e.Text, e.Stamp}]
		if !found {
			known[key{e.Field, e.Text, e.Stamp}] = len(p.earlier)
			p.earlier, added, changed = append(p.earlier, e), append(added, e), true
			continue
		}
		ours := &p.earlier[i]
		if e.ReplacedAt < ours.ReplacedAt || e.Conflict && !ours.Conflict {
			ours.ReplacedAt, ours.Conflict = min(ours.ReplacedAt, e.ReplacedAt), ours.Conflict || e.Conflict
			changed = true
		}
	}
	return added, changed
}

func (p *past) isEmpty() bool { return len(p.stamps)+len(p.earlier)+len(p.aliases) == 0 }

func (p *past) save(tx *store.Tx, table store.Table, id int64) error {
	var edits []store.Edit
	for field, stamp := range p.stamps {
		edits = append(edits, store.Edit{Field: field, Stamp: store.Stamp(stamp)})
	}
	var earlier []store.EarlierText
	for _, e := range p.earlier {
		earlier = append(earlier, store.EarlierText{
			Field: e.Field, Stamp: store.Stamp(e.Stamp),
			Text:       e.Text,
			ReplacedAt: store.Unix(e.ReplacedAt),
			Conflict:   e.Conflict,
		})
	}
	var aliases []int64
	for _, uid := range p.aliases {
		aliases = append(aliases, int64(uid))
	}
	return tx.ReplaceEdits(table, id, edits, earlier, aliases)
}
