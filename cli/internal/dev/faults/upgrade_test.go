//go:build linux

package faults

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cli/internal/dev/bench/rpc"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/access"
)

// used is a store that the release of format 1 wrote. The README beside it says what is in it.
const used = "../../../../store/testdata/used-1"

func newUsedHome(t *testing.T) *home {
	h := newHome(t)
	h.env = []string{"COACH_NOW=2027-01-04T10:00:00Z"}
	h.must(os.MkdirAll(filepath.Dir(h.db), 0o700))
	h.must(os.WriteFile(h.db, h.read(used+".db"), 0o600))
	return h
}

// moved says, for each table of format 1 that format 2 keeps in another shape,
// how to select the same rows from both. Every other table must keep each column as it was.
var moved = map[string]struct{ was, is string }{
	"studies": {
		`SELECT id, uid, owner_id, name, name_key, created_at, deleted_at, interview_day, nullif(daily_reviews, 20) FROM old.studies`,
		`SELECT id, uid, owner_id, name, name_key, created_at, deleted_at,
			(SELECT day FROM goals g JOIN goal_rounds r ON goal_id = g.id WHERE r.study_id = y.id AND g.name = y.name), nullif(daily_reviews, 0)
		 FROM main.studies y`,
	},
	"interviews": {
		`SELECT session_id, ` + interviewColumns + `, (SELECT json_group_array(value ORDER BY value) FROM json_each(graded) WHERE value NOTNULL) FROM old.interviews`,
		`SELECT uid, ` + interviewColumns + `, (SELECT json_group_array(subtopic_id ORDER BY subtopic_id) FROM main.attempts WHERE interview_id = i.id)
		 FROM main.interviews i WHERE source = 'cadence' AND NOT erased`,
	},
	"sources": {
		`SELECT owner_id, kind, item_id, key, study_id, parent_id FROM old.sources WHERE key GLOB 'place:*' OR key GLOB 'anki:*'`,
		`SELECT owner_id, kind, item_id, key, study_id, parent_id FROM origins`,
	},
	"oauth_grants": {
		`SELECT id, token_id, client_id, resource, level, family_hash, expires_at, refresh_hash FROM old.oauth_grants`,
		`SELECT id, token_id, client_id, resource, level, family_hash, expires_at, hash FROM main.oauth_grants JOIN oauth_refresh ON grant_id = id`,
	},
	"usage": { // goals are rows now, so it may grow a little
		`SELECT owner_id, 1 FROM old.usage`,
		`SELECT owner_id, u.bytes - o.bytes BETWEEN 0 AND 1000 FROM main.usage u JOIN old.usage o USING (owner_id)`,
	},
}

const interviewColumns = `id, owner_id, server, email, study_id, created_at, completed_at, status, cost_usd, in_doubt,
	role_title, seniority, focus_areas, chosen, filed, scorecard, unsent, turns`

var renamed = strings.NewReplacer(`"fresh"`, `"is_new"`, `"reviews"`, `"predictions"`)

// checkNothingLost compares every row of the used store with the migrated file.
func (h *home) checkNothingLost() {
	h.Helper()
	original := newUsedHome(h.T)
	db := h.open()
	defer db.Close()
	db.SetMaxOpenConns(1)
	_, err := db.Exec(`ATTACH ? AS old`, original.db)
	h.must(err)
	for _, table := range original.column(`SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'sqlite_sequence'`) {
		rows, isMoved := moved[table]
		if !isMoved {
			columns := strings.Join(original.column(`SELECT '"' || name || '"' FROM pragma_table_info(?)`, table), ", ")
			rows.was, rows.is = `SELECT `+columns+` FROM old.`+table, `SELECT `+renamed.Replace(columns)+` FROM main.`+table
		}
		var before, lost, added int
		err := db.QueryRow(fmt.Sprintf(`SELECT (SELECT count(*) FROM (%[1]s)),
			(SELECT count(*) FROM (%[1]s EXCEPT %[2]s)), (SELECT count(*) FROM (%[2]s EXCEPT %[1]s))`, rows.was, rows.is)).Scan(&before, &lost, &added)
		if err != nil || before == 0 || lost > 0 || added > 0 {
			h.Errorf("%s: of %d rows, %d are lost or changed, and %d are new (%v)", table, before, lost, added, err)
		}
	}
}

