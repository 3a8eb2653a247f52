package format

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// The store's limits, in code points.
const (
	MaxName        = 500
	maxURL         = 2000
	maxDescription = 64000

	looseTopic = "General" // holds the items that the file puts under no topic
)

// An Entry is an item as a reader found it, with the place it names, if any.
type Entry struct {
	Study, Topic string
	Item
}

// A Builder makes an Outline keep its promises, whatever readers hand it.
type Builder struct {
	ctx     context.Context
	Options Options
	out     Outline

	studies map[string]int          // by key
	topics  map[[2]string]*siblings // by the study and topic as written
	folded  map[string]*siblings    // by their keys
	guids   map[string]bool
}

// siblings are the items of one topic.
type siblings struct {
	study, topic int
	key          string
	index        map[string]int // by name key
	copies       map[string]int // the last suffix given to a name
	suffixed     map[[3]string]bool
}

// NewBuilder starts an empty outline.
func NewBuilder(ctx context.Context, opt Options) *Builder {
	return &Builder{
		ctx: ctx, Options: opt,
		studies: map[string]int{}, topics: map[[2]string]*siblings{},
		folded: map[string]*siblings{}, guids: map[string]bool{},
	}
}

// Context returns the context of the reading, which a long loop should heed.
func (b *Builder) Context() context.Context { return b.ctx }

// NewRemark quotes a little of the file, on one line.
func NewRemark(line int, excerpt, reason string) Remark {
	excerpt = strings.TrimSpace(excerpt)
	return Remark{Line: line, Text: text.Cut(text.Line(text.Cut(excerpt, 200)), 60), Reason: reason}
}

// LeaveOut reports something in the file that does not become part of an item.
func (b *Builder) LeaveOut(line int, excerpt, reason string) {
	b.out.LeftOut = append(b.out.LeftOut, NewRemark(line, excerpt, reason))
}

// Omit reports several things as left out.
func (b *Builder) Omit(remarks []Remark) { b.out.LeftOut = append(b.out.LeftOut, remarks...) }

// Changed reports something that is kept in another form.
func (b *Builder) Changed(line int, excerpt, reason string) {
	b.out.Changed = append(b.out.Changed, NewRemark(line, excerpt, reason))
}

// Add puts an item in the outline, within the limits and under a name of its own.
func (b *Builder) Add(e Entry) {
	if b.ctx.Err() != nil {
		return
	}
	it := e.Item
	for _, s := range []*string{&e.Study, &e.Topic, &it.Name, &it.Description, &it.URL, &it.Key} {
		if strings.Contains(*s, "\x00") || !utf8.ValidString(*s) {
			*s = strings.ReplaceAll(strings.ToValidUTF8(*s, "\uFFFD"), "\x00", "\uFFFD")
			b.Changed(it.Line, *s, "has bytes that are not text, now shown as \uFFFD")
		}
	}
	it.Description, it.URL = strings.TrimSpace(it.Description), strings.TrimSpace(it.URL)
	if it.Name = text.Tidy(it.Name); it.Name == "" {
		b.LeaveOut(it.Line, cmp.Or(it.Description, it.URL), "has no name")
		return
	}
	b.fit(&it)

	sib := b.place(e)
	topic := &b.out.Studies[sib.study].Topics[sib.topic]
	if b.guids[it.Key] {
		it.Key = "" // a copied row: its place tells it from the original
	}
	key := text.Key(it.Name)
	if i, taken := sib.index[key]; taken {
		first, content := topic.Items[i], [3]string{key, it.Description, it.URL}
		if it.Key == "" && (sib.suffixed[content] || first.Description == it.Description && first.URL == it.URL) {
			b.LeaveOut(it.Line, it.Name, "repeats an earlier item")
			return
		}
		sib.suffixed[content] = true
		it.Name = sib.freeName(it.Name, key)
		key = text.Key(it.Name)
		b.Changed(it.Line, it.Name, "shares its name with another item, so it has a suffix")
	}
	if it.Key == "" {
		it.Key = "place:" + sib.key + "\x1f" + key
	} else {
		b.guids[it.Key] = true
	}
	sib.index[key] = len(topic.Items)
	topic.Items = append(topic.Items, it)
}

