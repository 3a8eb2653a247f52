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

// ReadJSON reads a list of objects, or such lists under group names, as a sheet:
// each object is a row, each key a column, and each group a topic.
func ReadJSON(b *format.Builder, src string) error {
	documents, err := parseJSON(src)
	if err != nil {
		return err
	}
	t := &jsonTable{columns: map[string]int{}, inFolder: b.Options.InFolder}
	t.records = true
	if len(documents) == 1 {
		err = t.add(documents[0], nil)
	} else {
		err = t.add(&value{kind: listKind, children: documents}, nil) // JSON Lines
	}
	if err != nil {
		return err
	}
	t.dropSharedGroup()
	return addSheet(b, &t.sheet, "")
}

// A jsonTable is a sheet in the making.
type jsonTable struct {
	sheet
	columns  map[string]int // by heading
	cells    int
	inFolder bool
}

var (
	// wrapperKey matches the keys that hold a list without saying what it is about.
	wrapperKey = format.Pattern(`(?i)^(data|results?|list|rows|records|entries|content|children|groups|` +
		`categories|topics|sections|chapters|patterns|decks|notes|.*(questions?|problems|cards|items|subtopics|terms)( ?list)?)$`)
	// asideKey matches the keys of what an item has, as against what a group holds.
	asideKey = format.Pattern(`(?i)similar|related|follow|tags|options|choices|answers|examples|compan|resources|links|references|hints|meta|config|setting|depend`)
	nameKey  = format.Pattern(`(?i)^(text|label|content|statement)$`)
)

// add finds the items in a value that lies under the given groups.
func (t *jsonTable) add(v *value, groups []string) error {
	switch {
	case v.kind == objectKind && v.isGroup():
		return t.addGroup(v, groups)
	case v.kind == objectKind:
		return t.addRow(v, groups)
	case v.kind != listKind:
		return nil
	}
	for _, element := range v.children {
		var err error
		switch {
		case element.kind == objectKind, element.kind == listKind && element.holdsObjects():
			err = t.add(element, groups)
		case t.inFolder: // any configuration has lists of words
		case element.kind == listKind:
			err = t.addRow(element.asCard(), groups)
		default:
			err = t.addRow(&value{line: element.line, children: []*value{{key: "name", text: element.text}}}, groups)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isGroup reports whether an object holds items rather than being one.
func (v *value) isGroup() bool {
	named := false
	for _, member := range v.children {
		if member.holdsItems() {
			return true
		}
		named = named || member.kind == textKind && (RoleOf(heading(member.key)) == RoleName || nameKey().MatchString(member.key))
	}
	// With no name of its own, it is a group if lists and objects are most of it.
	nested := 0
	for _, member := range v.children {
		if member.kind == listKind || member.kind == objectKind {
			nested++
		}
	}
	return !named && (nested == len(v.children) || v.depth == 0 && nested > 0 || slices.ContainsFunc(v.children, (*value).holdsObjects) && nested*2 >= len(v.children))
}

// holdsItems reports whether a member is a list under a key such as "problems", or a list of groups.
func (v *value) holdsItems() bool {
	if v.kind != listKind || asideKey().MatchString(v.key) {
		return false
	}
	words := strings.Fields(heading(v.key))
	if len(words) > 0 && RoleOf(words[len(words)-1]) == RoleName || v.key == "children" && len(v.children) > 0 {
		return true
	}
	return v.holdsObjects() && slices.ContainsFunc(v.children[0].children, (*value).holdsItems)
}

func (v *value) holdsObjects() bool {
	return v.kind == listKind && len(v.children) > 0 && v.children[0].kind == objectKind
}

// asCard names the two sides of a list such as ["front", "back"].
func (v *value) asCard() *value {
	for i, side := range v.children {
		side.key = []string{"front", "back", "more"}[min(i, 2)]
	}
	return v
}

func (t *jsonTable) addGroup(group *value, groups []string) error {
	// {"topic": "Graphs", "problems": […]} is named by a member, and {"Graphs": […]} by its keys.
	title := slices.IndexFunc(group.children, func(member *value) bool {
		role := RoleOf(heading(member.key))
		return member.kind == textKind && !format.IsFigure(member.text) && (role == RoleName || role == roleTopic || role == roleStudy)
	})
	if title >= 0 && group.depth > 0 {
		groups = append(slices.Clone(groups), text.Cut(group.children[title].text, maxHeading))
	}
	hasItems := slices.ContainsFunc(group.children, (*value).holdsItems)
	for i, member := range group.children {
		var err error
		switch {
		case i == title || member.isEmpty():
		case member.kind == objectKind && !member.isGroup() && member.isRecord() && !hasItems:
			err = t.addRow(member.withKeyAsName(), groups)
		case member.kind != listKind && member.kind != objectKind, member.kind == objectKind && !member.isGroup(),
			hasItems && !member.holdsItems() && (title >= 0 && !member.holdsObjects() || asideKey().MatchString(member.key)):
			t.leftOut = append(t.leftOut, format.NewRemark(member.line, member.key, "a value that is about the list, and no item of it"))
		case wrapperKey().MatchString(heading(member.key)) && (title >= 0 || group.countNested() == 1 || member.key == "data"):
			err = t.add(member, groups)
		default:
			err = t.add(member, append(slices.Clone(groups), text.Cut(member.key, maxHeading)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// countNested counts the members that could hold items.
func (v *value) countNested() (n int) {
	for _, member := range v.children {
		if member.kind == listKind && !member.isEmpty() || member.kind == objectKind && member.isGroup() {
			n++
		}
	}
	return n
}

// isRecord reports whether an object under a key, as in {"two-sum": {…}}, is an item.
func (v *value) isRecord() bool {
	return !asideKey().MatchString(v.key) || len(v.key) > len("configuration")
}

// withKeyAsName gives an object that has no name the key that it stands under.
func (v *value) withKeyAsName() *value {
	if !slices.ContainsFunc(v.children, func(member *value) bool { return RoleOf(heading(member.key)) == RoleName }) {
		v.children = slices.Insert(v.children, 0, &value{key: "name", text: v.key})
	}
	return v
}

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
		t.leetCode = t.leetCode || member.kind == trueKind && len(t.rows) == 0 && leetCodeName().MatchString(key)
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
			t.put(r, "question "+key, member.String())
		case role == roleOptions:
			t.put(r, key, member.lines())
		default:
			t.put(r, key, member.String())
		}
	}
}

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

// dropSharedGroup lets a topic key decide where one group holds the whole list, as {"Java": […]} does.
func (t *jsonTable) dropSharedGroup() {
	if len(t.rows) > 0 && !slices.ContainsFunc(t.rows, func(r Row) bool { return r.group != t.rows[0].group }) {
		t.underTopic = false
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
