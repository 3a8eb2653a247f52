// Package markdown reads Markdown and plain text, and writes Markdown. Start at [Read].
package markdown

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

var (
	frontMatter = format.Pattern(`(?s)\A\s*(?:---[ \t]*\n([\w-]+ *:.*?)\n(?:---|\.\.\.)|\+\+\+[ \t]*\n(.*?)\n\+\+\+)[ \t]*(?:\n|\z)`)
	titleField  = format.Pattern(`(?m)^title *[:=] *["']?(.*?)["']? *$`)

	questionStart = format.Pattern(`(?i)^[^\pL]*(q ?\d*[:.)]|(what|why|how|when|which|where|who|explain|describe|compare|define|tell me|can you|differences? between) )`)
	numbering     = format.Pattern(`^\d{1,4}[.)] +`)

	// Headings that mean nothing without the heading above them.
	dependentTitle = format.Pattern(`(?i)^[^\pL]*(optional|bonus|extra|easy|medium|hard|core|essential|recommended|required|must[ -]do|to ?do|practice|additional|more|other|related)?` +
		` ?(practice )?(problems?|questions?|exercises?|tasks?|topics?|resources?|reading|videos?|links?|examples?|checklist|problem list)?[^\pL]*(\(.*\))?$`)
	// Sections about the document itself.
	asideTitle    = format.Pattern(`(?i)^[^\pL]*((mit )?licen[cs]e|contribut(e|ing|ors|ions?)|how to contribute|translation|.*\btranslations\b( in progress)?|acknowledge?ments?|credits|sponsors?|star history|disclaimer|how to use (this|it)\b.*|contact( info)?|authors?)[^\pL]*$`)
	contentsTitle = format.Pattern(`(?i)^[^\pL]*(table of contents?|toc)[^\pL]*$`)
	prefaceTitle  = format.Pattern(`(?i)^[^\pL]*(intro(duction)?|about|overview|motivation|conclusion|summary|how to use.*|usage|references|contents?|index)[^\pL]*$`)
	answerTitle   = format.Pattern(`(?i)^[^\pL]*(answer|solution|explanation) *(:.*)?$`)
	// Headings that people give too high a level inside an answer.
	answerPartTitle = format.Pattern(`(?i)^[^\pL]*((code )?examples?|output|syntax|notes?|code|key (points|differences|features|takeaways)|pros|cons|(dis)?advantages|benefits|use cases)[^\pL]*$`)
	// A <summary> that only says "open me".
	revealLabel = format.Pattern(`(?i)^[^\pL]*((click|show|view|see|reveal|expand)\b.*|answer|solution|hint|details|explanation|\d+ (problems|questions).*|(problems|questions) *(\(.*)?)[^\pL]*$`)
)

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isQuestion(s string) bool {
	return strings.ContainsAny(s, "?？") || questionStart().MatchString(s)
}

// An outliner decides what a document's sections are: topics, cards or neither.
type outliner struct {
	*format.Builder
	doc       *document
	study     string
	titles    map[string]int // how many sections have each
	headsOnly bool           // there are few entries, so plain headings may be the items
	ticks     int            // entries that have a check box
	firstTick int            // the line of the first, if the document is a check list
}

func Read(b *format.Builder, src string) error {
	if !IsExported(src) {
		src = strings.ReplaceAll(src, "\u00a0", " ") // pasted from a page, they stop "## " being a heading
	}
	o := &outliner{Builder: b, titles: map[string]int{}}
	flashcards := strings.Contains(src, "flashcards") && flashcardsTag().MatchString(src)
	if m := frontMatter().FindStringSubmatch(src); m != nil {
		if title := titleField().FindStringSubmatch(m[1] + m[2]); title != nil {
			o.study = title[1]
		}
		b.LeaveOut(1, m[1]+m[2], "front matter")
		src = strings.Repeat("\n", strings.Count(m[0], "\n")) + src[len(m[0]):]
	}
	doc, root, err := parseDocument(src, flashcards)
	if err != nil {
		return err
	}
	o.doc = doc
	if doc.exact {
		return o.exported(root, format.Entry{})
	}

	entries, leaves := o.survey(root)
	o.headsOnly = entries <= leaves
	if o.ticks*4 < entries {
		o.firstTick = 0
	}
	if title := titleOf(root); title != nil {
		o.study, title.title = text.Tidy(title.title.plain(title.title.text)), inline{}
	}
	return o.container(root, "", "")
}

