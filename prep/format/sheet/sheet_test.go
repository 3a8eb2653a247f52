package sheet_test

import (
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

func TestOneSheetSavedManyWays(t *testing.T) {
	const want = `
s > Arrays > Two Sum <https://a.example/1> "map, one pass"
s > Arrays > 3Sum <https://a.example/2>
s > Trees > Invert <https://a.example/3> "swap"`
	const body = "Two Sum,Arrays,\"map, one pass\",https://a.example/1\n3Sum,Arrays,,https://a.example/2\nInvert,Trees,swap,https://a.example/3\n"
	const clean = "Problem,Category,Notes,Link\n" + body
	separated := func(sep string) string {
		return strings.ReplaceAll(strings.ReplaceAll(clean, ",", sep), "map"+sep, "map,")
	}
	for name, src := range map[string]string{
		"clean":              clean,
		"semicolons":         separated(";"),
		"tabs":               separated("\t"),
		"pipes":              separated("|"),
		"sep line":           "sep=;\n" + separated(";"),
		"padded":             separated(" \u00a0, "),
		"title":              "My questions,,,\nUpdated,2026-01-02,,\n,,,\n" + clean,
		"pasted from a chat": "```csv\n" + clean + "```\n",
		"blank rows":         strings.ReplaceAll(clean, "\n", "\n,,,\n\n"),
		"empty columns":      "," + strings.ReplaceAll(clean, "\n", ",,\n,"),
		"other words":        "QUESTION TITLE,Pattern:,answer,LeetCode URL\n" + body,
		"repeated header":    strings.Replace(clean, "Invert", "Problem,Category,Notes,Link\nInvert", 1),
		"total":              clean + "Total,3,,\n",
		"merged topics":      strings.Replace(clean, "3Sum,Arrays", "3Sum,", 1),
		"numbered, reordered": "#,url,Topic,Name,Back\n1,https://a.example/1,Arrays,Two Sum,\"map, one pass\"\n" +
			"2,https://a.example/2,Arrays,3Sum\n3,https://a.example/3,Trees,Invert,swap\n",
		"no header": "1,Arrays,Two Sum,https://a.example/1,\"map, one pass\"\n2,Arrays,3Sum,https://a.example/2,\n3,Trees,Invert,https://a.example/3,swap\n",
		"section rows": "Problem,Link,Notes\nArrays,,\nTwo Sum,https://a.example/1,\"map, one pass\"\n3Sum,https://a.example/2,\n" +
			"Trees,,\nInvert,https://a.example/3,swap\n",
	} {
		t.Run(name, func(t *testing.T) { formattest.Expect(t, formattest.Read(t, "s.csv", src, format.Options{}), want) })
	}
}

func TestSheets(t *testing.T) {
	for name, c := range map[string]struct{ src, want string }{
		"other columns are kept": {
			"Problem,Title,Difficulty\n217,Contains Duplicate,Easy\n",
			`s > General > Contains Duplicate "Problem: 217\nDifficulty: Easy"`,
		},
		"numbers can be names": {"Question,Answer\n404,Not found\n", `s > General > 404 "Not found"`},
		"topic and subtopic":   {"Topic,Subtopic\nSQL,Joins\n", "s > SQL > Joins"},
		"category and topic":   {"Category,Topic\nSQL,Joins\nSQL,Indexes\n", "s > SQL > Joins\ns > SQL > Indexes"},
		"study column":         {"Deck,Front,Back\nGo,nil,zero\n", `Go > General > nil "zero"`},
		"list of topics":       {"Title,Topics\nLRU,\"Design, Hashing\"\n", `s > Design > LRU "Topics: Design, Hashing"`},
		"address with no scheme": {
			"Name,Link\nA,www.a.example/x\nB,ask Sam\n",
			"s > General > A <https://www.a.example/x>\ns > General > B \"Link: ask Sam\"",
		},
		"one column": {"Questions\nWhy?\nLocks, latches\n", "s > General > Why?\ns > General > Locks, latches"},
		"commas in a list": {
			"TCP, UDP\nGET, PUT\nDNS\nTLS\nBGP\n",
			"s > General > TCP, UDP\ns > General > GET, PUT\ns > General > DNS\ns > General > TLS\ns > General > BGP",
		},
		"code on a card":    {"Swap\tt = a; a = b; b = t; c = t; d = t\n", `s > General > Swap "t = a; a = b; b = t; c = t; d = t"`},
		"unquoted commas":   {"front,back\nACID,atomic, consistent\n", `s > General > ACID "atomic, consistent"`},
		"typed quotes":      {"\"Fizz\" or \"Buzz\",a 5\" disk\nNext,row\n", "s > General > \"Fizz\" or \"Buzz\" \"a 5\\\" disk\"\ns > General > Next \"row\""},
		"commas in answers": {"ACID;a, b, c\nCAP;d, e, f\n", "s > General > ACID \"a, b, c\"\ns > General > CAP \"d, e, f\""},
		"data that sounds like a heading": {
			"Design Patterns,https://a.example/1\nHeap,https://a.example/2\n",
			"s > General > Design Patterns <https://a.example/1>\ns > General > Heap <https://a.example/2>",
		},
		"a first card that is a usual heading": {
			"Index,A sorted copy of some columns\nWAL,A log\n",
			"s > General > Index \"A sorted copy of some columns\"\ns > General > WAL \"A log\"",
		},
		"a cell past the header": {"Name,Link\nA,https://a.example/1, redo\n", `s > General > A <https://a.example/1> "redo"`},
		"an unknown column that groups the rows": {
			"Name,Kind\n" + "a,X1\nb,X1\nc,X1\n" + "d,X2\ne,X2\nf,X2\n" + "g,X3\nh,X3\ni,X3\n",
			"s > X1 > a\ns > X1 > b\ns > X1 > c\ns > X2 > d\ns > X2 > e\ns > X2 > f\ns > X3 > g\ns > X3 > h\ns > X3 > i",
		},
		"header in unknown words": {
			"Oppgave,Lenke\nA,https://a.example/1\nB,https://a.example/2\n",
			"s > General > A <https://a.example/1>\ns > General > B <https://a.example/2>",
		},
		"long statements beside a title": {
			"Title,Question\nLRU," + strings.Repeat("long ", 14) + "\n",
			`s > General > LRU ?"` + strings.TrimSpace(strings.Repeat("long ", 14)) + `"`,
		},
	} {
		t.Run(name, func(t *testing.T) { formattest.Expect(t, formattest.Read(t, "s.csv", c.src, format.Options{}), c.want) })
	}
}

func TestAmbiguousSheetNamesTheFlag(t *testing.T) {
	const src = "Title,Question\nLRU,Design a cache\nTrie,Build a prefix tree\n"
	formattest.Refused(t, "s.csv", src, format.Options{}, `"Title"`, `"Question"`, "--name-column")
	for _, choice := range []string{"question", "2"} {
		o := formattest.Read(t, "s.csv", src, format.Options{Columns: format.Columns{Name: choice, Topic: "Title"}})
		formattest.Expect(t, o, "s > LRU > Design a cache\ns > Trie > Build a prefix tree")
	}
	formattest.Refused(t, "s.csv", src, format.Options{Columns: format.Columns{Name: "Nope"}}, "Nope", `"Title"`)
}

func TestHeaderOption(t *testing.T) {
	formattest.Expect(t, formattest.Read(t, "s.csv", "Name,Link\n", format.Options{Columns: format.Columns{Header: "none"}}), `s > General > Name "Link"`)
	formattest.Expect(t, formattest.Read(t, "s.csv", "x\nOrd\nhund\n", format.Options{Columns: format.Columns{Header: "2"}}), "s > General > hund")
	formattest.Refused(t, "s.csv", "a\n", format.Options{Columns: format.Columns{Header: "9"}}, "--header")
}

func TestSheetReportsLines(t *testing.T) {
	o := formattest.Read(t, "s.csv", "Plan\n\nname,notes\nA,\"1\n2\"\n,orphan\nB,\n", format.Options{})
	if got := formattest.Remarks(o.LeftOut); got != "1: a title above the table\n6: has no name" {
		t.Error(got)
	}
	if line := formattest.Items(o)[1].Line; line != 7 {
		t.Errorf("B is on line %d, want 7", line)
	}
}

func TestUnclosedQuoteSwallowsNothing(t *testing.T) {
	formattest.Refused(t, "s.csv", "name,notes\nA,\"open\nB,fine\n", format.Options{}, "line 2", "never closed")
	formattest.Refused(t, "s.csv", "name,notes\nA,\"open\nB,\"fine\"\n", format.Options{}, "line 2")
}

func TestStoriesFromNotion(t *testing.T) {
	o := formattest.Read(t, "Stories 1a2b3c4d5e6f47a8b9c0d1e2f3a4b5c6_all (1).csv", "Question,Task\nA conflict,Decide\nA failure,Restore\n", format.Options{})
	formattest.Expect(t, o, "Stories > General > A conflict \"Task: Decide\"\nStories > General > A failure \"Task: Restore\"")
}

func TestATopicInEachColumn(t *testing.T) {
	all := format.Options{Columns: format.Columns{Topic: "all"}}
	const two = "s > Arrays > Two Sum\ns > Arrays > 3Sum\ns > Graphs > Islands"
	for src, want := range map[string]string{
		"Arrays,Graphs\nTwo Sum,Islands\n3Sum,\n":                    two,
		"My plan,,\nArrays,,Graphs\nTwo Sum,,Islands\n3Sum,,\n":      two,
		"Arrays,Graphs\nTwo Sum,Islands\n3Sum,Ladder\n,Clone\n":      two + "\ns > Graphs > Ladder\ns > Graphs > Clone",
		"Arrays,Graphs,DP\nTwo Sum,Islands,LIS\n3Sum,Ladder,Coins\n": two + "\ns > Graphs > Ladder\ns > DP > LIS\ns > DP > Coins",
	} {
		formattest.Refused(t, "s.csv", src, format.Options{}, `"Arrays"`, `"Graphs"`, "--topic-column all", "--name-column 1")
		formattest.Expect(t, formattest.Read(t, "s.csv", src, all), want)
	}
	formattest.Expect(t, formattest.Read(t, "s.csv", "hund,dog\nkatt,cat\nfisk,\n", format.Options{Columns: format.Columns{Name: "1"}}),
		"s > General > hund \"dog\"\ns > General > katt \"cat\"\ns > General > fisk")
}
