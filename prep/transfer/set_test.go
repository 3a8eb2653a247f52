package transfer_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/preptest"
)

// Each set has four possible members, by number. The second machine has other ids for them.
var sets = map[string]struct {
	set func(t *testing.T, s *preptest.Store, members ...int)
	get func(t *testing.T, s *preptest.Store) []int
}{
	"rounds": {
		func(t *testing.T, s *preptest.Store, members ...int) {
			var rounds []planner.Round
			for _, n := range members {
				topic := rows(t, s.Service).Topics[firstShared(t, s)+n]
				rounds = append(rounds, planner.Round{StudyID: topic.StudyID, TopicIDs: []int64{topic.ID}[:n%2]})
			}
			must(s.SetGoal(t.Context(), prep.GoalInput{Name: "Acme", Rounds: rounds}))
		},
		func(t *testing.T, s *preptest.Store) (members []int) {
			for _, round := range rows(t, s.Service).Goals[0].Rounds {
				members = append(members, int(round.StudyID)-1-firstShared(t, s))
			}
			return members
		},
	},
	"stories": {
		func(t *testing.T, s *preptest.Store, members ...int) {
			question, ids := int64(firstShared(t, s)+1), []int64{}
			for _, n := range members {
				ids = append(ids, question+int64(n))
			}
			must(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: question, StoryIDs: &ids}))
		},
		func(t *testing.T, s *preptest.Store) (members []int) {
			question := rows(t, s.Service).Subtopics[firstShared(t, s)]
			for _, id := range question.StoryIDs {
				members = append(members, int(id-question.ID))
			}
			return members
		},
	},
	"days off": {
		func(t *testing.T, s *preptest.Store, members ...int) {
			var days []string
			for _, n := range members {
				days = append(days, daysOff[n])
			}
			must(s.UpdateSettings(t.Context(), prep.SettingsInput{DaysOff: &days}))
		},
		func(t *testing.T, s *preptest.Store) (members []int) {
			for _, day := range must(s.UpdateSettings(t.Context(), prep.SettingsInput{})).DaysOff {
				members = append(members, slices.Index(daysOff, day))
			}
			return members
		},
	},
}

var daysOff = []string{"", "monday", "friday", "2031-01-01", "2031-01-02"}

// firstShared returns the place of the first study, topic and item that both machines had from the start.
func firstShared(t *testing.T, s *preptest.Store) int {
	if rows(t, s.Service).Studies[0].Name == "Own" {
		return 1
	}
	return 0
}

func TestWhatTwoMachinesDidToOneSetHolds(t *testing.T) {
	t.Parallel()
	for name, c := range sets {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, b := preptest.New(t), preptest.New(t)
			b.Add("Own", "T", "X")
			for n := range 5 {
				_, _, ids := a.Add(fmt.Sprint("S", n), "T", "X")
				edit(t, a, ids[0], item.Edit{Type: new(item.Story)})
			}
			c.set(t, a, 1, 2)
			old := everything(t, a.Service)
			send(t, a, b)
			c.set(t, a, 2, 3)
			b.SetNow(a.Now().Add(time.Minute))
			c.set(t, b, 1, 2, 4)

			cross(t, a, b)
			for _, s := range []*preptest.Store{a, b} {
				load(t, s, "old.json", old)
				wantSame(t, fmt.Sprint(slices.Sorted(slices.Values(c.get(t, s)))), "[2 3 4]")
			}
			wantEqual(t, a, b)
		})
	}
}

func TestAChangeToARemovedGoalIsReported(t *testing.T) {
	t.Parallel()
	a, b := twins(t)
	must(a.UpdateStudy(t.Context(), prep.UpdateStudyInput{StudyID: 1, InterviewDate: new("2027-03-01")}))
	send(t, a, b)
	must(a.SetGoal(t.Context(), prep.GoalInput{Name: "S", Remove: true}))
	must(b.SetGoal(t.Context(), prep.GoalInput{Name: "S", Role: new("Staff")}))
	onA, onB := cross(t, a, b)
	wantNote(t, onA, "removed on one side and changed on the other")
	wantNote(t, onB, "removed on one side and changed on the other")
	wantNote(t, send(t, b, a), "")
}
