package cli_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/coach/coach/cli"
	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/mcpserver/mcptest"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md and docs/tools.md")

const generated = "<!-- Generated from the definitions by: go test ./cli -run References -update -->\n\n"

// commandOf is each tool's command.
var commandOf = map[string]string{
	"list_studies": "prep ls", "list_topics": "prep ls", "list_subtopics": "prep ls", "search_study": "prep search",
	"create_study": "prep add", "create_topic": "prep add", "create_subtopic": "prep add", "add_study_plan": "prep add",
	"update_study": "prep edit", "update_topic": "prep edit", "update_subtopic": "prep edit", "update_subtopics": "prep pause",
	"delete_study": "prep rm", "delete_topic": "prep rm", "delete_subtopic": "prep rm", "restore_item": "prep restore",
	"get_due_subtopics": "prep due", "log_attempt": "prep log", "undo_attempt": "prep undo", "get_subtopic_history": "prep history",
	"set_goal": "prep goal", "get_progress": "prep stats", "update_settings": "prep settings", "export_my_data": "prep export", "delete_my_data": "prep wipe",
	"record_interview": "prep record", "plan_mock_interview": "prep mock", "show_view": "prep review",
	"list_interviews": "cadence list", "start_interview": "cadence start", "ask_next_question": "cadence ask", "submit_answer": "cadence answer",
	"get_interview": "cadence show", "get_budget": "cadence budget", "get_tool_calls": "cadence tool-calls",
	"finish_interview": "cadence finish", "delete_interview": "cadence delete", "debrief_interview": "cadence debrief",
}

// fullServer lists everything. Nothing listens at its cadence, and start-up asks it nothing.
func fullServer(t *testing.T) (*mcptest.Client, []*mcp.Tool) {
	u := clitest.New(t)
	u.Env = append(u.Env, "CADENCE_API_URL=http://127.0.0.1:1", "CADENCE_EMAIL=a@example.com", "CADENCE_PASSWORD=unused-password")
	c := assistant(t, u, mcptest.New)
	list, err := c.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return c, list.Tools
}

func TestToolsSuitEveryClient(t *testing.T) {
	_, tools := fullServer(t)
	for _, tool := range tools {
		schema, _ := json.Marshal(tool.InputSchema)
		if regexp.MustCompile(`"type":\[|"(anyOf|oneOf|\$ref|default)":`).Match(schema) {
			t.Errorf("%s has a schema that some providers reject: %s", tool.Name, schema)
		}
		verb, _, _ := strings.Cut(tool.Name, "_")
		if a := tool.Annotations; tool.Title == "" || a.ReadOnlyHint != slices.Contains([]string{"list", "get", "search", "export", "plan", "show"}, verb) ||
			verb == "delete" && !*a.DestructiveHint || a.ReadOnlyHint && *a.DestructiveHint ||
			*a.OpenWorldHint != strings.HasPrefix(commandOf[tool.Name], "cadence") {
			t.Errorf("%s is annotated %+v", tool.Name, a)
		}
		if cmd, _, err := cli.Commands().Find(strings.Fields(commandOf[tool.Name])); err != nil || cmd.HasSubCommands() {
			t.Errorf("%s has no command", tool.Name)
		}
	}
}

func TestReferencesAreCurrent(t *testing.T) {
	for path, want := range map[string]string{"../docs/commands.md": commandReference(t), "../docs/tools.md": toolReference(t)} {
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s is stale; run: go test ./cli -run References -update", path)
		}
	}
}

func commandReference(t *testing.T) string {
	root := cli.Commands()
	page := generated + "# Commands\n\nEvery command takes:\n\n```\n" + root.PersistentFlags().FlagUsages() + "```\n\n" +
		"`coach completion bash|zsh|fish|powershell` prints a completion script, which offers your own names too.\n"
	var walk func(*cobra.Command)
	walk = func(cmd *cobra.Command) {
		if cmd.Name() == "completion" {
			return
		}
		if cmd.Example == "" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		if !cmd.HasSubCommands() {
			usage := strings.TrimSuffix(cmd.UseLine(), " [flags]")
			page += fmt.Sprintf("\n## %s\n\n%s\n\n```\n%s\n%s\nExamples:\n%s\n```\n",
				cmd.CommandPath(), cmp.Or(cmd.Long, cmd.Short+"."), usage, cmd.LocalNonPersistentFlags().FlagUsages(), cmd.Example)
		}
		for _, child := range cmd.Commands() {
			walk(child)
		}
	}
	walk(root)
	return page
}

// An argument is a node of a tool's input schema.
type argument struct {
	Type, Description string
	Enum, Required    []string
	Minimum, Maximum  json.Number
	Items             *argument
	Properties        map[string]argument
}

func (a argument) rows(prefix string) (rows string) {
	optional := slices.DeleteFunc(slices.Sorted(maps.Keys(a.Properties)), func(name string) bool { return slices.Contains(a.Required, name) })
	for i, name := range slices.Concat(a.Required, optional) {
		p := a.Properties[name]
		kind := cmp.Or(strings.Join(p.Enum, " or "), p.Type)
		if p.Items != nil {
			kind = "list of " + p.Items.Type + "s"
		}
		if p.Minimum != "" {
			kind += strings.TrimSuffix(fmt.Sprintf(" from %s to %s", p.Minimum, p.Maximum), " to ")
		}
		if i >= len(a.Required) {
			kind += ", optional"
		}
		rows += fmt.Sprintf("| `%s%s` | %s | %s |\n", prefix, name, kind, p.Description)
		if p.Items != nil {
			rows += p.Items.rows(prefix + name + "[].")
		}
	}
	return rows
}

func toolReference(t *testing.T) string {
	c, tools := fullServer(t)
	page := generated + "# Tools and prompts\n\nThe tools that use cadence are listed only when one is connected. " +
		"`coach serve --read-only` lists only those that read.\n[contract.md](contract.md) has the form of results and errors.\n"
	for _, tool := range tools {
		var input argument
		encoded, _ := json.Marshal(tool.InputSchema)
		if err := json.Unmarshal(encoded, &input); err != nil {
			t.Fatal(err)
		}
		effect := "Adds"
		if tool.Annotations.ReadOnlyHint {
			effect = "Reads"
		} else if *tool.Annotations.DestructiveHint {
			effect = "Changes or removes"
		}
		page += fmt.Sprintf("\n## %s\n\n%s\n\n%s data. Command: `coach %s`.\n\n| Argument | Type | Notes |\n|---|---|---|\n%s",
			tool.Name, tool.Description, effect, commandOf[tool.Name], input.rows(""))
	}

	page += "\n## Prompts\n\n| Prompt | Arguments | Purpose |\n|---|---|---|\n"
	for prompt, err := range c.Prompts(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, a := range prompt.Arguments {
			names = append(names, "`"+a.Name+"`"+map[bool]string{false: " (optional)"}[a.Required])
		}
		page += fmt.Sprintf("| `%s` | %s | %s |\n", prompt.Name, strings.Join(names, ", "), prompt.Description)
	}
	return page
}
