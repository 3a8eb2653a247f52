package form

import (
	"regexp"
	"strings"
	"sync"
)

// A label says what the text after it is.
type label int

const (
	unlabelled label = iota

	// Of the whole interview.
	source
	date
	goal
	role
	study
	outcome

	// Of one question.
	question
	answer
	score
	notes
	keyPoints
	itemType
	itemName

	// Lists.
	gaps
	habits
	strengths
	dimensions
)

func (l label) isOfInterview() bool { return l >= source && l <= outcome }
func (l label) isList() bool        { return l >= gaps }

var labels = map[string]label{
	"source": source, "date": date, "goal": goal, "role": role, "study": study, "outcome": outcome, "result": outcome,
	"q": question, "question": question,
	"a": answer, "answer": answer, "my answer": answer,
	"score": score, "rating": score,
	"notes": notes, "note": notes,
	"key points": keyPoints, "rubric": keyPoints, "type": itemType,
	"item": itemName, "subtopic": itemName,
	"gaps": gaps, "gap": gaps, "habits": habits, "habit": habits,
	"strengths": strengths, "strength": strengths, "dimensions": dimensions,
}

var (
	// bullet matches the mark that begins an entry of a list, with any tick box.
	bullet = lazy(`^(?:[-*+•–—]|\d+[.)])(?:[\s\p{Zs}]+|$)(?:\[[ xX]\]\s*)?`)
	// labelled matches a word or two, then any number, a separator and the rest,
	// in a line that may be a heading or have the label in bold.
	labelled = lazy(`(?i)^(#*)[\s\p{Zs}]*[*_]*((?:my |key )?[a-z]+)[\s\p{Zs}]*(\d*)[*_]*[\s\p{Zs}]*([:：.)]|$)(?:[*_]+(?:[\s\p{Zs}]|$))?(.*)$`)
)

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func withoutBullet(line string) string {
	return bullet().ReplaceAllString(strings.TrimSpace(line), "")
}

// splitLabel returns the label that a line begins with, and the text after it.
func splitLabel(line string) (label, string) {
	match := labelled().FindStringSubmatch(withoutBullet(line))
	if match == nil {
		return unlabelled, line
	}
	isHeading, word, isNumbered, separator := match[1] != "", match[2], match[3] != "", match[4]
	l := labels[strings.ToLower(word)]
	switch {
	case l == unlabelled:
		return unlabelled, line
	case separator == ":" || separator == "：":
	case l == question && (isNumbered || separator != ""): // Q1 or Q.
	case l == answer && isNumbered: // A1. but not A. or A), which begin a multiple choice
	case separator == "" && (isHeading || l.isList() && strings.HasSuffix(strings.ToLower(word), "s")):
	default:
		return unlabelled, line
	}
	return l, strings.TrimSpace(match[5])
}

// isNothing reports whether a value is one of the ways to write that there is none.
func isNothing(value string) bool {
	switch strings.Trim(strings.ToLower(value), " .-–—?") {
	case "", "none", "n/a", "na", "tbd", "unknown", "pending", "waiting":
		return true
	}
	return false
}

var outcomes = map[string]string{
	"passed": "passed", "pass": "passed",
	"rejected": "rejected", "reject": "rejected", "rejection": "rejected", "failed": "rejected",
	"offer": "offer", "offered": "offer",
	"withdrawn": "withdrawn", "withdrew": "withdrawn",
}

// outcomeOf returns the outcome that a value names, or "".
func outcomeOf(value string) string { return outcomes[strings.Trim(strings.ToLower(value), " .!*")] }
