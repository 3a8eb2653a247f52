package planner

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/sm2"
)

var monday = sm2.DayOf(2027, 1, 4)

// add puts n new items of one type in a topic. A study has the topics with its id as their tens.
func (s *JobSearch) add(topicID int64, itemType item.Type, n int) {
	for range n {
		s.Items = append(s.Items, Item{
			StudyID: topicID / 10, TopicID: topicID, Type: itemType, Minutes: itemType.DefaultMinutes(), State: sm2.New(monday), New: true,
		})
	}
}

func goalIn(days int, studies ...int64) Goal {
	goal := Goal{Day: monday + sm2.Day(days)}
	for _, study := range studies {
		goal.Rounds = append(goal.Rounds, Round{StudyID: study})
	}
	return goal
}

func (s *JobSearch) today() []int { return s.Plan(s.Time.Room(s.Today, s.Done)) }

func (s *JobSearch) attempt(i, score int) {
	it := &s.Items[i]
	it.Memory = it.Memory.Review(score, it.Elapsed(s.Today))
	it.State, _ = it.Review(score, s.Today)
	it.New, it.Gap = false, false
	it.HasFailed = it.HasFailed || score < sm2.PassScore
	if s.Time.timed(it.StudyID) {
		s.Done.Minutes += it.Minutes
		if it.Type == item.Design {
			s.Done.Designs += it.Minutes
		}
	}
	if s.Done.Counts == nil {
		s.Done.Counts = map[int64]int{}
	}
	s.Done.Counts[it.StudyID]++
}

func (s *JobSearch) nextDay() {
	s.Today++
	s.Done = Done{}
	s.Goals = slices.DeleteFunc(slices.Clone(s.Goals), func(g Goal) bool { return g.Day <= s.Today })
}

// follow does the day's plan, asking again after every item, and returns what it did.
func (s *JobSearch) follow(score func() int) (done []int) {
	for plan := s.today(); len(plan) > 0; plan = s.today() {
		s.attempt(plan[0], score())
		done = append(done, plan[0])
	}
	return done
}

func always(score int) func() int { return func() int { return score } }

func TestWhatIsSecureIsLeftAlone(t *testing.T) {
	s := JobSearch{Today: monday, Goals: []Goal{goalIn(8, 1)}}
	s.add(10, item.Concept, 1)
	times := 0
	for ; len(s.Goals) > 0; s.nextDay() {
		times += len(s.follow(always(5)))
	}
	if times < 2 || times > 4 {
		t.Errorf("an item scored 5 came %d times in eight days", times)
	}
}

func TestAnItemDueAfterTheInterviewReturnsBeforeIt(t *testing.T) {
	s := JobSearch{Goals: []Goal{goalIn(21, 1)}}
	s.add(10, item.Concept, 1)
	for _, day := range []sm2.Day{0, 1, 7} {
		s.Today = monday + day
		s.attempt(0, 4)
	}
	if s.Items[0].Due != monday+22 {
		t.Fatalf("due on %s, want day 22", s.Items[0].Due)
	}
	var days []sm2.Day
	for s.nextDay(); len(s.Goals) > 0; s.nextDay() {
		if len(s.follow(always(4))) > 0 {
			days = append(days, s.Today-monday)
		}
	}
	if len(days) != 1 || days[0] < 16 {
		t.Errorf("it came on days %d, want once, shortly before day 21", days)
	}
}

func TestFailsAndGapsDoNotWaitForNewItems(t *testing.T) {
	s := JobSearch{Today: monday, Goals: []Goal{goalIn(21, 1)}}
	s.add(10, item.Concept, 150)
	s.add(20, item.Concept, 1)
	for i := range 20 {
		s.attempt(i, 2+2*min(1, i%4))
	}
	s.nextDay()
	s.Items[150].New, s.Items[150].Gap = false, true
	plan := s.today()
	if want := []int{150, 0, 4, 8, 12, 16}; len(plan) != 20 || !slices.Equal(plan[:6], want) || !slices.Contains(plan, 20) {
		t.Errorf("plan = %v, want 20 items that start with %v, and some new ones", plan, want)
	}
}

