package remote_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/errgroup"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/mcpserver/remote"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/preptest"
)

func TestDialogsWork(t *testing.T) {
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		f := start(t, nil)
		f.Add("Backend", "Databases", "MVCC")
		for left, confirm := range []bool{false, true} {
			var shown []string
			c := f.connect(f.local, protocol, mcptest.Answering("accept", confirm, &shown))
			c.Try("delete_my_data", phrase)
			if got := studies(c); len(shown) != 1 || got != 1-left {
				t.Errorf("confirm %v: %d dialogs, %d studies left", confirm, len(shown), got)
			}
		}
	})
}

func TestRateLimitIsPerUserAndCountsABatchInFull(t *testing.T) {
	f := start(t, func(o *remote.Options) { o.RateLimit, o.Now = 6, func() time.Time { return preptest.Start } })
	ada := f.user("ada")
	session := f.openSession(ada)
	f.expect(http.StatusOK, "POST /mcp", "\n["+ping+strings.Repeat(`,{"jsonrpc":"2.0","method":"notifications/cancelled","params":{}}`, 4)+"]", as(ada), session)
	if wait := f.expect(http.StatusTooManyRequests, "POST /mcp", ping, as(ada), session).header.Get("Retry-After"); wait != "10" {
		t.Errorf("Retry-After: %s, want 10", wait)
	}
	f.expect(http.StatusRequestEntityTooLarge, "POST /mcp", "["+ping+strings.Repeat(","+ping, 6)+"]", as(f.local), f.openSession(f.local))
}

func TestAConnectorGivenTheBareAddressIsToldTheEndpoint(t *testing.T) {
	f := start(t, nil)
	contains(t, f.expect(http.StatusNotFound, "POST /", ping).body, "/mcp")
}

func TestStorageLimit(t *testing.T) {
	f := start(t, func(o *remote.Options) { o.StorageMiB = 1 })
	var subtopics []string
	for i := range 20 {
		subtopics = append(subtopics, fmt.Sprintf(`{"name": "%d", "description": %q}`, i, strings.Repeat("x", 60_000)))
	}
	ada := f.connect(f.user("ada"), mcptest.New, nil)
	result := ada.Try("add_study_plan", `{"name": "Big", "topics": [{"name": "Notes", "subtopics": [`+strings.Join(subtopics, ",")+`]}]}`)
	if contains(t, mcptest.Text(result), "storage limit of 1 MiB"); studies(ada) != 0 {
		t.Error("part of the plan was saved")
	}
}

func TestEachUserHasTheirOwnDay(t *testing.T) {
	f := start(t, nil)
	f.SetNow(time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC))
	east, west := f.connect(f.user("east"), mcptest.New, nil), f.connect(f.user("west"), mcptest.New, nil)
	east.Try("update_settings", `{"timezone": "Asia/Tokyo"}`)
	west.Try("update_settings", `{"timezone": "Pacific/Honolulu"}`)
	contains(t, mcptest.Text(east.Try("update_settings", `{}`)), "Asia/Tokyo", "2027-01-04")
	contains(t, mcptest.Text(west.Try("update_settings", `{}`)), "Pacific/Honolulu", "2027-01-03")
}

func TestConcurrentAttemptsAreAllKept(t *testing.T) {
	f := start(t, nil)
	_, _, ids := f.Add("Backend", "Databases", "MVCC")
	var group errgroup.Group
	for _, protocol := range []string{mcptest.Old, mcptest.New} {
		c := f.connect(f.local, protocol, nil)
		for range 16 {
			group.Go(func() error {
				_, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "log_attempt", Arguments: prep.AttemptInput{SubtopicID: ids[0], Score: 4}})
				return err
			})
		}
	}
	must(t, group.Wait())
	if history, err := f.History(t.Context(), prep.HistoryInput{SubtopicID: ids[0]}); err != nil || history.Trend.AttemptCount != 32 {
		t.Errorf("%d attempts kept of 32 (%v)", history.Trend.AttemptCount, err)
	}
}
