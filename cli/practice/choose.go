package practice

import (
	"context"
	"slices"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
	"github.com/coach/coach/prep/text"
)

const title = "Practice interview"

// A Plan is what is known before the screen opens. With neither an interview to
// resume nor a role, the person is asked.
type Plan struct {
	Resume interview.Ref
	Start  relay.StartInput

	Recent  []interview.Heading // of which the unfinished are offered
	Studies []prep.ListedStudy
}

// complete asks for whatever the plan leaves open.
func (p *Plan) complete(ctx context.Context, display *screen.Screen) error {
	if p.Resume.SessionID != "" || p.Start.RoleTitle != "" {
		return nil
	}
	if _, err := (cadence.NewSession{RoleTitle: title, Seniority: p.Start.Seniority}).Clean(); err != nil {
		return relay.Explain(err) // before anything is typed in vain
	}
	if err := p.offerUnfinished(ctx, display); err != nil || p.Resume.SessionID != "" {
		return err
	}

	var err error
	prompt := screen.Prompt{Title: title, Question: "Which role are you interviewing for?", Detail: "For example: Backend engineer"}
	p.Start.RoleTitle, err = display.Ask(ctx, prompt, func(role string) error {
		_, err := cadence.NewSession{RoleTitle: role}.Clean()
		return err
	})
	if err == nil && p.Start.Seniority == "" {
		err = p.askSeniority(ctx, display)
	}
	if err == nil && p.Start.StudyID == 0 && len(p.Studies) > 0 {
		err = p.askStudy(ctx, display)
	}
	return err
}

func (p *Plan) offerUnfinished(ctx context.Context, display *screen.Screen) error {
	const most = 8 // so that one digit picks any option
	var options []screen.Option
	var ids []string
	for _, h := range p.Recent {
		if h.Status == cadence.Active && len(ids) < most {
			detail := h.Seniority + ", started " + h.CreatedAt.Local().Format("Mon 2 Jan 15:04")
			options, ids = append(options, screen.Option{Label: "Resume " + text.Cut(h.RoleTitle, 40), Detail: detail}), append(ids, h.SessionID)
		}
	}
	if options == nil {
		return nil
	}
	options, ids = append(options, screen.Option{Label: "Start a new interview"}), append(ids, "")
	i, err := display.Choose(ctx, screen.Prompt{Title: title, Question: "Carry on where you left off?"}, options, 0)
	if err == nil {
		p.Resume.SessionID = ids[i]
	}
	return err
}

func (p *Plan) askSeniority(ctx context.Context, display *screen.Screen) error {
	levels := cadence.Seniorities()
	var options []screen.Option
	for _, level := range levels {
		options = append(options, screen.Option{Label: level})
	}
	i, err := display.Choose(ctx, screen.Prompt{Title: p.Start.RoleTitle, Question: "At which level?"}, options, slices.Index(levels, "mid"))
	p.Start.Seniority = levels[i]
	return err
}

func (p *Plan) askStudy(ctx context.Context, display *screen.Screen) error {
	options := []screen.Option{{Label: "No, a general interview"}}
	for _, study := range p.Studies {
		options = append(options, screen.Option{Label: text.Cut(study.Name, 40), Detail: text.Count(study.Subtopics, "subtopic")})
	}
	i, err := display.Choose(ctx, screen.Prompt{
		Title: p.Start.RoleTitle, Question: "Focus on one of your studies?",
		Detail: "The names of its weakest items go to cadence as focus areas, and the scorecard's gaps come back as reviews.",
	}, options, 0)
	if i > 0 {
		p.Start.StudyID = p.Studies[i-1].ID
	}
	return err
}
