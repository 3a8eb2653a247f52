package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

func TestOneListInManyShapes(t *testing.T) {
	const want = "s > Arrays > Two Sum \"a map\"\ns > Graphs > Islands \"a flood\""
	const sum, islands = `"question": "Two Sum", "answer": "a map"`, `"question": "Islands", "answer": "a flood"`
	flat := `{"category": "Arrays", ` + sum + "},\n" + `{"category": "Graphs", ` + islands + `}`
	for name, src := range map[string]string{
		"a list":                "[" + flat + "]",
		"in a fence":            "```json\n[" + flat + "]\n```\n",
		"one on each line":      strings.Replace(flat, "},", "}", 1),
		"in wrappers":           `{"version": 2, "data": {"questionList": [` + flat + `]}}`,
		"beside an app's state": `{"flashcards": [` + flat + `], "stats": {"correct": 0, "total": 6}}`,
		"under group names":     `{"Arrays": [{` + sum + `}], "Graphs": [{` + islands + `}]}`,
		"groups as objects":     `[{"topic": "Arrays", "position": 1, "problems": [{` + sum + `}]}, {"name": "Graphs", "cards": [{` + islands + `}]}]`,
		"a titled document":     `{"title": "Mine", "sections": [{"title": "Arrays", "questions": [{` + sum + `}]}, {"title": "Graphs", "questions": [{` + islands + `}]}]}`,
		"keyed by id":           `{"Arrays": {"q1": {` + sum + `}}, "Graphs": {"q2": {` + islands + `}}}`,
		"keyed by name":         `{"Arrays": {"Two Sum": {"answer": "a map"}}, "Graphs": {"Islands": {"answer": "a flood"}}}`,
		"pairs":                 `{"Arrays": [["Two Sum", "a map"]], "Graphs": [["Islands", "a flood"]]}`,
		"other keys and ids":    `[{"id": 1, "topicName": "Arrays", "text": "Two Sum", "model_answer": "a map", "done": false}, {"id": 2, "model_answer": "a flood", "text": "Islands", "topicName": "Graphs", "note": null}]`,
	} {
		t.Run(name, func(t *testing.T) { formattest.Expect(t, formattest.Read(t, "s.json", src, format.Options{}), want) })
	}
}

func TestJSONLists(t *testing.T) {
	for name, c := range map[string]struct{ src, want string }{
		"words under groups": {`{"Go": ["Maps", "Channels"], "SQL": {"Joins": ["Anti"]}}`, "s > Go > Maps\ns > Go > Channels\ns > SQL / Joins > Anti"},
		"fronts as keys":     {`{"What is a heap?": "A tree", "What is a trie?": "By prefix"}`, "s > General > What is a heap? \"A tree\"\ns > General > What is a trie? \"By prefix\""},
		"levels are no topics": {
			`{"easy": [{"title": "Two Sum", "pattern": ["Arrays", "Hashing"]}], "hard": [{"title": "Median", "pattern": ["Search"]}]}`,
			"s > Arrays > Two Sum \"pattern: Arrays, Hashing\\ndifficulty: easy\"\ns > Search > Median \"difficulty: hard\"",
		},
		"the ends of LeetCode's addresses": {
			`[{"neetcode150": true, "problem": "Two Sum", "link": "two-sum/", "go": true}, {"problem": "Walls", "link": "walls/", "freeLink": "https://a.example/w"}]`,
			"s > General > Two Sum <https://leetcode.com/problems/two-sum/> \"tags: neetcode150, go\"\n" +
				"s > General > Walls <https://leetcode.com/problems/walls/> \"free Link: https://a.example/w\"",
		},
		"the ends of unknown addresses": {`[{"title": "Two Sum", "slug": "two-sum"}]`, `s > General > Two Sum "slug: two-sum"`},
		"options, without the answer": {
			`[{"question": "Stable?", "answers": [{"id": 1, "text": "quick", "isCorrect": false}, {"id": 2, "text": "merge", "isCorrect": true}]}]`,
			`s > General > Stable? ?"- quick\n- merge" "merge"`,
		},
		"a file's name beside the question": {
			`[{"name": "closures-explained.md", "question": "What is a closure?"}]`,
			`s > General > What is a closure? "name: closures-explained.md"`,
		},
		"an item's own lists": {
			`[{"title": "LRU", "topicTags": [{"name": "Design", "slug": "design"}], "similarQuestions": [{"title": "LFU"}]}]`,
			`s > General > LRU "topic Tags: Design\nsimilar Questions: title: LFU"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			formattest.Expect(t, formattest.Read(t, "s.json", c.src, format.Options{}), c.want)
		})
	}
}

func TestJSONTakesASheetsChoices(t *testing.T) {
	const src = `[{"title": "LRU", "question": "Design a cache"}, {"title": "Trie", "question": "Build a tree"}]`
	formattest.Refused(t, "s.json", src, format.Options{}, `"title"`, "--name-column")
	formattest.Expect(t, formattest.Read(t, "s.json", src, format.Options{Columns: format.Columns{Name: "question", Topic: "title"}}),
		"s > LRU > Design a cache\ns > Trie > Build a tree")
}

func TestBadJSONLists(t *testing.T) {
	formattest.Refused(t, "s.json", "[\n{\"name\": \"A\"},\n]", format.Options{}, "not valid JSON at line")
	formattest.Refused(t, "s.json", `[{"name": "A"}, {"name"`, format.Options{}, "not valid JSON")
	formattest.Refused(t, "s.json", `[]`, format.Options{}, "nothing to import")
	formattest.Refused(t, "s.json", strings.Repeat("[", 100_000), format.Options{}, "32 levels")

	var sparse strings.Builder
	for i := range 16_000 {
		fmt.Fprintf(&sparse, `{"name": "A", "k%d": 1}`, i)
	}
	formattest.Refused(t, "s.json", sparse.String(), format.Options{}, "10,000,000 cells")
}
