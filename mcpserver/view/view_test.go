package view_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/net/html"

	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/mcpserver/view"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/review"
)

const (
	secret  = "the hidden answer"
	hostile = `<img src=x onerror=alert(1)><button data-step=5>Vec<T>`
)

func edit(t testing.TB, s *preptest.Store, id int64, e item.Edit) {
	if _, err := s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: id, Edit: e}); err != nil {
		t.Fatal(err)
	}
}

func threeCards(t testing.TB) *preptest.Store {
	s := preptest.New(t)
	_, _, ids := s.Add("Go", "Runtime", "First "+strings.Repeat("long", 40), "Second", "Third")
	for _, id := range ids {
		edit(t, s, id, item.Edit{
			Description: new("**" + secret + "** and [more](https://example.com/more), " + hostile + "\n\n```go\n" + strings.Repeat("wide", 60) + "\n```"),
		})
	}
	return s
}

func connect(t testing.TB, s *preptest.Store, protocol string, readOnly bool) *mcptest.Client {
	return mcptest.Connect(t, mcpserver.Options{Prep: s.Service, ReadOnly: readOnly}, protocol, nil)
}

// readView finds the view as a host does, through the tool.
func readView(t testing.TB, c *mcptest.Client) *mcp.ResourceContents {
	listed, err := c.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	tool := listed.Tools[slices.IndexFunc(listed.Tools, func(tool *mcp.Tool) bool { return tool.Name == "show_view" })]
	uri := tool.Meta["ui"].(map[string]any)["resourceUri"].(string)
	read, err := c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})
	if err != nil {
		t.Fatal(err)
	}
	return read.Contents[0]
}

// try makes the view's call for a step, a score from "1" to "5", or "undo".
func try(c *mcptest.Client, in view.Input, step string) *mcp.CallToolResult {
	var sitting review.Sitting
	_ = json.Unmarshal([]byte(in.Sitting), &sitting) // there is none before the first step
	in.Step = step
	tool, arguments := "show_view", any(in)
	if score, err := strconv.Atoi(step); err == nil {
		tool, arguments = "log_attempt", map[string]any{"subtopic_id": sitting.Cards[0], "score": score, "sitting": in.Sitting}
	} else if step == "undo" {
		tool, arguments = "undo_attempt", map[string]any{"attempt_id": sitting.LastAttempt, "sitting": in.Sitting}
	}
	encoded, _ := json.Marshal(arguments)
	return c.Try(tool, string(encoded))
}

func take(t *testing.T, c *mcptest.Client, in view.Input, step string) (frame view.Frame) {
	t.Helper()
	result := try(c, in, step)
	encoded, _ := json.Marshal(result.Meta["coach/frame"])
	if err := json.Unmarshal(encoded, &frame); err != nil || result.IsError {
		t.Fatalf("%s: %s, %v", step, mcptest.Text(result), err)
	}
	if seen, _ := json.Marshal([]any{result.Content, result.StructuredContent, frame.Context}); strings.Contains(string(seen), secret) {
		t.Errorf("%s may show the model %s", step, seen)
	}
	return frame
}

var cards = view.Input{Page: view.PageCards}

func TestAHostWithoutViewsGetsTextAndNoAnswers(t *testing.T) {
	t.Parallel()
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		c := connect(t, threeCards(t), protocol, false)
		if page := readView(t, c); page.MIMEType != "text/html;profile=mcp-app" || !strings.Contains(page.Text, "ui/initialize") {
			t.Errorf("the view is %s: %.80s", page.MIMEType, page.Text)
		}
		for page, says := range map[string]string{view.PageCards: "Second", view.PageProgress: "3 new"} {
			if text := mcptest.Text(try(c, view.Input{Page: page}, "")); !strings.Contains(text, says) || strings.Contains(text, secret) {
				t.Errorf("%s: %s", page, text)
			}
		}
	})
}

func TestEveryStepIsSafeToRepeat(t *testing.T) {
	t.Parallel()
	s := threeCards(t)
	c := connect(t, s, mcptest.Old, false)
	in := view.Input{Page: view.PageCards, Limit: new(2)}
	for _, move := range []struct {
		step, shows string
		attempts    int
	}{
		{"open", "1 of 2", 0}, {"4", "2 of 2", 1}, {"5", "Go on: 1 more", 2}, {"undo", "2 of 2", 1},
		{"skip", "Round over", 1}, {"unskip", "2 of 2", 1}, {"skip", "Round over", 1},
		{"next", "1 of 1", 1}, {"3", "All done", 2}, {"progress", "Topics", 2},
	} {
		first, again := take(t, c, in, move.step), take(t, c, in, move.step)
		if first.HTML != again.HTML || !strings.Contains(first.HTML, move.shows) {
			t.Fatalf("%s showed\n%s\nand then\n%s", move.step, first.HTML, again.HTML)
		}
		wantAttempts(t, s, move.attempts)
		in = first.Next
	}
}

func TestAReadOnlyServerOffersAndTakesNoScores(t *testing.T) {
	t.Parallel()
	s := threeCards(t)
	writer, reader := connect(t, s, mcptest.New, false), connect(t, s, mcptest.New, true)
	first := take(t, reader, cards, "open")
	if strings.Contains(first.HTML, "log_attempt") || !strings.Contains(take(t, reader, first.Next, "skip").HTML, "2 of 3") {
		t.Errorf("the card is\n%s", first.HTML)
	}
	scored := take(t, writer, first.Next, "4")
	if !try(reader, scored.Next, "unskip").IsError {
		t.Error("show_view undid a score")
	}
	wantAttempts(t, s, 1)
}

