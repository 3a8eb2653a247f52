package sheet

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

func (t *jsonTable) addRow(object *value, groups []string) error {
	r := Row{Line: object.line}
	var tags []string
	t.putMembers(&r, object, "", &tags)
	t.put(&r, "tags", strings.Join(tags, ", "))

	// {"Easy": […]} says how hard its items are, which is no topic.
	var topics []string
	for _, group := range groups {
		if isLevel(group) {
			t.put(&r, "difficulty", group)
		} else {
			topics = append(topics, group)
		}
	}
	r.group = strings.Join(topics, " / ")
	t.underTopic = t.underTopic || r.group != ""

	t.cells += len(r.Cells) + len(r.group)/16
	switch {
	case len(t.header) > format.MaxColumns:
		return format.ErrPastLimit(text.Number(format.MaxColumns) + " different keys")
	case t.cells > format.MaxCells:
		return format.ErrTooManyCells()
	case r.Filled() > 0:
		t.rows = append(t.rows, r)
	}
	return nil
}

// putMembers fills a row from an object. The keys whose value is true become tags.
func (t *jsonTable) putMembers(r *Row, object *value, prefix string, tags *[]string) {
	for _, member := range object.children {
		key := heading(member.key)
		if len(t.rows) == 0 && (leetCodeName().MatchString(key) || paidKey().MatchString(key)) {
			t.leetCode = true
		}
		role := RoleOf(key)
		switch {
		case member.kind == trueKind && role != RoleDescription:
			*tags = append(*tags, key)
		case member.kind == falseKind && role != RoleDescription:
		case member.kind == objectKind && role != roleOptions && role != RoleDescription && prefix == "":
			t.putMembers(r, member, key, tags)
		case prefix != "" && (role == RoleUnknown || role == RoleName && RoleOf(prefix) != RoleUnknown || t.has(*r, key)):
			t.put(r, prefix+" "+key, member.String())
		case nameKey().MatchString(key) && !slices.ContainsFunc(object.children, isNameMember):
			t.put(r, "question", member.String())
		case role == roleOptions, member.holdsObjects() && slices.ContainsFunc(member.children[0].children, isCorrectMark):
			options, correct := member.asOptions()
			t.put(r, "options", options)
			t.put(r, "answer", correct)
		default:
			t.put(r, key, member.String())
			if at, known := t.columns[key]; known && member.kind == listKind {
				t.lists[at] = true
			}
		}
	}
}

// asOptions writes a question's options one to a line. Which are marked as correct is no part of the question.
func (v *value) asOptions() (options, correct string) {
	var marked []string
	for _, option := range v.children {
		mark := slices.IndexFunc(option.children, isCorrectMark)
		if mark < 0 {
			continue
		}
		isCorrect := option.children[mark].kind == trueKind
		option.children = slices.DeleteFunc(option.children, func(member *value) bool { return isCorrectMark(member) || member.key == "id" })
		if len(option.children) == 1 {
			option.text, option.children = option.children[0].String(), nil
		}
		if isCorrect {
			marked = append(marked, option.String())
		}
	}
	return v.lines(), strings.Join(marked, "\n")
}

func isCorrectMark(v *value) bool { return correctKey().MatchString(v.key) }

func isNameMember(v *value) bool { return RoleOf(heading(v.key)) == RoleName }

func (t *jsonTable) has(r Row, heading string) bool {
	at, known := t.columns[heading]
	return known && r.Cell(at) != ""
}

// put sets the cell under a heading, or adds to it.
func (t *jsonTable) put(r *Row, heading, cell string) {
	if cell == "" || len(t.header) > format.MaxColumns {
		return
	}
	at, known := t.columns[heading]
	if !known {
		at = len(t.header)
		t.columns[heading], t.header = at, append(t.header, heading)
	}
	r.Cells = append(r.Cells, make([]string, max(0, at+1-len(r.Cells)))...)
	if len(r.Cells[at]) <= item.MaxText { // a key may be repeated without end
		r.Cells[at] = format.JoinFilled(", ", r.Cells[at], cell)
	}
}

// heading turns a key such as "leetcodeUrl" or "model_answer" into words.
func heading(key string) string {
	var words strings.Builder
	var last rune
	for _, r := range text.Cut(key, maxHeading) {
		if unicode.IsLower(last) && unicode.IsUpper(r) {
			words.WriteByte(' ')
		}
		words.WriteRune(r)
		last = r
	}
	return cmp.Or(text.Tidy(strings.ReplaceAll(words.String(), "_", " ")), "_")
}
