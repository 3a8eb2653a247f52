package prep_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

// TestAgainstModel does random things as two owners, both to a real database
// and to the reference, and requires the same replies and the same state.
func TestAgainstModel(t *testing.T) {
	seeds, steps := 3, 500
	if os.Getenv("COACH_TEST_FULL") == "1" {
		seeds, steps = 40, 2000
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := &modelRun{T: t, rng: rand.New(rand.NewPCG(uint64(seed), 1)), lastID: map[prep.Kind]int64{},
				now: time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)}
			service, err := prep.Open(t.Context(), filepath.Join(t.TempDir(), "coach.db"), func() time.Time { return m.now })
			m.expect("open", err, "")
			defer service.Close()
			owners := map[string]*refOwner{prep.Local: {}, "guest": {}}
			for range steps {
				name := pickOne(m, prep.Local, prep.Local, prep.Local, "guest")
				m.service, m.ref = service.For(name), owners[name]
				m.step()
			}
			if m.logged < steps/20 {
				t.Errorf("only %d attempts were accepted, too few to show anything", m.logged)
			}
		})
	}
}

type modelRun struct {
	*testing.T
	rng     *rand.Rand
	now     time.Time
	service *prep.Service
	ref     *refOwner
	lastID  map[prep.Kind]int64
	logged  int
	trail   []string
}

func pickOne[T any](m *modelRun, from ...T) T { return from[m.rng.IntN(len(from))] }

func (m *modelRun) step() {
	if m.ref.zone == nil {
		m.changeSettings()
	}
	switch n := m.rng.IntN(1000); {
	case n < 200:
		m.create()
	case n < 600:
		m.log()
	case n < 670:
		m.undo()
	case n < 730:
		m.edit()
	case n < 760:
		m.delete()
	case n < 830:
		m.restore()
	case n < 850:
		m.changeSettings()
	case n < 998:
		m.now = m.now.Add(time.Duration(pickOne(m, -30, 1, 5, 11, 24, 24, 48, 100, 150, 400)) * time.Hour)
	default:
		_, err := m.service.Wipe(m.Context(), prep.WipeInput{Confirmation: prep.WipePhrase})
		m.expect("wipe", err, "")
		*m.ref = refOwner{}
		m.changeSettings()
	}
	m.compareQueue()
	if m.rng.IntN(25) == 0 {
		m.compareTree()
	}
}

// refusal stands for any code but internal, where the rules name none.
const refusal fault.Code = "any refusal"

// expect checks how a step ended, and reports whether it went through.
func (m *modelRun) expect(step string, err error, want fault.Code) bool {
	m.Helper()
	m.trail = append(m.trail, fmt.Sprintf("%s %s: %v", m.now.Format(time.DateTime), step, err))
	var got fault.Code
	if err != nil {
		got = fault.From(err).Code
	}
	if want != refusal || got == "" || got == fault.Internal {
		m.same("outcome", got, want)
	}
	return err == nil
}

func (m *modelRun) same(what string, got, want any) {
	m.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		m.Fatalf("%s:\n got %v\nwant %v\nafter:\n%s", what, got, want, strings.Join(m.trail[max(0, len(m.trail)-20):], "\n"))
	}
}

func (m *modelRun) today() int { return m.ref.day(m.now) }

func (m *modelRun) name() string {
	return pickOne(m, "Go", "GO", "TCP/IP", "404", "b tree", "B  Tree", "Café", "cafe\u0301", "索引", "Heaps", "Tries")
}

func (m *modelRun) kind() prep.Kind {
	return pickOne(m, prep.KindStudy, prep.KindTopic, prep.KindTopic, prep.KindSubtopic, prep.KindSubtopic, prep.KindSubtopic)
}

// id mostly picks one of the owner's oldest live nodes, so that histories grow
// long, and else any id: a deleted one, the other owner's, or nobody's.
func (m *modelRun) id(kind prep.Kind) int64 {
	own := slices.DeleteFunc(slices.Clone(m.ref.nodes), func(n *refNode) bool { return n.Kind != kind || !n.live() })
	if len(own) == 0 || m.rng.IntN(8) == 0 {
		return 1 + m.rng.Int64N(m.lastID[kind]+1)
	}
	return own[m.rng.IntN(1+m.rng.IntN(len(own)))].ID
}

func ifMissing(n *refNode) fault.Code {
	if n == nil {
		return fault.NotFound
	}
	return ""
}

