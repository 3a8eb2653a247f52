// Package synthetic makes up studies with months of history, for benchmarks and
// fault tests. The same shape on the same day always gives the same rows.
//
// Start at [Generate], then [Data.Fill] an empty database.
package synthetic

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

const topicsPerStudy = 40

// Shape says how much to make. Every third subtopic is due.
type Shape struct {
	Name        string
	Subtopics   int // for each owner
	PerTopic    int
	Attempts    int // on each subtopic, at least 3
	Description int // characters in each
	LiveEvery   int // 1 deletes nothing; 10 deletes nine subtopics in ten
	Owners      int
	Drilled     int // if set, the number of attempts on the first subtopic
}

// Typical is the shape of an ordinary store with the given number of subtopics.
func Typical(subtopics int) Shape {
	return Shape{Name: fmt.Sprint(subtopics), Subtopics: subtopics, PerTopic: 50, Attempts: 10, Description: 120, LiveEvery: 1, Owners: 1}
}

// Due returns the id of a live subtopic that is due. Successive values of n
// range over the whole store, so that no cache is flattered.
func (s Shape) Due(n int) int64 {
	if s.Drilled > 0 {
		return 1
	}
	const stride = 7919 // a prime
	step := 3 * s.LiveEvery
	return int64(1 + step*(n*stride%((s.Subtopics+step-1)/step)))
}

// Data is one owner's rows. A row's id is its index plus one.
type Data struct {
	Shape     Shape
	Created   store.Unix
	Today     sm2.Day
	Studies   []string
	Topics    []Topic
	Subtopics []Subtopic
	Attempts  []store.Attempt // oldest first, so that one subtopic's are scattered as in real use
}

// Topic is a made-up topic.
type Topic struct {
	StudyID int64
	Name    string
}

// Subtopic is a made-up subtopic, in the state that its attempts lead to.
type Subtopic struct {
	TopicID           int64
	Name, Description string
	Deleted           bool
	store.State
}

// Generate makes the rows. Nothing is dated within a day of today, so the same
// third is due in every time zone.
func Generate(shape Shape, today sm2.Day) *Data {
	rng := rand.New(rand.NewPCG(1, 2))
	d := &Data{Shape: shape, Today: today, Attempts: make([]store.Attempt, 0, shape.Subtopics*shape.Attempts+shape.Drilled)}
	for i := range shape.Subtopics {
		if i%(shape.PerTopic*topicsPerStudy) == 0 {
			d.Studies = append(d.Studies, fmt.Sprint("Study ", len(d.Studies)+1))
		}
		if i%shape.PerTopic == 0 {
			d.Topics = append(d.Topics, Topic{int64(len(d.Studies)), fmt.Sprint("Topic ", len(d.Topics)+1)})
		}
		attempts := shape.Attempts
		if i == 0 {
			attempts = cmp.Or(shape.Drilled, attempts)
		}
		id := int64(i + 1)
		d.Subtopics = append(d.Subtopics, Subtopic{
			TopicID:     int64(len(d.Topics)),
			Name:        SubtopicName(id),
			Description: prose(rng, shape.Description),
			Deleted:     i%shape.LiveEvery != 0,
			State:       d.replay(rng, id, history(rng, attempts, i%3 == 0, today)),
		})
	}
	slices.SortStableFunc(d.Attempts, func(a, b store.Attempt) int { return cmp.Compare(a.At, b.At) })
	d.Created = d.Attempts[0].At
	return d
}

// SubtopicName returns the name of the subtopic with the given id.
func SubtopicName(id int64) string {
	return fmt.Sprintf("%s %s %d", words[id%int64(len(words))], words[id/7%int64(len(words))], id)
}

type review struct {
	day   sm2.Day
	score int
}

// history makes up n reviews, dated so that the item is now due or is not.
func history(rng *rand.Rand, n int, due bool, today sm2.Day) []review {
	const perDay = 10 // for a history too long to be spread out
	reviews := make([]review, n)
	for {
		state, day := sm2.New(0), sm2.Day(0)
		for i := range reviews {
			if n <= perDay {
				day += sm2.Day(min(state.Interval, 1+rng.IntN(30)))
			} else {
				day = sm2.Day(i / perDay)
			}
			reviews[i] = review{day, [...]int{1, 2, 3, 3, 4, 4, 4, 5, 5, 5}[rng.IntN(10)]}
			state, _ = state.Review(reviews[i].score, day)
		}
		ahead := int(state.Due - day)
		ago := ahead + 2 + rng.IntN(30)
		if !due {
			if ahead < 4 {
				continue
			}
			ago = 2 + rng.IntN(ahead-3)
		}
		for i := range reviews {
			reviews[i].day += today - sm2.Day(ago) - day
		}
		return reviews
	}
}

// replay logs the reviews and returns the state that they end in.
func (d *Data) replay(rng *rand.Rand, id int64, reviews []review) store.State {
	state := store.State{Schedule: store.NewSchedule(reviews[0].day)}
	minute := store.Unix(rng.IntN(60) * 60)
	for _, r := range reviews {
		saved := state.Pack()
		a := store.Attempt{
			SubtopicID: id, At: store.Unix(r.day.Time().Unix()) + 12*3600 + minute, Day: r.day, Score: r.score,
			Notes: prose(rng, 60), Question: prose(rng, 40), Saved: &saved,
		}
		var outcome sm2.Outcome
		state.Schedule, outcome, a.Predicted = prep.Step(state.Schedule, a.Score, a.Day, a.At)
		a.Practice = outcome.Practice()
		state.Tally(a, 1)
		d.Attempts = append(d.Attempts, a)
	}
	return state
}

var words = strings.Fields(`index cache queue shard replica lock heap graph trie stack latency quorum commit schema
	socket thread buffer cursor vector proxy token backoff leader window hash join scan merge stream batch retry`)

// prose returns n characters of words.
func prose(rng *rand.Rand, n int) string {
	var b strings.Builder
	for b.Len() < n {
		b.WriteString(words[rng.IntN(len(words))])
		b.WriteByte(' ')
	}
	return b.String()[:n-1] + "."
}
