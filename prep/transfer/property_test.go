package transfer_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/prep/transfer/snapshot"
	"github.com/coach/coach/store"
)

// A person makes random changes on one machine. Few names are in use, so they often clash.
type person struct {
	*preptest.Store
	ctx    context.Context
	rng    *rand.Rand
	data   document
	unique string // a text that no other change has

	logged, answered, erased []string          // what must, and must not, be there in the end
	said                     map[string]string // answers, with the interview of each
}

func pick[T any](rng *rand.Rand, from []T) (none T) {
	if len(from) == 0 {
		return none
	}
	return from[rng.IntN(len(from))]
}

func (p *person) name() string    { return pick(p.rng, []string{"X", "x", "Y", "X (2)"}) }
func (p *person) study() int64    { return pick(p.rng, p.data.Studies).ID }
func (p *person) topic() int64    { return pick(p.rng, p.data.Topics).ID }
func (p *person) subtopic() int64 { return pick(p.rng, p.data.Subtopics).ID }

func (p *person) node() prep.NodeID {
	return pick(p.rng, []prep.NodeID{{Kind: prep.KindStudy, ID: p.study()}, {Kind: prep.KindTopic, ID: p.topic()}, subtopic(p.subtopic()), subtopic(p.subtopic())})
}

func (p *person) write(f func(*prep.Tx) error) error {
	_, err := prep.Write(p.ctx, p.Service, func(tx *prep.Tx) (bool, error) { return true, f(tx) })
	return err
}

func only[T any](_ T, err error) error { return err }

