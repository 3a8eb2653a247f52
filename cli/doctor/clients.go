package doctor

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/coach/coach/cli/clients"
	"github.com/coach/coach/cli/credentials"
)

func checkClients(database string) (checks []Check) {
	all, err := clients.All()
	if err != nil {
		return []Check{failed("clients", err, "Set HOME.")}
	}
	for _, c := range all {
		if c.Found() {
			checks = append(checks, Client(c, database))
		}
	}
	if checks == nil {
		return []Check{found("clients", Skip, "No assistant found; `coach setup` lists those that coach knows.")}
	}
	return checks
}

// Client checks that a client's entry starts this coach on the given database.
// It reads the entry and never runs it.
func Client(c clients.Client, database string) Check {
	setup := "`coach setup " + c.Name + "`"
	entry, err := c.Entry()
	quirk := c.Rejects()
	switch {
	case err != nil:
		return failed(c.Name, err, "Correct the file.")
	case entry == nil && c.HasIgnoredEntry():
		return found(c.Name, Fail, "coach is in %s, which %s ignores while %s exists.", c.Ignored, c.Title, c.Path).then("Run %s.", setup)
	case entry == nil:
		return found(c.Name, Skip, "Not set up; %s adds coach.", setup)
	case quirk != "":
		return found(c.Name, Fail, "%s cannot read %s, which has %s.", c.Title, c.Path, quirk).
			then("Take that out, and save the file as plain UTF-8.")
	case !entry.Direct() || c.Expands(entry.Command) || c.Expands(entry.Database()):
		return found(c.Name, Skip, "The entry in %s uses a URL, a wrapper or a variable, which coach cannot follow.", c.Path)
	}

	command, err := exec.LookPath(entry.Command)
	self, _ := clients.Executable() // if unknown, it matches nothing
	switch {
	case err != nil:
		shown, _, _ := strings.Cut(entry.Command, "=") // it may be a whole command line that sets a password
		return found(c.Name, Fail, "It starts %s, which is missing or cannot be run.", shown).then("Run %s.", setup)
	case !entry.Serves():
		return found(c.Name, Fail, "It starts coach without the argument serve.").then("Run %s.", setup)
	case !clients.SameFile(entry.Database(), database):
		return found(c.Name, Fail, "It uses the database %s, but this terminal uses %s.", entry.Database(), database).
			then("Run %s to switch it to this terminal's, or set COACH_DB here to the assistant's.", setup)
	case entry.Env[credentials.EnvPassword] != "" && !c.Expands(entry.Env[credentials.EnvPassword]) && shared(c.Path):
		return found(c.Name, Fail, "%s holds the cadence password, and other users have access to it.", c.Path).
			then("Run `chmod 600 %s`, or delete the password there and run `coach cadence login`.", quote(c.Path))
	case entry.Disabled:
		return found(c.Name, Warn, "The entry is switched off.").then("Enable coach in %s.", c.Path)
	case !filepath.IsAbs(entry.Command):
		return found(c.Name, Warn, "It starts %s without a full path, and its PATH may not be this terminal's.", entry.Command).then("Run %s.", setup)
	case !clients.SameFile(command, self):
		return found(c.Name, Warn, "It starts another copy of coach, %s.", command).then("Run %s to use this one.", setup)
	case entry.Zone() != "" && entry.Zone() != os.Getenv("TZ") && !c.Expands(entry.Zone()):
		return found(c.Name, Warn, "Its TZ is %q and this terminal's is %q, so their study days may differ.", entry.Zone(), os.Getenv("TZ")).then("Run %s.", setup)
	}
	return found(c.Name, OK, "%s starts this coach on this database.", c.Path)
}
