package interview

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"uuid"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// Recorded is what one call of [Record] stored.
type Recorded struct {
	Summary   string     `json:"summary"`
	SessionID string     `json:"session_id"`
	Date      sm2.Day    `json:"date"`
	StudyID   *int64     `json:"study_id,omitempty"`
	GoalID    *int64     `json:"goal_id,omitempty"`
	Questions int        `json:"question_count"` // in the whole interview, without follow-ups
	Overall   *int       `json:"overall,omitempty"`
	Grades    []Graded   `json:"grades"`
	Gaps      []FiledGap `json:"filed_gaps"`
	Habits    []Habit    `json:"habits,omitempty"` // those of this call, counted over all interviews
	Similar   []Similar  `json:"similar,omitempty"`
}

// Habit is a way of answering that interviews have remarked on.
type Habit = prep.Habit

// A recording is one call of [Record] under way.
type recording struct {
	tx   *prep.Tx
	in   RecordInput
	iv   store.Interview
	id   int64   // by which attempts point to iv
	day  sm2.Day // on which it was held
	goal *store.Goal
	out  Recorded

	before map[store.Detail]Value // nil for a new interview

	added, corrected    int     // questions and follow-ups
	redated             bool    // the call gives it another day than it had
	items               []int64 // those whose grade may have changed, in the order met
	minutes             map[int64]float64
	itemNames           []wording      // read when the first is needed, before any is added
	newItems            map[string]int // by the name of their study
	noKeyPoints, misses int
	remarks             []string // further sentences for the summary
}

// Record stores a mock or real interview with its grades, gaps and habits, all
// or nothing. With a session id it extends or corrects that interview, in which
// each item's grade, each gap and each habit counts once.
func Record(ctx context.Context, s *prep.Service, in RecordInput) (Recorded, error) {
	in, err := in.clean()
	if err != nil {
		return Recorded{}, err
	}
	return prep.Write(ctx, s, func(tx *prep.Tx) (Recorded, error) {
		r := &recording{tx: tx, in: in, minutes: map[int64]float64{}, newItems: map[string]int{}, out: Recorded{Grades: []Graded{}, Gaps: []FiledGap{}}}
		steps := []func() error{r.readDay, r.open, r.setDay, r.linkGoal, r.linkStudy, r.addTurns, r.addGaps, r.addHabits, r.score, r.save, r.grade}
		for _, step := range steps {
			if err := step(); err != nil {
				return Recorded{}, err
			}
		}
		return r.result(), nil
	})
}

func (r *recording) readDay() (err error) {
	if r.in.Date != "" {
		r.day, err = prep.ReadPastDay("interview's date", r.in.Date, r.tx.Today)
	}
	return err
}

// open begins an interview, or finds the one that is being added to.
func (r *recording) open() (err error) {
	now := r.tx.Now.Time()
	r.iv = store.Interview{SessionID: uuid.NewV4().String(), Source: r.in.Source, Status: store.Completed, CreatedAt: now, Turns: []Turn{}}
	switch {
	case r.in.SessionID != "":
	case len(r.in.Turns) == 0:
		err = r.recogniseGoal()
	case r.in.FromFile:
		err = r.recogniseFile()
	}
	if err == nil && r.in.SessionID != "" {
		r.iv, err = find(r.tx, r.in.SessionID)
	}
	switch {
	case err != nil:
		return err
	case r.iv.Source == SourceCadence:
		return fault.New(fault.Conflict, "That is one of cadence's interviews, whose record cannot be changed.").Then("Debrief it to log grades.")
	case r.iv.Source != r.in.Source:
		return fault.New(fault.Conflict, "That is a %s interview, not a %s one.", r.iv.Source, r.in.Source).
			Then("Give its own source, or leave the id out to record another interview.")
	}
	if r.in.SessionID != "" {
		r.before = Details(&r.iv)
	}
	r.iv.RoleTitle = cmp.Or(r.in.RoleTitle, r.iv.RoleTitle)
	if r.iv.Scorecard == nil {
		r.iv.Scorecard = &Scorecard{Dimensions: []Dimension{}, Strengths: []string{}, Gaps: []string{}, CreatedAt: now}
	}
	return nil
}

// setDay dates the interview. If that changes its day, all of its grades are to move.
func (r *recording) setDay() error {
	was := r.tx.Calendar.Day(r.iv.CreatedAt)
	r.day = cmp.Or(r.day, was)
	r.redated = r.day != was
	end := r.tx.Now.Time()
	if r.day < r.tx.Today {
		end = r.tx.Calendar.Midday(r.day)
	}
	if r.redated {
		r.iv.CreatedAt, r.iv.Scorecard.CreatedAt = end, end
		if err := r.regradeStanding(); err != nil {
			return err
		}
	}
	if r.redated || r.day >= r.tx.Today {
		r.iv.CompletedAt = &end
	}
	return nil
}

// recogniseGoal takes an outcome that comes without questions to be that of the goal's latest interview,
// unless it names another day.
func (r *recording) recogniseGoal() error {
	if r.in.Outcome == "" {
		return nil
	}
	held, err := r.heldFor(r.in.GoalID)
	if err != nil || len(held) == 0 {
		return err
	}
	if r.in.Date == "" || r.day == r.tx.Calendar.Day(held[0].CreatedAt) {
		r.in.SessionID = held[0].SessionID
	}
	return nil
}

