package view_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/preptest"
)

// A chat is testdata/host.html in Chromium, at the width of a small phone.
type chat struct {
	t       testing.TB
	ctx     context.Context
	address string
}

func openChat(t testing.TB, c *mcptest.Client) chat {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("Chromium is not installed")
	}
	page := readView(t, c)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/host.html") })
	mux.HandleFunc("GET /view", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, page.Text) })
	mux.HandleFunc("POST /call", func(w http.ResponseWriter, r *http.Request) {
		var params mcp.CallToolParams
		if err := json.NewDecoder(r.Body).Decode(&params); err != nil {
			t.Error(err)
		}
		result, err := c.CallTool(r.Context(), &params)
		if err != nil {
			t.Error(err)
		}
		_ = json.NewEncoder(w).Encode(result)
	})
	host := httptest.NewServer(mux)
	t.Cleanup(host.Close)

	// Chromium refuses to run as root with its own sandbox, and loads only our pages.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	opened := chat{t, ctx, host.URL}
	opened.run(chromedp.EmulateViewport(340, 900))
	return opened
}

func (c chat) run(actions ...chromedp.Action[chromedp.Void]) {
	c.t.Helper()
	if err := chromedp.Do(c.ctx, actions...); err != nil {
		c.t.Fatal(err)
	}
}

// show does what a host does when the model calls show_view.
func (c chat) show(arguments string) {
	c.run(chromedp.Navigate(c.address + "/?arguments=" + url.QueryEscape(arguments)))
}

func evaluate[T any](c chat, script string) T {
	c.t.Helper()
	result, err := chromedp.Run(c.ctx, chromedp.Evaluate[T](script))
	if err != nil {
		c.t.Fatal(err)
	}
	return result
}

func (c chat) waitUntil(script string) {
	c.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !evaluate[bool](c, "Boolean("+script+")"); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.t.Fatalf("never true: %s\nThe view shows:\n%s", script, evaluate[string](c, "shown()"))
		}
	}
}

func (c chat) waitFor(words string) {
	c.t.Helper()
	c.waitUntil(fmt.Sprintf("shown().includes(%q)", words))
}

// tap clicks where an element is, once the host has made room for it.
func (c chat) tap(selector string) {
	c.t.Helper()
	c.waitUntil("frame.clientHeight === Math.ceil(find('html').getBoundingClientRect().height)")
	at := evaluate[struct{ X, Y float64 }](c, fmt.Sprintf(`{
		find(%[1]q).scrollIntoView({block: "center"});
		const box = find(%[1]q).getBoundingClientRect();
		({x: box.x + box.width/2, y: box.y + box.height/2 - scrollY})
	}`, selector))
	c.run(chromedp.MouseClickXY(at.X, at.Y))
}

func (c chat) press(keys string) { c.run(chromedp.KeyEvent(keys)) }

// heard returns, as JSON, what the view has sent by one method.
func (c chat) heard(method string) string {
	c.t.Helper()
	messages := fmt.Sprintf("heard.filter(m => m.method === %q)", method)
	c.waitUntil(messages + ".length")
	return evaluate[string](c, "JSON.stringify("+messages+")")
}

func (c chat) wantNoSidewaysScroll() {
	c.t.Helper()
	if over := evaluate[int](c, "find('html').scrollWidth - find('html').clientWidth"); over > 0 {
		c.t.Errorf("the view is %d pixels too wide", over)
	}
}

func wantAttempts(t *testing.T, s *preptest.Store, want int) {
	t.Helper()
	if p, err := s.Progress(t.Context(), prep.ProgressInput{}); err != nil || p.Attempts != want {
		t.Fatalf("%d attempts are stored, want %d; %v", p.Attempts, want, err)
	}
}

func TestTheViewInChromium(t *testing.T) {
	t.Parallel()
	s := threeCards(t)
	c := openChat(t, connect(t, s, mcptest.New, false))
	c.show(`{"page": "cards"}`)
	c.waitFor("1 of 3")
	if strings.Contains(evaluate[string](c, "shown()"), secret) || evaluate[string](c, "find('html').style.colorScheme") != "dark" {
		t.Error("the answer shows before the reveal, or the host's theme is not followed")
	}

	// By touch.
	c.tap("[data-reveal]")
	c.waitFor(secret)
	c.waitFor(hostile)
	c.wantNoSidewaysScroll()
	c.tap(".prose a")
	if links := c.heard("ui/open-link"); !strings.Contains(links, "https://example.com/more") {
		t.Errorf("opened %s", links)
	}
	c.tap(".score1")
	c.waitFor("2 of 4")
	wantAttempts(t, s, 1)

	// By keyboard. A score before the reveal does nothing.
	c.press("5 4")
	c.waitFor("Saved 4")
	c.press("u")
	c.waitFor("Undid the 4")
	wantAttempts(t, s, 1)
	c.press("s")
	c.waitFor("3 of 4")

	// A score whose reply is lost is stored once, whatever is pressed meanwhile.
	evaluate[bool](c, "loseReply = true")
	c.press(" 5")
	c.waitFor("The connection dropped.")
	c.press("3")
	c.tap("#retry")
	c.waitFor("4 of 4")
	wantAttempts(t, s, 2)

	c.press(" 3")
	c.waitFor("Reviewed 2 subtopics: 1 recalled, 1 missed. Skipped 1.")
	if told := c.heard("ui/update-model-context"); !strings.Contains(told, "1 missed") || strings.Contains(told, secret) {
		t.Errorf("the model was told %s", told)
	}

	c.tap("[data-step='progress']")
	c.waitFor("Weakest")
	c.wantNoSidewaysScroll()
	c.tap(".items button")
	if said := c.heard("ui/message"); !strings.Contains(said, "Quiz me on subtopic 1.") {
		t.Errorf("the view said %s", said)
	}

	c.show(`{"page": "progress", "study_id": 99}`)
	c.waitFor("There is no study with id 99.")
}

// BenchmarkFirstCard is the time from loading the host's page to seeing a card.
func BenchmarkFirstCard(b *testing.B) {
	c := openChat(b, connect(b, threeCards(b), mcptest.New, false))
	for b.Loop() {
		c.show(`{"page": "cards"}`)
		c.waitFor("1 of 3")
	}
}
