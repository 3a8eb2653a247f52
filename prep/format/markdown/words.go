package markdown

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/coach/coach/prep/format"
)

// All that the reader knows of human languages is in this file. Words are
// evidence for a unit as a whole; a file in another language is read by its shape.

const (
	questionWords = `(?i:question|pregunta|pergunta|questão|domanda|frage|pytanie|soru|câu hỏi|вопрос|питання)|问题|問題|質問|问|問|질문`
	answerWords   = `(?i:answer|ans|respuesta|resposta|risposta|réponse|antwort|odpowiedź|cevap|đáp án|trả lời|jawaban|ответ|відповідь)|(?:参考)?(?:答案|回答)|答え|答|정답|답변`
	solutionWords = `(?i:solution|explanation|solución|solução|lösung|решение)|解析|解答`
)

var (
	// "Q:", "**Q1.**" and "Question 2:".
	questionLabel = format.Pattern(`^(\*\*|__)?(?:[Qq] ?\d*(\*\*)?[:：]|Q\.? ?\d+(?:\.\d+)*(?:[.):]|\s|$)|Q[.)]\s|(?:` + questionWords + `) ?(?:\d*(\*\*)?[:：]|#?\d+(?:[.)]|(?:\*\*)?$)))(\*\*|__)?\s*`)
	// "A:", "**Answer:**" and "Answer" alone.
	answerLabel   = format.Pattern(`^[*_]*(?:A\d*(?:\*\*|__)?[:：]|a:|(?i:answers)[*_]*:|(?:` + answerWords + `) ?\d*[*_]*(?:[:：.]|$))(?:\*\*|__)?\s*`)
	solutionLabel = format.Pattern(`^[*_]*(?:` + solutionWords + `)[*_]*(?:[:：]|$)(?:\*\*|__)?\s*`)
	// A <summary> that hides the answer, and one that only says "open me".
	answerSummary = format.Pattern(`^[^\pL]*(?:(?i:click|show|view|see|reveal|ver|mostrar|показать)\s[\pL ]*|查看)?(?:` + answerWords + `|` + solutionWords + `)s?[^\pL]*$`)
	foldSummary   = format.Pattern(`(?i)^[^\pL]*((click|show|view|see|reveal|expand)( \pL+){0,3}|hint|details|\d+ (problems|questions).*|(problems|questions) *(\(.*)?)?[^\pL]*$`)

	numbering = format.Pattern(`^(?:\*\*|__)?(?:(\d{1,4})(?:\.\d{1,3})*(?:\\?[.):](?:\*\*)?\s+|[、．）]\s*)|(\d{1,4})\.(?:\d{1,3}\s+)?)`)

	// Sections about the document itself.
	asideTitle = format.Pattern(`(?i)^[^\pL]*((mit )?licen[cs]e|licen[cç]i?a|lizenz|лицензия|contribut(e|ing|ors|ions?)( guide\w*)?|how to contribute|.*\btranslations\b( in progress)?|` +
		`acknowledge?ments?|credits|disclaimer|how to use (this|it)\b.*|authors?|贡献者?|许可证?|致谢|公众号)[^\pL]*$`)
	contentsTitle = format.Pattern(`(?i)^[^\pL]*(table of contents?|toc|contents|tabla de contenidos?|[íi]ndice|sum[aá]rio|sommaire|inhalt(sverzeichnis)?|оглавление|содержание|зміст|目录|目錄|目次|목차)[^\pL]*$`)
	// Sections that are no item, though they may hold some.
	prefaceTitle = format.Pattern(`(?i)^[^\pL]*(intro(duction|ducción|dução)?|about|overview|conclusion|summary|(why|about|what is) this (for|.*(plan|list|repo\w*|guide))|how to use|usage|getting (started|involved)|install(ation|ing)\b.*|` +
		`references?|resources|further reading|einleitung|wstęp|giriş|giới thiệu|введение|источники|前言|简介|はじめに|소개|参考(资料|文献|链接)?|참고( ?자료)?)[^\pL]*$`)
	// Headings that mean nothing without the heading above them.
	dependentTitle = format.Pattern(`(?i)^[^\pL]*(optional|bonus|extra|easy|medium|hard|recommended|required|practice|additional|more|other|related)?` +
		` ?(practice )?(problems?|questions?|exercises?|topics?|resources?|reading|videos?|links?|examples?)?[^\pL]*(\(.*\))?$`)
	// Headings that people give too high a level inside an answer.
	answerPartTitle = format.Pattern(`(?i)^[^\pL]*((code )?examples?|output|syntax|notes?|code|takeaways|key (points|differences|features|takeaways)|pros|cons|(dis)?advantages|benefits|use cases)[^\pL]*$`)
	// A question about the code that follows it.
	aboutCode = format.Pattern(`(?i)\b(output|prints?|printed|logged|following|below|th(is|ese) (code|snippet|program|script|function|query))\b|输出|下面|以下|выведет`)

	questionMark = format.Pattern(`[^\s(=]\s?\?($|[\s*_<)\]"”]|[^\x00-\x7F])|\S ?[？؟]|¿`)
)

