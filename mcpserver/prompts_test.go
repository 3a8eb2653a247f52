package mcpserver_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep/starter"
)

func TestPromptsNameOnlyToolsAndStartersThatExist(t *testing.T) {
	t.Parallel()
	list, err := mcptest.Connect(t, serveInterviews(t).options, mcptest.New, nil).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	tools := map[string]bool{}
	for _, tool := range list.Tools {
		tools[tool.Name] = true
	}
	paths, _ := filepath.Glob("prompts/*.md")
	var all string
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all += string(content)
	}
	toolName := regexp.MustCompile(`\b(add|ask|create|debrief|delete|export|finish|get|list|log|plan|record|search|set|show|start|submit|undo|update)_\w+`)
	for _, name := range toolName.FindAllString(all, -1) {
		if !tools[name] {
			t.Errorf("there is no tool %s", name)
		}
	}
	for _, name := range starter.Names() {
		if !strings.Contains(all, name) {
			t.Errorf("no prompt offers the starter %s", name)
		}
	}
}
