package sheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
	"github.com/coach/coach/prep/format/sheet"
)

func TestSheetsAsPeopleKeepThem(t *testing.T) {
	for name, c := range map[string]struct{ src, want string }{
		"sections in a column of numbers, not at the top": {
			"Problem,Name\n1,Warm up\nTREES,\n41,Invert\nGRAPHS,\n12,Islands\n",
			"s > General > Warm up \"Problem: 1\"\ns > TREES > Invert \"Problem: 41\"\ns > GRAPHS > Islands \"Problem: 12\"",
		},
		"an item with nothing filled in, among sections": {
			"No,Name,Notes\nTREES,,\n1,Invert,swap\n,Diameter,\n2,Depth,count\n",
			"s > TREES > Invert \"swap\"\ns > TREES > Diameter\ns > TREES > Depth \"count\"",
		},
		"addresses as names": {
			"Problem\nhttps://leetcode.com/problems/two-sum-ii/description/\nhttps://en.wikipedia.org/wiki/Bloom_filter\nhttps://youtu.be/3OamzN90kPg\nhttps://a.example/task/1068\n",
			`s > General > Two Sum II <https://leetcode.com/problems/two-sum-ii/description/>
s > General > Bloom Filter <https://en.wikipedia.org/wiki/Bloom_filter>
s > General > youtu.be/3OamzN90kPg <https://youtu.be/3OamzN90kPg>
s > General > a.example/task/1068 <https://a.example/task/1068>`,
		},
		"HTML between tabs": {
			"What is <b>ACID</b>?\tFour&nbsp;promises\nWhat does <br> do?\tIt breaks a line\nIs List<T> covariant?\tNo\n",
			"s > General > What is ACID? \"Four promises\"\ns > General > What does <br> do? \"It breaks a line\"\ns > General > Is List<T> covariant? \"No\"",
		},
		"a counter saved by a script": {"No,Name\n1.0,A\n2.0,B\n", "s > General > A\ns > General > B"},
		"a counter with no heading":   {"1.0,Heap,a tree\n2.0,Trie,by prefix\n", "s > General > Heap \"a tree\"\ns > General > Trie \"by prefix\""},
		"options in columns": {
			"question,a,b,c,answer\nWhich is stable?,quick,merge,heap,b\n",
			`s > General > Which is stable? ?"a: quick\n\nb: merge\n\nc: heap" "b"`,
		},
		"code below the question": {
			"Question,Answer\n\"What is printed?\nif x:\n  y()\",nothing\n",
			`s > General > What is printed? ?"if x:\n  y()" "nothing"`,
		},
		"a first card beside a usual heading": {
			"What is ACID?,Four promises,note\nWhat is a WAL?,A log,\n",
			"s > General > What is ACID? \"Four promises\\n\\nnote\"\ns > General > What is a WAL? \"A log\"",
		},
		"a chapter's number and name": {"Chapter,Chapter name,Question\n1,Trees,Why?\n", `s > Trees > Why? "Chapter: 1"`},
		"two columns of cards":        {"hund,dog\nkatt,cat\nfisk,fish\n", "s > General > hund \"dog\"\ns > General > katt \"cat\"\ns > General > fisk \"fish\""},
	} {
		t.Run(name, func(t *testing.T) { formattest.Expect(t, formattest.Read(t, "s.csv", c.src, format.Options{}), c.want) })
	}
}

func TestTwoEquallyLongTopicColumns(t *testing.T) {
	const src = "Arrays,Graphs\nTwo Sum,Islands\n3Sum,Ladder\n"
	formattest.Refused(t, "s.csv", src, format.Options{}, "--topic-column all", "--name-column 1")
	formattest.Expect(t, formattest.Read(t, "s.csv", src, format.Options{Columns: format.Columns{Topic: "all"}}),
		"s > Arrays > Two Sum\ns > Arrays > 3Sum\ns > Graphs > Islands\ns > Graphs > Ladder")
}

