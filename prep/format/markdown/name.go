package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

// What Obsidian, Logseq and their plug-ins add to a line.
var (
	wikiLink = format.Pattern(`\[\[(\pL[^\[\]|]*|\d[^\[\]|,]*\pL[^\[\]|]*)(?:\|([^\[\]]+))?\]\]`) // not [[1, 2]]
	marked   = format.Pattern(`~~(\S.*?)~~|(?:^|\B)==(\pL[^=]*\S)==\B| \^[a-z0-9]{6}$|(?:^| )#(?:flashcards[\w/-]*|card)\b| \{#[\w-]+\}$|^ *:[a-z_]{3,}:(?: |$)| :[a-z_]{3,}:$`)
	taskDate = format.Pattern(`(?s) [📅✅⏳🛫➕❌]\x{FE0F}? ?\d{4}-\d\d-\d\d.*`)
)

func (in inline) label(l link) string { return strings.TrimSpace(in.text[l.from:l.to]) }

// item makes the text a name and its first web link the address. Other links go
// to the description. With split, so does what follows "**Term**:" or "[Title](…) -".
func (in inline) item(split bool) format.Item {
	var it format.Item
	name := in.text
	// "Two Sum - [Link](…) [Solution](…)" is named Two Sum.
	for _, l := range slices.Backward(in.links) {
		if l.to <= len(name) && format.FillerLink().MatchString(in.label(l)) && strings.Trim(name[l.to:], " )]|,.") == "" && format.TrimSeparators(name[:l.from]) != "" {
			name = format.TrimSeparators(name[:l.from])
		}
	}
	if split && in.lead > 0 && in.lead < len(name) {
		lead, rest := strings.TrimSpace(name[:in.lead]), strings.TrimSpace(name[in.lead:])
		after := strings.TrimLeft(rest, ":-–—")
		if (strings.HasSuffix(lead, ":") || after != rest && strings.HasPrefix(after, " ") || endsInQuestionMark(lead) && !format.IsFigure(rest)) && !format.IsFigure(lead) {
			name, it.Description = strings.TrimSuffix(lead, ":"), text.Optional(strings.TrimSpace(after))
		}
	}
	var others []string
	for _, l := range in.links {
		switch {
		case it.URL == "" && format.IsWebURL(l.address):
			it.URL = text.Optional(l.address)
		case l.address != "" && l.address != string(it.URL) && l.address[0] != '#':
			label := in.label(l)
			if label == strings.TrimSpace(name) {
				label = ""
			}
			others = append(others, format.WithLink(label, l.address, ""))
		}
	}
	if it.URL == "" {
		var address string
		name, address = format.CutURL(name)
		it.URL = text.Optional(address)
	}
	name, dates := cutTaskDates(in.plain(name))
	it.Name, it.Description = text.Tidy(name), text.Optional(format.Paragraphs(string(it.Description), dates, strings.Join(others, "\n")))
	return it
}

// plain takes links to notes, highlights, strike-throughs, tags and :emoji: off a piece
// of the text. Where there is code, [[nodiscard]] is meant as written.
func (in inline) plain(s string) string {
	if in.hasCode || len(s) > longestTitle || !strings.ContainsAny(s, "[~=^#:") {
		return s
	}
	s = wikiLink().ReplaceAllStringFunc(s, func(link string) string {
		m := wikiLink().FindStringSubmatch(link)
		return cmp.Or(m[2], m[1])
	})
	return marked().ReplaceAllString(s, "$1$2")
}

// cutTaskDates keeps a name the same when ticking the task off stamps a date on it.
func cutTaskDates(s string) (name, dates string) {
	if !strings.Contains(s, "-") {
		return s, ""
	}
	dates = taskDate().FindString(s)
	return s[:len(s)-len(dates)], strings.TrimSpace(dates)
}
