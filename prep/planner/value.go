package planner

import (
	"maps"
	"math"
	"slices"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/recall"
	"github.com/coach/coach/sm2"
)

// These were chosen by simulation; see docs/evaluation.md.
const (
	// newRecall is the chance of answering an item that was never attempted. In a topic
	// that the person has begun, it counts as much as priorItems of their own results.
	newRecall  = 0.45
	priorItems = 8
	// beforeRehearsal is what a review is still worth if the final days can go over its whole round.
	beforeRehearsal = 0.15
	// patience is the weight of tomorrow's gain, which a review today gives up.
	patience = 0.5
	// failBonus puts a failed item before a new one of the same length.
	failBonus = 1.25
	// A problem or a design done again within days is recited, not solved, so it is worth less.
	longMinutes  = 15
	longRestDays = 3
	tooSoon      = 0.3
	// caution is how much faster than the recall model a plan allows that a person forgets. The model
	// knows flashcards, and a review that comes too late costs more than one that comes early.
	caution = 1.5
	// breadth is how much less the last new item of a topic is worth than its first.
	breadth = 0.1
	// A topic's first two items are worth more. So a fail earns its topic
	// a second try, but not a run of them while other topics are never met.
	openingItems = 2
	openingBonus = 1.25
	// weaknessDays is how far ahead a round's weakness is judged. Today would
	// not do, since the model gives 1 on the day of any attempt, even a fail.
	weaknessDays = 3

	// An item that is not due is left alone if its recall on a goal's day is at
	// least secure. Before the final days it also is while its recall is at least recent.
	secure    = 0.95
	recent    = 0.93
	finalDays = 2

	// leastGain keeps an item that is due in the running, however little it would gain.
	leastGain = 1e-4
)

// The scores that stand for the two outcomes of a review.
const passScore, failScore = 4, 1

// recallOn returns the chance of answering on a day, with no review before it.
func (it *Item) recallOn(day sm2.Day) float64 {
	if it.Memory.Stability == 0 {
		return newRecall
	}
	return it.Memory.Recall(it.Elapsed(day))
}

// cautiousRecallOn is recallOn for a person who forgets quickly.
func (it *Item) cautiousRecallOn(day sm2.Day) float64 {
	if it.Memory.Stability == 0 {
		return newRecall
	}
	return cautious(it.Memory).Recall(it.Elapsed(day))
}

func cautious(m recall.Memory) recall.Memory {
	m.Stability /= caution
	return m
}

// A review is an attempt that might be made on some day, with both of its outcomes.
type review struct {
	day            sm2.Day
	chance         float64 // of passing
	passed, failed recall.Memory
}

func (it *Item) reviewOn(day sm2.Day) *review {
	elapsed := it.Elapsed(day)
	return &review{
		day: day, chance: it.cautiousRecallOn(day),
		passed: cautious(it.Memory.Review(passScore, elapsed)), failed: cautious(it.Memory.Review(failScore, elapsed)),
	}
}

// recallOn returns the chance of answering on a later day, after this review and no other.
func (r *review) recallOn(day sm2.Day) float64 {
	toGo := int(day - r.day)
	return r.chance*r.passed.Recall(toGo) + (1-r.chance)*r.failed.Recall(toGo)
}

// A topic is the items of one topic, summed up.
type topic struct {
	studyID     int64
	items, met  int // met are those that are not new
	neverFailed int // of those met
	designs     int
	minutes     float64
	misses      float64 // expected, if all were asked soon
	// weights is how much one of the items matters to each goal, or nil if no goal covers them.
	weights []float64
	// rehearsed is, for each goal, whether its final days have time for the whole of the topic's round.
	rehearsed []bool
}

// newRecall expects a topic's new items to go as those met so far have.
func (t *topic) newRecall() float64 {
	return (float64(t.neverFailed) + priorItems*newRecall) / (float64(t.met) + priorItems)
}

// topics sums up the items by topic id. An item matters more to a goal that is
// near, that has few rounds, and whose round is small or weak.
func (s *JobSearch) topics() map[int64]*topic {
	topics := map[int64]*topic{}
	for i := range s.Items {
		it := &s.Items[i]
		t := topics[it.TopicID]
		if t == nil {
			t = &topic{studyID: it.StudyID}
			topics[it.TopicID] = t
		}
		t.items++
		t.minutes += it.Minutes
		if it.Type == item.Design {
			t.designs++
		}
		if it.New {
			continue
		}
		t.met++
		t.misses += 1 - it.recallOn(s.Today+weaknessDays)
		if !it.HasFailed {
			t.neverFailed++
		}
	}
	for _, t := range topics {
		t.misses += float64(t.items-t.met) * (1 - t.newRecall())
	}

	for g, goal := range s.Goals {
		// Cubed, because a later goal will still have the days after an earlier one.
		nearness := math.Pow(float64(max(1, s.daysUntil(goal.Day))), -3)
		rounds := designsApart(goal.Rounds, topics)
		for _, round := range rounds {
			sum := sumUp(round, topics)
			for _, t := range sum.topics {
				if t.weights == nil {
					t.weights, t.rehearsed = make([]float64, len(s.Goals)), make([]bool, len(s.Goals))
				}
				t.weights[g] += nearness * sum.weakness / float64(sum.items*len(rounds))
				t.rehearsed[g] = sum.minutes <= s.Time.MinutesBetween(goal.Day-finalDays, goal.Day)
			}
		}
	}
	return topics
}

