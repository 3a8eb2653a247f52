package view

import (
	"html/template"
	"io"
	"net/url"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	"github.com/yuin/goldmark/v2/renderer/html"

	"github.com/coach/coach/prep/text"
)

// Some hosts drop a large result, so a card's texts are bounded before and after rendering.
const (
	longestText = 16000   // characters
	largestHTML = 100_000 // bytes
)

var markdownParser = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithExtensions(extension.NewTableParser()))
})

// markdownRenderer shows HTML in a text as it was typed, since List<T> is more
// common than markup, and loads no images.
var markdownRenderer = sync.OnceValue(func() html.Renderer {
	return html.New(
		html.WithHardWraps(),
		html.WithExtensions(extension.NewTableHTMLRenderer()),
		html.WithNodeRenderer(ast.KindRawHTML, onEntering(func(n ast.Node, source []byte) string {
			return template.HTMLEscapeString(n.(*ast.RawHTML).Value.Str(source))
		})),
		html.WithNodeRenderer(ast.KindHTMLBlock, onEntering(func(n ast.Node, source []byte) string {
			return "<pre>" + template.HTMLEscapeString(n.(*ast.HTMLBlock).Value.Str(source)) + "</pre>"
		})),
		html.WithNodeRenderer(ast.KindImage, onEntering(func(n ast.Node, source []byte) string {
			address := n.(*ast.Image).Destination.Value(source)
			if !isWebLink(address) {
				return "[image]"
			}
			return `<a href="` + template.HTMLEscapeString(address) + `">[image]</a>`
		})),
	)
})

// onEntering renders a node, and all inside it, as what f returns.
func onEntering(f func(n ast.Node, source []byte) string) html.NodeRenderer {
	return html.NodeRendererFunc(func(w io.Writer, source []byte, n ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		_, err := io.WriteString(w, f(n, source))
		return ast.WalkSkipChildren, err
	})
}

// markdown renders a person's text as HTML that can run and load nothing.
func markdown(s string) (template.HTML, error) {
	start := text.Cut(s, longestText)
	rendered, err := render(text.Safe(start))
	if start != s {
		rendered += "<p><small>This is the start of " + text.Count(text.Len(s), "character") + ". Your assistant can read all of it.</small></p>"
	}
	return template.HTML(rendered), err
}

// render shows as plain text what would swell out of all proportion.
func render(s string) (string, error) {
	if !multiplies(s) {
		var out strings.Builder
		source := []byte(s)
		err := markdownRenderer().Render(&out, source, markdownParser().Parse(source))
		if out.Len() <= largestHTML {
			return out.String(), err
		}
	}
	return "<pre>" + template.HTMLEscapeString(s) + "</pre>", nil
}

// multiplies foresees the two ways in which a short text takes seconds to render:
// every row of a table is padded to its header, and every use of a named link repeats its address.
func multiplies(s string) bool {
	const mostCells = 20000
	var lines, columns int
	for line := range strings.Lines(s) {
		lines++
		columns = max(columns, strings.Count(line, "|"))
	}
	hasNamedLinks := strings.Contains(s, "]:")
	return lines*columns > mostCells || hasNamedLinks && strings.Count(s, "]")*len(s) > 20*largestHTML
}

func isWebLink(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "https" || parsed.Scheme == "http")
}
