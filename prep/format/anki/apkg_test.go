package anki_test

import (
	"archive/zip"
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
	"github.com/coach/coach/prep/item"
)

// The collection begins at 04:00 on 1 January 2026.
var began = time.Date(2026, 1, 1, 4, 0, 0, 0, time.UTC)

func day(n int, hours time.Duration) time.Time { return began.AddDate(0, 0, n).Add(hours * time.Hour) }

const (
	schema11 = `INSERT INTO col VALUES (1767240000, 11, '{"schedVer": 2}', '{"1": {"name": "CS::Go"}, "2": {"name": "Cram"}}',
		'{"7": {"flds": [{"name": "No"}, {"name": "Back"}, {"name": "Ask"}], "tmpls": [{"qfmt": "{{No}} {{text:Ask}} {{type:Back}}"}]}}');`
	schema18 = `INSERT INTO col VALUES (1767240000, 18, '', '', '');
		CREATE TABLE config (KEY text PRIMARY KEY, val blob);
		INSERT INTO config VALUES ('schedVer', CAST('2' AS blob));
		CREATE TABLE decks (id integer PRIMARY KEY, name text COLLATE unicase);
		CREATE UNIQUE INDEX idx_decks_name ON decks (name);
		INSERT INTO decks VALUES (1, 'CS' || char(31) || 'Go'), (2, 'Cram');
		CREATE TABLE fields (ntid, ord, name text COLLATE unicase, PRIMARY KEY (ntid, ord)) WITHOUT ROWID;
		INSERT INTO fields VALUES (7, 0, 'No'), (7, 1, 'Back'), (7, 2, 'Ask');
		CREATE TABLE templates (ntid, ord, config blob);
		INSERT INTO templates VALUES (7, 0, CAST(char(10, 7) || '{{Ask}}' || char(18, 8) || '{{Back}}' AS blob));`
)

// collection returns the bytes of a database with a new, a mature, a learning and a suspended note.
func collection(t testing.TB, schema string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "collection")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	_, err = db.Exec(fmt.Sprintf(`PRAGMA page_size = 512; BEGIN;
		CREATE TABLE col (crt, ver, conf, decks, models);
		CREATE TABLE notes (id integer PRIMARY KEY, guid, mid, tags, flds);
		CREATE TABLE cards (id integer PRIMARY KEY, nid, did, ord, type, queue, due, ivl, factor, odue, odid);
		CREATE TABLE revlog (id integer PRIMARY KEY, cid, ease, type DEFAULT 1, factor DEFAULT 2500);
		INSERT INTO notes SELECT column1, 'g' || column1, 7, '', char(31) || 'yes' || char(31) || column2
			FROM (VALUES (1, 'new'), (2, 'mature'), (3, 'learning'), (4, 'suspended'));
		INSERT INTO cards VALUES (10, 1, 1, 0, 0, 0, 55, 0, 0, 0, 0),
			(20, 2, 2, 0, 2, 2, -99999, 21.0, 2350, 30, 1), (21, 2, 1, 1, 2, 2, 90, 80, 2500, 0, 0),
			(30, 3, 1, 0, 1, 1, %d, 0, 0, 0, 0), (40, 4, 1, 0, 2, -1, 12, 10, 1000, 0, 0);
		INSERT INTO revlog (id, cid, ease) VALUES (%d, 20, 1), (%d, 20, 3), (%d, 20, 3), (%d, 21, 4), (%d, 20, 0), (%d, 20, 2), (%d, 20, 3);
		%s COMMIT`,
		day(5, 3).Unix(), day(0, 5).UnixMilli(), day(0, 6).UnixMilli(), day(0, 7).UnixMilli(), day(1, 5).UnixMilli(),
		day(2, 5).UnixMilli(), day(3, 5).UnixMilli(), day(9, 5).UnixMilli(), schema))
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func compressed(s string) string { return string(zstd.EncodeTo(nil, []byte(s))) }

