// Package nextstep words the next steps that use cases suggest, for a person at
// a shell: with the commands and flags that take them. Show an error through
// [Fault], and a summary through [Summary].
package nextstep

import (
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/access"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/markdown"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
	"github.com/coach/coach/prep/starter"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/prep/transfer/plain"
	"github.com/coach/coach/prep/transfer/snapshot"
)

// Fault returns err as a fault whose next step names a command or a flag, if one applies.
func Fault(err error) *fault.Error { return wording.Fault(err) }

// Summary does the same for the step that a summary ends with.
func Summary(summary string) string { return wording.Summary(summary) }

var wording = fault.Wording{
	// The database.
	prep.RestoreDatabase: "Move it aside, then restore a backup or an export with `coach prep import FILE`.",
	prep.ChooseDatabase:  "Set COACH_DB to another file.",
	prep.MakeWritable:    "Make it and %s writable, or set COACH_DB to another file.",
	prep.RescueDatabase:  "Save what is readable with `coach prep export -o rescue.json`, move the database aside, and `coach prep import` that file or a backup.",

	// Studies, topics and items.
	prep.ListAll:        "See what there is with `coach prep ls`.",
	prep.ListDeleted:    "See what is deleted with `coach prep ls --deleted`.",
	prep.NarrowTopic:    "Give one as id:%d, or narrow it with --study.",
	prep.NarrowSubtopic: "Give one as id:%d, or narrow it with --study or --topic.",

	// Goals and the day's plan.
	prep.AskForMore:  "To go on today, add --minutes, as in `coach prep review --minutes 20`.",
	prep.ListGoals:   "See them with `coach prep goal`.",
	prep.GiveOutcome: "Say how it went with --outcome passed, rejected, offer or withdrawn.",

	// Progress.
	prep.AddMaterial: "Try `coach prep import --starter NAME` (" + strings.Join(starter.Names(), ", ") + "), " +
		"`coach prep import FILE`, or `coach prep add STUDY TOPIC SUBTOPIC`.",
	prep.RecordOutcome: "Record what was asked with `coach prep record`, and the result with `coach prep goal NAME --outcome OUTCOME`.",

	// Interviews.
	interview.ReuseWording: "Where these mean the same, put the existing wording in the form (for a question, as its Item) and record it again with --id last:",
	interview.ListThem:     "See them with `coach prep interviews` or `coach cadence list`.",
	interview.BeginOne:     "Sit one with `coach prep mock` or `coach cadence start ROLE`, or write one down with `coach prep record`.",
	relay.LogIn:            "Check CADENCE_EMAIL and CADENCE_PASSWORD, or run `coach cadence login`.",

	// Reading files.
	markdown.ChooseItems:    "Say which with --items, as in --items %s, and look at the result with --dry-run.",
	format.NameFormat:       "Check that it is the right file, or name its format with --format.",
	format.WriteItems:       "Write items as bullets, table rows or Q:/A: cards, or pass --format text for one item a line.",
	format.NameEncoding:     "Save it as UTF-8, or name its encoding, such as --encoding %s.",
	format.KnownEncoding:    "Give --encoding a name such as windows-1252, latin1, macintosh, utf-16le, shift_jis or gbk.",
	format.ChooseHeader:     "Give --header the number of the row that names the columns, or none.",
	format.ChooseColumn:     "Give --%s-column a heading or a number.",
	format.ChooseNames:      "Choose one, as in --name-column %d; the others are kept in the description.",
	format.ChooseDirection:  "Give --topic-column all for a topic in each column, or --name-column 1 for an item in each row.",
	plain.Restore:           "`coach prep restore` brings that back",
	plain.RestoreOrRename:   "`coach prep restore` brings that back, and --study with a new name starts afresh",
	format.GuessedTheHeader: "taken for the header (--header none makes it an item)",

	// Exports and backups.
	transfer.MakeBackup:      "Use `coach prep backup FILE`.",
	transfer.ExportCSV:       "--table and --since need --format csv.",
	transfer.ExportAttempts:  "--since needs --table attempts.",
	transfer.ImportToRestore: "`coach prep import` restores from it.",
	transfer.StartSync:       "To begin, run `coach prep sync FOLDER` with a folder that all your machines share.",
	transfer.MendSyncFolder:  "Bring the folder back, or run `coach prep sync` with another FOLDER or with --off.",
	snapshot.ExportLess:      "Export one study at a time, or use `coach prep backup`.",
	snapshot.ExportWhole:     "Make one with `coach prep export -o FILE`.",
	snapshot.NameAStudy:      "Give --study one of those to import it alone, or leave it out to import all.",

	// Tokens.
	access.ListTokens:  "Run `coach token list` to see them.",
	access.NarrowToken: "Add --user, or name it as id:%d.",
}
