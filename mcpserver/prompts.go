package mcpserver

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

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
	name, title, description string
	arguments                []*mcp.PromptArgument
	file                     string // if it is not the name
}

func (s *server) prompts() []prompt {
	if s.NoStudy {
		return nil
	}
	study := &mcp.PromptArgument{Name: "study_name", Description: "The study; all of them if left out"}
	progress := prompt{"review_progress", "Review my progress", "Where I stand, and what to do next.", []*mcp.PromptArgument{study}, ""}
	if s.ReadOnly {
		return []prompt{progress}
	}
	mock := prompt{"mock_interview", "Mock interview", "A six-question interview on my weakest items.",
		[]*mcp.PromptArgument{study, {Name: "role", Description: "The role to interview for"}}, ""}
	if s.Interviews != nil {
		mock.file = "mock_interview_cadence"
	}
	return []prompt{
		{"review_due_items", "Quiz me", "Quiz me on what is due, one item at a time.", []*mcp.PromptArgument{study}, ""},
		{"create_study_plan", "Create a study plan", "Draft a study with me and save it.",
			[]*mcp.PromptArgument{{Name: "study_name", Description: "What to study", Required: true}}, ""},
		{"account_data_request", "Export or erase my data", "Take my data out, or erase it.",
			[]*mcp.PromptArgument{{Name: "action", Description: "export or delete", Required: true}}, ""},
		progress, mock,
	}
}

func (p prompt) definition() *mcp.Prompt {
	return &mcp.Prompt{Name: p.name, Title: p.title, Description: p.description, Arguments: p.arguments}
}

func (p prompt) get(_ context.Context, req *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	message := read(cmp.Or(p.file, p.name))
	for _, argument := range p.arguments {
		value, err := text.Check(argument.Name, req.Params.Arguments[argument.Name], item.MaxName)
		if err == nil && value == "" && argument.Required {
			err = fault.New(fault.Invalid, "The argument %s is missing.", argument.Name)
		}
		if err != nil {
			return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: err.Error()}
		}
		if value != "" {
			message += fmt.Sprintf("\n%s: %q", argument.Name, value)
		}
	}
	return &mcp.GetPromptResult{
		Description: p.description,
		Messages:    []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: message}}},
	}, nil
}
