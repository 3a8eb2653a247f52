package practice

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
	"github.com/coach/coach/prep/text"
)

const title = "Practice interview"

// A Setup is what is known before the screen opens. With neither an interview
// to resume nor a role, the person is asked.
type Setup struct {
	Resume interview.Ref
	Start  relay.StartInput

	Recent  []interview.Heading // of which the unfinished are offered
	Studies []prep.ListedStudy
}

func (s Setup) complete() bool { return s.Resume.SessionID != "" || s.Start.RoleTitle != "" }

// Each method below returns the model that asks one question, or the next model
// if there is no need to ask it. The last hands over to the room itself.

func (r *room) offerUnfinished() tea.Model {
	const most = 8 // so that one digit picks any option
	var options []screen.Option
	var unfinished []interview.Ref
	for _, h := range r.setup.Recent {
		if h.Status == cadence.Active && len(unfinished) < most {
			detail := h.Seniority + ", started " + h.CreatedAt.Local().Format("Mon 2 Jan 15:04")
			options = append(options, screen.Option{Label: "Resume " + text.Cut(h.RoleTitle, 40), Detail: detail})
			unfinished = append(unfinished, interview.Ref{SessionID: h.SessionID})
		}
	}
	if options == nil {
		return r.askRole()
	}
	options = append(options, screen.Option{Label: "Start a new interview"})
	return screen.Choose(screen.Prompt{Title: title, Question: "Carry on where you left off?"}, options, 0, func(i int) tea.Model {
		if i == len(unfinished) {
			return r.askRole()
		}
		r.setup.Resume = unfinished[i]
		return r
	})
}

func (r *room) askRole() tea.Model {
	prompt := screen.Prompt{Title: title, Question: "Which role are you interviewing for?", Detail: "For example: Backend engineer"}
	return screen.Ask(prompt, func(role string) (tea.Model, error) {
		if _, err := (cadence.NewSession{RoleTitle: role}).Clean(); err != nil {
			return nil, err
		}
		r.setup.Start.RoleTitle = role
		return r.askSeniority(), nil
	})
}

func (r *room) askSeniority() tea.Model {
	start := &r.setup.Start
	if start.Seniority != "" {
		return r.askStudy()
	}
	levels := cadence.Seniorities()
	var options []screen.Option
	for _, level := range levels {
		options = append(options, screen.Option{Label: level})
	}
	prompt := screen.Prompt{Title: start.RoleTitle, Question: "At which level?"}
	return screen.Choose(prompt, options, slices.Index(levels, "mid"), func(i int) tea.Model {
		start.Seniority = levels[i]
		return r.askStudy()
	})
}

func (r *room) askStudy() tea.Model {
	start, studies := &r.setup.Start, r.setup.Studies
	if start.StudyID != 0 || len(studies) == 0 {
		return r
	}
	options := []screen.Option{{Label: "No, a general interview"}}
	for _, study := range studies {
		options = append(options, screen.Option{Label: text.Cut(study.Name, 40), Detail: text.Count(study.Subtopics, "subtopic")})
	}
	prompt := screen.Prompt{
		Title: start.RoleTitle, Question: "Focus on one of your studies?",
		Detail: "The names of its weakest items go to cadence as focus areas, and the scorecard's gaps come back as reviews.",
	}
	return screen.Choose(prompt, options, 0, func(i int) tea.Model {
		if i > 0 {
			start.StudyID = studies[i-1].ID
		}
		return r
	})
}
