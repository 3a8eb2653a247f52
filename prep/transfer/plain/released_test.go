package plain_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format/formattest"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
)

// asInFormat1 makes the origins what the migration leaves: with no file, no time, and three digests at most.
func (b bench) asInFormat1(more string) {
	b.t.Helper()
	db, err := sql.Open("sqlite", b.Path)
	b.must(db, err)
	defer db.Close()
	b.must(db.ExecContext(b.t.Context(), `UPDATE origins SET file = 0, imported_at = 0,
		digests = substr(digests, 1, instr(digests || ' type=', ' type=') - 1);`+more))
}

func TestAMisreadFileIsMendedWithoutDoubles(t *testing.T) {
	b := newBench(t)
	// The released reader took one question for a topic, and its answer's bullets for items.
	b.loadFreely("db.csv", sheet("Databases,What is MVCC?,Snapshots", "Give examples of lock modes,Shared", "Give examples of lock modes,Exclusive",
		"Give examples of lock modes,What is a WAL?,A log"))
	b.asInFormat1("")
	due := b.Log(4, 5).Due

	r := b.loadFreely("db.md", "## Databases\n\n### What is MVCC?\nSnapshots\n\n### Give examples of lock modes\n- Shared\n- Exclusive\n\n### What is a WAL?\nA log\n")
	cards := b.cards()
	if r.Added != 1 || len(r.Gone) != 2 || len(cards) != 5 || cards[1].ID != 4 || cards[1].Topic != "Databases" || cards[1].Due != due {
		t.Errorf("%s\n%+v", r.Summary, cards)
	}
}

func TestACardThatFormat1DeletedComesBackPaused(t *testing.T) {
	b := newBench(t)
	const deck = "#guid column:1\n#tags column:4\ng1\tOff\tback\tcoach::paused\ng2\tMine\tback\t\n"
	b.load("d.txt", strings.Replace(deck, "coach::paused", "", 1))
	b.asInFormat1(`UPDATE subtopics SET deleted_at = 1; UPDATE origins SET digests = digests || ' deleted=1' WHERE key = 'anki:g1'`)

	r := b.load("d.txt", deck)
	b.want("1 S/General/Off")
	if r.LeftOut != 1 || !b.cards()[0].Paused {
		t.Errorf("%s\n%+v", r.Summary, b.cards())
	}
}

// The store in this test was filled by the released program itself.
func TestFormat1SourcesStillMatch(t *testing.T) {
	t.Parallel()
	released, err := os.ReadFile("../testdata/format-1.db")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(formattest.Folder(t, "store", map[string]string{"coach.db": string(released)}), "coach.db")
	s, err := prep.Open(t.Context(), path, time.Now)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	b := bench{&preptest.Store{Service: s, Path: path}, t}
	b.must(b.Restore(t.Context(), prep.NodeID{Kind: prep.KindSubtopic, ID: 1}))
	b.edit(1, item.Edit{Name: new("My name")})
	b.counts(b.loadFreely("Sheet.csv", sheet("Arrays,Two Sum,A revised answer")), 0, 1, 0, 0)
	if c := b.cards()[0]; c.Name != "My name" || c.Description != "A revised answer" {
		t.Errorf("%+v", c)
	}
}