func TestQuickItemsDoNotCrowdOutTheWeakestRound(t *testing.T) {
	s := JobSearch{Today: monday, Goals: []Goal{goalIn(21, 1, 2)}, Time: Time{Weekday: 60, Weekend: 60}}
	s.add(10, item.Problem, 80)
	s.add(20, item.Fact, 400)
	for range 5 {
		done := s.follow(always(4))
		problem := slices.IndexFunc(done, func(i int) bool { return i < 80 })
		if problem <= 0 || len(done) < 10 {
			t.Errorf("on %s the day was %v, want a problem among facts", s.Today, done)
		}
		s.nextDay()
	}
}

func TestTopicsAndTypesTakeTurns(t *testing.T) {
	s := JobSearch{Today: monday, Goals: []Goal{goalIn(10, 1)}}
	s.add(10, item.Concept, 4)
	s.add(11, item.Concept, 4)
	s.add(12, item.Story, 4)
	done := s.follow(always(4))
	for n := 2; n < len(done); n++ {
		if !slices.ContainsFunc(done[n-2:n], func(i int) bool { return s.Items[i].TopicID != s.Items[done[n]].TopicID }) {
			t.Errorf("three in a row from one topic: %v", done)
		}
	}
	if len(done) != 12 {
		t.Errorf("the day was %v, want all 12", done)
	}
}

func TestAnItemLongerThanAnyDayIsOffered(t *testing.T) {
	s := JobSearch{Today: monday, Goals: []Goal{goalIn(10, 1)}, Time: Time{Weekday: 30, Weekend: 30}}
	s.add(10, item.Design, 3)
	if done := s.follow(always(4)); len(done) != 1 {
		t.Errorf("the day was %v, want one design", done)
	}
	s.nextDay()
	s.Time.Weekend = 90
	if plan := s.today(); len(plan) != 0 {
		t.Errorf("plan = %v, though the weekend has room for a design", plan)
	}
}

// randomSearch has up to three goals over up to four studies.
func randomSearch(rng *rand.Rand, mostInATopic int) *JobSearch {
	s := &JobSearch{Today: monday, Time: Time{Counts: map[int64]int{}}}
	if rng.IntN(4) > 0 {
		s.Time.Weekday, s.Time.Weekend = float64(45+rng.IntN(90)), float64(45+rng.IntN(150))
	}
	studies := 1 + rng.Int64N(4)
	for study := int64(1); study <= studies; study++ {
		for topic := range 1 + rng.Int64N(4) {
			s.add(10*study+topic, item.Types[rng.IntN(len(item.Types))], 1+rng.IntN(mostInATopic))
		}
		if rng.IntN(6) == 0 {
			s.Time.Counts[study] = 1 + rng.IntN(8)
		}
	}
	day := 0
	for range 1 + rng.IntN(3) {
		day += 1 + rng.IntN(7)
		s.Goals = append(s.Goals, goalIn(day, slices.Compact([]int64{1 + rng.Int64N(studies), 1 + rng.Int64N(studies)})...))
	}
	s.Time.DaysOff.Dates = []sm2.Day{monday + sm2.Day(rng.IntN(14))}
	return s
}

// Whatever the scores, following the plan keeps every limit and repeats nothing.
// If the goals fit on the first day, it reaches every item in time.
func TestFollowingThePlan(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(5, 6))
	promises := 0
	for run := range 150 {
		s := randomSearch(rng, 8)
		goals := s.Goals
		fitting := slices.IndexFunc(append(s.Survey().Fits(), Fit{LeftOut: Work{New: 1}}), func(f Fit) bool { return !f.Fits() })
		for g, goal := range goals {
			for ; s.Today < goal.Day; s.nextDay() {
				done := s.follow(func() int { return 1 + rng.IntN(5) })
				if s.Done.Minutes > s.Time.Minutes(s.Today)+rounding || len(slices.Compact(slices.Sorted(slices.Values(done)))) != len(done) {
					t.Fatalf("run %d, %s: %v took %v minutes", run, s.Today, done, s.Done.Minutes)
				}
				for study, count := range s.Time.Counts {
					if s.Done.Counts[study] > count {
						t.Fatalf("run %d, %s: %d items of a study limited to %d", run, s.Today, s.Done.Counts[study], count)
					}
				}
			}
			if g < fitting {
				promises++
				if i := slices.IndexFunc(s.Items, func(it Item) bool { return it.New && goal.Covers(it.StudyID, it.TopicID) }); i >= 0 {
					t.Errorf("run %d: goal %d was said to fit, but item %d (%s) was never seen", run, g, i, s.Items[i].Type)
				}
			}
		}
	}
	if promises < 50 {
		t.Errorf("only %d goals fitted", promises)
	}
}

