package plain

import (
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/transfer/origin"
	"github.com/coach/coach/store"
)

// The fields of an origin that this package refers to by name. The first four are in [item.Fields].
const (
	nameField    = "name"
	urlField     = "url"
	typeField    = "type"
	minutesField = "minutes"
	pausedField  = "paused"
	statedField  = "stated" // the file or the person named the type
	studyField   = string(store.KindStudy)
	topicField   = string(store.KindTopic)
)

// digestsOf returns the digests of all that a file says of an item.
func digestsOf(it *format.Item) origin.Digests {
	return contentDigests(it.Content, it.Paused).With(statedField, flag(!it.TypeGuessed))
}

func contentDigests(c item.Content, paused bool) (d origin.Digests) {
	for _, field := range item.Fields {
		d = d.With(field.Name, origin.Digest(field.Get(c)))
	}
	return d.With(pausedField, flag(paused))
}

// flag is the digest of a field that is true or false.
func flag(set bool) string {
	if set {
		return "1"
	}
	return ""
}

func nameDigest(o store.Origin) string { return origin.Digests(o.Digests).Get(nameField) }

// textDigests stands for all of an item's text but its name. It is "" if there is none.
func textDigests(o store.Origin) (all string) {
	for _, field := range item.Fields {
		if field.IsFreeText() && field.Name != nameField {
			all += origin.Digests(o.Digests).Get(field.Name)
		}
	}
	return all
}
