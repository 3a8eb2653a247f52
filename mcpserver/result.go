package mcpserver

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver/limit"
)

// succeeded returns a result as an object and as text. Clients show a model
// one or the other, so each is complete. A result with a Text method words its
// own, unless it had to be shortened.
func succeeded(out any) *mcp.CallToolResult {
	object, whole, err := limit.Encode(out)
	if err != nil {
		return failed(err)
	}
	var text string
	if worded, ok := out.(interface{ Text() string }); ok && whole {
		text = worded.Text()
	}
	if text == "" || len(text) > limit.Max {
		text = outline(object)
	}
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, StructuredContent: json.RawMessage(object)}
	if hidden, ok := out.(interface{ meta() mcp.Meta }); ok {
		result.Meta = hidden.meta()
	}
	return result
}

func failed(err error) *mcp.CallToolResult {
	f := nextSteps.Fault(err)
	result := &mcp.CallToolResult{}
	result.SetError(err)
	result.Content = []mcp.Content{&mcp.TextContent{Text: fmt.Sprintf("Error (%s): %v", f.Code, f)}}
	result.StructuredContent = f.Report()
	return result
}

// outline rewrites a compact JSON object in fewer tokens: a line for each field
// and for each object in a field's list, bare keys, and no nulls. Strings stay
// quoted, so that users' text cannot pass for structure. It is never longer.
func outline(object []byte) string {
	out := make([]byte, 0, len(object))
	depth := 0
	for i := 0; i < len(object); i++ {
		switch c := object[i]; c {
		case '"':
			end := i + 1
			for ; object[end] != '"'; end++ {
				if object[end] == '\\' {
					end++
				}
			}
			switch rest := object[end+1:]; {
			case bytes.HasPrefix(rest, []byte(":null,")):
				end += len(":null,")
			case bytes.HasPrefix(rest, []byte(":null")):
				out, end = bytes.TrimRight(out, ",\n"), end+len(":null")
			case rest[0] == ':':
				out, end = append(append(out, object[i+1:end]...), ": "...), end+1
			default:
				out = append(out, object[i:end+1]...)
			}
			i = end
		case '{', '[':
			depth++
			if depth == 3 && c == '{' && object[i-1] != ':' {
				out = append(bytes.TrimSuffix(out, []byte(",")), '\n')
			}
			if depth > 1 {
				out = append(out, c)
			}
		case '}', ']':
			depth--
			if depth > 0 {
				out = append(out, c)
			}
		case ',':
			if depth == 1 {
				c = '\n'
			}
			fallthrough
		default:
			out = append(out, c)
		}
	}
	return string(out)
}