func (m *modelRun) create() {
	var (
		got    prep.Entry
		err    error
		parent *refNode
		want   fault.Code
		id     int64
	)
	kind, name := m.kind(), m.name()
	switch kind {
	case prep.KindStudy:
		var study prep.CreatedStudy
		study, err = m.service.CreateStudy(m.Context(), prep.CreateStudyInput{Name: name})
		got = study.Entry
	case prep.KindTopic:
		id = m.id(prep.KindStudy)
		parent = m.ref.find(prep.KindStudy, id)
		want = ifMissing(parent)
		var topic prep.CreatedTopic
		topic, err = m.service.CreateTopic(m.Context(), prep.CreateTopicInput{StudyID: id, Name: name})
		got = prep.Entry{ID: topic.ID, Created: topic.Created}
	default:
		id = m.id(prep.KindTopic)
		parent = m.ref.find(prep.KindTopic, id)
		want = ifMissing(parent)
		var sub prep.CreatedSubtopic
		sub, err = m.service.CreateSubtopic(m.Context(), prep.CreateSubtopicInput{TopicID: id, Name: name})
		got = prep.Entry{ID: sub.ID, Created: sub.Created}
	}
	if !m.expect(fmt.Sprintf("create %s %q in %d", kind, name, id), err, want) {
		return
	}
	if twin := m.ref.named(parent, name); twin != nil {
		m.same("created, id", []any{got.Created, got.ID}, []any{false, twin.ID})
		return
	}
	m.same("created, with an id never used", got.Created && got.ID > m.lastID[kind], true)
	m.lastID[kind] = got.ID
	m.ref.nodes = append(m.ref.nodes, &refNode{Kind: kind, ID: got.ID, parent: parent, name: name,
		schedule: refSchedule{ease: 2.5, due: m.today()}})
}

func (m *modelRun) edit() {
	kind, name := m.kind(), m.name()
	id, topicID := m.id(kind), m.id(prep.KindTopic)
	n := m.ref.find(kind, id)
	var err error
	switch kind {
	case prep.KindStudy:
		_, err = m.service.UpdateStudy(m.Context(), prep.UpdateStudyInput{StudyID: id, Name: &name})
	case prep.KindTopic:
		_, err = m.service.UpdateTopic(m.Context(), prep.UpdateTopicInput{TopicID: id, Name: name})
	default:
		_, err = m.service.UpdateSubtopic(m.Context(), prep.UpdateSubtopicInput{SubtopicID: id, Name: &name, TopicID: topicID})
	}
	want := fault.NotFound
	if topic := m.ref.find(prep.KindTopic, topicID); n != nil && kind != prep.KindSubtopic {
		want = m.ref.place(n, n.parent, name)
	} else if n != nil && topic != nil {
		want = m.ref.place(n, topic, name)
	}
	m.expect(fmt.Sprintf("edit %s %d to %q (topic %d)", kind, id, name, topicID), err, want)
}

func (m *modelRun) delete() {
	kind := m.kind()
	target := prep.NodeID{Kind: kind, ID: m.id(kind)}
	n := m.ref.findAny(kind, target.ID)
	if !n.live() {
		return // the rules leave open what deleting a hidden item does
	}
	_, err := m.service.Delete(m.Context(), target)
	if m.expect(fmt.Sprint("delete ", target), err, ifMissing(n)) {
		n.deleted = true
	}
}

func (m *modelRun) restore() {
	deleted := slices.DeleteFunc(slices.Clone(m.ref.nodes), func(n *refNode) bool { return !n.deleted })
	if len(deleted) == 0 {
		return
	}
	n, want := pickOne(m, deleted...), refusal
	if n.parent.live() {
		want = m.ref.place(n, n.parent, n.name)
	}
	_, err := m.service.Restore(m.Context(), n.NodeID)
	m.expect(fmt.Sprint("restore ", n.NodeID), err, want)
}

func (m *modelRun) changeSettings() {
	zone, start := pickOne(m, "UTC", "America/Los_Angeles", "Pacific/Kiritimati", "Asia/Kathmandu"), pickOne(m, 0, 4, 4, 23)
	got, err := m.service.UpdateSettings(m.Context(), prep.SettingsInput{Timezone: &zone, DayStart: &start})
	m.expect(fmt.Sprint("settings ", zone, " ", start), err, "")
	m.ref.zone, _ = time.LoadLocation(zone) // the product has just loaded it
	m.ref.dayStart = start
	m.same("today", int(got.Today), m.today())
}

func asReference(s prep.Schedule) refSchedule {
	return refSchedule{s.Ease, s.Interval, s.Streak, s.Mastery, int(s.Due)}
}

