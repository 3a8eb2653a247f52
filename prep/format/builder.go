package format

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// LooseTopic holds the items that a file puts under no topic.
const LooseTopic = "General"

// ErrNoItems is the cause of the fault for a file in which no item was found.
var ErrNoItems = errors.New("no items")

// An Entry is an item as a reader found it, with the place it names, if any.
type Entry struct {
	Study, Topic string
	Item
}

// A Builder makes an Outline keep its promises, whatever readers hand it.
type Builder struct {
	Options Options

	ctx    context.Context
	out    Outline
	choice string // see [Builder.Chose]

	room, used int64 // bytes of text: see [Builder.Allow]

	studies map[string]int          // by name key
	written map[[2]string]*siblings // by the study and topic as the reader gave them
	topics  map[[2]string]*siblings // by their name keys
	guids   map[string]bool
}

// siblings are the items of one topic.
type siblings struct {
	study, topic int // where the topic is in the outline
	names        item.Names
	contents     map[item.Content]bool // each with the key of its name, before any number
}

// NewBuilder starts an empty outline.
func NewBuilder(ctx context.Context, opt Options) *Builder {
	return &Builder{
		Options: opt,
		ctx:     ctx,
		room:    maxOutline,
		studies: map[string]int{},
		written: map[[2]string]*siblings{},
		topics:  map[[2]string]*siblings{},
		guids:   map[string]bool{},
	}
}

// Context returns the context of the reading.
func (b *Builder) Context() context.Context { return b.ctx }

// Allow bounds the outline's text by a multiple of the file's size. Every format
// has ways to repeat a long text without end: a link by reference, a heading over
// a column, a line of tags. This one bound stops them all.
func (b *Builder) Allow(fileSize, times int64) {
	b.room = min(fileSize*times+spareText, maxOutline)
}

// Err says why the builder takes no more items. A reader's long loop should heed it.
func (b *Builder) Err() error {
	switch {
	case b.used > maxOutline:
		return ErrPastLimit("256 MiB of text in its items")
	case b.used > b.room:
		return fault.New(fault.Invalid, "The file repeats some text in so many items that they pass %s MiB, the limit for a file of its size.", text.Number(int(b.room>>20))).
			Then("Look for a very long link, heading or line of tags, and shorten it.")
	}
	return b.ctx.Err()
}

// Progress says how far a long reading has got.
func (b *Builder) Progress(done, total int) {
	if b.Options.Progress != nil {
		b.Options.Progress(done, total)
	}
}

// Chose records what the reader took for an item, in words that follow "Read":
// "each row as an item".
func (b *Builder) Chose(words string) { b.choice = words }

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

// Note reports several things as kept in another form.
func (b *Builder) Note(remarks []Remark) { b.out.Changed = append(b.out.Changed, remarks...) }

// Add puts an item in the outline: typed, within the limits, and under a name of its own.
func (b *Builder) Add(e Entry) {
	b.used += e.size()
	if b.Err() != nil {
		return
	}
	content, changes := e.Fit()
	for _, change := range changes {
		b.out.Changed = append(b.out.Changed, e.Remark(content.Name, change))
	}
	if content.Name == "" {
		b.out.LeftOut = append(b.out.LeftOut, e.Remark(string(cmp.Or(content.Description, content.URL)), "has no name"))
		return
	}
	content.Type = cmp.Or(b.Options.Type, content.Type)
	e.TypeGuessed = e.TypeGuessed || content.Type == ""
	e.Content = item.Classify(content, e.Hints)

	e.GUID = text.Storable(e.GUID)
	if b.guids[e.GUID] {
		e.GUID = "" // a copied row: its place tells it from the original
	}
	if e.GUID != "" {
		b.guids[e.GUID] = true
	}

	topic := b.place(e)
	compared := e.Content
	compared.Name = text.Key(e.Name)
	if topic.contents[compared] && e.GUID == "" {
		b.out.LeftOut = append(b.out.LeftOut, e.Remark(e.Name, "repeats an earlier item"))
		return
	}
	topic.contents[compared] = true
	if free := topic.names.Take(e.Name); free != e.Name {
		e.Name = free
		b.out.Changed = append(b.out.Changed, e.Remark(free, "shares its name with another item, so it has a suffix"))
	}
	items := &b.out.Studies[topic.study].Topics[topic.topic].Items
	*items = append(*items, e.Item)
}

