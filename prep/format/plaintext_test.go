package format_test

import (
	"testing"

	"github.com/coach/coach/prep/format"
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
		t.Run(name, func(t *testing.T) { expect(t, read(t, "l.txt", c.src, format.Options{}), c.want) })
	}
}
