package anki

import (
	"bytes"
	"html"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/htmltext"
	"github.com/coach/coach/prep/format/sheet"
	"github.com/coach/coach/prep/item"
)

// WriteText writes notes that Anki imports into Study::Topic decks, and updates
// by guid on a later import. [ReadText] takes them back unchanged.
//
// The question goes on the front, and an item's other texts on the back. Its
// type, its minutes and whether it is paused go in tags.
func WriteText(w io.Writer, rows iter.Seq2[format.SubtopicRow, error]) error {
	const header = "#separator:tab\n#html:true\n#columns:Front\tBack\tDeck\tGUID\tTags\n#deck column:3\n#guid column:4\n#tags column:5\n"
	// Anki would act on a cloze or a sound tag, as a browser would on markup.
	escaper := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;",
		"\n", "<br>", "\r", "&#13;", "\t", "&#9;", "{{", "&#123;&#123;", "[sound:", "&#91;sound:", "::image-", "&#58;:image-")
	return format.WriteRows(w, header, "", rows, func(out *bytes.Buffer, r format.SubtopicRow) {
		front := escaper.Replace(r.Name)
		if front != "" && strings.IndexByte("#=+-@", front[0]) >= 0 { // a header line, or a formula in a spreadsheet
			front = "&#" + strconv.Itoa(int(front[0])) + ";" + front[1:]
		}
		back := exportedBack(escaper.Replace(string(r.Description)), escaper.Replace(string(r.URL)))
		var tags []string
		for _, field := range item.Fields {
			switch value := field.Get(r.Content); {
			case value == "" || field.Name == "name" || field.Name == "description" || field.Name == "url":
			case !field.IsFreeText():
				tags = append(tags, ownTag+field.Name+"::"+value)
			case field.Name == "question":
				front += blockOpen(field) + escaper.Replace(value) + exportedClose
			default:
				back += blockOpen(field) + escaper.Replace(value) + exportedClose
			}
		}
		if r.Paused {
			tags = append(tags, pausedTag)
		}
		sheet.WriteRecord(out, '\t', front, back, deckName(r.Study)+"::"+deckName(r.Topic), r.GUID, strings.Join(tags, " "))
	})
}

// The markup around a description and an address in the notes that coach writes.
const (
	exportedOpen  = `<div class="coach" style="white-space: pre-wrap">`
	exportedClose = `</div>`
	exportedLink  = `<a href="`
)

const (
	ownTag    = "coach::"
	pausedTag = ownTag + "paused"
	ownBlock  = `<div class="coach-`
)

// blockOpen starts the block that holds one of an item's further texts.
func blockOpen(field item.Field) string {
	open := ownBlock + field.Name + `" style="white-space: pre-wrap; text-align: left">`
	if field.Name == "question" {
		return open
	}
	return open + "<hr><i>" + strings.ReplaceAll(field.Name, "_", " ") + "</i><br>"
}

// cutOwnBlocks takes the blocks that [WriteText] added off the end of a note's field, and puts their text in c.
func cutOwnBlocks(side string, c *item.Content) string {
	if !strings.Contains(side, ownBlock) {
		return side
	}
	for _, field := range slices.Backward(item.Fields) {
		before, block, found := strings.Cut(side, blockOpen(field))
		if !found || !field.IsFreeText() {
			continue
		}
		value := strings.ReplaceAll(strings.TrimSuffix(block, exportedClose), "<br>", "\n")
		if strings.Contains(value, "<") { // it has since been styled in Anki
			value, _ = htmltext.Convert("<pre>" + block)
		} else {
			value = html.UnescapeString(value)
		}
		if err := field.Set(c, value); err == nil {
			side = before
		}
	}
	return side
}

// cutOwnTags puts what the tags of [WriteText] say in an item, and returns the other tags.
func cutOwnTags(tags string, it *format.Item) string {
	var others []string
	for tag := range strings.FieldsSeq(tags) {
		rest, ours := strings.CutPrefix(tag, ownTag)
		name, value, _ := strings.Cut(rest, "::")
		at := slices.IndexFunc(item.Fields, func(f item.Field) bool { return f.Name == name && !f.IsFreeText() })
		switch {
		case tag == pausedTag:
			it.Paused = true
		case ours && at >= 0:
			if err := item.Fields[at].Set(&it.Content, value); err != nil {
				others = append(others, tag)
			}
		default:
			others = append(others, tag)
		}
	}
	return strings.Join(others, " ")
}

func exportedBack(description, address string) string {
	back := exportedOpen + description + exportedClose
	if address != "" {
		back += exportedLink + address + `">` + address + "</a>"
	}
	return back
}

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

// A colon that could run into Anki's "::" is written between word joiners, which do not show.
const joinedColon = "\u2060:\u2060"

func deckName(name string) string {
	if strings.Contains(":"+name+":", "::") || strings.Contains(name, joinedColon) {
		return strings.ReplaceAll(name, ":", joinedColon)
	}
	return name
}
