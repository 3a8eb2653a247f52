// The race detector empties sync.Pool at random, so regexp allocates many times what it really does.
//go:build !race

package markdown_test

import (
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/files"
	"github.com/coach/coach/prep/format/formattest"
)

// costly returns files of about the given size that a careless reader would take for ever over.
func costly(size int) map[string]string {
	fill := func(s string) string { return strings.Repeat(s, size/len(s)) }
	longLink := "https://a.example/" + strings.Repeat("x", 1900)
	return map[string]string{
		"a long rule":         fill("- "),
		"nested bullets":      fill("- ") + "x",
		"nested quotes":       fill("> ") + "x",
		"open brackets":       "- " + fill("["),
		"open links":          "- " + fill("[a]("),
		"open links by line":  fill("- " + strings.Repeat("[a](", 190) + "\n"),
		"emphasis":            "# " + fill("*a **b "),
		"backticks":           "- " + fill("` `` "),
		"nested HTML":         "### Why?\n" + fill("<div>") + "x",
		"nested details":      fill("<details><summary>a</summary>"),
		"open details":        fill("<details>\n"),
		"open summaries":      fill("<summary>a "),
		"open tags":           fill("<details "),
		"open tables":         fill("<table><tr><td>\n"),
		"open comments":       fill("<!--\n"),
		"open fences":         fill("```go\n~~~a\n"),
		"only furniture":      "a\n" + fill("<br>\n"),
		"one long reference":  "[x]: https://a.example/" + strings.Repeat("x", size/2) + "\n\n" + strings.Repeat("- [a][x]\n", size/18),
		"many references":     "[x]: " + longLink + "\n\n| Name |\n|-|\n" + fill("|[a][x][b][x]|\n"),
		"a long heading":      "## " + strings.Repeat("x", size/2) + "\n" + strings.Repeat("- [ ] a?\n", size/18),
		"a long entry":        "1. " + strings.Repeat("x", size/2) + "?\n" + strings.Repeat("\nA\n", size/6),
		"wrapped for ever":    "- a\n" + fill("b\n"),
		"wrapped summary":     "<details><summary>a\n" + fill("b\n") + "</summary>",
		"side marks":          "#flashcards\n" + fill("a\n?\n"),
		"clozes":              "#flashcards\n" + fill("{{a ") + "\nC: " + fill("[a] "),
		"labels in an export": "<!-- coach outline -->\n- a\n" + fill("  <b>Answer:</b> ```text\n"),
		"labels":              fill("**a**\n"),
	}
}

// Memory is counted in all, not at its peak, so work that grows with the square of the size shows too.
func TestCostIsInProportionToSize(t *testing.T) {
	const size = 32 << 10
	for name, src := range costly(size) {
		for _, path := range []string{"m.md", "m.txt"} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := files.Read(t.Context(), strings.NewReader(src), path, format.Options{})
			runtime.ReadMemStats(&after)
			if err != nil && !fault.Is(err, fault.Invalid) {
				t.Errorf("%s in %s: %v", name, path, err)
			}
			if used := after.TotalAlloc - before.TotalAlloc; used > 600*size {
				t.Errorf("%s in %s took %d MB", name, path, used>>20)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	formattest.Refused(t, "m.md", strings.Repeat("</details>", 200_002), format.Options{}, "200,000 tags")
	if os.Getenv("COACH_TEST_FULL") != "" {
		formattest.Refused(t, "m.md", strings.Repeat("- a\n", 500_002), format.Options{}, "500,000 headings")
	}
	reference := "[x]: https://a.example/" + strings.Repeat("x", 1900) + "\n\n| Name |\n|-|\n"
	formattest.Refused(t, "m.md", reference+strings.Repeat("|[a][x]|\n", 3000), format.Options{}, "eight times its own size")

	tooLong := "[x]: https://a.example/" + strings.Repeat("x", 60_000) + "\n\n- [a][x]\n"
	formattest.Expect(t, formattest.Read(t, "m.md", tooLong, format.Options{Items: "list"}), "m > General > [a][x]")
	marks := strings.Repeat("*a*", 101)
	formattest.Expect(t, formattest.Read(t, "m.md", "- "+marks, format.Options{}), "m > General > "+marks)

	var deep strings.Builder
	for level := range 40 {
		fmt.Fprintf(&deep, "%s- [ ] level %d\n", strings.Repeat("  ", level), level)
	}
	if got := formattest.Show(formattest.Read(t, "m.md", deep.String(), format.Options{})); strings.Count(got, "level") != 40 {
		t.Error(got)
	}
}

func BenchmarkCostly5MB(b *testing.B) {
	sources := costly(5 << 20)
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = files.Read(b.Context(), strings.NewReader(sources[name]), "m.md", format.Options{})
			}
		})
	}
}

func BenchmarkReadme1MB(b *testing.B) {
	var src strings.Builder
	count := 0
	for src.Len() < 1<<20 {
		if count%50 == 0 {
			fmt.Fprintf(&src, "## Topic %d\n\n", count/50)
		}
		count++
		fmt.Fprintf(&src, "%d. ### How does `thing%d` differ from the others?\n\n", count, count)
		src.WriteString("    It keeps its state between calls, as [the manual](https://a.example/manual) explains at some length.\n\n" +
			"    - **First**: it is created once.\n    - **Second**: it is shared by all of its callers.\n\n" +
			"    ```js\n    const thing = make();\n    console.log(thing());\n    ```\n\n    **[⬆ Back to Top](#contents)**\n\n")
	}
	b.ReportAllocs()
	for b.Loop() {
		o, err := files.Read(b.Context(), strings.NewReader(src.String()), "README.md", format.Options{})
		if err != nil || o.Len() != count {
			b.Fatal(err)
		}
	}
}
