// Package limit keeps a tool's result within what clients accept. It measures
// a result by encoding it and works on the JSON alone, so a new field or list
// needs no code here.
//
// Start at [Encode]. A [Continued] result loses no text; any other may.
package limit

import (
	"bytes"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"sort"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// Max is the most bytes that a result takes as JSON.
const Max = 32000

// lengths are the numbers of characters that long texts are cut to, tried in turn.
var lengths = []int{8000, 4000, 2000, 1000, 500, shortest}

const shortest = 300

// A paged result embeds [prep.Paging].
type paged interface{ CursorAt(row int) prep.Cursor }

// Encode returns a result as a JSON object of at most [Max] bytes, and reports
// whether it is the whole result.
//
// To make room it cuts long texts, and gives each one's true length as
// KEY_chars. Next it leaves the last items of a [prep.List] to the next page.
// Only then does it cut names and drop the ends of other lists.
func Encode(result any) (object []byte, whole bool, err error) {
	continued, isContinued := result.(Continued)
	if isContinued {
		result = continued.Result
	}
	object, aside, err := marshal(result)
	if err != nil {
		return nil, false, err
	}
	if len(aside) == 0 && size(object) <= Max && (!isContinued || continued.isOnlyPage()) {
		return object, true, nil
	}

	root, err := parse(object, aside)
	if err != nil {
		return nil, false, err
	}
	if isContinued {
		err = continued.page(root)
	} else {
		cutTexts(root, Max)
		if list, ok := result.(paged); ok {
			deferItems(root, list)
		}
		err = squeeze(root, Max)
	}
	return root.encode(), false, err
}

// setAside holds the texts that could not fit even alone, by the offset at which
// the "" that stands for each one ends. Encoding and parsing megabytes, only to
// cut them, would take a list of such texts three times as long.
type setAside map[int64]string

func marshal(result any) ([]byte, setAside, error) {
	aside := setAside{}
	putAside := json.MarshalToFunc(func(encoder *jsontext.Encoder, s text.Optional) error {
		if len(s) <= Max {
			return s.MarshalJSONTo(encoder)
		}
		err := encoder.WriteToken(jsontext.String(""))
		aside[encoder.OutputOffset()] = string(s)
		return err
	})
	object, err := json.Marshal(result, jsonv1.DefaultOptionsV1(), json.WithMarshalers(putAside),
		jsontext.EscapeForHTML(false)) // a model should read Vec<T> as that
	return object, aside, err
}

// size is the length of JSON once a client's encoder has made it safe for HTML.
func size(encoded []byte) int {
	n := len(encoded)
	for _, escaped := range []string{"<", ">", "&", "\u2028", "\u2029"} {
		n += bytes.Count(encoded, []byte(escaped)) * (len(`\u0000`) - len(escaped))
	}
	return n
}

// cutTexts cuts the long texts alike, and no shorter than it must. It spares
// names and links, which are of no use in part.
func cutTexts(root *value, room int) {
	for _, chars := range lengths {
		if root.fits(room) {
			return
		}
		root.cut(chars, isLabel)
	}
}

func isLabel(key string) bool {
	return key == "name" || strings.HasSuffix(key, "_name") || key == "url" || key == "summary"
}

// deferItems keeps the items that fit, at least one, and points the cursor at the rest.
func deferItems(root *value, list paged) {
	items := root.field("items")
	if items == nil || len(items.children) < 2 || root.fits(Max) {
		return
	}
	all := items.children
	keep := func(n int) {
		items.children = all[:n]
		root.set(newText("next_cursor", list.CursorAt(n).String()))
	}
	fitting := sort.Search(len(all)-1, func(n int) bool {
		keep(n + 1)
		return !root.fits(Max)
	})
	keep(max(1, fitting))
}

// squeeze is the last resort, for a result that has no next page to leave
// anything to. It cuts names too, and then drops the end of the largest list
// until the rest fits.
func squeeze(root *value, room int) error {
	if root.fits(room) {
		return nil
	}
	root.cut(shortest, func(key string) bool { return key == "summary" || key == "url" })
	summary := root.field("summary")
	var said string
	if summary != nil {
		said = summary.text
	}
	for !root.fits(room) {
		list := root.largestList()
		if list == nil {
			break
		}
		list.dropEnd(size(root.encode()) - room)
		if summary != nil {
			summary.text = said + omissions(root)
		}
	}
	for chars := shortest; chars > 0 && !root.fits(room); chars /= 2 {
		root.cut(chars, func(string) bool { return false })
	}
	if !root.fits(room) {
		return fault.New(fault.Internal, "The call succeeded, but its result is too large to send.")
	}
	return nil
}

// omissions says, for the summary, which lists lost their ends.
func omissions(root *value) string {
	var lists []string
	root.walk(func(_, v *value) {
		if v.dropped > 0 {
			lists = append(lists, fmt.Sprintf("%s of %s %s", text.Number(len(v.children)), text.Number(len(v.children)+v.dropped), v.key))
		}
	})
	return " Only the first " + text.Cut(strings.Join(lists, ", "), shortest) + " fit in this reply."
}
