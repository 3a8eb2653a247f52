package mcpserver_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/audit"
)

const wipeArguments = `{"confirmation": "DELETE MY STUDY DATA"}`

func (s served) wiped(t *testing.T) bool {
	studies, err := s.ListStudies(t.Context(), prep.Page{})
	return err == nil && studies.Total == 0
}

func TestOnlyATickedDialogErases(t *testing.T) {
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		for _, answer := range []struct {
			action  string
			confirm any
			want    audit.Outcome
		}{{"accept", true, audit.OK}, {"accept", false, audit.Declined}, {"decline", nil, audit.Declined}, {"cancel", nil, audit.Declined}} {
			s := serve(t)
			var shown []string
			result := mcptest.Connect(t, s.options, protocol, mcptest.Answering(answer.action, answer.confirm, &shown)).Try("delete_my_data", wipeArguments)
			calls := s.audited(t)
			if result.IsError || s.wiped(t) != (answer.want == audit.OK) || len(shown) != 1 || !strings.Contains(shown[0], "1 subtopic") ||
				len(calls) != 1 || calls[0].Outcome != answer.want || (calls[0].Confirmed == audit.ByDialog) != (answer.want == audit.OK) {
				t.Errorf("%+v: %s\ndialogs %q, audit %+v", answer, mcptest.Text(result), shown, calls)
			}
		}
	})
}

func TestWithoutDialogsThePhraseDecides(t *testing.T) {
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		s := serve(t)
		c := mcptest.Connect(t, s.options, protocol, nil)
		if result := c.Try("delete_my_data", `{"confirmation": "yes"}`); !result.IsError || s.wiped(t) || !strings.Contains(mcptest.Text(result), "cannot be undone") {
			t.Errorf("a wrong phrase: %s", mcptest.Text(result))
		}
		if c.Try("delete_my_data", wipeArguments); !s.wiped(t) || s.audited(t)[1].Confirmed != audit.ByArgument {
			t.Errorf("the phrase: %+v", s.audited(t))
		}
	})
}

func TestForgedAndReplayedAnswersDoNothing(t *testing.T) {
	s := serve(t)
	options := mcptest.Answering("decline", nil, new([]string))
	options.MultiRoundTrip = &mcp.MultiRoundTripOptions{Disabled: true}
	c := mcptest.Connect(t, s.options, mcptest.New, options)
	answer := func(state string, confirm any) bool {
		_, err := c.CallTool(t.Context(), &mcp.CallToolParams{
			Name: "delete_my_data", Arguments: json.RawMessage(wipeArguments), RequestState: state,
			InputResponses: mcp.InputResponseMap{"confirm": &mcp.ElicitResult{Action: "accept", Content: map[string]any{"confirm": confirm}}},
		})
		if err != nil {
			t.Fatal(err)
		}
		return s.wiped(t)
	}
	ask := func() string { return c.Try("delete_my_data", wipeArguments).RequestState }

	if answer("", true) || answer(ask()+"x", true) || answer(ask(), "false") || answer(ask(), nil) {
		t.Fatal("erased without a true answer to an open dialog")
	}
	state := ask()
	if !answer(state, true) {
		t.Fatal("the real answer was refused")
	}
	if s.Add("Again", "T"); answer(state, true) {
		t.Error("an answer worked twice")
	}
}