// titleOf returns the section that names the whole document, or nil.
func titleOf(root *section) *section {
	var tops []*section
	for _, s := range root.children {
		if s.level == 1 && !asideTitle().MatchString(s.title.text) && !contentsTitle().MatchString(s.title.text) {
			tops = append(tops, s)
		}
	}
	if len(tops) == 0 || len(tops) > 1 && (len(tops[0].parts) > 0 || len(tops[0].children) > 0 || !slices.ContainsFunc(tops[1:], hasEntries)) {
		return nil
	}
	return tops[0]
}

func hasEntries(s *section) bool { return len(s.parts) > 0 || len(s.children) > 0 }

// survey counts titles, entries, and the sections that have no entries.
func (o *outliner) survey(s *section) (entries, leaves int) {
	o.titles[text.Key(s.title.text)]++
	for _, p := range s.parts {
		if entries++; p.table != nil {
			entries += len(p.table.Rows)
		}
		if p.checked {
			o.ticks, o.firstTick = o.ticks+1, cmp.Or(o.firstTick, p.Line)
		}
	}
	if !hasEntries(s) {
		leaves++
	}
	for _, c := range s.children {
		e, l := o.survey(c)
		entries, leaves = entries+e, leaves+l
	}
	return entries, leaves
}

// exported reads a document that coach wrote.
func (o *outliner) exported(s *section, at format.Entry) error {
	if s.level == 1 {
		at.Study = s.title.text
	} else {
		at.Topic = s.title.text
	}
	o.study = at.Study
	if err := o.addParts(s, at.Topic, ""); err != nil {
		return err
	}
	for _, c := range s.children {
		if err := o.exported(c, at); err != nil {
			return err
		}
	}
	return nil
}

// container adds what lies under a heading that is not itself an item. Its
// items go in topic, and their descriptions end with label.
func (o *outliner) container(s *section, topic, label string) error {
	title := strings.TrimSuffix(text.Tidy(s.title.plain(s.title.text)), ":")
	if o.isPreface(s, title) {
		for _, p := range s.parts {
			s.leftOut = append(s.leftOut, format.NewRemark(p.Line, p.Name, "a bullet in the preface of a check list"))
		}
		s.parts = nil
	}
	switch {
	case title == "":
	case asideTitle().MatchString(title) && len(s.children) == 0 && !slices.ContainsFunc(s.parts, isChecked):
		o.LeaveOut(s.line, title, "a section about the document itself")
		return nil
	case contentsTitle().MatchString(title):
		o.LeaveOut(s.line, title, "a table of contents")
		s.parts, s.leftOut = nil, nil
	case !hasEntries(s) && len(s.leftOut) == 0:
		o.LeaveOut(s.line, title, "a heading with no items")
	case topic != "" && (dependentTitle().MatchString(title) && !format.IsFigure(title) || s.level == levelLabel):
		label = title
	case topic != "" && o.titles[text.Key(s.title.text)] > 1:
		topic, label = topic+" / "+title, ""
	default:
		topic, label = title, ""
	}
	if err := o.addParts(s, topic, label); err != nil {
		return err
	}
	isCard := o.cardTest(s)
	for _, c := range s.children {
		if isCard(c) {
			o.addCard(c, topic)
		} else if err := o.container(c, topic, label); err != nil {
			return err
		}
	}
	return nil
}

// isPreface reports whether the bullets of s talk about the check list that follows them.
func (o *outliner) isPreface(s *section, title string) bool {
	if slices.ContainsFunc(s.parts, func(p part) bool { return p.Line >= o.firstTick || p.table != nil }) {
		return false
	}
	return title == "" && s.prose && len(s.children) > 0 || prefaceTitle().MatchString(title)
}

