package prep

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// LiveGoal returns a goal of the owner's, or says that there is none.
func (tx *Tx) LiveGoal(id int64) (store.Goal, error) {
	goal, err := tx.Store.Goal(id)
	if errors.Is(err, store.ErrNotFound) {
		err = fault.New(fault.NotFound, "There is no goal with id %d.", id).Suggest(ListGoals)
	}
	return goal, err
}

// ResolveGoal returns the id of the goal that a person means by a name or an id.
func (s *Service) ResolveGoal(ctx context.Context, ref string) (int64, error) {
	return Read(ctx, s, func(tx *Tx) (int64, error) {
		goal, err := tx.Store.GoalNamed(ref)
		if id, isNumber := number(strings.TrimPrefix(strings.TrimSpace(ref), "id:")); isNumber && errors.Is(err, store.ErrNotFound) {
			goal, err = tx.Store.Goal(id)
		}
		if errors.Is(err, store.ErrNotFound) {
			err = tx.errNoGoal(ref)
		}
		return goal.ID, err
	})
}

func (tx *Tx) errNoGoal(name string) error {
	const shown = 10
	goals, err := tx.Store.Goals()
	if err != nil {
		return err
	}
	missing := fault.New(fault.NotFound, "There is no goal %s.", quote(name))
	if len(goals) == 0 {
		return missing.Then("None has been set yet.")
	}
	latest := goals[max(0, len(goals)-shown):]
	return missing.Then("The goals are %s.", listWords(convert(latest, func(g store.Goal) string { return quote(g.Name) })))
}

// ListGoals lists every goal: those to come, nearest first, and then the others.
func (s *Service) ListGoals(ctx context.Context) (List[Goal], error) {
	return Read(ctx, s, func(tx *Tx) (out List[Goal], err error) {
		agenda, err := tx.Agenda(Filter{}, 0)
		if err != nil {
			return out, err
		}
		stored, err := tx.Store.Goals()
		goals := agenda.Goals
		for _, goal := range stored {
			if !tx.IsComing(goal) {
				goals = append(goals, newGoal(goal, tx.Today))
			}
		}
		summary := fmt.Sprintf("%s, %s to come.", text.Count(len(goals), "goal"), text.Number(len(agenda.Goals)))
		if len(goals) == 0 {
			summary = "There are no goals yet."
		}
		return NewList(summary, goals, store.Range{}, len(goals)), err
	})
}

// OpenGoals lists the goals that have no outcome, by day. It plans nothing, so they have no fit.
func (s *Service) OpenGoals(ctx context.Context) ([]Goal, error) {
	return Read(ctx, s, func(tx *Tx) (open []Goal, err error) {
		goals, err := tx.Store.Goals()
		for _, goal := range goals {
			if goal.Outcome == "" {
				open = append(open, newGoal(goal, tx.Today))
			}
		}
		return open, err
	})
}

// ShowGoal reports on the goal of a name, without changing it.
func (s *Service) ShowGoal(ctx context.Context, name string) (ShownGoal, error) {
	return Read(ctx, s, func(tx *Tx) (ShownGoal, error) {
		goal, err := tx.Store.GoalNamed(name)
		if errors.Is(err, store.ErrNotFound) {
			err = tx.errNoGoal(name)
		}
		if err != nil {
			return ShownGoal{}, err
		}
		return tx.showGoal(goal.ID)
	})
}

func (tx *Tx) showGoal(id int64) (out ShownGoal, err error) {
	stored, err := tx.LiveGoal(id)
	if err != nil {
		return out, err
	}
	out = ShownGoal{Goal: newGoal(stored, tx.Today), JobDescription: stored.JobDescription}
	name := quote(stored.Name)
	switch {
	case stored.Outcome != "":
		out.Summary = fmt.Sprintf("The outcome of %s is: %s. Its material stays planned only for the goals that still cover it.", name, stored.Outcome)
	case stored.Day == nil:
		out.Summary = fmt.Sprintf("The goal %s has no date, so no day is planned for it yet.", name)
	case *stored.Day < tx.Today:
		out.Summary = fmt.Sprintf("The interview for %s was on %s. %s", name, spell(*stored.Day), GiveOutcome)
	default:
		agenda, err := tx.Agenda(Filter{}, 0)
		if err != nil {
			return out, err
		}
		out.Goal = agenda.Goals[slices.IndexFunc(agenda.Goals, func(g Goal) bool { return g.GoalID == id })]
		out.Summary = describeComing(out.Goal)
	}
	return out, nil
}

func describeComing(g Goal) string {
	return fmt.Sprintf("The interview for %s is %s, on %s. %s", quote(g.Name), text.InDays(g.DaysLeft), spell(g.InterviewDate), g.Outlook)
}

// ResolveRound returns the round that a person means by a study, by a topic, or
// by "STUDY/TOPIC,TOPIC". Names may hold those marks, so whole names are tried first.
func (s *Service) ResolveRound(ctx context.Context, ref string) (planner.Round, error) {
	return Read(ctx, s, func(tx *Tx) (planner.Round, error) {
		study, noStudy := tx.Resolve(Reference{Kind: KindStudy, Text: ref})
		if !fault.Is(noStudy, fault.NotFound) {
			return planner.Round{StudyID: study.ID}, noStudy
		}
		topic, err := tx.Resolve(Reference{Kind: KindTopic, Text: ref})
		if fault.Is(err, fault.Conflict) {
			return planner.Round{}, fault.From(err).Then("Give it as STUDY/TOPIC.")
		}
		if !fault.Is(err, fault.NotFound) {
			return planner.Round{StudyID: topic.StudyID, TopicIDs: []int64{topic.ID}}, err
		}
		for i, mark := range ref {
			if mark != '/' {
				continue
			}
			if study, err := tx.Resolve(Reference{Kind: KindStudy, Text: ref[:i]}); err == nil {
				return tx.resolveTopics(study.ID, ref[i+1:])
			}
		}
		return planner.Round{}, noStudy
	})
}

// resolveTopics returns the round of one topic of a study, or of several with commas between them.
func (tx *Tx) resolveTopics(studyID int64, refs string) (planner.Round, error) {
	round := planner.Round{StudyID: studyID}
	within := Reference{Kind: KindTopic, Text: refs, Study: fmt.Sprint("id:", studyID)}
	if topic, err := tx.Resolve(within); err == nil {
		round.TopicIDs = []int64{topic.ID}
		return round, nil
	}
	for ref := range strings.SplitSeq(refs, ",") {
		within.Text = ref
		topic, err := tx.Resolve(within)
		if err != nil {
			return round, err
		}
		round.TopicIDs = append(round.TopicIDs, topic.ID)
	}
	return round, nil
}
