package item

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/coach/coach/prep/text"
)

// Hints is what a file says about an item beside its content.
type Hints struct {
	Difficulty string  // as written in a difficulty column
	Minutes    float64 // from a minutes or duration column
	Flashcard  bool    // the file is a deck of cards, and not a list of things to learn
}

// problemMinutes is what a coding problem takes at each difficulty.
var problemMinutes = map[string]float64{"easy": 18, "medium": 28, "hard": 37}

// problemSites are the sites whose links mean a coding problem, with the start of a problem's path.
var problemSites = map[string]string{
	"leetcode.com": "/problems/", "leetcode.cn": "/problems/", "leetcode-cn.com": "/problems/",
	"neetcode.io": "/problems/", "lintcode.com": "/problem", "hackerrank.com": "/challenges/",
	"codewars.com": "/kata/", "codeforces.com": "/", "codechef.com": "/problems/", "atcoder.jp": "/contests/",
	"interviewbit.com": "/problems/", "algoexpert.io": "/questions/", "geeksforgeeks.org": "/problems/",
	"cses.fi": "/problemset/", "spoj.com": "/problems/", "naukri.com": "/code360/problems/",
	"codingninjas.com": "/", "kattis.com": "/problems/", "projecteuler.net": "/problem",
}

// shortAnswer is the longest answer, in code points, that can be said in half a minute.
const shortAnswer = 200

// Classify fills in the type and the minutes of content that comes from a file.
// What the content says already is kept.
func Classify(c Content, hints Hints) Content {
	difficulty := strings.ToLower(strings.TrimFunc(hints.Difficulty, func(r rune) bool { return !unicode.IsLetter(r) }))
	minutesAtDifficulty, rated := problemMinutes[difficulty]

	switch {
	case c.Type != "":
	case rated || isProblemLink(string(c.URL)):
		c.Type = Problem
	case hints.Flashcard && c.Description != "" && text.Len(string(c.Description)) <= shortAnswer:
		c.Type = Fact
	default:
		c.Type = Concept
	}

	if CheckMinutes(hints.Minutes) == nil {
		c.Minutes = cmp.Or(c.Minutes, hints.Minutes)
	}
	if c.Type == Problem {
		c.Minutes = cmp.Or(c.Minutes, minutesAtDifficulty)
	}
	return c
}

func isProblemLink(link string) bool {
	address, err := url.Parse(link)
	if err != nil {
		return false
	}
	labels := strings.Split(strings.ToLower(address.Hostname()), ".")
	site := strings.Join(labels[max(0, len(labels)-2):], ".")
	path, known := problemSites[site]
	return known && strings.HasPrefix(address.Path, path)
}

// HintsIn reads hints from a description that has a sheet's other columns as
// lines such as "Difficulty: Easy", which is where format 1 kept them.
func HintsIn(description string) Hints {
	var hints Hints
	for line := range strings.Lines(description) {
		label, value, _ := strings.Cut(line, ": ")
		if len(label) > len("estimated duration (minutes)") {
			continue
		}
		label = strings.ToLower(label)
		switch {
		case strings.Contains(label, "difficulty"), label == "level":
			hints.Difficulty = value
		case strings.Contains(label, "minutes"), strings.Contains(label, "duration"), strings.Contains(label, "mins"), label == "time":
			hints.Minutes = cmp.Or(ParseMinutes(value), hints.Minutes)
		}
	}
	return hints
}

// ParseMinutes reads a length of time as people write it in a column: "25",
// "25 mins", "1.5 h" or "30 sec". It returns 0 for anything else.
func ParseMinutes(written string) float64 {
	written = strings.ToLower(strings.TrimSpace(written))
	digits := strings.TrimRightFunc(written, func(r rune) bool { return !unicode.IsDigit(r) })
	n, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil {
		return 0
	}
	switch strings.Trim(written[len(digits):], " .") {
	case "", "m", "min", "mins", "minute", "minutes":
		return n
	case "h", "hr", "hrs", "hour", "hours":
		return n * 60
	case "s", "sec", "secs", "second", "seconds":
		return n / 60
	}
	return 0
}