var (
	interrogative = wording{
		openings: strings.Split("what|what's|why|how|when|which|where|who|can you|do you|difference between|differences between|qué|cómo|cuál|o que|qual|como|"+
			"was ist|wie|warum|pourquoi|comment|quel|quelle|perché|quali|czy|czym|jak|jaki|jaka|jakie|co to|dlaczego|что|как|чем|зачем|почему|какие|каким|какой|що|як", "|"),
		anywhere: strings.Split("nedir|nelerdir|là gì|什么|什麼|如何|怎么|怎样|哪些|区别|吗|とは|무엇|차이", "|"),
	}
	imperative = wording{
		openings: strings.Split("explain|describe|compare|define|tell me|tell us|walk me|give an example|give me an example|explica|explique|erklären sie|"+
			"opisz|wyjaśnij|расскажите|объясните|опишите|请|简述|介绍|解释", "|"),
		anywhere: strings.Split("说说|谈谈|一下|설명해|주세요|ください", "|"),
	}
)

// A wording is the words that mark one kind of sentence, in lower case.
// Every line is tested, and a regular expression would take BenchmarkVault past its target.
type wording struct{ openings, anywhere []string }

func (w wording) marks(s string) bool {
	s = strings.ToLower(s)
	opens := func(word string) bool {
		rest, found := strings.CutPrefix(s, word)
		return found && (strings.HasPrefix(rest, " ") || unicode.Is(unicode.Han, lastRune(word)))
	}
	return slices.ContainsFunc(w.openings, opens) || slices.ContainsFunc(w.anywhere, func(word string) bool { return strings.Contains(s, word) })
}

// asks reports whether a title is worded as a question.
func asks(title string) bool {
	const longest = 600 // bytes; more is a paragraph
	title, _, _ = strings.Cut(title, "\n")
	if len(title) > longest {
		return false
	}
	if hasQuestionMark(title) {
		return true
	}
	words := strings.TrimLeftFunc(title, func(r rune) bool { return !unicode.IsLetter(r) })
	words = words[:min(len(words), 120)]
	return imperative.marks(words) || !isSentence(title) && lastRune(title) != ':' && interrogative.marks(words)
}

func hasQuestionMark(s string) bool {
	const before = 8 // bytes: room for a space and one character
	at := strings.IndexAny(s, "?？؟¿")
	return at >= 0 && questionMark().MatchString(s[max(at-before, 0):])
}

func hasLink(s string) bool { return strings.Contains(s, "](") || strings.Contains(s, "://") }

func lastRune(s string) rune {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s, " *_"))
	return last
}

func endsInQuestionMark(s string) bool { return strings.ContainsRune("?？؟", lastRune(s)) }

func isSentence(s string) bool { return strings.ContainsRune(".;!。；！", lastRune(s)) }

// cutQuestionLabel takes "Q:" off the start of s.
func cutQuestionLabel(s string) (question string, ok bool) {
	if !strings.ContainsAny(head(s), "Q:：0123456789") {
		return s, false
	}
	m := questionLabel().FindStringSubmatch(head(s))
	if m == nil {
		return s, false
	}
	question = strings.TrimSpace(s[len(m[0]):])
	if m[2]+m[3]+m[4] == "" { // any bold type goes on past the label
		question = m[1] + question
	}
	return question, true
}

// cutNumber takes "12." off the start of a title, so that renumbering a file changes no name.
func cutNumber(title string) (rest string, number int) {
	m := numbering().FindStringSubmatch(head(title))
	if m == nil {
		return title, 0
	}
	rest = title[len(m[0]):]
	if rest == "" || m[2] != "" && unicode.IsDigit(rune(rest[0])) { // 802.11n
		return title, 0
	}
	number, _ = strconv.Atoi(m[1] + m[2])
	if strings.Count(m[0], "**")+strings.Count(m[0], "__") == 1 {
		rest = m[0][:2] + rest
	}
	return rest, number
}

// wraps reports whether next carries on the sentence in text.
func wraps(text string, next line) bool {
	if next.kind != proseLine || next.gap || next.answers || format.IsWebURL(next.text) {
		return false
	}
	if strings.ContainsRune(".?!:)\\。？：", lastRune(text)) || strings.HasSuffix(text, "**") {
		return false
	}
	return startsInLowerCase(next.text) || utf8.RuneCountInString(text) > 65
}

func startsInLowerCase(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(first)
}

func isASCIILetter(c byte) bool { return c < utf8.RuneSelf && unicode.IsLetter(rune(c)) }

// countWords takes two characters for a word where a script has no spaces.
func countWords(s string) int {
	unspaced := 0
	for _, r := range s {
		if r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
			unspaced++
		}
	}
	return len(strings.Fields(s)) + unspaced/2
}

func countLetters(s string) (n int) {
	for _, r := range s {
		if unicode.IsLetter(r) {
			n++
		}
	}
	return n
}