func TestPackageLayouts(t *testing.T) {
	decoy := collection(t, schema11+"UPDATE notes SET flds = 'Please update';")
	for name, files := range map[string]map[string]string{
		"oldest":  {"collection.anki2": collection(t, schema11)},
		"2.1":     {"collection.anki2": decoy, "collection.anki21": collection(t, schema11)},
		"current": {"collection.anki2": decoy, "collection.anki21b": compressed(collection(t, schema18))},
	} {
		t.Run(name, func(t *testing.T) {
			src, scratch := formattest.Zipped(t, files), t.TempDir()
			t.Setenv("TMPDIR", scratch)
			o := formattest.Read(t, "-", src, format.Options{})
			if s := o.Studies[0]; o.Format != format.APKG || s.Name != "CS" || len(s.Topics) != 1 || s.Topics[0].Name != "Go" {
				t.Errorf("read as %s:\n%s", o.Format, formattest.Show(o))
			}
			fact := func(name string) item.Content {
				return item.Content{Name: name, Description: "yes", Type: item.Fact}
			}
			want := []format.Item{
				{Content: fact("new"), GUID: "g1"},
				{
					Content: fact("mature"), GUID: "g2",
					Schedule: &format.Schedule{Due: day(30, 12), Interval: 21, Ease: 2.35, Streak: 3},
					History: []format.Review{
						{At: day(0, 5), Score: 2}, {At: day(0, 6), Score: 4}, {At: day(0, 7), Score: 4},
						{At: day(1, 5), Score: 5}, {At: day(3, 5), Score: 3}, {At: day(9, 5), Score: 4},
					},
				},
				{Content: fact("learning"), GUID: "g3", Schedule: &format.Schedule{Due: day(5, 3), Interval: 1, Ease: 2.5}},
				{
					Content: fact("suspended"), GUID: "g4", Paused: true,
					Schedule: &format.Schedule{Due: day(12, 12), Interval: 10, Ease: 1.3, Streak: 2},
				},
			}
			if o.Len() != len(want) {
				t.Fatal(formattest.Show(o))
			}
			for i, got := range formattest.Items(o) {
				want[i].Hints.Flashcard, want[i].TypeGuessed = true, true
				if !reflect.DeepEqual(got, want[i]) {
					t.Errorf("got  %+v %+v\nwant %+v %+v", got, got.Schedule, want[i], want[i].Schedule)
				}
			}
			if left, _ := os.ReadDir(scratch); len(left) > 0 {
				t.Errorf("left %v behind", left)
			}
		})
	}
}