// changes has every kind of change that can be made. A kind is drawn more often if its weight is higher.
var changes = []struct {
	name   string
	weight int
	make   func(*person) error
}{
	{"add", 5, func(p *person) error {
		content := item.Content{Name: p.name(), Type: pick(p.rng, []item.Type{item.Story, item.Concept}), Question: pick(p.rng, []string{"", p.unique})}
		topic := prep.NewTopic{Name: p.name(), Subtopics: []prep.NewSubtopic{{Content: content}}}
		return only(p.AddStudyPlan(p.ctx, prep.StudyPlanInput{Name: p.name(), Topics: []prep.NewTopic{topic}}))
	}},
	{"import", 1, func(p *person) error {
		return only(transfer.Import(p.ctx, p.Service, file("X.csv", sheet("X,"+p.name()+","+p.unique))))
	}},
	{"log", 8, func(p *person) error {
		in := prep.AttemptInput{SubtopicID: p.subtopic(), Score: 1 + p.rng.IntN(5), Answer: p.unique, Minutes: float64(p.rng.IntN(3))}
		err := only(p.LogAttempt(p.ctx, in))
		if err == nil {
			p.logged = append(p.logged, p.unique)
		}
		return err
	}},
	{"undo", 3, func(p *person) error { return only(p.UndoAttempt(p.ctx, prep.UndoInput{SubtopicID: p.subtopic()})) }},
	{"edit", 6, func(p *person) error {
		content, field := item.Content{}, pick(p.rng, item.Fields)
		values := map[string][]string{"name": {p.name()}, "type": {"story", "fact"}, "minutes": {"", "2.5"}, "my_answer": {p.unique}}[field.Name]
		if values == nil {
			values = []string{"", "put back", p.unique}
		}
		err := p.write(func(tx *prep.Tx) error {
			sub, err := tx.LiveSubtopic(p.subtopic())
			if err != nil {
				return err
			}
			content = sub.Content
			if err := field.Set(&content, pick(p.rng, values)); err != nil {
				return err
			}
			if _, err := tx.Store.Child(store.KindSubtopic, sub.TopicID, strings.ToLower(content.Name)); err == nil && field.Name == "name" {
				return fault.New(fault.Conflict, "The name is taken.")
			}
			return tx.Store.UpdateSubtopic(sub.ID, sub.TopicID, content)
		})
		if err == nil && field.Name == "my_answer" {
			p.answered = append(p.answered, p.unique)
		}
		return err
	}},
	{"move", 2, func(p *person) error {
		return only(p.UpdateSubtopic(p.ctx, prep.UpdateSubtopicInput{SubtopicID: p.subtopic(), TopicID: p.topic()}))
	}},
	{"link stories", 3, func(p *person) error {
		stories := pick(p.rng, [][]int64{{}, {p.subtopic()}, {p.subtopic()}, {p.subtopic(), p.subtopic()}})
		return only(p.UpdateSubtopic(p.ctx, prep.UpdateSubtopicInput{SubtopicID: p.subtopic(), StoryIDs: &stories}))
	}},
	{"pause, resume, known, reset", 4, func(p *person) error {
		return only(p.UpdateAllIn(p.ctx, []prep.NodeID{p.node()}, prep.BulkChange{Verb: pick(p.rng, []prep.Verb{"pause", "resume", "known", "reset"})}))
	}},
	{"take back known", 2, func(p *person) error {
		id := p.subtopic()
		if p.rng.IntN(2) == 0 { // or it would seldom be the last thing that happened to the item
			if err := p.write(func(tx *prep.Tx) error { return tx.Adjust(id, store.Known) }); err != nil {
				return err
			}
		}
		return p.write(func(tx *prep.Tx) error { return tx.UndoAdjustment(id, store.Known) })
	}},
	{"delete", 2, func(p *person) error { return only(p.Delete(p.ctx, p.node())) }},
	{"search, which indexes what has changed", 1, func(p *person) error { return only(p.Search(p.ctx, prep.SearchInput{Query: "text"})) }},
	{"restore", 4, func(p *person) error { return only(p.Restore(p.ctx, p.node())) }},
	{"rename a topic", 2, func(p *person) error {
		return only(p.UpdateTopic(p.ctx, prep.UpdateTopicInput{TopicID: p.topic(), Name: p.name()}))
	}},
	{"change a study", 2, func(p *person) error {
		in := pick(p.rng, []prep.UpdateStudyInput{{Name: new(p.name())}, {InterviewDate: new("2031-01-01")}, {InterviewDate: new("")}, {DailyReviews: new(p.rng.IntN(30))}})
		in.StudyID = p.study()
		return only(p.UpdateStudy(p.ctx, in))
	}},
	{"set a goal", 3, func(p *person) error {
		topic := pick(p.rng, p.data.Topics)
		rounds := []planner.Round{{StudyID: topic.StudyID, TopicIDs: []int64{topic.ID}}, {StudyID: p.study()}}
		in := pick(p.rng, []prep.GoalInput{
			{Rounds: rounds, Date: new("2031-02-03")}, {Rounds: rounds[:1], JobDescription: &p.unique, Role: &p.unique},
			{Outcome: new("offer")}, {NewName: new(p.name())}, {Remove: true},
		})
		in.Name = p.name()
		return only(p.SetGoal(p.ctx, in))
	}},
	{"settings", 1, func(p *person) error {
		return only(p.UpdateSettings(p.ctx, pick(p.rng, []prep.SettingsInput{
			{Timezone: new(pick(p.rng, []string{"Asia/Tokyo", "system"}))}, {DayStart: new(p.rng.IntN(6))}, {DaysOff: &[]string{pick(p.rng, []string{"sunday", "monday"})}},
			{WeekdayMinutes: new(p.rng.IntN(3) * 30), WeekendMinutes: new(p.rng.IntN(2) * 90)},
		})))
	}},
	{"record, extend or correct an interview", 5, func(p *person) error {
		turn := interview.Exchange{Question: p.name() + "?", Answer: p.unique, SubtopicID: p.subtopic() * p.rng.Int64N(2), Score: p.rng.IntN(6)}
		in := interview.RecordInput{
			Source: pick(p.rng, []interview.Source{interview.SourceMock, interview.SourceReal}), StudyID: p.study(), Turns: []interview.Exchange{turn},
			Gaps: []interview.Gap{{Name: p.name()}}[:p.rng.IntN(2)], Habits: []string{p.name()}[:p.rng.IntN(2)], GoalID: pick(p.rng, p.data.Goals).ID * p.rng.Int64N(2),
		}
		if old := pick(p.rng, p.data.Interviews); old.SessionID != "" && p.rng.IntN(3) > 0 {
			in.Source, in.SessionID, in.StudyID = old.Source, old.SessionID, 0
		}
		recorded, err := interview.Record(p.ctx, p.Service, in)
		if err == nil {
			p.said[p.unique] = recorded.SessionID
		}
		return err
	}},
	{"erase an interview", 1, func(p *person) error {
		session := pick(p.rng, p.data.Interviews).SessionID
		deleted, err := interview.NewArchive(p.Service).Delete(p.ctx, interview.Ref{SessionID: session})
		if err == nil {
			p.erased = append(p.erased, deleted.SessionID)
		}
		return err
	}},
}

// change makes one change, and returns its kind unless it was refused, which is part of life.
func (p *person) change(t *testing.T, step int) string {
	p.data, p.unique = rows(t, p.Service), fmt.Sprintf("text %d.", step)
	var weighted []int
	for i, c := range changes {
		weighted = append(weighted, slices.Repeat([]int{i}, c.weight)...)
	}
	c := changes[pick(p.rng, weighted)*min(1, len(p.data.Subtopics))]
	err := c.make(p)
	if fault.Is(err, fault.Internal) {
		t.Fatalf("%s: %v", c.name, err)
	}
	if err != nil {
		return ""
	}
	return c.name
}

