package mcpserver_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/prep/preptest"
)

func handshake(protocol, capabilities string) string {
	return `{"jsonrpc":"2.0","id":"hello","method":"initialize","params":{"protocolVersion":"` + protocol + `","capabilities":` + capabilities +
		`,"clientInfo":{"name":"test","version":"0"}}}` + "\n" + `{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n"
}

func toolCall(id int, tool, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, id, tool, arguments)
}

// piped serves input to its end, and returns the output, all of which must be JSON lines.
func piped(t *testing.T, o mcpserver.Options, input string) string {
	var out strings.Builder
	if err := mcpserver.ServeStdio(t.Context(), mcpserver.New(o), strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		if !json.Valid([]byte(line)) {
			t.Fatalf("not JSON: %q", line)
		}
	}
	return out.String()
}

func TestTheServerOutlivesBadLines(t *testing.T) {
	huge := strings.Repeat("x", mcpserver.MaxMessage)
	for line, want := range map[string]string{
		"garbage":                              `"id":null,"error":{"code":-32700`,
		"{}":                                   `"id":null,"error":{"code":-32600`,
		"[]":                                   `"id":null,"error":{"code":-32600`,
		`{"id":5,"method":"ping"}`:             `"id":5,"error":{"code":-32600`,
		`{"jsonrpc":"2.0","id":5,"method":""}`: `"id":"hello"`,
		"\ufeff" + `{"jsonrpc":"2.0","id":5,"method":"ping"} ` + "\r":   `"id":5,"result":{}`,
		`{"jsonrpc":"2.0","id":5,"method":"tools/call"}`:                `"id":5,"error"`,
		toolCall(5, "create_study", `{"id":6,"name":"`+huge+`"}`):       `"id":5,"error":{"code":-32600,"message":"The message is over the limit of 4 MiB`,
		`{"params":{"id":6,"x":"` + huge + `"},"jsonrpc":"2.0","id":5}`: `"id":5,"error":{"code":-32600`,
	} {
		out := piped(t, serve(t).options, handshake("2025-06-18", "{}")+line+"\n\n"+toolCall(9, "list_studies", "null"))
		if !strings.Contains(out, want) || !strings.Contains(out, `"id":9,"result"`) {
			t.Errorf("after %.60q:\n%s", line, out)
		}
	}
}

func TestPipedRequestsAreAllAnswered(t *testing.T) {
	input := handshake("2025-11-25", "{}")
	for id := range 50 {
		input += toolCall(id, "log_attempt", `{"subtopic_id":1,"score":4,"model_notes":""}`) + "\n"
	}
	if out := piped(t, serve(t).options, input); strings.Count(out, `"attempt_id"`) != 50 {
		t.Errorf("got:\n%s", out)
	}
}

func TestADialogNobodyCanAnswerEnds(t *testing.T) {
	s := serve(t)
	out := piped(t, s.options, handshake("2025-11-25", `{"elicitation":{}}`)+toolCall(1, "delete_my_data", wipeArguments))
	if !strings.Contains(out, "closed its input") || s.wiped(t) {
		t.Errorf("got:\n%s", out)
	}
}

func TestABatchGetsOneArray(t *testing.T) {
	out := piped(t, serve(t).options, handshake("2025-03-26", "{}")+
		"["+toolCall(1, "list_studies", "{}")+`,7,{"jsonrpc":"2.0","method":"notifications/roots/list_changed"},{"jsonrpc":"2.0","id":2,"method":"ping"}]`)
	var replies []json.RawMessage
	for line := range strings.Lines(out) {
		if line[0] == '[' {
			_ = json.Unmarshal([]byte(line), &replies)
		}
	}
	if len(replies) != 3 || strings.Count(out, "\n") != 2 {
		t.Errorf("got:\n%s", out)
	}
}

func TestAHandshakeGetsOldStyleResults(t *testing.T) {
	out := piped(t, serve(t).options, handshake("2026-07-28", "{}")+toolCall(1, "list_studies", "{}"))
	if !strings.Contains(out, `"protocolVersion":"2025-11-25"`) || strings.Contains(out, "resultType") {
		t.Errorf("got:\n%s", out)
	}
}

func FuzzStdio(f *testing.F) {
	f.Add(toolCall(1, "add_study_plan", `{"name":"S","topics":"[{\"name\":404,\"subtopics\":[{\"name\":\"a\\\":null\"}]}]"}`))
	f.Add("[" + toolCall(1, "get_due_subtopics", `{"limit":"2","cursor":"p1p3"}`) + ",{}]")
	f.Add(toolCall(1, "get_subtopic_history", `{"subtopic_id":1,"cursor":"p0p1p0p0"}`))
	f.Add(toolCall(1, "search_study", `{"query":"C++ café 索引"}`))
	f.Add(`{"jsonrpc":"2.0","id":1,"method":"prompts/get","params":{"name":"mock_interview"}}`)
	s := preptest.New(f)
	s.Add("Go", "Runtime", "Channels")
	f.Fuzz(func(t *testing.T, line string) {
		out := piped(t, mcpserver.Options{Prep: s.Service}, handshake("2025-11-25", "{}")+line+"\n"+`{"jsonrpc":"2.0","id":"last one","method":"ping"}`)
		if !strings.Contains(out, `"id":"last one"`) || strings.Contains(out, "Error (internal)") {
			t.Errorf("got:\n%s", out)
		}
	})
}
