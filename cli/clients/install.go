package clients

import (
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/coach/coach/prep/fault"
)

// Outcome is what happened to a client's entry.
type Outcome string

// The outcomes of [Client.Install] and [Client.Remove].
const (
	Added     Outcome = "added"
	Updated   Outcome = "updated"
	Removed   Outcome = "removed"
	Unchanged Outcome = "unchanged"
)

// Change is the result of an edit.
type Change struct {
	Outcome Outcome
	Backup  string // the copy of the file as it was, if there was one to change
	Before  *Entry // nil if there was none
}

// An edit sets one key of the entry, or with no key the whole of it.
type edit struct {
	key   []string
	value any // nil removes the key
}

// Snippet returns a whole file that holds only the entry, to be merged by hand.
func (c Client) Snippet(launch Launch) (string, error) {
	if err := c.accepts(launch); err != nil {
		return "", err
	}
	return c.apply("", c.edits(nil, launch))
}

// Install makes the client start coach as launch says. Of an existing entry it
// changes the command and what must match the shell, and keeps whatever else the user set.
func (c Client) Install(launch Launch) (Change, error) {
	if err := c.accepts(launch); err != nil {
		return Change{}, err
	}
	f, before, err := c.read()
	if err != nil {
		return Change{}, err
	}
	if before != nil && !before.Direct() {
		return Change{}, fault.New(fault.Conflict, "%s already has a server named coach, which is a URL or another program.", c.Path).
			Then("Rename it there, or drop it with `coach setup %s --remove`, and try again.", c.Name)
	}
	change := Change{Outcome: Updated, Before: before}
	edits := c.edits(before, launch)
	switch {
	case len(edits) == 0:
		change.Outcome = Unchanged
		return change, nil
	case before == nil:
		change.Outcome = Added
	}
	text, err := c.apply(f.text, edits)
	if err == nil {
		change.Backup, err = c.save(f, text, func(after *Entry) bool { return len(c.edits(after, launch)) == 0 })
	}
	if err != nil {
		return Change{}, c.notSaved(err).Then("Try again, or add the entry by hand from `coach setup %s --print`.", c.Name)
	}
	return change, nil
}

// Remove takes the entry out of the client's file.
func (c Client) Remove() (Change, error) {
	f, before, err := c.read()
	if before == nil {
		return Change{Outcome: Unchanged}, err
	}
	change := Change{Outcome: Removed, Before: before}
	text, err := c.syntax.remove(f.text, []string{c.table, serverName})
	if err == nil {
		change.Backup, err = c.save(f, text, func(after *Entry) bool { return after == nil })
	}
	if err != nil {
		return Change{}, c.notSaved(err).Then("Try again, or delete the entry named coach by hand.")
	}
	return change, nil
}

// accepts refuses a path that the client would rewrite before using it.
func (c Client) accepts(launch Launch) error {
	for _, path := range []string{launch.Command, launch.Database} {
		if c.Expands(path) {
			return fault.New(fault.Invalid, "%s would read the %q in %s as a variable.", c.Title, c.expands, path).
				Then("Move the file to a path without it.")
		}
	}
	return nil
}

// edits lists what turns entry, which may be nil, into one that obeys launch.
func (c Client) edits(entry *Entry, launch Launch) (edits []edit) {
	// The database is always named, so that no difference between the client's
	// environment and the shell's can split the user's history in two.
	env := table{{databaseVar, launch.Database}}
	for _, name := range slices.Sorted(maps.Keys(launch.Env)) {
		env = append(env, field{name, launch.Env[name]})
	}
	if entry == nil {
		whole := table{{"command", launch.Command}, {"args", []string{"serve"}}, {"env", env}}
		if c.typed {
			whole = slices.Insert(whole, 0, field{"type", "stdio"})
		}
		return []edit{{nil, whole}}
	}

	if entry.Command != launch.Command {
		edits = append(edits, edit{[]string{"command"}, launch.Command})
	}
	_, args := splitDatabaseFlag(entry.Args) // the flag would win over the variable
	if !entry.Serves() {
		args = []string{"serve"}
	}
	if !slices.Equal(args, entry.Args) {
		edits = append(edits, edit{[]string{"args"}, args})
	}
	if c.typed && !entry.typed {
		edits = append(edits, edit{[]string{"type"}, "stdio"})
	}
	if entry.Env == nil {
		return append(edits, edit{[]string{"env"}, env})
	}
	for _, f := range env {
		value, set := entry.Env[f.key]
		keep := set && (value == f.value || f.key == auditVar) // each client may have an audit log of its own
		if !keep {
			edits = append(edits, edit{[]string{"env", f.key}, f.value})
		}
	}
	// A zone that the shell no longer sets would give the assistant another study day.
	if entry.Zone() != "" && launch.Env[zoneVar] == "" {
		edits = append(edits, edit{[]string{"env", zoneVar}, nil})
	}
	return edits
}

func (c Client) apply(text string, edits []edit) (_ string, err error) {
	for _, e := range edits {
		path := append([]string{c.table, serverName}, e.key...)
		if e.value == nil {
			text, err = c.syntax.remove(text, path)
		} else {
			text, err = c.syntax.set(text, path, e.value)
		}
		if err != nil {
			return "", err
		}
	}
	return text, nil
}

// save writes text only if it reads back as intended.
func (c Client) save(f file, text string, intended func(*Entry) bool) (backup string, err error) {
	if after, err := c.entryIn(text); err != nil || !intended(after) {
		return "", errors.New("coach cannot edit a file of this shape safely")
	}
	if os.Geteuid() == 0 && os.Getenv("SUDO_USER") != "" {
		return "", errors.New("under sudo it would come to belong to root")
	}
	return f.replace(text)
}

func (c Client) notSaved(err error) *fault.Error {
	return fault.New(fault.Unavailable, "%s was left as it is: %v.", c.Path, cause(err)).Because(err)
}