func TestEveryTopicIsMetIfThereIsTime(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(9, 10))
	promises := 0
	for run := range 100 {
		s := randomSearch(rng, 30)
		s.Goals = s.Goals[:1]
		goal := s.Goals[0]
		oneOfEach := *s
		oneOfEach.Items = slices.CompactFunc(slices.Clone(s.Items), func(a, b Item) bool { return a.TopicID == b.TopicID })
		if !oneOfEach.Survey().Fits()[0].Fits() {
			continue
		}
		promises++
		for ; s.Today < goal.Day; s.nextDay() {
			s.follow(func() int { return 1 + rng.IntN(5) })
		}
		for id, topic := range s.topics() {
			if topic.met == 0 && goal.Covers(topic.studyID, id) {
				t.Errorf("run %d: topic %d was never met", run, id)
			}
		}
	}
	if promises < 50 {
		t.Errorf("only %d searches had the time", promises)
	}
}

func TestTheNeededMinutesFit(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(7, 8))
	for run := range 200 {
		s := randomSearch(rng, 20)
		for g, needed := range s.Survey().NeededMinutes() {
			fitsAt := func(minutes int) bool {
				s.Time = Time{Weekday: float64(minutes), Weekend: float64(minutes), DaysOff: s.Time.DaysOff}
				return s.Survey().Fits()[g].Fits()
			}
			if needed == 0 && fitsAt(MostMinutes) && s.Survey().Fits()[g].Work.Items() > 0 || needed > 0 && !fitsAt(needed) || needed > 45 && fitsAt(needed-5) {
				t.Errorf("run %d: goal %d needs %d minutes", run, g, needed)
			}
		}
	}
}

func TestAnItemLongerThanAnyDayHasTheDayToItself(t *testing.T) {
	for _, goals := range [][]Goal{nil, {goalIn(20, 1, 2)}} {
		s := JobSearch{Today: monday, Goals: goals, Time: Time{Weekday: 30, Weekend: 30}}
		s.add(10, item.Concept, 4)
		s.add(20, item.Design, 3)
		s.add(11, item.Fact, 10)
		for ; s.Today < monday+20; s.nextDay() {
			if s.follow(always(4)); s.Done.Minutes > 45+3 {
				t.Errorf("day %d took %v minutes", s.Today-monday, s.Done.Minutes)
			}
		}
		if i := slices.IndexFunc(s.Items, func(it Item) bool { return it.New }); i >= 0 {
			t.Errorf("with the goals %v, %+v never came", goals, s.Items[i])
		}
	}
}

func TestAStoryIsNotPlannedBesideAQuestionThatItAnswers(t *testing.T) {
	s := JobSearch{Today: monday, Goals: []Goal{goalIn(6, 1)}, SameStory: map[int64][]int64{0: {1}, 1: {0}}}
	s.add(10, item.Story, 3)
	for i := range s.Items {
		s.Items[i].ID = int64(i)
	}
	for ; len(s.Goals) > 0; s.nextDay() {
		if done := s.follow(always(4)); slices.Contains(done, 0) && slices.Contains(done, 1) {
			t.Errorf("day %d had %v", s.Today-monday, done)
		}
	}
	if s.Items[0].New || s.Items[1].New {
		t.Error("one of them never came")
	}
}

func TestEachRoundOfLongItemsGetsItsTurn(t *testing.T) {
	s := JobSearch{Today: monday, Goals: []Goal{goalIn(16, 1, 2, 3)}, Time: Time{Weekday: 60, Weekend: 60}}
	s.add(10, item.Problem, 130)
	s.add(20, item.Design, 40)
	s.add(30, item.Fact, 2000)
	count := map[item.Type]int{}
	for ; s.Today < monday+10; s.nextDay() {
		for _, i := range s.today() {
			s.attempt(i, 4)
			count[s.Items[i].Type]++
		}
	}
	if count[item.Problem] < 7 || count[item.Design] < 3 {
		t.Errorf("ten hours had %v, want about a third for each round", count)
	}
}

