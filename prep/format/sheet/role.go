package sheet

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/coach/coach/prep/format"
)

// A Role is what a column's heading says it holds.
type Role int

// The roles. Package anki reads the names of a note's fields by the exported ones.
const (
	RoleUnknown Role = iota
	RoleName
	roleTopic
	roleStudy
	RoleDescription
	roleURL
	roleCounter // a row number
	roleOptions // the options, or the code, that belong to the question
	roleDifficulty
	roleMinutes
	roleType
	roleOther // a usual heading that never names an item
)

var roleOfWord = sync.OnceValue(func() map[string]Role {
	roles := map[string]Role{}
	for r, words := range map[Role]string{
		RoleName: `problem question title name front subtopic term prompt card flashcard item concept task exercise word q
			challenge skill frage titel aufgabe vorderseite pregunta problema título nombre titre nom pergunta
			вопрос задача название 问题 题目 标题 正面 問題 質問`,
		roleTopic: `category topic pattern section chapter group subject area theme module unit domain datastructure
			kategorie thema categoría categoria tema catégorie sujet тема категория 分类 类别 主题`,
		roleStudy: `study deck`,
		RoleDescription: `note answer back description definition explanation solution approach comment detail summary
			meaning a remark hint antwort rückseite notizen respuesta explicación explicacion nota réponse resposta ответ 答案 背面 笔记 备注`,
		roleURL:     `link url slug href website hyperlink enlace lien ссылка 链接`,
		roleCounter: `# no nr num number sno srno slno sr sn serial index row № 序号`,
		roleOther: `id status done solved completed date tag company frequency acceptance priority
			week day revisit confidence rating score source video premium complexity`,
		roleOptions:    `options choices alternatives opciones opções opcoes alternativas optionen choix варианты 选项 選択肢 snippet codesnippet`,
		roleDifficulty: `difficulty level 难度`,
		roleMinutes:    `minutes mins duration time`,
		roleType:       `type`,
	} {
		for word := range strings.FieldsSeq(words) {
			roles[word] = r
		}
	}
	return roles
})

// oneOption matches the heading of a column such as "Option A".
var oneOption = format.Pattern(`(?i)^(option|choice)[ _]?[a-f1-6]$`)

// RoleOf reads a heading such as "Problem Name", "Topic:" or "LeetCode link".
func RoleOf(heading string) Role {
	if len(heading) > 60 {
		return RoleUnknown
	}
	heading = strings.ToLower(heading)
	if i := strings.IndexAny(heading, "(["); i > 0 {
		heading = heading[:i]
	}
	if oneOption().MatchString(heading) {
		return roleOptions
	}
	words := strings.FieldsFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '#' && r != '№' })
	if len(words) == 0 {
		return RoleUnknown
	}
	if r := roleOfOne(strings.Join(words, "")); r != RoleUnknown || len(words) == 1 {
		return r
	}
	switch last := roleOfOne(words[len(words)-1]); {
	case len(words) > 4:
		return RoleUnknown
	case last == roleURL:
		return roleURL
	case last == roleCounter && roleOfOne(words[0]) == RoleName:
		return roleOther // "Problem no.", a catalogue number
	}
	words = slices.DeleteFunc(words, func(w string) bool {
		return slices.Contains([]string{"leetcode", "lc", "interview", "my", "the", "of", "text", "statement", "main", "key", "model", "or", "and",
			"estimated", "est", "expected", "suggested", "correct", "correcta", "correta", "richtige", "sample", "ideal", "in"}, w)
	})
	if len(words) == 0 {
		return RoleUnknown
	}
	// "Topic name" is a topic, "Question type" is not a question, and "Question / Problem" is both.
	first := roleOfOne(words[0])
	for _, w := range words[1:] {
		if r := roleOfOne(w); w != "name" && w != "title" && r != first {
			if first == RoleName && r != RoleUnknown {
				return r
			}
			return RoleUnknown
		}
	}
	return first
}

func roleOfOne(word string) Role {
	roles := roleOfWord()
	if r := roles[word]; r != RoleUnknown || len(word) < 4 {
		return r
	}
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		return roles[stem+"y"]
	}
	for _, suffix := range []string{"s", "name", "title"} {
		if stem, ok := strings.CutSuffix(word, suffix); ok {
			return roles[stem]
		}
	}
	return RoleUnknown
}

// knownHeadings counts the cells that read as headings. A row with an address has none.
func knownHeadings(cells []string) int {
	n := 0
	for _, c := range cells {
		if format.IsWebURL(strings.TrimSpace(c)) {
			return 0
		}
		if RoleOf(c) != RoleUnknown {
			n++
		}
	}
	return n
}
