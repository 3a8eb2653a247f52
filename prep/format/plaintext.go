package format

import (
	"strings"
)

var (
	listMarker = pattern(`^\s*(([-*+•◦‣–]|\d{1,4}[.)])\s+)?(\[[ xX]?\]\s+|[☐☑☒✅⬜✔✓❌🔲□]\x{FE0F}?\s*)|^\s*(([-*+–]|\d{1,4}[.)])\s+|[•◦‣]\s*)`)
	// "Q:", "**Q1.**", "Question 2:" and their answers.
	questionLabel = pattern(`^\s*(\*\*|__)?(?:[Qq] ?\d*[:：]|Q ?\d*[.)]\s|Q ?\d+[.)]|(?i:question) ?\d*[:：])(\*\*|__)?\s*|^\s*\*\*(?:Q|Question) ?\d*\*\*[:：]\s*`)
	answerLabel   = pattern(`(?m)^[ \t]*(?:[-*>] +)?(?:(\*\*|__)?(?:[Aa]\d*[:：]|(?i:ans|answer) ?\d*[:：])(\*\*|__)?|\*\*(?:A|Answer)\*\*[:：])[ \t]*`)
)

func readPlainText(b *builder, src string) error {
	if hasTabs(src) {
		b.opt.Format = TSV
		return readCSV(b, src)
	}
	lines := strings.Split(src, "\n")
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if strings.Trim(line, "-=_*#~ ") == "" {
			continue // blank, or a rule
		}
		e := entry{Item: Item{Line: i + 1}}
		if question, ok := cutQuestionLabel(line); ok {
			end := i + 1
			for end < len(lines) && !questionLabel().MatchString(lines[end]) && (strings.TrimSpace(lines[end]) != "" || answerFollows(lines[end+1:])) {
				end++
			}
			e.Name, e.Description = question, dropAnswerLabel(strings.Join(lines[i+1:end], "\n"))
			i = end - 1
		} else {
			e.Name, e.URL = cutURL(line[len(listMarker().FindString(line)):])
		}
		b.add(e)
	}
	return nil
}

func answerFollows(lines []string) bool { return len(lines) > 0 && answerLabel().MatchString(lines[0]) }

// hasTabs reports whether tabs separate cells somewhere, rather than indent or follow a bullet.
func hasTabs(src string) bool {
	for line := range strings.Lines(src) {
		if line = strings.TrimSpace(line); strings.Contains(line, "\t") && strings.Contains(line[len(listMarker().FindString(line)):], "\t") {
			return true
		}
	}
	return false
}

// cutQuestionLabel takes "Q:" off the start of s.
func cutQuestionLabel(s string) (question string, ok bool) {
	if !strings.ContainsAny(s[:min(len(s), 8)], "Qq") {
		return s, false
	}
	m := questionLabel().FindStringSubmatch(s)
	if m == nil {
		return s, false
	}
	question = strings.TrimSpace(s[len(m[0]):])
	if m[2] == "" { // the whole question may be bold
		question = strings.TrimSuffix(question, m[1])
	}
	return question, true
}

// dropAnswerLabel takes the first "A:" off the text that follows a question.
func dropAnswerLabel(s string) string {
	if at := answerLabel().FindStringIndex(s); at != nil {
		s = s[:at[0]] + s[at[1]:]
	}
	return strings.TrimSpace(s)
}
