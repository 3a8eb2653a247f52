package form_test

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/form"
)

func sample(t testing.TB) string {
	typed, err := os.ReadFile("testdata/screen.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(typed)
}

func TestAFormIsReadHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	want := interview.RecordInput{
		Source: interview.SourceReal, FromFile: true, RoleTitle: "Ward nurse", Outcome: "rejected", Summary: "Phone screen with Zoë, 30 minutes.",
		Turns: []interview.Exchange{{
			Question: "What are the signs of sepsis?", Answer: "Fever and a fast pulse.\nI forgot the rest.",
			Score: 2, Notes: "Also confusion, low blood pressure and fast breathing.",
		}, {
			Question: "Tell me about a conflict with a colleague.", Score: 4,
			Answer: "We disagreed about a handover.\nGoal: a safe night shift.\nResult: we now use a checklist.",
		}},
		Gaps:   []interview.Gap{{Name: "The sepsis six", Description: "Three to give and three to take."}, {Name: "Early warning scores"}},
		Habits: []string{"Apologises before answering"},
	}
	for name, changes := range map[string][]string{
		"as it is":        {},
		"Windows":         {"\n", "\r\n"},
		"spelt out":       {"Q:", "Question 1:", "A:", "my answer :", "Notes:", "NOTE:", "rejected", "Rejected."},
		"numbered":        {"Q:", "Q2.", "A:", "A2)", "- ", "1. "},
		"bold":            {"Q:", "**Q:**", "A:", "**A**:", "Score: 2", "- **Score:** **2**/5", "Gaps:", "**Gaps**"},
		"headings":        {"Q:", "---\n### Q:", "Gaps:", "## Gaps", "Habits:", "Habits"},
		"label above":     {"Q: ", "## Question 3\n\n", "A: ", "Answer:\n", "Habits:\n- ", "Habit: "},
		"pasted":          {"Q: ", "Q：", "Score: 4", "Score:\u00a04 out of 5", "- ", "• "},
		"outcome last":    {"Outcome: rejected\n", "", "Gaps:", "Outcome: failed\nGaps:"},
		"in the template": {"Role:", strings.Split(form.Template, "Role:")[0] + "Role:", "Gaps:", "Q:\nA:\nScore: n/a\nItem:\n\nStrengths:\n- none\nGaps:"},
	} {
		got, err := form.Parse(strings.NewReplacer(changes...).Replace(sample(t)))
		if err != nil || !reflect.DeepEqual(got.Input, want) {
			t.Errorf("%s: %+v, %v", name, got.Input, err)
		}
	}
	if blank, err := form.Parse(form.Template); err != nil || !blank.IsBlank() {
		t.Errorf("the template reads as %+v, %v", blank, err)
	}
}

func TestCodeAndChoicesAreNotLabels(t *testing.T) {
	t.Parallel()
	const question, answer = "Which?\nA. One\nB. Two", "```yaml\n# a comment\nscore: 9\n<!-- kept -->\nq: 1\n```\nStrengths: speed"
	got, err := form.Parse("Goal: Acme\nQ: " + question + "\nA: " + answer + "\nScore: 3 - slow\nItem: YAML\nDimensions:\n- Structure: 4/5 clear")
	want := interview.Exchange{Question: question, Answer: answer, Score: 3, Notes: "slow"}
	if err != nil || got.Input.Turns[0] != want || got.Items[0] != "YAML" || got.Goal != "Acme" ||
		got.Input.Dimensions[0] != (interview.Dimension{Name: "Structure", Score: 4, Note: "clear"}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWhatIsUnclearIsRefusedWithItsLine(t *testing.T) {
	t.Parallel()
	for typed, says := range map[string]string{
		"Q: a\nScore: 6":                 `Line 2 has the score "6"`,
		"Q: a\nScore: 4/10":              `Line 2 has the score "4/10"`,
		"Q: a\nScore: 3.5":               `Line 2 has the score "3.5"`,
		"Q: a\nScore: 3-4":               `Line 2 has the score "3-4"`,
		"Q: a\nScore: good":              `Line 2 has the score "good"`,
		"Q: a\nScore: 3\nWhy?\nScore: 2": "Line 4 has a second score for the question on line 1",
		"Why?\nScore: 2":                 "Line 2 belongs to no question",
		"\nQ:\nA: b":                     "Line 2 begins a question",
		"Outcome: great":                 `Line 1 has the outcome "great"`,
		"Q: a\nA: ```\nScore: 2":         "Line 2 opens",
		"Q: a\nA: caf\xe9":               "Line 2 is not UTF-8",
	} {
		if _, err := form.Parse(typed); !fault.Is(err, fault.Invalid) || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: got %v, want %q", typed, err, says)
		}
	}
}

// FuzzParse checks that any text is either refused with its line, or read into
// questions that have words and valid scores. Wherever the text leaves off, a
// further line is kept whole.
func FuzzParse(f *testing.F) {
	f.Add(sample(f))
	f.Add(form.Template)
	f.Add("Q1. a\n**A:** ```\nb\n```\nScore: 3/5 c\nItem: d\nDimensions:\n- e: 2")
	f.Fuzz(func(t *testing.T, typed string) {
		const further = "Zebra: a line of no label"
		got, err := form.Parse(typed + "\n" + further)
		if err != nil {
			if !fault.Is(err, fault.Invalid) || !strings.HasPrefix(err.Error(), "Line ") {
				t.Fatal(err)
			}
			return
		}
		if !strings.Contains(fmt.Sprintf("%+v", got), further) {
			t.Fatalf("the last line is lost in %+v", got)
		}
		if len(got.Items) != len(got.Input.Turns) {
			t.Fatalf("%d items for %d questions", len(got.Items), len(got.Input.Turns))
		}
		for _, e := range got.Input.Turns {
			if e.Question == "" || e.Score < 0 || e.Score > 5 {
				t.Fatalf("read %+v", e)
			}
		}
	})
}

func TestAFormGivesADateAndWhatANewItemNeeds(t *testing.T) {
	t.Parallel()
	got, err := form.Parse("Date: yesterday\nQ: Reverse a rope\nA: I asked.\nType: of rope\nDate: none\nType: Problem\n**Key points:**\n- Swap.\n- Recurse.\nScore: 2")
	want := interview.Exchange{
		Question: "Reverse a rope", Answer: "I asked.\nType: of rope\nDate: none", Type: "problem", KeyPoints: "- Swap.\n- Recurse.", Score: 2,
	}
	if err != nil || got.Input.Date != "yesterday" || len(got.Input.Turns) != 1 || got.Input.Turns[0] != want {
		t.Errorf("got %+v, %v", got.Input, err)
	}
}

func TestADateMayFollowTheQuestions(t *testing.T) {
	t.Parallel()
	got, err := form.Parse("Q: Raft\nA: Terms.\nScore: 2\nDate: yesterday\nOutcome: rejected")
	if err != nil || got.Input.Date != "yesterday" || got.Input.Turns[0].Notes != "" {
		t.Errorf("got %+v, %v", got.Input, err)
	}
}