// Remark says something about the item's place in its file.
func (it *Item) Remark(excerpt, reason string) Remark {
	remark := NewRemark(it.Line, excerpt, reason)
	remark.File = it.File
	return remark
}

// size is the number of bytes that an entry costs.
func (e Entry) size() int64 {
	n := len(e.Study) + len(e.Topic) + len(e.GUID)
	for _, field := range item.Fields {
		if value, isText := field.Pointer(&e.Content).(*string); isText { // Get would copy the content for each field
			n += len(*value)
		}
	}
	return int64(n)
}

// place returns the topic that e belongs in, and makes it if need be.
func (b *Builder) place(e Entry) *siblings {
	written := [2]string{e.Study, e.Topic}
	if known := b.written[written]; known != nil {
		return known
	}
	study, topic := b.heading(e.Line, e.Study), b.heading(e.Line, e.Topic)
	if chosen := b.heading(0, b.Options.Study); chosen != "" {
		if text.Key(study) != text.Key(chosen) {
			topic = cmp.Or(topic, study)
		}
		study = chosen
	}
	study = cmp.Or(study, b.heading(0, b.Options.FallbackStudy), "Imported")
	b.written[written] = b.topicNamed(study, cmp.Or(topic, LooseTopic))
	return b.written[written]
}

func (b *Builder) topicNamed(study, topic string) *siblings {
	keys := [2]string{text.Key(study), text.Key(topic)}
	if known := b.topics[keys]; known != nil {
		return known
	}
	at, known := b.studies[keys[0]]
	if !known {
		at = len(b.out.Studies)
		b.studies[keys[0]] = at
		b.out.Studies = append(b.out.Studies, Study{Name: study})
	}
	topics := &b.out.Studies[at].Topics
	b.topics[keys] = &siblings{study: at, topic: len(*topics), contents: map[item.Content]bool{}}
	*topics = append(*topics, Topic{Name: topic})
	return b.topics[keys]
}

// heading makes s fit to name a study or a topic.
func (b *Builder) heading(line int, s string) string {
	name := text.Tidy(text.Storable(s))
	if text.Storable(s) != s {
		b.Changed(line, name, "has bytes that are not text, now shown as \uFFFD")
	}
	if text.Len(name) > item.MaxName {
		b.LeaveOut(line, name, "the part of a heading past 500 characters")
	}
	return text.Cut(name, item.MaxName)
}

// Finish returns the outline. One with no items is an error.
func (b *Builder) Finish() (*Outline, error) {
	if err := b.Err(); err != nil {
		return nil, err
	}
	b.out.Format = b.Options.Format
	for _, remarks := range [][]Remark{b.out.LeftOut, b.out.Changed} {
		slices.SortStableFunc(remarks, func(a, b Remark) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	}
	if len(b.out.Studies) == 0 {
		return nil, b.errNoItems()
	}
	b.out.Reading = fmt.Sprintf("Read %s: %s in %s.", cmp.Or(b.choice, "the file"), text.Count(b.out.Len(), "item"), text.Count(len(b.topics), "topic"))
	return &b.out, nil
}

func (b *Builder) errNoItems() error {
	err := fault.New(fault.Invalid, "The file has nothing to import as %s.", b.out.Format).Because(ErrNoItems)
	if n := len(b.out.LeftOut); n > 0 {
		first := b.out.LeftOut[0]
		err.Message += fmt.Sprintf(" Left out: %s, starting with %q (%s).", text.Count(n, "part"), first.Text, first.Reason)
	}
	if b.out.Format == Markdown {
		return err.Suggest(WriteItems)
	}
	return err.Suggest(NameFormat)
}
