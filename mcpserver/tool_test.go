package mcpserver_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver/mcptest"
)

// everyTool lists the tools of a server that has cadence connected.
func everyTool(t *testing.T) (*mcptest.Client, []*mcp.Tool) {
	c := mcptest.Connect(t, serveInterviews(t).options, mcptest.Old, nil)
	listed, err := c.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return c, listed.Tools
}

// Some clients stop at 40 tools or cut instructions at 2 KB, and every byte
// here is sent to the model on every turn.
func TestToolsStayWithinTheirBudget(t *testing.T) {
	t.Parallel()
	c, tools := everyTool(t)
	size := 0
	for _, tool := range tools {
		schema, _ := json.Marshal(tool.InputSchema)
		size += len(tool.Name) + len(tool.Description) + len(schema)
		t.Logf("%5d %s", len(tool.Name)+len(tool.Description)+len(schema), tool.Name)
	}
	instructions := len(c.InitializeResult().Instructions)
	t.Logf("%d tools take %d bytes, and the instructions %d", len(tools), size, instructions)
	if len(tools) > 38 || size >= 16000 || instructions >= 2000 {
		t.Error("the budget is 38 tools, 16 KB and 2 KB")
	}
}

// An assistant cannot run a command, and a person cannot call a tool, so a use
// case suggests a fault.Step and each front end words it.
func TestUseCasesNameNoCommandFlagOrTool(t *testing.T) {
	t.Parallel()
	names := []string{`coach (prep|cadence|token|setup|doctor|serve|config)\b`, `(^|[\s(\x60"])--[a-z]`}
	_, tools := everyTool(t)
	for _, tool := range tools {
		names = append(names, ` `+tool.Name+`\b`)
	}
	frontEnd := regexp.MustCompile(strings.Join(names, "|"))

	files := token.NewFileSet()
	err := filepath.WalkDir("../prep", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && frontEnd.MatchString(literal.Value) {
				t.Errorf("%s: %s", files.Position(literal.Pos()), literal.Value)
			}
			_, isField := node.(*ast.Field) // whose tag is a tool's schema
			return !isField
		})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