func TestTopicColumnsInADocument(t *testing.T) {
	for src, want := range map[string]string{
		"Arrays|Graphs\nTwo Sum|Islands\n3Sum|Ladder":              "Arrays/Two Sum, Arrays/3Sum, Graphs/Islands, Graphs/Ladder",
		"Mine|Theirs\nTwo Sum|Islands\n|Ladder":                    "Mine/Two Sum, Theirs/Islands, Theirs/Ladder",
		"Feature|TCP|UDP\nOrder|kept|lost\nSetup|a handshake|none": "/Order, /Setup",
	} {
		lines := strings.Split(src, "\n")
		table := sheet.Table{Header: strings.Split(lines[0], "|")}
		for _, line := range lines[1:] {
			table.Rows = append(table.Rows, sheet.Row{Cells: strings.Split(line, "|")})
		}
		entries, _, err := table.Entries(format.Columns{})
		var got []string
		for _, e := range entries {
			got = append(got, e.Topic+"/"+e.Name)
		}
		if err != nil || strings.Join(got, ", ") != want {
			t.Errorf("got %v, %v; want %s", got, err, want)
		}
	}
}

func TestColumnsSetTypesAndMinutes(t *testing.T) {
	for src, want := range map[string]string{
		"Name,Difficulty\nA,Easy\nB,🟡 Medium\nC,HARD\nD,":               "problem 18, problem 28, problem 37, concept 0",
		"Two Sum,Easy\nLRU Cache,Hard":                                  "problem 18, problem 37",
		"Name,Link\nA,https://leetcode.com/problems/a\nB,https://a.com": "problem 0, concept 0",
		"Name,Level,Duration\nA,Easy,15\nB,Easy,1h 30m\nC,Easy,0:45:00": "problem 15, problem 90, problem 45",
		"Name,Time\nA,20 mins\nB,O(n)":                                  "concept 20, concept 0",
		"Name,Time\nA,120\nB,14:30":                                     "concept 0, concept 0",
		"Name,Minutes\nA,n/a\nB,１５":                                     "concept 0, concept 15",
		"Name,Time (seconds)\nA,120":                                    "concept 2",
		"Name,Estimated minutes\nA,45:00\nB,9000":                       "concept 45, concept 0",
		"Name,Type\nA,Story\nB,system design\nC,Technical":              "story 0, design 0, concept 0",
		"Name,Type\nLRU,Design\nTwo Sum,Hashing":                        "concept 0, concept 0",
		"Front,Back\nA,short\nB," + strings.Repeat("long ", 60):         "fact 0, concept 0",
		"Name,Notes\nA,read this first":                                 "concept 0",
	} {
		var got []string
		for _, it := range formattest.Items(formattest.Read(t, "s.csv", src, format.Options{})) {
			got = append(got, fmt.Sprint(it.Type, " ", it.Minutes))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %v, want %s", src, got, want)
		}
	}
}

func TestAColumnNamedAsAFieldFillsIt(t *testing.T) {
	it := formattest.Items(formattest.Read(t, "s.csv", "Question,My answer,Notes\nA conflict,I listened,Use STAR\n", format.Options{}))[0]
	if it.MyAnswer != "I listened" || it.Description != "Use STAR" {
		t.Errorf("%+v", it.Content)
	}
}

func TestOurTableNamesAWrongCell(t *testing.T) {
	const header = "id,study,topic,name,mastery_level,type,minutes\n"
	formattest.Refused(t, "s.csv", header+"1,S,T,A,0,storey,\n", format.Options{}, "Row 2", "storey")
	formattest.Refused(t, "s.csv", header+"1,S,T,A,0,,soon\n", format.Options{}, "Row 2", "soon")
	formattest.Refused(t, "s.csv", "id,study,topic,mastery_level,origin\n1,S,T,0,coach-1-2\n", format.Options{}, "column of names")
}

func TestAHeadingCannotBeRepeatedWithoutEnd(t *testing.T) {
	header := "Name" + strings.Repeat(","+strings.Repeat("h", 100), 500)
	var rows strings.Builder
	for i := range 200 {
		fmt.Fprintf(&rows, "\nName %d%s", i, strings.Repeat(",x", 500))
	}
	formattest.Refused(t, "s.csv", header+rows.String(), format.Options{Columns: format.Columns{Header: "1"}}, "repeats some text", "the limit for a file of its size")
}
