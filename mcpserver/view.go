package mcpserver

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver/view"
	"github.com/coach/coach/prep"
)

// The names that MCP Apps gives to a view, and the address of ours.
const (
	viewExtension = "io.modelcontextprotocol/ui"
	viewType      = "text/html;profile=mcp-app"
	viewURI       = "ui://coach/view.html"
)

// viewTools is one tool. A second that only the view could call would still
// count against a client's limit on tools, so the view calls this one to read,
// and log_attempt and undo_attempt to write.
func viewTools(readOnly bool) []tool {
	return []tool{{
		name:        "show_view",
		title:       "Show progress or cards",
		description: "Show progress charts in the chat, or cards that the person scores and saves alone (best for facts).",
		effect:      reads,
		view:        viewURI,
		use: handle(func(ctx context.Context, c *call, in view.Input) (any, error) {
			if err := in.Check(); err != nil {
				return nil, err
			}
			switch {
			case in.Step != "":
				return drawn(view.Render(ctx, c.prep, in, readOnly))
			case in.Page == view.PageCards:
				return describeCards(ctx, c, in, readOnly)
			}
			return briefProgress(ctx, c, prep.ProgressInput{StudyID: in.StudyID, GoalID: in.GoalID})
		}),
	}}
}

// cardsShown is what the model learns of the cards: the questions, and no answers.
type cardsShown struct {
	Summary string   `json:"summary"`
	Names   []string `json:"subtopic_names"`
	Total   int      `json:"total"`
}

func describeCards(ctx context.Context, c *call, in view.Input, readOnly bool) (cardsShown, error) {
	queue, err := c.prep.Due(ctx, in.Queue())
	shown := cardsShown{Summary: queue.Summary, Names: []string{}, Total: queue.Total}
	for _, item := range queue.Items {
		shown.Names = append(shown.Names, item.Name)
	}
	if queue.Total == 0 {
		return shown, err
	}
	if readOnly {
		shown.Summary += " This server is read-only, so the cards cannot be scored."
	}
	shown.Summary += " If the cards are showing, wait for the person. If this app shows no views, quiz them with get_due_subtopics."
	return shown, err
}

// A drawing answers one of the view's own calls. Its HTML holds answers, so it
// goes in _meta, which no model is shown.
type drawing struct {
	Summary string `json:"summary"`
	frame   view.Frame
}

func (d drawing) meta() mcp.Meta { return mcp.Meta{"coach/frame": d.frame} }

func drawn(frame view.Frame, err error) (drawing, error) {
	return drawing{Summary: "Done, for the view; for a result in text, leave out step and sitting. " + frame.Context, frame: frame}, err
}

type logInput struct {
	prep.AttemptInput
	Sitting string `json:"sitting,omitempty" doc:"View only"`
}

func logAttempt(ctx context.Context, c *call, in logInput) (any, error) {
	if in.Sitting != "" {
		return drawn(view.Score(ctx, c.prep, in.Sitting, in.AttemptInput))
	}
	return c.prep.LogAttempt(ctx, in.AttemptInput)
}

type undoInput struct {
	prep.UndoInput
	Sitting string `json:"sitting,omitempty" doc:"View only"`
}

func undoAttempt(ctx context.Context, c *call, in undoInput) (any, error) {
	if in.Sitting != "" {
		return drawn(view.Undo(ctx, c.prep, in.Sitting, in.UndoInput))
	}
	return c.prep.UndoAttempt(ctx, in.UndoInput)
}

// declareView says that there is a view. It says so to every client, since an
// older one's own declaration does not reach a server without sessions.
func declareView(capabilities *mcp.ServerCapabilities) {
	capabilities.Resources = &mcp.ResourceCapabilities{}
	capabilities.AddExtension(viewExtension, map[string]any{"mimeTypes": []string{viewType}})
}

// addView offers the page that show_view names.
func addView(sdk *mcp.Server) {
	meta := mcp.Meta{"ui": map[string]bool{"prefersBorder": true}}
	resource := &mcp.Resource{URI: viewURI, Name: "view", Title: "Progress and cards", MIMEType: viewType, Meta: meta}
	sdk.AddResource(resource, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		page := &mcp.ResourceContents{URI: viewURI, MIMEType: viewType, Text: view.Page(), Meta: meta}
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{page}}, nil
	})
}