func TestSchedulesAsAnkiKeepsThem(t *testing.T) {
	// Card 30 is the only one of the third note. It is given a log of (day, button, type, factor).
	logged := func(rows string) string {
		return `INSERT INTO revlog SELECT (1767240000 + column1 * 86400) * 1000, 30, column2, column3, column4 FROM (VALUES ` + rows + `);`
	}
	card := func(set string) string {
		return `UPDATE cards SET type = 2, queue = 2, due = 9, ivl = 1, ` + set + ` WHERE id = 30;`
	}
	const steps = `(0, 2, 0, 0), (1, 3, 0, 0), (2, 2, 1, 2500), (3, 2, 2, 2500)`
	for name, c := range map[string]struct{ sql, want string }{
		"four buttons": {schema11 + card("factor = 0") + logged(steps), "[3 4 3 3] Jan 10 16:00, 1 days, ease 2.5, streak 4"},
		"three buttons in the first scheduler's steps": {
			schema11 + `UPDATE col SET conf = '{}';` + card("factor = 0") + logged(steps), "[4 5 3 4] Jan 10 16:00, 1 days, ease 2.5, streak 4",
		},
		"lapsed in the first scheduler": {schema11 + card("queue = 3, ivl = 40") + logged(`(0, 1, 1, 2300)`), "[2] Jan 10 16:00, 1 days, ease 2.5, streak 0"},
		"relearning and buried":         {schema18 + card("type = 3, queue = -3, factor = 2300"), "[] Jan 10 16:00, 1 days, ease 2.3, streak 0"},
		"reset": {
			schema18 + card("type = 0, queue = 0, due = 700") + logged(`(0, 4, 1, 2500), (5, 4, 1, 2500), (6, 0, 4, 0)`),
			"[5 5] Jan 6 04:00, 1 days, ease 2.5, streak 0",
		},
		"learnt again after a reset": {
			schema18 + card("factor = 2500") + logged(`(0, 3, 1, 2500), (1, 0, 4, 0), (2, 3, 0, 0)`), "[4 4] Jan 10 16:00, 1 days, ease 2.5, streak 1",
		},
		"previewed, set due and rescheduled": {
			schema18 + card("factor = 2500") + logged(`(0, 3, 1, 2500), (1, 1, 3, 0), (2, 0, 4, 2500), (3, 0, 5, 600)`),
			"[4 2] Jan 10 16:00, 1 days, ease 2.5, streak 1",
		},
		"created in the evening, eight hours west": {
			schema18 + `INSERT INTO config VALUES ('creationOffset', CAST('480' AS blob));` + card("factor = 2500"),
			"[] Jan 10 00:00, 1 days, ease 2.5, streak 0", // 16:00 on 9 January there
		},
	} {
		t.Run(name, func(t *testing.T) {
			it := formattest.Items(formattest.Read(t, "d.apkg", formattest.Zipped(t, map[string]string{"collection.anki21": collection(t, c.sql)}), format.Options{}))[2]
			var scores []int
			for _, r := range it.History {
				scores = append(scores, r.Score)
			}
			s := it.Schedule
			if got := fmt.Sprintf("%v %s, %d days, ease %v, streak %d", scores, s.Due.Format("Jan 2 15:04"), s.Interval, s.Ease, s.Streak); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

// Notes wait for the log of reviews only up to a size.
func TestNotesAfterAHugeOneKeepTheirHistory(t *testing.T) {
	read := func(more string) []format.Item {
		src := formattest.Zipped(t, map[string]string{"collection.anki21": collection(t, schema11+more)})
		return formattest.Items(formattest.Read(t, "d.apkg", src, format.Options{}))
	}
	want := read("")
	got := read("UPDATE notes SET tags = printf('%.*c', 9 << 20, ' ') WHERE id = 2;")
	if len(want[1].History) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestDamagedPackages(t *testing.T) {
	endlessNotes := schema11 + `DROP TABLE notes; CREATE VIEW notes AS
		WITH RECURSIVE n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id, '' guid, 7 mid, '' tags, 'x' flds FROM n;`
	for name, files := range map[string]map[string]string{
		"not a database": {"collection.anki2": strings.Repeat("text", 300)},
		"not zstd":       {"collection.anki21b": "text", "collection.anki2": collection(t, schema11)},
		"computed text":  {"collection.anki2": collection(t, schema11+`ALTER TABLE notes DROP flds; ALTER TABLE notes ADD flds AS (hex(zeroblob(1e5)));`)},
		"long default":   {"collection.anki2": collection(t, schema11+`ALTER TABLE notes DROP tags; ALTER TABLE notes ADD tags DEFAULT '`+strings.Repeat("x", 5000)+`';`)},
		"endless view":   {"collection.anki2": collection(t, endlessNotes)},
	} {
		t.Run(name, func(t *testing.T) {
			formattest.Refused(t, "d.apkg", formattest.Zipped(t, files), format.Options{}, "damaged")
		})
	}
}

func TestPackageBombs(t *testing.T) {
	var declared bytes.Buffer
	z := zip.NewWriter(&declared)
	if _, err := z.CreateRaw(&zip.FileHeader{Name: "collection.anki2", UncompressedSize64: 2 << 30}); err != nil || z.Close() != nil {
		t.Fatal(err)
	}
	frames := formattest.Zipped(t, map[string]string{"collection.anki21b": strings.Repeat(compressed(strings.Repeat("\x00", 1<<20)), 1100)})

	for name, src := range map[string]string{"declared": declared.String(), "hidden in zstd": frames} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			formattest.Refused(t, "b.apkg", src, format.Options{}, "1 GiB")
			runtime.ReadMemStats(&after)
			if used := after.TotalAlloc - before.TotalAlloc; used > 32<<20 {
				t.Errorf("allocated %d MiB to refuse it", used>>20)
			}
		})
	}
}