func isChecked(p part) bool { return p.checked }

// cardTest judges headings by the company they keep: among questions a heading
// is a card, and among lists even "Why use it?" is not.
func (o *outliner) cardTest(parent *section) func(*section) bool {
	asked, bare, total := 0, 0, 0
	for _, s := range parent.children {
		if isAboutDocument(s) {
			continue
		}
		total++
		if isQuestion(s.title.text) {
			asked++
		}
		if !hasEntries(s) {
			bare++
		}
	}
	return func(s *section) bool {
		_, labelled := cutQuestionLabel(s.title.text)
		switch {
		case labelled:
			return true
		case isAboutDocument(s), asksQuestions(s):
			return false
		case slices.ContainsFunc(s.parts, isChecked):
			return false
		case s.level == levelAsked && isQuestion(s.title.text) && s.prose:
			return true
		case asked*2 > total && (asked >= 2 || o.headsOnly || s.prose && len(parent.parts) == 0):
			return isQuestion(s.title.text) || !hasEntries(s) || s.prose && asked*4 >= total*3
		case !o.headsOnly || bare < 3 && (bare < total || len(parent.parts) > 0):
			return false
		case hasEntries(s):
			return !slices.ContainsFunc(s.children, isRealHeading) && (bare*10 >= total*9 || s.prose && bare*4 >= total*3)
		}
		return bare*3 >= total*2
	}
}

func isRealHeading(s *section) bool { return s.level < levelAsked }

func isAboutDocument(s *section) bool {
	t := text.Tidy(s.title.text)
	return t == "" || asideTitle().MatchString(t) || contentsTitle().MatchString(t) || prefaceTitle().MatchString(t)
}

// asksQuestions reports whether the headings under s are mostly questions, which makes s their topic.
func asksQuestions(s *section) bool {
	asked := 0
	for _, c := range s.children {
		if isQuestion(c.title.text) {
			asked++
		}
	}
	return asked*2 > len(s.children) && !strings.Contains(s.title.text, "?")
}

func (o *outliner) addCard(s *section, topic string) {
	it := s.title.item(false)
	it.Name, _ = cutQuestionLabel(it.Name)
	it.Name = it.Name[len(numbering().FindString(it.Name)):] // so that renumbering is no change
	it.Line = s.line
	it.Description = text.Optional(format.Paragraphs(dropAnswerLabel(tidyBody(o.doc.slice(s.from, s.to))), string(it.Description)))
	o.Add(format.Entry{Study: o.study, Topic: topic, Item: it})
}

func (o *outliner) addParts(s *section, topic, label string) error {
	o.Omit(s.leftOut)
	add := func(e format.Entry) {
		e.Study, e.Topic = cmp.Or(e.Study, o.study), cmp.Or(e.Topic, topic)
		e.Description = text.Optional(format.Paragraphs(string(e.Description), label))
		o.Add(e)
	}
	// With no heading to name topics, an outline of bullets does.
	outline := topic == "" && !slices.ContainsFunc(s.parts, func(p part) bool { return p.checked && len(p.below) == 0 || isQuestion(p.Name) })
	groups := 0
	for _, p := range s.parts {
		groups += min(len(p.below), 1)
	}
	for _, p := range s.parts {
		switch {
		case p.table != nil:
			p.table.UnderTopic = topic != "" && !dependentTitle().MatchString(topic)
			entries, leftOut, err := p.table.Entries(o.Options.Columns)
			if err != nil {
				return err
			}
			for _, e := range entries {
				add(e)
			}
			o.Omit(leftOut)
		case outline && groups*2 > len(s.parts) && len(p.below) > 0:
			for _, child := range p.below {
				add(format.Entry{Topic: strings.TrimSuffix(p.Name, ":"), Item: child.Item})
			}
		default:
			add(format.Entry{Item: p.Item})
		}
	}
	return nil
}