// designsApart makes two of each round that has both topics of designs and others.
// Such a round asks for a design, which by value per minute would lose to its many quick items.
func designsApart(rounds []Round, topics map[int64]*topic) (apart []Round) {
	for _, round := range rounds {
		var designs, others []int64
		for id, t := range topics {
			switch {
			case !round.Covers(t.studyID, id):
			case 2*t.designs > t.items:
				designs = append(designs, id)
			default:
				others = append(others, id)
			}
		}
		if designs == nil || others == nil {
			apart = append(apart, round)
		} else {
			apart = append(apart, Round{round.StudyID, designs}, Round{round.StudyID, others})
		}
	}
	return apart
}

// A roundSum is the topics of one round, summed up.
type roundSum struct {
	topics   []*topic
	items    int
	minutes  float64
	weakness float64 // the chance of missing one of its items
}

func (r roundSum) meanMinutes() float64 { return r.minutes / float64(max(1, r.items)) }

func sumUp(round Round, topics map[int64]*topic) (sum roundSum) {
	misses := 0.0
	for _, id := range slices.Sorted(maps.Keys(topics)) { // in order, so that the sum is the same every time
		if t := topics[id]; round.Covers(t.studyID, id) {
			sum.topics = append(sum.topics, t)
			sum.items += t.items
			sum.minutes += t.minutes
			misses += t.misses
		}
	}
	sum.weakness = misses / float64(max(1, sum.items))
	return sum
}

// A kind is the items of one type in one study.
type kind struct {
	studyID  int64
	itemType item.Type
}

func kindOf(it *Item) kind { return kind{it.StudyID, it.Type} }

// usualLongMinutes returns the mean length of the long items of each kind.
func (s *JobSearch) usualLongMinutes() map[kind]float64 {
	mean, count := map[kind]float64{}, map[kind]float64{}
	for i := range s.Items {
		if it := &s.Items[i]; it.Minutes >= longMinutes {
			k := kindOf(it)
			count[k]++
			mean[k] += (it.Minutes - mean[k]) / count[k]
		}
	}
	return mean
}

// values returns what a review of each item today would add to the goals.
func (s *JobSearch) values(topics map[int64]*topic) []float64 {
	values := make([]float64, len(s.Items))
	usual := s.usualLongMinutes()
	firstLook, earlier := map[*topic]float64{}, map[*topic]int{}
	for i := range s.Items {
		it := &s.Items[i]
		t := topics[it.TopicID]
		switch {
		case t.weights == nil || !it.open(s.Today):
		case it.New:
			if earlier[t] == 0 {
				firstLook[t] = s.value(it, t) * (1 - t.newRecall()) / (1 - newRecall)
			}
			// Each new item of a topic is worth a little less than the one before,
			// so the topics take turns.
			values[i] = firstLook[t] * (1 - breadth*float64(t.met+earlier[t])/float64(t.items))
			if t.met+earlier[t] < openingItems {
				values[i] *= openingBonus
			}
			earlier[t]++
		default:
			values[i] = s.value(it, t)
		}
		// A harder problem is taken to teach as much in a minute, or plans would hold only the easy ones.
		if it.Minutes >= longMinutes {
			values[i] *= it.Minutes / usual[kindOf(it)]
		}
	}
	return values
}

// value returns the rise in recall on the goals' days from a review today, summed
// with its topic's weights, or 0 if the item is best left alone.
func (s *JobSearch) value(it *Item, t *topic) (total float64) {
	early := !it.waiting(s.Today)
	isRecent := early && it.cautiousRecallOn(s.Today) >= recent
	var today, tomorrow *review // worked out only if needed, since they are most of a plan's cost
	for g, goal := range s.Goals {
		daysLeft := s.daysUntil(goal.Day)
		if t.weights[g] == 0 || daysLeft == 0 || isRecent && daysLeft > finalDays {
			continue
		}
		untouched := it.cautiousRecallOn(goal.Day)
		if early && untouched >= secure {
			continue
		}
		if today == nil {
			today = it.reviewOn(s.Today)
		}
		gain := today.recallOn(goal.Day) - untouched
		// An item that has passed can wait. A new or failed one gains nothing by it.
		if it.Streak > 0 && daysLeft > 1 {
			if tomorrow == nil {
				tomorrow = it.reviewOn(s.Today + 1)
			}
			gain -= patience * (tomorrow.recallOn(goal.Day) - untouched)
		}
		if t.rehearsed[g] && daysLeft > finalDays {
			gain *= beforeRehearsal
		}
		total += t.weights[g] * max(gain, leastGain)
	}
	return total * s.emphasis(it)
}

// emphasis corrects the value of a review where the recall model, made for flashcards, misleads.
func (s *JobSearch) emphasis(it *Item) float64 {
	switch {
	case it.New:
		return 1
	case it.Minutes >= longMinutes && it.Elapsed(s.Today) < longRestDays:
		return tooSoon
	case it.Minutes < longMinutes && it.Streak == 0:
		return failBonus
	}
	return 1
}
