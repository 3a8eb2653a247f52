package sheet

import (
	"slices"
	"strings"

	"github.com/coach/coach/prep/format"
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
	t.records, t.lists = true, map[int]bool{}
	if len(documents) == 1 {
		err = t.add(documents[0], nil)
	} else {
		for _, document := range documents { // JSON Lines, which are a list without its brackets
			document.depth = 1
		}
		err = t.add(&value{kind: listKind, children: documents}, nil)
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
	asideKey   = format.Pattern(`(?i)similar|related|follow|tags|options|choices|answers|examples|compan|resources|links|references|hints|meta|config|setting|depend`)
	metaKey    = format.Pattern(`(?i)^_?(meta(data)?|info|config|settings)$`)
	paidKey    = format.Pattern(`(?i)^(is )?(premium|paid only)$`)
	correctKey = format.Pattern(`(?i)^(is_?)?(correct|right)$`)
	nameKey    = format.Pattern(`(?i)^(text|label|content|statement)$`)
)

// add finds the items in a value that lies under the given groups.
func (t *jsonTable) add(v *value, groups []string) error {
	switch {
	case v.isGlossary() && !t.inFolder:
		return t.addGlossary(v, groups)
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

// isGlossary reports whether an object's keys are fronts and its values backs: all are text, and no key is a usual heading.
func (v *value) isGlossary() bool {
	if v.kind != objectKind || len(v.children) < 2 || v.depth > 0 && v.key == "" {
		return false
	}
	headings := 0
	for _, member := range v.children {
		if member.kind != textKind {
			return false
		}
		if RoleOf(heading(member.key)) != RoleUnknown {
			headings++
		}
	}
	return headings*5 < len(v.children)
}

func (t *jsonTable) addGlossary(v *value, groups []string) error {
	for _, member := range v.children {
		card := &value{line: member.line, children: []*value{{text: member.key}, {text: member.text}}}
		if err := t.addRow(card.asCard(), groups); err != nil {
			return err
		}
	}
	return nil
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
	alone := group.countNested() == 1
	for i, member := range group.children {
		var err error
		switch {
		case i == title || member.isEmpty():
		case member.isGlossary() && !metaKey().MatchString(member.key) && !hasItems && !t.inFolder:
			err = t.addGlossary(member, append(slices.Clone(groups), text.Cut(member.key, maxHeading)))
		case member.kind == objectKind && !member.isGroup() && !metaKey().MatchString(member.key) && !hasItems:
			err = t.addRow(member.withKeyAsName(), groups)
		case member.kind != listKind && member.kind != objectKind, member.kind == objectKind && !member.isGroup(),
			hasItems && !member.holdsItems() && (title >= 0 && !member.holdsObjects() || asideKey().MatchString(member.key)):
			t.leftOut = append(t.leftOut, format.NewRemark(member.line, member.key, "a value that is about the list, and no item of it"))
		case wrapperKey().MatchString(heading(member.key)) && (title >= 0 || alone || member.key == "data"):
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

// withKeyAsName gives an object that has no name the key that it stands under.
func (v *value) withKeyAsName() *value {
	if !slices.ContainsFunc(v.children, func(member *value) bool { return RoleOf(heading(member.key)) == RoleName }) {
		v.children = slices.Insert(v.children, 0, &value{key: "name", text: v.key})
	}
	return v
}

// dropSharedGroup lets a topic key decide where one group holds the whole list, as {"Java": […]} does.
func (t *jsonTable) dropSharedGroup() {
	if len(t.rows) > 0 && !slices.ContainsFunc(t.rows, func(r Row) bool { return r.group != t.rows[0].group }) {
		t.underTopic = false
	}
}