func TestBadStepsStoreNothing(t *testing.T) {
	t.Parallel()
	s := threeCards(t)
	c := connect(t, s, mcptest.New, false)
	open := take(t, c, cards, "open").Next
	stranger := mcptest.Connect(t, mcpserver.Options{Prep: s.For("stranger")}, mcptest.New, nil)
	for name, result := range map[string]*mcp.CallToolResult{
		"a score of 6":            try(c, open, "6"),
		"a score of 0":            try(c, open, "0"),
		"an unknown step":         try(c, open, "dance"),
		"no sitting":              try(c, cards, "skip"),
		"another card":            c.Try("log_attempt", fmt.Sprintf(`{"subtopic_id": 2, "score": 4, "sitting": %q}`, open.Sitting)),
		"an unknown page":         try(c, view.Input{Page: "chart"}, ""),
		"another owner's sitting": try(stranger, open, "4"),
	} {
		if !result.IsError {
			t.Errorf("%s was accepted", name)
		}
	}
	wantAttempts(t, s, 0)
}

func TestACardKeepsTextAsText(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	_, _, ids := s.Add(hostile, hostile, hostile)
	text := hostile + "\n\n<script>alert(1)</script>\n\n[a](javascript:alert(1)) <javascript:alert(1)> ![b](https://example.com/b.png\"onload=\"x)" +
		"\n\n```\"><script>\nif a < b {}\n```\n\n| List<T> |\n|--|\n| *cell* |\n\n- point"
	edit(t, s, ids[0], item.Edit{Question: &text, Description: &text, MyAnswer: &text, URL: new("javascript:alert(1)")})
	frame := take(t, connect(t, s, mcptest.New, false), cards, "open")

	page, err := html.Parse(strings.NewReader(frame.HTML))
	if err != nil {
		t.Fatal(err)
	}
	var shown strings.Builder
	elements := map[string]int{}
	for node := range page.Descendants() {
		if node.Type == html.TextNode {
			shown.WriteString(node.Data)
			continue
		}
		elements[node.Data]++
		for _, a := range node.Attr {
			if strings.HasPrefix(a.Key, "on") || a.Key == "src" || strings.HasPrefix(a.Val, "javascript:") {
				t.Errorf("<%s %s=%q>", node.Data, a.Key, a.Val)
			}
		}
	}
	const buttons = 8 // reveal, five scores, undo and skip
	if elements["script"]+elements["img"] > 0 || elements["button"] != buttons || elements["table"] != 3 || elements["li"] != 3 {
		t.Errorf("elements = %v", elements)
	}
	for want, times := range map[string]int{hostile: 6, "if a < b {}": 3, "List<T>": 3} {
		if got := strings.Count(shown.String(), want); got != times {
			t.Errorf("%q is shown %d times, want %d", want, got, times)
		}
	}
}

func TestACardStaysSmallWhateverItsText(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	_, _, ids := s.Add("S", "T", "Card")
	c := connect(t, s, mcptest.New, false)
	for name, text := range map[string]string{
		"a padded table":  strings.Repeat("|a", 2000) + "|\n" + strings.Repeat("|-", 2000) + "|\n" + strings.Repeat("x\n", 3900),
		"a repeated link": "[a]: https://example.com/" + strings.Repeat("x", 8000) + "\n\n" + strings.Repeat("[a]", 2600),
		"nested quotes":   strings.Repeat(">", 16000),
		"the longest":     strings.Repeat("word ", item.MaxText/5),
	} {
		edit(t, s, ids[0], item.Edit{Description: &text})
		if size := len(take(t, c, cards, "open").HTML); size < 15000 || size > 100_000 {
			t.Errorf("%s makes a card of %d bytes", name, size)
		}
	}
}

func TestADayThatIsDoneOffersMore(t *testing.T) {
	t.Parallel()
	s := threeCards(t)
	c := connect(t, s, mcptest.New, false)
	mcptest.Call[any](c, "update_study", `{"study_id": 1, "daily_reviews": 1}`)
	s.Log(1, 4)
	done := take(t, c, cards, "open")
	if more := take(t, c, done.Next, "more"); !strings.Contains(done.HTML, `data-step="more"`) || !strings.Contains(more.HTML, "Second") {
		t.Errorf("the view showed\n%s\nand then\n%s", done.HTML, more.HTML)
	}
}

func TestAnEmptyStoreOffersAStart(t *testing.T) {
	t.Parallel()
	c := connect(t, preptest.New(t), mcptest.New, false)
	progress := view.Input{Page: view.PageProgress}
	for want, got := range map[string]string{
		"No cards for now":              take(t, c, cards, "open").HTML,
		"Load the backend starter plan": take(t, c, progress, "open").HTML,
		"add_study_plan":                mcptest.Text(try(c, progress, "")),
	} {
		if !strings.Contains(got, want) || strings.Contains(got, "coach prep") {
			t.Errorf("want %q and no command in:\n%s", want, got)
		}
	}
}
