package anki

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/htmltext"
	"github.com/coach/coach/prep/format/sheet"
	"github.com/coach/coach/prep/text"
)

var (
	soundTag    = format.Pattern(`\[sound:([^\]]+)\]`)
	leadHeading = format.Pattern(`(?i)^\s*(<div[^>]*>\s*)*<h[1-6]`)
	// {{Front}} or {{text:Front}} in a template.
	templateField = format.Pattern(`\{\{([^{}#^/]*:)?([^{}:#^/][^{}:]*)\}\}`)
)

// A note is what Anki makes cards from. It becomes one item.
type note struct {
	guid, tags string
	sharedTags string // those that a text file gives to all its notes
	deck       deck
	fields     []string
	noteType   noteType
	plain      bool // the fields are not HTML
}

// A deck is where its notes go: the top deck is the study, and the decks below it the topic.
type deck struct{ study, topic string }

func newDeck(names []string) deck {
	if len(names) == 0 || len(names) == 1 && names[0] == "Default" {
		return deck{}
	}
	restore := func(s string) string { return strings.ReplaceAll(s, joinedColon, ":") }
	return deck{restore(names[0]), restore(strings.Join(names[1:], " / "))}
}

// A noteType says what is known of each of a note's fields.
type noteType []fieldType

type fieldType struct {
	name    string
	role    sheet.Role
	onFront bool
}

// newNoteType takes the fields' names, and the template of the first card's front.
func newNoteType(names []string, template string) (t noteType) {
	shown := map[string]bool{}
	for _, m := range templateField().FindAllStringSubmatch(template, -1) {
		shown[m[2]] = shown[m[2]] || !strings.HasPrefix(m[1], "type:") // not as a box to type in
	}
	for _, name := range names {
		t = append(t, fieldType{name: text.Cut(name, 100), role: sheet.RoleOf(name), onFront: shown[name]})
	}
	return t
}

// readNote fills in an item from the note, or reports why it gives none.
func readNote(b *format.Builder, n note, it format.Item) (e format.Entry, ok bool) {
	if len(n.fields) > 0 && strings.Contains(n.fields[0], "::image-occlusion:") {
		b.LeaveOut(it.Line, n.fields[0], "an image occlusion note, which has no text")
		return e, false
	}
	it.GUID, it.Hints.Flashcard = n.guid, true
	for i, field := range n.fields {
		n.fields[i] = cutOwnBlocks(field, &it.Content)
	}
	front := n.front()
	answer, backMedia := n.readBack(front, &it)
	media := n.readFront(front, answer != "", &it)
	media = append(media, backMedia...)
	if it.Name == "" && len(media) > 0 {
		b.LeaveOut(it.Line, cmp.Or(answer, media[0]), "a note whose front is only an image or a sound")
		return e, false
	}
	for _, src := range media {
		b.LeaveOut(it.Line, text.Cut(it.Name, 30)+": "+src[strings.LastIndex(src, "/")+1:], "an image or a sound")
	}
	it.Describe(answer)
	if tags := cutOwnTags(n.sharedTags+" "+n.tags, &it); tags != "" {
		it.Describe("Tags: " + tags)
	}
	return format.Entry{Study: n.deck.study, Topic: n.deck.topic, Item: it}, true
}

// readFront names the item by a field, and returns the media that the field refers to.
func (n note) readFront(at int, answered bool, it *format.Item) (media []string) {
	if at >= len(n.fields) {
		return nil
	}
	field := n.fields[at]
	blanked, filled := splitCloze(field)
	shown, media := n.readable(filled)
	if blanked != "" {
		it.Describe(shown)
		shown, _ = n.readable(blanked)
	}
	name, rest := format.SplitFront(shown)
	if strings.Contains(field, "<") && leadHeading().MatchString(field) {
		name, rest, _ = strings.Cut(shown, "\n")
		if !answered && blanked == "" { // a page to read, and no question
			it.Describe(strings.TrimSpace(rest))
			rest = ""
		}
	}
	it.Name, it.Question = name, format.Paragraphs(strings.TrimSpace(rest), it.Question)
	return media
}

// readBack returns the text and the media of all fields but the front. A field that is an address becomes the item's.
func (n note) readBack(front int, it *format.Item) (answer string, media []string) {
	var answers, labelled []string
	for i, field := range n.fields {
		if i == front {
			continue
		}
		if description, address, ok := cutExportedBack(field); ok {
			answers, labelled = append(answers, description), append(labelled, description)
			it.URL = text.Optional(address)
			continue
		}
		_, filled := splitCloze(field)
		shown, found := n.readable(filled)
		media = append(media, found...)
		switch {
		case it.URL == "" && format.IsWebURL(shown):
			it.URL = text.Optional(shown)
		case shown != "":
			answers = append(answers, shown)
			if i < len(n.noteType) && n.noteType[i].role != sheet.RoleDescription {
				shown = format.JoinFilled(": ", n.noteType[i].name, shown)
			}
			labelled = append(labelled, shown)
		}
	}
	if len(answers) > 1 {
		answers = labelled
	}
	return format.Paragraphs(answers...), media
}

// front returns the field that asks the question: the first on the card's
// front that is more than a serial number.
func (n note) front() int {
	var shown []int
	for i, field := range n.fields {
		if i < len(n.noteType) && n.noteType[i].onFront && strings.TrimSpace(field) != "" {
			shown = append(shown, i)
		}
	}
	switch len(shown) {
	case 0:
		return 0
	case 1:
		return shown[0]
	}
	at := slices.IndexFunc(shown, func(i int) bool {
		s, _ := n.readable(n.fields[i])
		role := n.noteType[i].role
		return !format.IsFigure(s) && !format.IsWebURL(s) && (role == sheet.RoleName || role == sheet.RoleUnknown)
	})
	return shown[max(at, 0)]
}

// readable returns a field as text, and the media that it refers to.
func (n note) readable(field string) (s string, media []string) {
	if strings.Contains(field, "[sound:") {
		for _, m := range soundTag().FindAllStringSubmatch(field, -1) {
			media = append(media, m[1])
		}
		field = soundTag().ReplaceAllString(field, "")
	}
	if n.plain {
		return strings.TrimSpace(field), media
	}
	s, images := htmltext.Convert(field)
	return s, append(media, images...)
}
