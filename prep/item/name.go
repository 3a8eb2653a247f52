package item

import (
	"fmt"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// CheckName returns a name on one line, or says why it cannot be stored.
// Studies, topics and goals are named by the same rule; noun says which it is.
func CheckName(noun, name string) (string, error) {
	name, err := text.Check(noun+" name", text.Tidy(name), MaxName)
	if err == nil && name == "" {
		err = fault.New(fault.Invalid, "The %s name is empty.", noun).Then("Give it a name.")
	}
	return name, err
}

// Names is the names that siblings have taken, compared by [text.Key].
// The zero value is ready to use.
type Names struct {
	taken      map[string]bool
	lastNumber map[string]int // by the name that was wanted, so that many twins cost no more each
}

// Has reports whether a sibling has the name.
func (n *Names) Has(name string) bool { return n.taken[text.Key(name)] }

// Release makes a name free again.
func (n *Names) Release(name string) { delete(n.taken, text.Key(name)) }

// Take takes the name and returns it. If a sibling has it, Take adds the next free number: "Joins (2)".
func (n *Names) Take(name string) string {
	if n.taken == nil {
		n.taken, n.lastNumber = map[string]bool{}, map[string]int{}
	}
	wanted := text.Key(name)
	free, key := name, wanted
	for n.taken[key] {
		n.lastNumber[wanted] = max(n.lastNumber[wanted], 1) + 1
		free = Numbered(name, n.lastNumber[wanted])
		key = text.Key(free)
	}
	n.taken[key] = true
	return free
}

// Numbered returns the name of the nth twin, within [MaxName].
func Numbered(name string, n int) string {
	suffix := fmt.Sprintf(" (%d)", n)
	return text.Cut(name, MaxName-len(suffix)) + suffix
}
