package mcpserver

import (
	"context"
	"embed"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

//go:embed prompts
var texts embed.FS

func read(name string) string {
	content, err := texts.ReadFile("prompts/" + name + ".md")
	if err != nil {
		panic(err) // the names are constants, and a test reads them all
	}
	return string(content)
}

func (s *server) instructions() string {
	var parts []string
	if !s.NoStudy {
		parts = append(parts, read("instructions_study"))
	}
	if s.Interviews != nil {
		parts = append(parts, read("instructions_interview"))
	}
	if s.ReadOnly {
		parts = append(parts, "This server is read-only: tell the person that nothing can be logged or changed.\n")
	}
	return strings.Join(parts, "\n")
}

// A prompt is a text in prompts/, which the person's arguments follow as data.
type prompt struct {
	name        string // also that of its file
	title       string
	description string
	arguments   []*mcp.PromptArgument
	appendix    string // a second file, if any
	withIDs     bool   // it lists the person's studies and goals, which spares the model a call
}

// maxArgument has room for a job description.
const maxArgument = item.MaxText

func (s *server) prompts() []prompt {
	if s.NoStudy {
		return nil
	}
	study := &mcp.PromptArgument{Name: "study_name", Description: "The study; all of them if left out"}
	goal := &mcp.PromptArgument{Name: "goal_name", Description: "The real interview that it is about"}
	progress := prompt{
		name:        "review_progress",
		title:       "Review my progress",
		description: "Where I stand, and what to do next.",
		arguments:   []*mcp.PromptArgument{study},
		withIDs:     true,
	}
	if s.ReadOnly {
		return []prompt{progress}
	}
	mock := prompt{
		name:        "mock_interview",
		title:       "Mock interview",
		description: "Interview me on my weak items, then score it.",
		arguments: []*mcp.PromptArgument{
			{Name: "study_name", Description: "The study; my next goal's if left out"},
			{Name: "role", Description: "The role to interview for"},
			goal,
		},
		withIDs: true,
	}
	if s.Interviews != nil {
		mock.appendix = "mock_interview_cadence"
	}
	return []prompt{progress, mock, {
		name:        "prepare_for_job",
		title:       "Prepare for a job",
		description: "From a job description to a plan and a first question.",
		arguments:   []*mcp.PromptArgument{{Name: "job_description", Description: "The posting, or my own list of questions"}},
		withIDs:     true,
	}, {
		name:        "review_due_items",
		title:       "Quiz me",
		description: "Quiz me on today's plan, one item at a time.",
		arguments:   []*mcp.PromptArgument{study},
		withIDs:     true,
	}, {
		name:        "debrief_real_interview",
		title:       "Debrief a real interview",
		description: "Write down an interview that I have had, and study what I missed.",
		arguments:   []*mcp.PromptArgument{goal},
		withIDs:     true,
	}, {
		name:        "create_study_plan",
		title:       "Create a study plan",
		description: "Draft a study with me and save it.",
		arguments:   []*mcp.PromptArgument{{Name: "study_name", Description: "What to study", Required: true}},
	}, {
		name:        "account_data_request",
		title:       "Export or erase my data",
		description: "Take my data out, or erase it.",
		arguments:   []*mcp.PromptArgument{{Name: "action", Description: "export or delete", Required: true}},
	}}
}

func (p prompt) definition() *mcp.Prompt {
	return &mcp.Prompt{Name: p.name, Title: p.title, Description: p.description, Arguments: p.arguments}
}

func (s *server) promptHandler(p prompt) mcp.PromptHandler {
	return func(ctx context.Context, req *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		arguments, err := p.describeArguments(req.Params.Arguments)
		if err != nil {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: err.Error()}
		}
		message := read(p.name)
		if p.appendix != "" {
			message += read(p.appendix)
		}
		if p.withIDs {
			ids, err := describeIDs(ctx, s.Prep.For(s.owner(req)))
			if err != nil {
				return nil, err
			}
			message += ids
		}
		return &mcp.GetPromptResult{
			Description: p.description,
			Messages:    []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: message + arguments}}},
		}, nil
	}
}

func (p prompt) describeArguments(arguments map[string]string) (described string, err error) {
	for _, argument := range p.arguments {
		value, err := text.Check(argument.Name, arguments[argument.Name], maxArgument)
		switch {
		case err != nil:
			return "", err
		case value != "":
			described += fmt.Sprintf("\n%s: %q", argument.Name, value)
		case argument.Required:
			return "", fault.New(fault.Invalid, "The argument %s is missing.", argument.Name)
		}
	}
	return described, nil
}

func describeIDs(ctx context.Context, s *prep.Service) (string, error) {
	studies, err := s.ListStudies(ctx, prep.Page{Limit: new(usualPageSize)})
	if err != nil {
		return "", err
	}
	described := fmt.Sprintf("\nI have %s.", text.Count(studies.Total, "study"))
	for _, study := range studies.Items {
		described += fmt.Sprintf("\nstudy_id %d: %q, %s", study.ID, study.Name, text.Count(study.Subtopics, "item"))
	}

	open, err := s.OpenGoals(ctx)
	described += fmt.Sprintf("\nI have %s with no outcome yet.", text.Count(len(open), "goal"))
	for _, goal := range open[:min(len(open), usualPageSize)] {
		described += fmt.Sprintf("\ngoal_id %d: %q", goal.GoalID, goal.Name)
		if goal.InterviewDate != 0 {
			described += ", " + text.InDays(goal.DaysLeft)
		}
	}
	return described, err
}