// says runs a command that must print all of wants.
func (h *home) says(args string, wants ...string) {
	h.Helper()
	out, err := h.command(strings.Split(args, "|")...).CombinedOutput()
	for _, want := range wants {
		if err != nil || !strings.Contains(string(out), want) {
			h.Errorf("coach %s: %v; want %q in\n%s", args, err, want, out)
		}
	}
}

func (h *home) automaticBackups() []string {
	paths, err := filepath.Glob(h.db + ".before-v*")
	h.must(err)
	return paths
}

func TestUpgradeKeepsEverything(t *testing.T) {
	t.Parallel()
	h, fresh := newUsedHome(t), newHome(t)
	before := h.sizes()
	h.run("doctor")
	h.checkNothingLost()

	fresh.run("prep", "add", "Go")
	const schema = `SELECT coalesce(sql, name) FROM sqlite_schema ORDER BY name`
	if !slices.Equal(h.column(schema), fresh.column(schema)) {
		t.Error("the schema differs from a new database's")
	}
	backups := h.automaticBackups()
	if len(backups) != 1 || (&home{T: t, db: backups[0]}).sizes() != before {
		t.Errorf("the automatic backups %q are not one copy from before", backups)
	}

	h.says("prep|goal", "Backend\t2027-01-25", "Algorithms\t2026-12-30")
	h.says("prep|due|Backend", "Back each claim about scale")
	h.says("prep|history|B-tree indexes", "mixed up page splits")
	h.says("prep|interviews", "Backend Engineer\tcompleted\t68", "SRE\tactive")
	h.says("prep|search|measure", "Data Engineer")
	h.says("prep|search|ligacao", "Ligação TCP")
	h.says("prep|import|"+used+".json", " 0 subtopics added, 0 updated")
	sheet := filepath.Join(h.dir, "sheet.csv")
	h.must(os.WriteFile(sheet, []byte("Topic,Problem,Notes,Link\nArrays,Rotate,Reverse three times,\nGraphs,Course order,Kahn,\n"), 0o600))
	h.says("prep|import|"+sheet+"|--study|Algorithms", " 0 subtopics added, 1 updated, 1 unchanged") // Rotate was renamed here
	h.says("prep|undo", `Undid the 3 logged for "TLS"`)
	h.says("prep|log|TLS|4", "next review")
	h.says("prep|restore|study|Dropped", "Dropped")
	h.checkSound()
	h.run("doctor")
}

func TestUpgradeKeepsGuestsSignedIn(t *testing.T) {
	t.Parallel()
	h := newUsedHome(t)
	var secrets struct {
		At       time.Time `json:"signed_in_at"`
		Resource string
		ClientID string `json:"client_id"`
		Tokens   map[string]string
		Grants   map[string]struct{ Access, Refresh string }
	}
	h.must(json.Unmarshal(h.read(used+".secrets.json"), &secrets))
	now := func() time.Time { return secrets.At }
	s, err := prep.Open(t.Context(), h.db, now)
	h.must(err)
	defer s.Close()

	signIn := access.New(s, now)
	for name, want := range map[string]access.Identity{
		"local":  {Owner: prep.Local, Level: access.Write},
		"reader": {Owner: prep.Local, Level: access.Read},
		"guest":  {Owner: "bea", Level: access.Write},
	} {
		bearers := []string{secrets.Tokens[name]}
		if grant, ok := secrets.Grants[name]; ok {
			issued, err := signIn.Refresh(t.Context(), access.Caller{ClientID: secrets.ClientID, Resource: secrets.Resource}, grant.Refresh, access.None)
			h.must(err)
			bearers = append(bearers, grant.Access, issued.AccessToken)
		}
		for i, bearer := range bearers {
			if who, err := signIn.Authenticate(t.Context(), bearer, secrets.Resource); who != want {
				t.Errorf("secret %d of %s acts as %v (%v)", i, name, who, err)
			}
		}
	}

	guest := s.For("bea")
	if hits, err := guest.Search(t.Context(), prep.SearchInput{Query: "microtasks"}); hits.Total != 1 {
		t.Errorf("the guest finds %+v (%v)", hits, err)
	}
	_, err = guest.Wipe(t.Context(), prep.WipeInput{Confirmation: prep.WipePhrase})
	h.must(err)
	for _, path := range append(h.automaticBackups(), h.db) {
		if content := string(h.read(path)); strings.Contains(content, "microtasks") || !strings.Contains(content, "page splits") {
			t.Errorf("%s holds the guest's erased text, or lacks the local user's", filepath.Base(path))
		}
	}
}

