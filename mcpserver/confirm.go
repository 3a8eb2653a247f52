package mcpserver

import (
	"context"
	"crypto/rand"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/fault"
)

// dialogLife is how long a person has to answer a dialog.
const dialogLife = 10 * time.Minute

// confirmingCommands do the same jobs in a terminal, for a client that declines dialogs unseen.
var confirmingCommands = map[string]string{
	"finish_interview": "coach cadence finish",
	"delete_interview": "coach prep interviews rm",
	"delete_my_data":   "coach prep wipe",
}

// confirm lets a person decide on something that cannot be undone. A handler
// returns its error as it is, and goes ahead only on nil. It runs again when
// the answer arrives, so it must write nothing before this.
//
// A client that can show a dialog gets one, whatever the argument says. For any
// other the argument is all there is.
func (c *call) confirm(ctx context.Context, target, consequences string, argument bool) error {
	line := audit.From(ctx)
	if !c.canAsk() {
		if !argument {
			return &pause{summary: "Nothing was done yet. " + consequences + " Ask the person, and only if they agree call again with confirm: true."}
		}
		line.Confirmed = audit.ByArgument
		return nil
	}

	subject := subject{owner: c.prep.Owner(), tool: c.Params.Name, target: target}
	if c.Params.RequestState == "" && len(c.Params.InputResponses) == 0 {
		return &pause{question: consequences, state: c.dialogs.open(subject, time.Now())}
	}
	if !c.dialogs.close(c.Params.RequestState, subject, time.Now()) {
		return fault.New(fault.Invalid, "That answer belongs to no open dialog for this action, so nothing was done.").
			Then("Call the tool again to ask the person afresh.")
	}
	answer, _ := c.Params.InputResponses[dialogKey].(*mcp.ElicitResult)
	if answer == nil || answer.Action != "accept" || answer.Content["confirm"] != true {
		return &pause{summary: "The dialog was not confirmed, so nothing was done. The person may have declined, or the client may have declined without showing them the dialog. " +
			"Do not try again unless they ask. If they saw no dialog, they can run: " + strings.TrimSpace(confirmingCommands[c.Params.Name]+" "+target)}
	}
	line.Confirmed = audit.ByDialog
	return nil
}

func (c *call) canAsk() bool {
	client := c.ClientCapabilities()
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}

// A pause ends a call without error and without effect: it asks a question, or says why it stopped.
type pause struct {
	question, state string
	summary         string
}

func (p *pause) Error() string { return p.question + p.summary }

const dialogKey = "confirm"

type dialogForm struct {
	Confirm bool `json:"confirm" doc:"Yes, go ahead. This cannot be undone."`
}

func (p *pause) result(ctx context.Context) *mcp.CallToolResult {
	if p.question == "" {
		audit.From(ctx).Outcome = audit.Declined
		return succeeded(struct {
			Summary   string `json:"summary"`
			Confirmed bool   `json:"confirmed"`
		}{Summary: p.summary})
	}
	return &mcp.CallToolResult{
		RequestState: p.state,
		InputRequests: mcp.InputRequestMap{dialogKey: &mcp.ElicitParams{
			Mode: "form", Message: p.question, RequestedSchema: schemaOf(reflect.TypeFor[dialogForm]()),
		}},
	}
}

// A subject is what a dialog asks about. Its answer is good for nothing else.
type subject struct{ owner, tool, target string }

// dialogs are the open ones. Each subject has at most one, the latest, and they
// expire, so there are never many.
type dialogs struct {
	mu     sync.Mutex
	opened map[subject]dialog
}

type dialog struct {
	state   string
	expires time.Time
}

func (d *dialogs) open(s subject, now time.Time) (state string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.opened == nil {
		d.opened = map[subject]dialog{}
	}
	for other, dialog := range d.opened {
		if now.After(dialog.expires) {
			delete(d.opened, other)
		}
	}
	d.opened[s] = dialog{rand.Text(), now.Add(dialogLife)}
	return d.opened[s].state
}

// close reports whether state names the subject's open dialog, which it then uses up.
func (d *dialogs) close(state string, s subject, now time.Time) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	dialog, ok := d.opened[s]
	if !ok || dialog.state != state {
		return false
	}
	delete(d.opened, s)
	return !now.After(dialog.expires)
}
