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
// quoted, so that users' text cannot pass for structure.
func outline(object []byte) string {
	out := make([]byte, 0, len(object))
	depth := 0
	for i := 0; i < len(object); i++ {
		switch c := object[i]; c {
		case '"':
			quoted := object[i : i+stringLength(object[i:])]
			rest := object[i+len(quoted):]
			i += len(quoted) - 1
			switch {
			case bytes.HasPrefix(rest, []byte(":null,")):
				i += len(":null,")
			case bytes.HasPrefix(rest, []byte(":null")): // the last field, so the separator before it goes too
				i += len(":null")
				out = bytes.TrimRight(out, ",\n")
			case rest[0] == ':':
				i += len(":")
				out = append(out, quoted[1:len(quoted)-1]...)
				out = append(out, ": "...)
			default:
				out = append(out, quoted...)
			}
		case '{', '[':
			depth++
			if depth == 3 && c == '{' && object[i-1] != ':' { // a row of one of the result's lists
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
			out = append(out, c)
		default:
			out = append(out, c)
		}
	}
	return string(out)
}

// stringLength returns the length, with its quotes, of the JSON string that encoded starts with.
func stringLength(encoded []byte) int {
	end := 1
	for encoded[end] != '"' {
		if encoded[end] == '\\' {
			end++
		}
		end++
	}
	return end + 1
}
