package mcpserver_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/mcpserver/limit"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
)

func TestExportIsPagedInBothRenderings(t *testing.T) {
	s := preptest.New(t)
	var names []string
	for i := range 300 {
		names = append(names, fmt.Sprintf("Vec<%d>", i))
	}
	_, _, ids := s.Add("S", "T", names...)
	if _, err := s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: ids[7], Description: new(strings.Repeat("語", item.MaxText))}); err != nil {
		t.Fatal(err)
	}
	client := mcptest.Connect(t, mcpserver.Options{Prep: s.Service}, mcptest.New, nil)

	var subtopics int
	var texts strings.Builder
	for arguments := `{}`; ; {
		result := client.Try("export_my_data", arguments)
		object, _ := json.Marshal(result.StructuredContent)
		var page transfer.Page
		if err := json.Unmarshal(object, &page); err != nil || result.IsError || max(len(object), len(mcptest.Text(result))) > limit.Max {
			t.Fatalf("%v; %d bytes: %.200s", err, len(object), mcptest.Text(result))
		}
		subtopics += len(page.Subtopics)
		texts.WriteString(mcptest.Text(result))
		if arguments = fmt.Sprintf(`{"cursor":%q}`, page.NextCursor); page.NextCursor == "" {
			break
		}
	}
	if all := texts.String(); subtopics != len(names) || strings.Count(all, "Vec<") != len(names) || strings.Count(all, "語") != item.MaxText {
		t.Errorf("the objects have %d subtopics; the texts %d, and %d characters of the description", subtopics, strings.Count(all, "Vec<"), strings.Count(all, "語"))
	}
}
