package markdown_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

// ticks lets a raw string hold code.
var ticks = strings.NewReplacer("´", "`")

func readCase(t *testing.T, name string) *format.Outline {
	t.Helper()
	src, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return formattest.Read(t, name, string(src), format.Options{Study: "S"})
}

// Each file is a small look-alike of a kind that people keep.
func TestKindsOfFile(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"sibling-headings.md": `
S > Databases > What is a page? "The unit that the engine reads and writes."
S > Databases > Why keep a log? "So that a crash loses no committed work."
S > Databases > What is a checkpoint? "A point from which recovery may start."
S > Databases > Heap files vs. sorted files "- Heap files append quickly\n- Sorted files scan ranges quickly"
S > Databases > Give examples of lock modes "- Shared\n- Exclusive"
S > Databases > When is a scan cheaper than an index? "When most rows match."`,
		"statement-headings.md": `
S > Lists > Reverse a list in place "´´´go\nfor i, j := 0, len(s)-1; i < j; i, j = i+1, j-1 { s[i], s[j] = s[j], s[i] }\n´´´"
S > Lists > Cost of a list lookup "Linear in the length."
S > Lists > Spot a cycle "- Use a slow and a fast pointer\n- They meet if there is a cycle"
S > Lists > Find the middle "- Move one pointer twice as fast\n- Stop when it reaches the end"`,
		"heading-inside-answer.md": `
S > Language questions > What is a closure? "A function with the variables around it."
S > Language questions > How do copy and move differ? "One duplicates and one transfers.\n\n## Takeaways\n\n- A copy leaves the source usable\n- A move does not"
S > Language questions > What is a generator? "A function that can pause."
S > Language questions > What is a macro? "Code that writes code."`,
		"long-summary.md": `
S > Basics > What does a pipe do? "Joins one output to the next input."
S > Basics > What is wrong with this script? ?"´´´sh\nfor f in $(ls); do rm $f; done\n´´´" "Names with spaces are split."
S > Basics > Which of these is a builtin? ?"* grep\n* cd" "The second one."
S > Basics > What is a subshell? "A child copy of the shell."
S > Basics > What is a trap? "A handler for a signal."`,
		"code-in-question.md": `
S > Output quiz > What does this print? ?"´´´python\nprint(7 // 2)\n´´´\n\n- A: ´3´\n- B: ´3.5´" "A. The operator rounds down."
S > Output quiz > What does this print? (2) ?"´´´python\nprint(\"ab\" * 2)\n´´´\n\n- A: ´ab2´\n- B: ´abab´" "B. The string repeats."`,
		"preface.md": `
S > Sampling > What is a sample? "A part of the population."
S > Sampling > What is bias? "A systematic error."`,
		"obsidian-heading-front.md": `
S > General > Sliding window "The bytes a sender may have in flight."
S > General > Handshake steps "- Client proposes\n- Server agrees\n- Client confirms"`,
		"obsidian-notes-and-cards.md": `
S > Cards > What does a full ring buffer do? "It blocks or overwrites."
S > Cards > What is backpressure? "Slowing the producer"`,
		"cloze-lines.md": `
S > General > What does a bloom filter never give? "A false negative."
S > General > A heap's top is read in [...] time. "A heap's top is read in constant time."
S > General > What is a trie keyed by? "Prefixes."
S > General > Merge sort needs [...] extra space. "Merge sort needs linear extra space."`,
		"arrow-cards.md": `
S > Concurrency > What is a mutex? "A lock with one owner"
S > Concurrency > Semaphore "A counter of permits"`,
		"outliner.md": `
S > Streams > What is a port? "- A number that picks a process."
S > Streams > What is a segment? "- One piece of the stream."
S > Naming > What is a resolver? "- A client of the name system."`,
		"pasted-pdf.txt": `
S > Product sense > How would you improve a bus timetable?
S > Product sense > Design a kettle for people who live alone and have poor eyesight.
S > Product sense > Which tool do you use most, and why?
S > Metrics > Sign-ups fell by a tenth overnight. What do you check first?
S > Metrics > How would you measure a help page?`,
		"stray-tab.txt": `
S > Arrays > Pair with a target sum
S > Arrays > Rotate a list
S > Graphs > Count the islands`,
	} {
		t.Run(name, func(t *testing.T) { formattest.Expect(t, readCase(t, name), ticks.Replace(want)) })
	}
}

func TestObsidianSchedules(t *testing.T) {
	t.Parallel()
	items := formattest.Items(readCase(t, "obsidian-notes-and-cards.md"))
	items = append(items, formattest.Items(formattest.Read(t, "m.md",
		"Both ways:::sides\n<!--SR:!2027-05-01,9,250!2027-04-02,3,110!2000-01-01,1,250-->\n\nNew::card\n", format.Options{}))...)
	due := func(month time.Month, day int) time.Time { return time.Date(2027, month, day, 12, 0, 0, 0, time.Local) }
	for i, want := range []format.Schedule{
		{Due: due(time.March, 1), Interval: 40, Ease: 2.9, Streak: 2},
		{Due: due(time.February, 1), Interval: 10, Ease: 2.5, Streak: 2},
		{Due: due(time.April, 2), Interval: 3, Ease: 1.3, Streak: 1},
	} {
		if got := items[i].Schedule; got == nil || *got != want {
			t.Errorf("%q has %v, want %v", items[i].Name, got, want)
		}
	}
	if items[3].Schedule != nil {
		t.Errorf("a new card has the schedule %v", items[3].Schedule)
	}
}

func TestLogseqSchedules(t *testing.T) {
	t.Parallel()
	items := formattest.Items(formattest.Read(t, "m.md", `- Mutex #card
  card-last-interval:: 11.2
  card-repeats:: 3
  card-ease-factor:: 2.8
  card-next-schedule:: 2027-03-01T09:30:00.000Z
	- One owner
- Latch #card
  card-last-interval:: -1
  card-ease-factor:: NaN
  card-next-schedule:: 2027-03-01T09:30:00.000Z
- Semaphore #card
  card-next-schedule:: nil
	- A counter
`, format.Options{}))
	due := time.Date(2027, time.March, 1, 9, 30, 0, 0, time.UTC)
	for i, want := range []format.Schedule{{Due: due, Interval: 11, Ease: 2.8, Streak: 2}, {Due: due, Interval: 1, Ease: 1.3, Streak: 1}} {
		if got := items[i].Schedule; got == nil || *got != want {
			t.Errorf("%q has %v, want %v", items[i].Name, got, want)
		}
	}
	if items[2].Schedule != nil {
		t.Errorf("a new card has the schedule %v", items[2].Schedule)
	}
}
