package doctor

import (
	"context"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/coach/coach/cli/location"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
)

func checkStore(ctx context.Context, in Installation) []Check {
	now, clockErr := in.Clock()
	if clockErr != nil {
		now = time.Now
	}
	checked, err := prep.Check(ctx, in.Database, now)

	database := found("database", OK, "%s is sound, with %s.", in.Database, text.Count(checked.Studies, "study"))
	day := checkDay(checked.Settings, now())
	if err != nil {
		database = failed("database", err, "Try again; if it persists, restore a backup with `coach prep import FILE`.")
		day = found("study-day", Skip, "Its settings are in the database.")
	} else if !checked.Exists {
		database = found("database", Skip, "None yet; it will be made at %s.", in.Database)
	}
	if clockErr != nil {
		day = failed("study-day", clockErr, "Correct COACH_NOW, or unset it.")
	}
	checks := []Check{database, checkPermissions(in), day}
	if len(checked.Future) > 0 {
		checks = append(checks, checkDates(checked.Future, now()))
	}
	for _, other := range location.Here().LeftBehind(in.Database) {
		checks = append(checks, found("earlier-database", Warn, "%s is an earlier database that is not in use.", other).
			then("Merge it with `coach prep import \"%s\"`, then delete it.", other))
	}
	return checks
}

func checkDates(future []string, now time.Time) Check {
	const shown = 10
	var names []string
	for _, name := range future[:min(len(future), shown)] {
		names = append(names, strconv.Quote(text.Cut(name, 60)))
	}
	if len(future) > shown {
		names = append(names, "and "+text.Number(len(future)-shown)+" more")
	}
	return found("dates", Warn, "%s dated in the future: %s.", text.Count(len(future), "item"), strings.Join(names, ", ")).
		then("If it is not %s, correct this computer's clock. If it is, the clock was wrong before: they stay in the queue, and can be reviewed as usual.",
			now.Format(time.DateOnly))
}

func checkDay(settings prep.Settings, now time.Time) Check {
	day := found("study-day", OK, "%s", settings.Summary)
	// Go falls back to UTC, in silence, when it does not know the zone in TZ.
	zone := strings.TrimPrefix(os.Getenv("TZ"), ":")
	switch {
	case settings.Timezone == prep.SystemZone && zone != "" && zone != "UTC" && time.Local.String() == "UTC":
		return found(day.Name, Warn, "TZ is %q, which names no zone, so UTC is used. %s", zone, day.Detail).
			then("Run `coach prep settings --timezone ZONE`, with a name such as Europe/Lisbon.")
	case os.Getenv("COACH_NOW") != "":
		return found(day.Name, Warn, "COACH_NOW holds the clock at %s. %s", now.Format(time.RFC3339), day.Detail).
			then("Unset COACH_NOW, unless you are back-filling.")
	}
	return day
}
