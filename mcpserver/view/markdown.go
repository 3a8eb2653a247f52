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

// longestText keeps a card under the size at which some hosts drop a result.
const longestText = 16000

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
	source := []byte(text.Safe(start))
	var out strings.Builder
	err := markdownRenderer().Render(&out, source, markdownParser().Parse(source))
	if start != s {
		out.WriteString("<p><small>This is the start of " + text.Count(text.Len(s), "character") + ". Your assistant can read all of it.</small></p>")
	}
	return template.HTML(out.String()), err
}

func isWebLink(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "https" || parsed.Scheme == "http")
}