func (m *modelRun) log() {
	in := prep.AttemptInput{SubtopicID: m.id(prep.KindSubtopic), Score: pickOne(m, 1, 2, 3, 3, 4, 4, 5, 5, 5), Notes: fmt.Sprint("note ", len(m.trail))}
	n := m.ref.find(prep.KindSubtopic, in.SubtopicID)
	got, err := m.service.LogAttempt(m.Context(), in)
	if !m.expect(fmt.Sprint("log ", in.Score, " on ", in.SubtopicID), err, ifMissing(n)) {
		return
	}
	m.logged++
	a := refAttempt{id: got.AttemptID, day: m.today(), score: in.Score, notes: in.Notes, before: n.schedule}
	if n.latest().day == a.day+1 { // a flight west
		a.day++
	}
	a.practice = n.review(a.score, a.day)
	n.attempts = append(n.attempts, a)
	m.same("practice, schedule", []any{got.Practice, asReference(got.Schedule)}, []any{a.practice, n.schedule})
}

func (m *modelRun) undo() {
	id, n := int64(0), m.ref.lastLogged()
	if m.rng.IntN(2) == 0 {
		id = m.id(prep.KindSubtopic)
		n = m.ref.findAny(prep.KindSubtopic, id)
	}
	var want fault.Code
	if n == nil || !n.live() || len(n.attempts) == 0 {
		want = refusal
	}
	got, err := m.service.UndoAttempt(m.Context(), prep.UndoInput{SubtopicID: id})
	if m.expect(fmt.Sprint("undo on ", id), err, want) {
		a := n.latest()
		n.schedule, n.attempts = a.before, n.attempts[:len(n.attempts)-1]
		m.same("undone attempt, schedule", []any{got.AttemptID, asReference(got.Schedule)}, []any{a.id, n.schedule})
	}
}

func (m *modelRun) read(err error) {
	m.Helper()
	m.same("a read's error", err, nil)
}

// compareQueue walks the queue in pages of a random size.
func (m *modelRun) compareQueue() {
	in := prep.DueInput{Limit: new(2 + m.rng.IntN(20))}
	study := pickOne(m, append(m.ref.children(nil), nil, nil)...)
	if study != nil {
		in.StudyID = study.ID
	}
	var got, want []any
	for _, n := range m.ref.queue(study, m.today()) {
		want = append(want, []any{n.ID, n.parent.ID, n.parent.parent.ID, max(0, m.today()-n.schedule.due), len(n.attempts) == 0, n.latest().notes})
	}
	for more := true; more; more = in.Cursor != "" {
		page, err := m.service.Due(m.Context(), in)
		m.read(err)
		m.same("queue total", page.Total, len(want))
		for _, d := range page.Items {
			got = append(got, []any{d.SubtopicID, d.TopicID, d.StudyID, d.OverdueDays, d.Reason == prep.ReasonNew, d.LastNotes})
		}
		in.Cursor = page.NextCursor
	}
	m.same("queue", got, want)
}

// compareTree lists everything that is live, with each subtopic's history.
func (m *modelRun) compareTree() {
	all := prep.Page{Limit: new(prep.Everything)}
	var got, want []any
	studies, err := m.service.ListStudies(m.Context(), all)
	m.read(err)
	for _, y := range studies.Items {
		got = append(got, "study", y.ID, y.Topics, y.Due, y.New)
		topics, err := m.service.ListTopics(m.Context(), prep.ListTopicsInput{StudyID: y.ID, Page: all})
		m.read(err)
		for _, t := range topics.Items {
			got = append(got, "topic", t.ID, t.Subtopics)
			subtopics, err := m.service.ListSubtopics(m.Context(), prep.ListSubtopicsInput{TopicID: t.ID, Page: all})
			m.read(err)
			for _, s := range subtopics.Items {
				history, err := m.service.History(m.Context(), prep.HistoryInput{SubtopicID: s.ID, Page: all})
				m.read(err)
				got = append(got, "subtopic", s.ID, asReference(s.Schedule), history.Trend.AttemptCount)
				for _, a := range history.Attempts {
					got = append(got, []any{a.ID, int(a.Day), a.Score, a.Practice, a.Notes})
				}
			}
		}
	}
	for _, y := range m.ref.children(nil) {
		queue := m.ref.queue(y, m.today())
		reviews := slices.DeleteFunc(slices.Clone(queue), func(n *refNode) bool { return len(n.attempts) == 0 })
		want = append(want, "study", y.ID, len(m.ref.children(y)), len(reviews), len(queue)-len(reviews))
		for _, t := range m.ref.children(y) {
			want = append(want, "topic", t.ID, len(m.ref.children(t)))
			for _, s := range m.ref.children(t) {
				want = append(want, "subtopic", s.ID, s.schedule, len(s.attempts))
				for _, a := range slices.Backward(s.attempts) {
					want = append(want, []any{a.id, a.day, a.score, a.practice, a.notes})
				}
			}
		}
	}
	m.same("tree", got, want)
}