func TestThreeMachinesConverge(t *testing.T) {
	t.Parallel()
	seeds := uint64(8)
	if os.Getenv("COACH_TEST_FULL") != "" {
		seeds = 400
	}
	made := map[string]bool{}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { liveOnThreeMachines(t, seed, made) })
	}
	for _, c := range changes {
		if !made[c.name] && len(made) > 0 && !t.Failed() {
			t.Errorf("no seed managed to %s", c.name)
		}
	}
}

func liveOnThreeMachines(t *testing.T, seed uint64, made map[string]bool) {
	rng := rand.New(rand.NewPCG(seed, 12))
	clocksRun := seed%2 == 0
	var people []*person
	var machines []*preptest.Store
	for range 3 {
		s := preptest.New(t)
		s.SetNow(s.Now().Add(time.Duration(rng.IntN(3)*(rng.IntN(21)-10)) * time.Hour))
		people, machines = append(people, &person{Store: s, ctx: t.Context(), rng: rng, said: map[string]string{}}), append(machines, s)
	}

	shared := t.TempDir()
	var files []string // every export so far, since an old one may turn up at any time
	for step := range 120 {
		p := pick(rng, people)
		switch n := rng.IntN(20); {
		case n < 14:
			made[p.change(t, step)] = true
		case n < 15:
			files = append(files, everything(t, p.Service))
		case n < 16 && len(files) > 0:
			load(t, p.Store, "old.json", pick(rng, files))
		case n < 18:
			must(transfer.Sync(t.Context(), p.Service, transfer.SyncInput{Folder: shared}))
		default:
			send(t, pick(rng, machines), p.Store)
		}
		if seed%3 == 1 { // one clock is a year ahead for a while
			machines[0].Wait(map[int]int{40: 365, 70: -365}[step])
		}
		for _, s := range machines {
			if clocksRun {
				s.SetNow(s.Now().Add(time.Duration(step%5) * time.Hour))
			}
		}
	}

	// Two rounds carry every change to every machine. A third carries the numbers that the merges gave to clashing names.
	for range 3 {
		for _, i := range rng.Perm(6) {
			if seed%4 < 2 {
				send(t, machines[i/2], machines[(i/2+1+i%2)%3])
			} else {
				must(transfer.Sync(t.Context(), machines[i/2].Service, transfer.SyncInput{Folder: shared}))
			}
		}
	}
	wantEqual(t, machines...)
	for _, s := range machines {
		if seed%4 >= 2 && must(transfer.Sync(t.Context(), s.Service, transfer.SyncInput{})).Received {
			t.Error("equal machines go on answering each other")
		}
	}
	end := portable(t, machines[0])
	for _, old := range files {
		load(t, machines[0], "old.json", old)
	}
	wantSame(t, portable(t, machines[0]), end)
	wantNothingLost(t, people, end)
	found := func(s *preptest.Store) int { return must(s.Search(t.Context(), prep.SearchInput{Query: "text"})).Total }
	if a, b := found(machines[0]), found(machines[1]); a != b {
		t.Errorf("a search finds %d on one machine and %d on another", a, b)
	}
}

func wantNothingLost(t *testing.T, people []*person, end string) {
	d := rows(t, people[0].Service)
	graded := map[[2]int64]bool{}
	for _, a := range d.Attempts {
		if a.InterviewID == nil || a.Void {
			continue
		}
		if graded[[2]int64{*a.InterviewID, a.SubtopicID}] {
			t.Errorf("interview %d counts twice on item %d", *a.InterviewID, a.SubtopicID)
		}
		graded[[2]int64{*a.InterviewID, a.SubtopicID}] = true
	}
	for _, p := range people {
		for _, answer := range p.logged {
			if n := strings.Count(end, `"answer":"`+answer); n != 1 {
				t.Errorf("the attempt %q is there %d times", answer, n)
			}
		}
		for _, answer := range p.answered {
			if !strings.Contains(end, answer) {
				t.Errorf("the own answer %q is neither current nor earlier", answer)
			}
		}
		for answer, session := range p.said {
			erased := slices.ContainsFunc(d.Interviews, func(iv snapshot.Interview) bool { return iv.SessionID == session && iv.Erased })
			if !erased && !strings.Contains(end, answer) {
				t.Errorf("the answer %q is gone from its interview", answer)
			}
		}
		for _, session := range p.erased {
			if slices.ContainsFunc(d.Interviews, func(iv snapshot.Interview) bool { return iv.SessionID == session && (!iv.Erased || iv.Turns != nil) }) {
				t.Errorf("the erased interview %s is back", session)
			}
		}
	}
}
