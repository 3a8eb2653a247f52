package cadence

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"uuid"
)

// cadence's limits. Lengths count code points.
const (
	MinRoleTitle      = 2
	MaxRoleTitle      = 160
	MaxFocusAreas     = 6
	MaxFocusArea      = 60
	MaxJobDescription = 12_000
	MaxAnswer         = 8_000
	MaxPage           = 100
	// Questions is how many an interview has. The first version then adds a sign-off.
	Questions = 6
)

// Seniorities returns the levels that an interview can be pitched at.
func Seniorities() []string { return []string{"junior", "mid", "senior", "staff"} }

// CleanID returns a session id in its canonical form. Only what passes here
// ever enters a URL.
func CleanID(id string) (string, error) {
	parsed, err := uuid.Parse(strings.TrimSpace(id))
	if err != nil {
		return "", invalidf("An interview's id is a UUID, such as 3f2b8c1e-5a47-4d09-b6e3-7c1d9a0f4e52.")
	}
	return parsed.String(), nil
}

// Clean returns n as cadence will store it, or the limit that it breaks.
func (n NewSession) Clean() (NewSession, error) {
	clean := NewSession{
		RoleTitle:      trim(n.RoleTitle),
		Seniority:      cmp.Or(strings.ToLower(trim(n.Seniority)), "mid"),
		FocusAreas:     []string{}, // cadence refuses null
		JobDescription: trim(n.JobDescription),
	}
	if err := checkText("The role title", clean.RoleTitle, MinRoleTitle, MaxRoleTitle); err != nil {
		return clean, err
	}
	if !slices.Contains(Seniorities(), clean.Seniority) {
		return clean, invalidf("Seniority is one of %s.", strings.Join(Seniorities(), ", "))
	}
	if len(n.FocusAreas) > MaxFocusAreas {
		return clean, invalidf("There are %d focus areas; the limit is %d.", len(n.FocusAreas), MaxFocusAreas)
	}
	for _, area := range n.FocusAreas {
		area = trim(area)
		if err := checkText("A focus area", area, 1, MaxFocusArea); err != nil {
			return clean, err
		}
		clean.FocusAreas = append(clean.FocusAreas, area)
	}
	return clean, checkText("The job description", clean.JobDescription, 0, MaxJobDescription)
}

// CheckAnswer returns the limit that an answer breaks, if any. The first
// version of cadence stores a blank answer and fails on a NUL.
func CheckAnswer(answer string) error {
	return checkText("The answer", answer, 1, MaxAnswer)
}

// SameAnswer reports whether cadence could have stored either answer as the other.
func SameAnswer(a, b string) bool { return trim(a) == trim(b) }

func checkText(what, s string, least, most int) error {
	switch n := utf8.RuneCountInString(s); {
	case n > most:
		return invalidf("%s has %d characters; the limit is %d.", what, n, most)
	case least > 0 && trim(s) == "":
		return invalidf("%s is blank.", what)
	case n < least:
		return invalidf("%s needs at least %d characters.", what, least)
	case !utf8.ValidString(s):
		return invalidf("%s is not UTF-8 text.", what)
	case strings.ContainsRune(s, 0):
		return invalidf("%s holds a NUL character, which cadence cannot store.", what)
	}
	return nil
}

// trim removes what cadence, in Python, takes for white space: Go's set and
// the four ASCII separators.
func trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || r >= 0x1c && r <= 0x1f })
}
