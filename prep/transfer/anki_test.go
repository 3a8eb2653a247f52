package transfer_test

import (
	"archive/zip"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
)

// apkg returns a package of three notes: one passed on the given days, one that
// has a schedule but no log, and one suspended. Day 0 is 1 December 2026.
func apkg(t *testing.T, due, interval int, passes ...int) string {
	began := time.Date(2026, 12, 1, 4, 0, 0, 0, time.Local)
	path := filepath.Join(t.TempDir(), "collection")
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	must(db.ExecContext(t.Context(), fmt.Sprintf(`
		CREATE TABLE col (crt, ver, conf, decks, models);
		CREATE TABLE notes (id INTEGER PRIMARY KEY, guid, mid, tags, flds);
		CREATE TABLE cards (id INTEGER PRIMARY KEY, nid, did, ord, type, queue, due, ivl, factor, odue, odid);
		CREATE TABLE revlog (id INTEGER PRIMARY KEY, cid, ease, type, factor);
		INSERT INTO col VALUES (%d, 11, '{"schedVer": 2}', '{"1": {"name": "D::T"}}', '{}');
		INSERT INTO notes SELECT column1, 'g' || column1, 7, '', column2 || char(31) || 'back' FROM (VALUES (1, 'Logged'), (2, 'Bare'), (3, 'Off'));
		INSERT INTO cards VALUES (1, 1, 1, 0, 2, 2, %d, %d, 2350, 0, 0), (2, 2, 1, 0, 2, 2, 50, 30, 2500, 0, 0), (3, 3, 1, 0, 0, -1, 1, 0, 0, 0, 0)`,
		began.Unix(), due, interval)))
	for _, day := range passes {
		must(db.ExecContext(t.Context(), `INSERT INTO revlog VALUES (?, 1, 3, 1, 2500)`, began.AddDate(0, 0, day).Add(8*time.Hour).UnixMilli()))
	}
	var out strings.Builder
	archive := zip.NewWriter(&out)
	must(must(archive.Create("collection.anki2")).Write(must(os.ReadFile(path))))
	check(t, archive.Close())
	return out.String()
}

func TestAnkiHistoryAndSchedule(t *testing.T) {
	s := preptest.New(t)
	schedule := func(i int) string {
		state := rows(t, s.Service).States[i]
		return fmt.Sprint(state.Due, state.Interval, state.Ease, state.Stability > 0, *state.New)
	}
	report := load(t, s, "d.apkg", apkg(t, 20, 15, 0, 1, 5))
	if wantCounts(t, report, 3, 0, 0, 0); report.AttemptsAdded != 3 || len(report.Notes) != 1 {
		t.Errorf("%s %+v", report.Summary, report.Notes)
	}
	wantCards(t, s, "1 D/T/Logged=back", "2 D/T/Bare=back", "3 D/T/Off=back")
	if paused := export(t, s.Service, transfer.ExportInput{Format: format.CSV}); strings.Count(paused, ",yes,coach-") != 1 {
		t.Errorf("the suspended card alone should be paused:\n%s", paused)
	}
	wantSame(t, schedule(0), "2026-12-21 15 2.35 true false")
	wantSame(t, schedule(1), "2027-01-20 30 2.5 false false")

	// Anki has the later attempt, and then coach has.
	wantCounts(t, load(t, s, "d.apkg", apkg(t, 55, 35, 0, 1, 5, 20)), 0, 1, 2, 0)
	wantSame(t, schedule(0), "2027-01-25 35 2.35 true false")
	s.Log(1, 1)
	failed := schedule(0)
	wantCounts(t, load(t, s, "d.apkg", apkg(t, 70, 40, 0, 1, 5, 20, 30)), 0, 1, 2, 0)
	wantSame(t, schedule(0), failed)
	wantCards(t, s, "1 D/T/Logged=back", "2 D/T/Bare=back", "3 D/T/Off=back")
	wantSound(t, s)
}