// uuidOf gives the same id for the same text: a hash, as a UUID of version 8.
func uuidOf(s string) uuid.UUID {
	sum := sha256.Sum256([]byte(s))
	id := uuid.UUID(sum[:16])
	id[6] = id[6]&0x0f | 0x80 // the version
	id[8] = id[8]&0x3f | 0x80 // the variant
	return id
}

// recogniseFile derives a session id from a file's day and words, and so finds the
// interview that it has made already. An erased one's id cannot be used again.
func (r *recording) recogniseFile() error {
	said := fmt.Sprintf("%s %s %d %q", cmp.Or(r.day, r.tx.Today), r.in.Source, r.in.GoalID, r.in.RoleTitle)
	for _, e := range r.in.Turns {
		said += fmt.Sprintf(" %q %q", e.Question, e.Answer)
	}
	for id := uuidOf(said); ; id = uuidOf(id.String()) {
		_, err := r.tx.Store.InterviewID(id.String())
		if errors.Is(err, store.ErrNotFound) {
			r.iv.SessionID = id.String()
			return nil
		}
		_, err = r.tx.Store.Interview(id.String())
		if !errors.Is(err, store.ErrNotFound) {
			r.in.SessionID = id.String()
			return err
		}
	}
}

// score completes the scorecard. A dimension that is given again replaces the first.
func (r *recording) score() error {
	card := r.iv.Scorecard
	card.Summary = cmp.Or(r.in.Summary, card.Summary)
	card.Strengths = union(card.Strengths, r.in.Strengths)
	for _, d := range r.in.Dimensions {
		i := slices.IndexFunc(card.Dimensions, func(old Dimension) bool { return sameRemark(old.Name, d.Name) })
		if i < 0 {
			card.Dimensions = append(card.Dimensions, d)
			continue
		}
		d.Note = cmp.Or(d.Note, card.Dimensions[i].Note)
		card.Dimensions[i] = d
	}
	card.Overall = Overall(r.iv.Turns)

	var c cleaner
	_, questions := LatestQuestion(r.iv.Turns)
	c.count("questions", questions, MaxQuestions)
	c.count("dimensions", len(card.Dimensions), maxDimensions)
	c.count("strengths", len(card.Strengths), maxRemarks)
	c.count("gaps", len(card.Gaps), maxRemarks)
	c.count("habits", len(card.Habits), maxRemarks)
	return c.err
}

// union returns the remarks of a, then those of b that it lacks.
func union(a, b []string) []string { return append([]string{}, distinct(slices.Concat(a, b))...) }

// Overall is the mean score of the questions, with 5 as 100, or nil if none has one.
func Overall(turns []store.Turn) *int {
	sum, scored := 0, 0
	for _, turn := range turns {
		if turn.Score != 0 {
			sum += turn.Score
			scored++
		}
	}
	if scored == 0 {
		return nil
	}
	return new((20*sum + scored/2) / scored)
}

func (r *recording) save() (err error) {
	noteRevisions(&r.iv, r.before, r.tx.Now.Time())
	r.id, err = save(r.tx, r.iv)
	return err
}

func (r *recording) remark(format string, args ...any) {
	if said := fmt.Sprintf(format, args...); !slices.Contains(r.remarks, said) {
		r.remarks = append(r.remarks, said)
	}
}

func (r *recording) result() Recorded {
	out := r.out
	out.SessionID, out.StudyID, out.GoalID = r.iv.SessionID, r.iv.StudyID, r.iv.GoalID
	out.Overall = r.iv.Scorecard.Overall
	out.Date = r.day
	out.Questions, _ = tally(r.iv.Turns)

	which := phrase(r.iv)
	if r.day != r.tx.Today {
		which += " of " + r.day.Time().Format("Mon 2 Jan")
	}
	said := []string{fmt.Sprintf("Recorded the %s: %s.", which, countQuestions(r.iv.Turns))}
	if r.in.SessionID != "" {
		said[0] = fmt.Sprintf("The %s now has %s: %d added, %d corrected.", which, countQuestions(r.iv.Turns), r.added, r.corrected)
	}
	say := func(n int, noun, format string) {
		if n > 0 {
			said = append(said, fmt.Sprintf(format, text.Count(n, noun)))
		}
	}
	gaps, grades := countOutcomes(out.Gaps, out.Grades)
	say(grades[Logged], "grade", "Logged %s.")
	say(grades[Corrected], "grade", "Corrected %s.")
	say(grades[Withdrawn], "grade", "Took back %s.")
	for _, study := range slices.Sorted(maps.Keys(r.newItems)) {
		said = append(said, fmt.Sprintf("Added %s to %s, under %s.", text.Count(r.newItems[study], "question"), Quote(study), Quote(QuestionsTopic)))
	}
	say(r.noKeyPoints, "new item", "No key points were given for %s; recording again can add them.")
	say(r.misses, "missed question", "First in the next plan: %s.")
	say(gaps[Added]+gaps[Recurring], "gap", "Filed %s, due today.")
	say(gaps[Recurring], "gap", "%s had come up before.")
	said = append(said, r.remarks...)
	if len(out.Similar) > 0 {
		said = append(said, string(ReuseWording))
	}
	out.Summary = strings.Join(said, " ")
	return out
}
