package plain_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/transfer"
)

func sheet(rows ...string) string { return "Topic,Name,Notes,Link\n" + strings.Join(rows, "\n") + "\n" }

func TestATypoMendedIsARename(t *testing.T) {
	b := newBench(t)
	in := transfer.ImportInput{Path: "testdata/typo-before.md", Study: "S"}
	b.run(in)
	due := b.Log(1, 5).Due
	in.Path = "testdata/typo-after.md"
	r := b.run(in)
	b.counts(r, 0, 1, 0, 0)
	b.want("1 S/General/What is a mutex?")
	if len(r.Notes) != 1 || r.Notes[0].Text != "What is a mutx? → What is a mutex?" || b.cards()[0].Due != due {
		t.Errorf("%+v %+v", r.Notes, b.cards())
	}
	b.counts(b.run(in), 0, 0, 1, 0)
}

func TestWhatIsARename(t *testing.T) {
	const long = "Readers see a snapshot and never wait for writers"
	for _, c := range []struct {
		before, after string
		same          bool
	}{
		{"Binray search", "Binary search", true},
		{"Hash map", "HashMap", true},
		{"What is mutex", "What is a mutex?", true},
		{"3. Two Sum", "4. Two Sum", true},
		{"Two Sum,,https://a.example/1", "Pair with a target sum,,https://a.example/1/", true},
		{"MVCC," + long, "Multi-version concurrency control," + long, true},
		{"BFS", "DFS", false},
		{"Min Stack", "Max Stack", false},
		{"Two Sum", "Two Sum II", false},
		{"House Robber II", "House Robber III", false},
		{"IPv4 header", "IPv6 header", false},
		{"C", "C++", false},
		{"Plan A", "Plan", false},
		{"Preorder traversal", "Postorder traversal", false},
		{"What is sync?", "What is async?", false},
		{"What is HTTP?,A protocol for documents", "What is HTTPS?,The same inside TLS", false},
		{"Merge Interval,,https://a.example/1", "Merge Intervals,,https://a.example/2", false},
		{"Heap,O(log n)", "Tree,O(log n)", false},
		{"Two Sum,Companies: Google Meta Amazon Apple Uber Lyft", "LRU,Companies: Google Meta Amazon Apple Uber Lyft", false},
	} {
		t.Run(c.before, func(t *testing.T) {
			b := newBench(t)
			b.load("s.csv", sheet("T,Stays", "T,"+c.before))
			r := b.load("s.csv", sheet("T,Stays", "T,"+c.after))
			if c.same {
				b.counts(r, 0, 1, 1, 0)
			} else if b.counts(r, 1, 0, 1, 1); len(r.Gone) == 1 && r.Gone[0].ID != 2 {
				t.Errorf("gone: %+v", r.Gone)
			}
		})
	}
}

func TestAnotherFileRenamesNothing(t *testing.T) {
	b := newBench(t)
	b.load("a.csv", sheet("T,Merge Interval", "T,Heaps", "T,Tries"))
	b.counts(b.load("b.csv", sheet("T,Merge Intervals", "U,Sorting")), 2, 0, 0, 0)
	b.counts(b.load("a.csv", sheet("T,Merge Interval", "T,Heaps", "T,Tries")), 0, 0, 3, 0)
}

func TestANameThatWasGivenUpIsFreeForAnother(t *testing.T) {
	b := newBench(t)
	b.load("s.csv", sheet("T,Old,,https://a.example/1"))
	b.load("s.csv", sheet("T,New,,https://a.example/1"))
	b.counts(b.load("s.csv", sheet("T,Old", "T,New,,https://a.example/1")), 1, 0, 1, 0)
	b.want("1 S/T/New", "2 S/T/Old")
}

func TestTheFilesMovesApplyAndYoursHold(t *testing.T) {
	b := newBench(t)
	b.load("s.csv", sheet("Array,Two Sum", "Array,3Sum", "Array,Islands", "Graphs,Ladder", "Graphs,Mispelt", "Graphs,Deleted typo"))
	b.edit(5, item.Edit{Name: new("My name")})
	b.must(b.Delete(t.Context(), prep.NodeID{Kind: prep.KindSubtopic, ID: 6}))

	r := b.load("s.csv", sheet("Arrays,Two Sum", "Arrays,3Sum", "Graphs,Islands", "Graphs,Ladder", "Graphs,Misspelt", "Graphs,Deleted typos"))
	b.counts(r, 0, 1, 4, 0)
	b.want("1 S/Arrays/Two Sum", "2 S/Arrays/3Sum", "3 S/Graphs/Islands", "4 S/Graphs/Ladder", "5 S/Graphs/My name")
	if r.TopicsAdded != 0 || r.LeftOut != 1 {
		t.Errorf("the topic should be renamed, and the deleted item stay deleted: %+v", r)
	}
}

func TestAFileFindsItsStudyAgain(t *testing.T) {
	b := newBench(t)
	b.load("plan.csv", sheet("T,A", "T,B"))
	b.counts(b.loadFreely("plan.csv", sheet("T,A", "T,B", "T,C")), 1, 0, 2, 0)
	b.want("1 S/T/A", "2 S/T/B", "3 S/T/C")
}

// Whatever is done to a file between imports, each of its items is in the store once, with its first id.
func TestEditedFilesNeverDuplicate(t *testing.T) {
	type row struct {
		topic, name string
		link        int
	}
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			b, rng := newBench(t), rand.New(rand.NewPCG(seed, 1))
			var rows []row
			ids, links := map[string]int64{}, 0
			for range 12 {
				for range 5 {
					topic, name := fmt.Sprint("Topic ", rng.IntN(3)), fmt.Sprint("Name ", rng.IntN(1_000_000))
					switch at := rng.IntN(len(rows) + 1); {
					case at == len(rows) || rng.IntN(3) == 0:
						links++
						rows = slices.Insert(rows, at, row{topic, name, links})
					case rng.IntN(4) == 0:
						rows[at].name = rows[rng.IntN(len(rows))].name // a twin
					case rng.IntN(2) == 0:
						rows[at].topic = topic
					default:
						rows[at].name = name
					}
				}
				var lines []string
				for _, r := range rows {
					lines = append(lines, fmt.Sprintf("%s,%s,,https://a.example/%d", r.topic, r.name, r.link))
				}
				b.load("s.csv", sheet(lines...))
				cards := b.cards()
				for _, c := range cards {
					if first, seen := ids[string(c.URL)]; seen && first != c.ID {
						t.Fatalf("%s was item %d and is now %d", c.URL, first, c.ID)
					}
					ids[string(c.URL)] = c.ID
				}
				if len(cards) != len(rows) {
					t.Fatalf("%d items for %d rows", len(cards), len(rows))
				}
				b.counts(b.load("s.csv", sheet(lines...)), 0, 0, len(rows), 0)
			}
		})
	}
}