func TestKillWhileUpgrading(t *testing.T) {
	t.Parallel()
	before := newUsedHome(t).sizes()
	killRepeatedly(t, func(k *killer) string {
		h := newUsedHome(t)
		k.command(h, "prep", "ls")
		left := h.another() // a copy, to leave recovery to coach
		version := left.column(`PRAGMA user_version`)[0]
		if version == "1" && left.sizes() != before {
			t.Fatalf("half migrated: %s", left.sizes())
		}
		h.checkSound()
		h.checkNothingLost()
		for _, backup := range h.automaticBackups() {
			if !strings.HasSuffix(backup, ".backup") || (&home{T: t, db: backup}).sizes() != before {
				t.Fatalf("%s is not a whole backup", backup)
			}
		}
		return "format " + version
	})
}

// That release never looks at the format again, and would write rows that no
// merge or goal knows of. Each of its transactions begins with this query.
func TestUpgradeShutsOutTheReleaseBefore(t *testing.T) {
	t.Parallel()
	h := newUsedHome(t)
	running := h.open()
	defer running.Close()
	begin, err := running.Prepare(`SELECT id, timezone, day_start, shift, tilt, reviews FROM owners WHERE name = ?`)
	h.must(err)
	defer begin.Close()
	_, err = begin.Exec(prep.Local)
	h.must(err)

	h.run("prep", "ls")
	if _, err := begin.Exec(prep.Local); err == nil {
		t.Error("it could go on using the file")
	}
	h.checkNothingLost()
}

func TestUpgradeUnderARunningReleasedServer(t *testing.T) {
	binary := os.Getenv("COACH_RELEASED")
	if binary == "" {
		t.Skip("set COACH_RELEASED to a coach binary of format 1")
	}
	h := newUsedHome(t)
	released := h.command("serve")
	released.Path = binary
	server, err := rpc.Start(released)
	h.must(err)
	defer server.Close()

	// It writes all through the upgrade, until it is refused.
	writing, acknowledged := make(chan struct{}), make(chan []string)
	go func() {
		var notes []string
		for n := range 100_000 {
			note := fmt.Sprint("attempt ", n)
			_, err := server.Call("log_attempt", rpc.Args{"subtopic_id": 1, "score": 4, "model_notes": note})
			if n == 0 {
				close(writing)
			}
			if err != nil {
				break
			}
			notes = append(notes, note)
			time.Sleep(time.Millisecond)
		}
		acknowledged <- notes
	}()
	<-writing
	h.run("prep", "ls")
	notes := <-acknowledged
	if len(notes) == 0 {
		t.Fatal("the released server never wrote")
	}
	h.checkLogged(notes...)

	after := h.sizes()
	for tool, args := range map[string]rpc.Args{
		"create_study":    {"name": "Late"},
		"update_subtopic": {"subtopic_id": 1, "name": "Late"},
		"delete_my_data":  {"confirmation": prep.WipePhrase},
		"list_studies":    nil,
	} {
		if _, err := server.Call(tool, args); err == nil {
			t.Errorf("the released server ran %s on format 2", tool)
		}
	}
	h.must(server.Close())
	h.allOrNothing(after, after, true)
	h.checkSound()
	h.run("doctor")
}