// fit brings an item within the limits, moving the excess to its description.
func (b *Builder) fit(it *Item) {
	if text.Len(it.URL) > maxURL {
		b.Changed(it.Line, it.Name, "has a link over 2,000 characters, now in its description")
		it.Description, it.URL = Paragraphs(it.Description, it.URL), ""
	}
	if text.Len(it.Name) > MaxName {
		b.Changed(it.Line, it.Name, "has a name over 500 characters, now whole in its description")
		it.Description, it.Name = Paragraphs(it.Name, it.Description), text.Cut(it.Name, MaxName)
	}
	if text.Len(it.Description) > maxDescription {
		b.LeaveOut(it.Line, it.Name, "the part of a description past 64,000 characters")
		it.Description = text.Cut(it.Description, maxDescription)
	}
}

func (s *siblings) freeName(name, key string) string {
	for {
		s.copies[key] = max(s.copies[key], 1) + 1
		suffix := fmt.Sprintf(" (%d)", s.copies[key])
		free := text.Cut(name, MaxName-len(suffix)) + suffix
		if _, taken := s.index[text.Key(free)]; !taken {
			return free
		}
	}
}

// place returns the topic that e belongs in, and makes it if need be.
func (b *Builder) place(e Entry) *siblings {
	written := [2]string{e.Study, e.Topic}
	if sib := b.topics[written]; sib != nil {
		return sib
	}
	study, topic := b.heading(e.Line, e.Study), b.heading(e.Line, e.Topic)
	if chosen := b.heading(0, b.Options.Study); chosen != "" {
		if text.Key(study) != text.Key(chosen) {
			topic = cmp.Or(topic, study)
		}
		study = chosen
	}
	study = cmp.Or(study, b.heading(0, b.Options.FallbackStudy), "Imported")
	topic = cmp.Or(topic, looseTopic)

	studyKey := text.Key(study)
	s, ok := b.studies[studyKey]
	if !ok {
		s = len(b.out.Studies)
		b.studies[studyKey] = s
		b.out.Studies = append(b.out.Studies, Study{Name: study})
	}
	key := studyKey + "\x1f" + text.Key(topic)
	sib := b.folded[key]
	if sib == nil {
		topics := &b.out.Studies[s].Topics
		sib = &siblings{
			study: s, topic: len(*topics), key: key,
			index: map[string]int{}, copies: map[string]int{}, suffixed: map[[3]string]bool{},
		}
		*topics = append(*topics, Topic{Name: topic})
		b.folded[key] = sib
	}
	b.topics[written] = sib
	return sib
}

// heading makes s fit to name a study or a topic.
func (b *Builder) heading(line int, s string) string {
	s = text.Tidy(s)
	if text.Len(s) > MaxName {
		b.LeaveOut(line, s, "the part of a heading past 500 characters")
	}
	return text.Cut(s, MaxName)
}

// Finish returns the outline. One with no items is an error.
func (b *Builder) Finish() (*Outline, error) {
	b.out.Format = b.Options.Format
	for _, remarks := range [][]Remark{b.out.LeftOut, b.out.Changed} {
		slices.SortStableFunc(remarks, func(a, b Remark) int { return a.Line - b.Line })
	}
	if len(b.out.Studies) > 0 {
		return &b.out, nil
	}
	err := fault.New(fault.Invalid, "The file has nothing to import as %s.", b.out.Format)
	if n := len(b.out.LeftOut); n > 0 {
		first := b.out.LeftOut[0]
		err.Message += fmt.Sprintf(" Left out: %s, starting with %q (%s).", text.Count(n, "part"), first.Text, first.Reason)
	}
	if b.out.Format == Markdown {
		return nil, err.Then("Write items as bullets, table rows or Q:/A: cards, or pass --format text for one item a line.")
	}
	return nil, err.Then("Check that it is the right file, or name its format with --format.")
}
