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
	maxName        = 500
	maxURL         = 2000
	maxDescription = 64000

	looseTopic = "General" // holds the items that the file puts under no topic
)

// An entry is an item as a reader found it, with the place it names, if any.
type entry struct {
	study, topic string
	Item
}

// builder makes an Outline keep its promises, whatever readers hand it.
type builder struct {
	ctx context.Context
	opt Options
	out Outline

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

func newBuilder(ctx context.Context, opt Options) *builder {
	return &builder{
		ctx: ctx, opt: opt, out: Outline{Format: opt.Format},
		studies: map[string]int{}, topics: map[[2]string]*siblings{},
		folded: map[string]*siblings{}, guids: map[string]bool{},
	}
}

func remark(line int, excerpt, reason string) Remark {
	excerpt = strings.TrimSpace(excerpt)
	return Remark{Line: line, Text: text.Cut(text.Line(text.Cut(excerpt, 200)), 60), Reason: reason}
}

func (b *builder) leaveOut(line int, excerpt, reason string) {
	b.out.LeftOut = append(b.out.LeftOut, remark(line, excerpt, reason))
}

func (b *builder) changed(line int, excerpt, reason string) {
	b.out.Changed = append(b.out.Changed, remark(line, excerpt, reason))
}

func (b *builder) add(e entry) {
	if b.ctx.Err() != nil {
		return
	}
	it := e.Item
	for _, s := range []*string{&e.study, &e.topic, &it.Name, &it.Description, &it.URL, &it.Key} {
		if strings.Contains(*s, "\x00") || !utf8.ValidString(*s) {
			*s = strings.ReplaceAll(strings.ToValidUTF8(*s, "\uFFFD"), "\x00", "\uFFFD")
			b.changed(it.Line, *s, "has bytes that are not text, now shown as \uFFFD")
		}
	}
	it.Description, it.URL = strings.TrimSpace(it.Description), strings.TrimSpace(it.URL)
	if it.Name = text.Tidy(it.Name); it.Name == "" {
		b.leaveOut(it.Line, cmp.Or(it.Description, it.URL), "has no name")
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
			b.leaveOut(it.Line, it.Name, "repeats an earlier item")
			return
		}
		sib.suffixed[content] = true
		it.Name = sib.freeName(it.Name, key)
		key = text.Key(it.Name)
		b.changed(it.Line, it.Name, "shares its name with another item, so it has a suffix")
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
func (b *builder) fit(it *Item) {
	if text.Len(it.URL) > maxURL {
		b.changed(it.Line, it.Name, "has a link over 2,000 characters, now in its description")
		it.Description, it.URL = paragraphs(it.Description, it.URL), ""
	}
	if text.Len(it.Name) > maxName {
		b.changed(it.Line, it.Name, "has a name over 500 characters, now whole in its description")
		it.Description, it.Name = paragraphs(it.Name, it.Description), text.Cut(it.Name, maxName)
	}
	if text.Len(it.Description) > maxDescription {
		b.leaveOut(it.Line, it.Name, "the part of a description past 64,000 characters")
		it.Description = text.Cut(it.Description, maxDescription)
	}
}

func (s *siblings) freeName(name, key string) string {
	for {
		s.copies[key] = max(s.copies[key], 1) + 1
		suffix := fmt.Sprintf(" (%d)", s.copies[key])
		free := text.Cut(name, maxName-len(suffix)) + suffix
		if _, taken := s.index[text.Key(free)]; !taken {
			return free
		}
	}
}

// place returns the topic that e belongs in, and makes it if need be.
func (b *builder) place(e entry) *siblings {
	written := [2]string{e.study, e.topic}
	if sib := b.topics[written]; sib != nil {
		return sib
	}
	study, topic := b.heading(e.Line, e.study), b.heading(e.Line, e.topic)
	if chosen := b.heading(0, b.opt.Study); chosen != "" {
		if text.Key(study) != text.Key(chosen) {
			topic = cmp.Or(topic, study)
		}
		study = chosen
	}
	study = cmp.Or(study, b.heading(0, b.opt.FallbackStudy), "Imported")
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
func (b *builder) heading(line int, s string) string {
	s = text.Tidy(s)
	if text.Len(s) > maxName {
		b.leaveOut(line, s, "the part of a heading past 500 characters")
	}
	return text.Cut(s, maxName)
}

func (b *builder) finish() (*Outline, error) {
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

// paragraphs joins the parts that are not empty with blank lines.
func paragraphs(parts ...string) string { return joinFilled("\n\n", parts...) }

func joinFilled(sep string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(p string) bool { return p == "" }), sep)
}
