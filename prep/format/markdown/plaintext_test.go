package markdown_test

import (
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

func TestPlainTextAsPeopleTypeIt(t *testing.T) {
	const groups = "l > Arrays > Two Sum\nl > Arrays > 3Sum\nl > Trees > Invert"
	const cards = "l > General > What is a mutex? \"A lock.\\n\\nOne holder.\"\nl > General > Why? \"Races\""
	for name, c := range map[string]struct{ src, want string }{
		"indents":        {"Arrays\n  Two Sum\n  3Sum\nTrees\n\tInvert\n", groups},
		"bullets":        {"Arrays:\n- Two Sum\n- 3Sum\n\nTrees:\n1. Invert\n", groups},
		"a stray indent": {"Two Sum\n 3Sum\nInvert\n", "l > General > Two Sum\nl > General > 3Sum\nl > General > Invert"},
		"links below":    {"Two Sum\nhttps://a.example/1\n3Sum\n", "l > General > Two Sum <https://a.example/1>\nl > General > 3Sum"},
		"labelled cards": {"1. Q: What is a mutex?\nA: A lock.\n\nOne holder.\n2. Q: Why?\n\nA: Races\n", cards},
		"bare cards":     {"What is a mutex?\nA lock.\n\nOne holder.\n\nWhy?\nRaces\n", cards},
		"only questions": {"Why?\nHow?\n\nWhen?\nDesign a cache\n", "l > General > Why?\nl > General > How?\nl > General > When?\nl > General > Design a cache"},
		"Quizlet":        {"ACID\t- atomic\n- durable\nCAP\ttwo\n", "l > General > ACID \"- atomic\\n- durable\"\nl > General > CAP \"two\""},
	} {
		t.Run(name, func(t *testing.T) { formattest.Expect(t, formattest.Read(t, "l.txt", c.src, format.Options{}), c.want) })
	}
}

func TestPlainText(t *testing.T) {
	o := formattest.Read(t, "l.txt", "1. Two Sum - https://a.example/two_(sum)\n\n\t• TCP/IP, briefly\n-----\n[x] 404\n-1 as a sentinel\n"+
		"Q: What is a mutex?\nA: A lock.\nOne holder.\n\nLast\n", format.Options{})
	formattest.Expect(t, o, `
l > General > Two Sum <https://a.example/two_(sum)>
l > General > TCP/IP, briefly
l > General > 404
l > General > -1 as a sentinel
l > General > What is a mutex? "A lock.\nOne holder."
l > General > Last`)
	formattest.Expect(t, formattest.Read(t, "l.txt", "ACID\tfour, not three\nCAP\ttwo\n", format.Options{}), `
l > General > ACID "four, not three"
l > General > CAP "two"`)
}
