package anki

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/htmltext"
	"github.com/coach/coach/prep/format/sheet"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

var (
	soundTag    = format.Pattern(`\[sound:([^\]]+)\]`)
	clozeToken  = format.Pattern(`\{\{c[\d,]+::|\}\}`)
	leadHeading = format.Pattern(`(?i)^\s*(<div[^>]*>\s*)*<h[1-6]`)
)

// A note is what Anki makes cards from. It becomes one item.
type note struct {
	guid, tags string
	deck       []string // from the top deck down
	fields     []string
	kind       noteType
	plain      bool // the fields are not HTML
}

// A noteType says what is known of a note's fields.
type noteType struct {
	names    []string
	question string // the template of the first card's front
}

// addNote fills in it from the note, and adds it.
func addNote(b *format.Builder, n note, it format.Item) {
	it.GUID, it.Hints.Flashcard = n.guid, true
	e := format.Entry{Item: it}
	e.Study, e.Topic = placeOfDeck(n.deck)
	if len(n.fields) > 0 && strings.Contains(n.fields[0], "::image-occlusion:") {
		b.LeaveOut(it.Line, n.fields[0], "an image occlusion note, which has no text")
		return
	}

	front := n.front()
	var answers, labelled, media []string
	for i, field := range n.fields {
		if description, address, ok := cutExportedBack(field); ok && i != front {
			answers, labelled, e.URL = append(answers, description), append(labelled, description), text.Optional(address)
			continue
		}
		question, answer := "", field
		if strings.Contains(field, "{{c") {
			question, answer = splitCloze(field)
		}
		answer, found := n.readable(answer)
		media = append(media, found...)
		switch {
		case i == front && question != "":
			question, _ = n.readable(question)
			e.Name, _ = splitFront(question, false)
			e.Description = text.Optional(answer)
		case i == front:
			name, rest := splitFront(answer, strings.Contains(field, "<") && leadHeading().MatchString(field))
			e.Name, e.Description = name, text.Optional(rest)
		case e.URL == "" && format.IsWebURL(answer):
			e.URL = text.Optional(answer)
		case answer != "":
			answers = append(answers, answer)
			if i < len(n.kind.names) && sheet.RoleOf(n.kind.names[i]) != sheet.RoleDescription {
				answer = format.JoinFilled(": ", n.kind.names[i], answer)
			}
			labelled = append(labelled, answer)
		}
	}
	if e.Name == "" && len(media) > 0 {
		b.LeaveOut(it.Line, cmp.Or(format.Paragraphs(answers...), media[0]), "a note whose front is only an image or a sound")
		return
	}
	for _, src := range media {
		b.LeaveOut(it.Line, text.Cut(e.Name, 30)+": "+src[strings.LastIndex(src, "/")+1:], "an image or a sound")
	}
	if len(answers) > 1 {
		answers = labelled
	}
	e.Description = text.Optional(format.Paragraphs(string(e.Description), format.Paragraphs(answers...)))
	if tags := text.Tidy(n.tags); tags != "" {
		e.Description = text.Optional(format.Paragraphs(string(e.Description), "Tags: "+tags))
	}
	b.Add(e)
}

// front returns the field that asks the question: the first on the card's
// front that is more than a serial number.
func (n note) front() int {
	var shown []int
	for i, field := range n.fields {
		if i < len(n.kind.names) && strings.TrimSpace(field) != "" && showsField(n.kind.question, n.kind.names[i]) {
			shown = append(shown, i)
		}
	}
	if len(shown) == 0 {
		return 0
	}
	i := slices.IndexFunc(shown, func(i int) bool {
		s, _ := n.readable(n.fields[i])
		r := sheet.RoleOf(n.kind.names[i])
		return !format.IsFigure(s) && !format.IsWebURL(s) && (r == sheet.RoleName || r == sheet.RoleUnknown)
	})
	return shown[max(i, 0)]
}

// showsField reports whether a template has {{name}} or {{filter:name}}, other than as a box to type in.
func showsField(template, name string) bool {
	return strings.Contains(template, "{{"+name+"}}") ||
		strings.Count(template, ":"+name+"}}") > strings.Count(template, "{{type:"+name+"}}")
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

// splitFront makes a one-line name of a card's front. The rest is what the name cannot hold.
func splitFront(front string, headed bool) (name, rest string) {
	first, others, several := strings.Cut(front, "\n")
	switch {
	case !several:
		return front, ""
	case headed || text.Len(front) > item.MaxName:
		return first, strings.TrimSpace(others)
	case strings.Contains(strings.TrimSpace(others), "\n"):
		return front, front // code or a list, whose layout matters
	}
	return front, ""
}

// splitCloze returns a field with its deletions blanked, and with them filled
// in. Deletions may nest. The question is "" if there are none.
func splitCloze(field string) (question, answer string) {
	var blanked, filled strings.Builder
	at, depth := 0, 0
	for _, token := range clozeToken().FindAllStringIndex(field, -1) {
		before, closing := field[at:token[0]], field[token[0]] == '}'
		at = token[1]
		switch {
		case depth == 0 && closing:
			blanked.WriteString(before + "}}")
			filled.WriteString(before + "}}")
		case closing:
			hidden, hint, _ := strings.Cut(before, "::")
			filled.WriteString(hidden)
			if depth--; depth == 0 {
				blanked.WriteString("[" + cmp.Or(hint, "...") + "]")
			}
		default:
			if depth == 0 {
				blanked.WriteString(before)
			}
			filled.WriteString(before)
			depth++
		}
	}
	if depth > 0 || blanked.String() == filled.String() {
		return "", field
	}
	return blanked.String() + field[at:], filled.String() + field[at:]
}

// A colon that could run into Anki's "::" is written between word joiners, which do not show.
const joinedColon = "\u2060:\u2060"

// placeOfDeck makes the top deck the study, and the decks below it the topic.
func placeOfDeck(deck []string) (study, topic string) {
	if len(deck) == 0 || len(deck) == 1 && deck[0] == "Default" {
		return "", ""
	}
	restore := func(s string) string { return strings.ReplaceAll(s, joinedColon, ":") }
	return restore(deck[0]), restore(strings.Join(deck[1:], " / "))
}

// The markup around a description and an address in the notes that coach writes.
const (
	exportedOpen  = `<div class="coach" style="white-space: pre-wrap">`
	exportedClose = `</div>`
	exportedLink  = `<a href="`
)

// cutExportedBack undoes exportedBack, unless the note has since been styled in Anki.
func cutExportedBack(field string) (description, address string, ok bool) {
	body, ok := strings.CutPrefix(field, exportedOpen)
	if !ok {
		return "", "", false
	}
	body, link, _ := strings.Cut(body, exportedClose)
	body = strings.ReplaceAll(body, "<br>", "\n")
	if link != "" {
		link, ok = strings.CutPrefix(link, exportedLink)
		ok = ok && strings.HasSuffix(link, "</a>")
		address, _, _ = strings.Cut(strings.ReplaceAll(link, "<br>", "\n"), `"`)
	}
	return html.UnescapeString(body), html.UnescapeString(address), ok && !strings.Contains(body, "<")
}