func TestNewItemsComeFromTheTopicThatGoesBadly(t *testing.T) {
	s := JobSearch{Today: monday, Goals: []Goal{goalIn(4, 1)}, Time: Time{Weekday: 30, Weekend: 30}}
	s.add(10, item.Concept, 100)
	s.add(11, item.Concept, 100)
	for i := range 5 {
		s.attempt(i, 5)
		s.attempt(100+i, 2)
	}
	s.Done = Done{}
	for _, i := range s.today() {
		if s.Items[i].TopicID == 10 {
			t.Fatalf("the plan has item %d, of the topic that the person knows", i)
		}
	}
}

func TestARunUpIsNotSpentOnOneProblemOfEachTopic(t *testing.T) {
	s := JobSearch{Today: monday, Goals: []Goal{goalIn(5, 1, 2)}, Time: Time{Weekday: 75, Weekend: 75}}
	for topic := range int64(10) {
		s.add(10+topic, item.Problem, 13)
	}
	s.add(20, item.Story, 40)
	topics := map[int64]int{}
	for ; len(s.Goals) > 0; s.nextDay() {
		minutes := map[item.Type]float64{}
		for _, i := range s.follow(always(2)) {
			minutes[s.Items[i].Type] += s.Items[i].Minutes
			topics[s.Items[i].TopicID]++
		}
		if minutes[item.Problem] < 25 || minutes[item.Story] < 25 {
			t.Errorf("day %d had %v", s.Today-monday, minutes)
		}
	}
	for topic, problems := range topics {
		if topic/10 == 1 && problems > 2 {
			t.Errorf("topic %d had %d problems, while others had none", topic, problems)
		}
	}
}

func TestEasyProblemsDoNotCrowdOutTheOthers(t *testing.T) {
	s := JobSearch{Today: monday, Goals: []Goal{goalIn(5, 1)}, Time: Time{Weekday: 55, Weekend: 55}}
	s.add(10, item.Problem, 30)
	for i := 0; i < len(s.Items); i += 2 {
		s.Items[i].Minutes = longMinutes
	}
	if plan := s.today(); !slices.Equal(plan, []int{0, 1, 2}) {
		t.Errorf("plan = %v, want them in their order", plan)
	}
}

func TestADayHasTwoDesignsAndAThirdOnlyToRevise(t *testing.T) {
	s := JobSearch{Today: monday, Goals: []Goal{goalIn(14, 1)}, Time: Time{Weekday: 180, Weekend: 180}}
	s.add(10, item.Design, 12)
	var perDay []int
	for ; len(s.Goals) > 0; s.nextDay() {
		perDay = append(perDay, len(s.follow(always(2))))
	}
	if slices.Max(perDay[:7]) != 2 || slices.Max(perDay) != 3 {
		t.Errorf("the days had %v designs", perDay)
	}

	s = JobSearch{Today: monday, Goals: []Goal{goalIn(3, 1)}, Time: s.Time}
	s.add(10, item.Design, 7)
	if s.Survey().Fits()[0].Fits() || len(s.Plan(RoomOf(180))) != 4 {
		t.Error("the limit should hold for the fit, and not for a sitting that the person asks for")
	}
}

func TestAnOverlongItemThatWasPassedTakesNoSecondDay(t *testing.T) {
	for score, want := range map[int]int{4: 1, 2: 2} {
		s := JobSearch{Today: monday, Goals: []Goal{goalIn(14, 1)}, Time: Time{Weekday: 75, Weekend: 180}}
		s.add(10, item.Concept, 4)
		s.Items[0].Minutes = 240
		times := 0
		for ; len(s.Goals) > 0; s.nextDay() {
			if slices.Contains(s.follow(always(score)), 0) {
				times, score = times+1, 4
			}
		}
		if times != want {
			t.Errorf("it came %d times, not %d", times, want)
		}
	}
}
