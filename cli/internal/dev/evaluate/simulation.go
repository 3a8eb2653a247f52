package main

import (
	"math/rand/v2"
	"slices"

	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/sm2"
)

// A person is what coach stores about each item, and the truth beside it.
type person struct {
	items  []planner.Item
	truths []truth
}

// A truth is how well a person really knows one item. No method sees it.
type truth struct {
	trace
	floor float64    // the chance of passing it when it is new, and the least ever after
	luck  *rand.Rand // its own, so that every method meets the same luck
}

func (p *person) chance(i int, day sm2.Day) float64 {
	it, truth := p.items[i], p.truths[i]
	if it.New {
		return truth.floor
	}
	return truth.floor + (1-truth.floor)*truth.recall(it.Elapsed(day))
}

func (p *person) attempt(i int, day sm2.Day) {
	it, truth := &p.items[i], p.truths[i]
	score := [...]int{3, 3, 4, 4, 4, 4, 4, 4, 4, 5}[truth.luck.IntN(10)]
	if truth.luck.Float64() >= p.chance(i, day) {
		score = 2
	}
	truth.review(score, it.Elapsed(day))
	logAttempt(it, score, day)
}

// logAttempt changes an item as the store would.
func logAttempt(it *planner.Item, score int, day sm2.Day) {
	it.Memory = it.Memory.Review(score, it.Elapsed(day))
	it.State, _ = it.Review(score, day)
	it.New = false
	it.HasFailed = it.HasFailed || score < sm2.PassScore
}

// draw returns one person who has this material to learn.
func (m material) draw(l learner, seed uint64) *person {
	rng := rand.New(rand.NewPCG(seed, 1<<32))
	blank := l.person(rng)
	floors := map[int64]float64{} // by topic
	p := &person{}
	for study, batches := range m.studies {
		for _, b := range batches {
			for n := range b.items {
				i, topic := len(p.items), int64(100*study+n*b.topics/b.items)
				if floors[topic] == 0 {
					floors[topic] = 0.2 + 0.4*rng.Float64()
				}
				p.items = append(p.items, planner.Item{
					StudyID: int64(study), TopicID: topic, Type: b.itemType, Minutes: b.minutes, State: sm2.New(start), New: true,
				})
				p.truths = append(p.truths, truth{blank(), floors[topic], rand.New(rand.NewPCG(seed, uint64(i)))})
				if rng.Float64() < m.studied {
					for day := start - 30 - sm2.Day(rng.IntN(150)); day < start-14; day = p.items[i].Due {
						p.attempt(i, day)
					}
				}
			}
		}
	}
	return p
}

// misses returns the chance of missing a question in each round of a goal, on its morning.
func (p *person) misses(goal planner.Goal) (misses []float64) {
	for _, round := range goal.Rounds {
		var missed, items float64
		for i, it := range p.items {
			if round.Covers(it.StudyID, it.TopicID) {
				missed += 1 - p.chance(i, goal.Day)
				items++
			}
		}
		misses = append(misses, missed/items)
	}
	return misses
}

// An outcome is how one method served one setting, averaged over its goals.
type outcome struct {
	average, worst float64 // misses in a goal's rounds, in percent
	hours          float64 // studied in all
}

// firstSeed keeps the people who are measured apart from those whom the planner was tuned on.
const firstSeed = 5000

// simulate returns the mean of [setting.outcomes].
func (s setting) simulate(l learner, m method, people int) (mean outcome) {
	for _, o := range s.outcomes(l, m, people) {
		mean.average += o.average / float64(people)
		mean.worst += o.worst / float64(people)
		mean.hours += o.hours / float64(people)
	}
	return mean
}

// outcomes has each of so many people live the search day by day. Each interview
// is in the morning, and the rest of its day goes to the later ones.
func (s setting) outcomes(l learner, m method, people int) []outcome {
	outcomes := make([]outcome, people)
	share := 100 / float64(len(s.dates.goals))
	for seed := range uint64(people) {
		p, o := s.material.draw(l, firstSeed+seed), &outcomes[seed]
		day, choose := start, m.begin()
		for g, goal := range s.dates.goals {
			for ; day < goal.Day; day++ {
				if slices.Contains(s.dates.missed, day) {
					continue
				}
				search := planner.JobSearch{Today: day, Goals: s.dates.goals[g:], Items: p.items, Time: s.plannerTime()}
				for _, i := range choose(&search) {
					p.attempt(i, day)
					o.hours += p.items[i].Minutes / 60
				}
			}
			misses := p.misses(goal)
			o.worst += share * slices.Max(misses)
			for _, miss := range misses {
				o.average += share * miss / float64(len(misses))
			}
		}
	}
	return outcomes
}
