package transfer_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer"
)

// These tests are about machines that were used apart before they first heard from each other.

// upgraded opens a database of format 1 after running a script on it.
func upgraded(t *testing.T, database, script string) *preptest.Store {
	path := filepath.Join(t.TempDir(), "coach.db")
	check(t, os.WriteFile(path, must(os.ReadFile(database)), 0o600))
	db := must(sql.Open("sqlite", path))
	must(db.ExecContext(t.Context(), script))
	check(t, db.Close())
	s := &preptest.Store{Service: must(prep.Open(t.Context(), path, time.Now)), Path: path}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestEditsFromBeforeTheUpgradeAreNotReverted(t *testing.T) {
	t.Parallel()
	const old = "A long description, since replaced"
	set := func(description, deletedAt, date string) string {
		return fmt.Sprintf(`UPDATE subtopics SET description = '%s', deleted_at = %s WHERE id = 1;
			UPDATE studies SET interview_day = unixepoch('%s') / 86400, daily_reviews = 20 WHERE id = 1;`, description, deletedAt, date)
	}
	untouched, edited := set(old, "1", "2031-05-01"), set("New", "NULL", "2031-03-01")
	imported := fmt.Sprintf(`INSERT INTO sources SELECT NULL, 1, 'subtopic', 1, '', 0, topic_id, 0, %d, 0, 1 FROM subtopics WHERE id = 1;
		INSERT INTO sources VALUES (NULL, 1, 'study', 1, '', 0, 0, 0, %d, 0, 0);`, text.Sum(old), text.Sum("2031-05-01 20"))

	for name, scripts := range map[string][2]string{
		"on the machine that exported": {edited, untouched + imported},
		"on the machine that imported": {edited + imported, untouched},
		"after exports both ways":      {edited + imported, untouched + imported},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, b, third := upgraded(t, releasedDatabase, scripts[0]), upgraded(t, releasedDatabase, scripts[1]), preptest.New(t)
			send(t, b, third)
			send(t, a, third)
			_, onB := cross(t, a, b)
			wantNote(t, onB, "its date differs on the two sides, and neither says when")
			for _, s := range []*preptest.Store{a, b, third} {
				d := rows(t, s.Service)
				if sub := d.Subtopics[0]; sub.Description != "New" || sub.DeletedAt != nil || d.Goals[0].Date.String() != "2031-03-01" {
					t.Errorf("got %+v and %+v", sub, d.Goals[0])
				}
				wantWords(t, earlier(t, s, 1), old)
			}
			cross(t, a, b)
			wantEqual(t, a, b)
		})
	}
}

func TestAnErasedInterviewLeavesTheAutomaticBackup(t *testing.T) {
	t.Parallel()
	const database = "../../store/testdata/used-1.db"
	const confide = `UPDATE interviews SET role_title = 'SECRET' WHERE id = (SELECT min(id) FROM interviews)`
	a, b := upgraded(t, database, confide), upgraded(t, database, confide)
	all := rows(t, a.Service).Interviews
	for _, iv := range all {
		if iv.RoleTitle == "SECRET" {
			erase(t, a, iv.SessionID)
		}
	}
	send(t, a, b)
	for _, s := range []*preptest.Store{a, b} {
		backup := must(filepath.Glob(s.Path + ".before-*"))[0]
		wantNoSecret(t, s.Path, backup)
		restored := preptest.New(t)
		must(transfer.Import(t.Context(), restored.Service, transfer.ImportInput{Path: backup}))
		if left := len(rows(t, restored.Service).Interviews); left != len(all)-1 {
			t.Errorf("the backup has %d of %d interviews", left, len(all))
		}
	}
}

func TestOneSheetImportedOnBothIsNotDoubled(t *testing.T) {
	t.Parallel()
	a, b, ctx := preptest.New(t), preptest.New(t), t.Context()
	file := sheet("T,Renamed,", "T,Deleted,", "T,Moved,", "U,Below,", "Dropped,Kept,")
	load(t, a, "S.csv", file)
	load(t, b, "S.csv", file)
	edit(t, a, 1, item.Edit{Name: new("Mine")})
	must(a.Delete(ctx, prep.NodeID{Kind: prep.KindSubtopic, ID: 2}))
	must(a.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: 3, TopicID: 2}))
	must(a.UpdateTopic(ctx, prep.UpdateTopicInput{TopicID: 2, Name: "My topic"}))
	must(a.Delete(ctx, prep.NodeID{Kind: prep.KindTopic, ID: 3}))
	b.Log(1, 4)
	b.Log(5, 4)

	onA, onB := cross(t, a, b)
	if onA.Added != 1 || onA.AttemptsAdded != 2 || len(onB.Notes) > 0 {
		t.Errorf("on A: %+v\non B: %+v", onA, onB)
	}
	wantCards(t, b, "1 S/T/Mine=", "3 S/My topic/Moved=", "4 S/My topic/Below=", "5 S/Dropped/Kept=")
	cross(t, a, b)
	wantEqual(t, a, b)
	if again := load(t, b, "S.csv", file); again.Added > 0 {
		t.Errorf("importing it again added %d", again.Added)
	}
}

func TestCorrectionsOfDifferentQuestionsBothHold(t *testing.T) {
	t.Parallel()
	a, b := twins(t)
	session := record(t, a, interview.RecordInput{Turns: []interview.Exchange{{Question: "First?"}, {Question: "Second?", Answer: "Old"}}})
	send(t, a, b)
	record(t, a, interview.RecordInput{SessionID: session, Turns: []interview.Exchange{{Question: "First?", Answer: "From A"}}})
	b.Wait(1)
	record(t, b, interview.RecordInput{SessionID: session, Turns: []interview.Exchange{{Question: "Second?", Answer: "From B"}}})
	cross(t, a, b)
	var said []string
	for _, turn := range rows(t, a.Service).Interviews[0].Turns {
		said = append(said, fmt.Sprint(turn.Index, turn.Content))
	}
	if want := []string{"0First?", "1From A", "2Second?", "3From B"}; !slices.Equal(said, want) {
		t.Errorf("got %s", strings.Join(said, ", "))
	}
	wantEqual(t, a, b)
}

func TestWhatWasClearedBeforeTheUpgrade(t *testing.T) {
	t.Parallel()
	const (
		set   = `UPDATE studies SET interview_day = unixepoch('2031-05-01') / 86400, daily_reviews = 20 WHERE id = 1; UPDATE subtopics SET url = 'https://example.com' WHERE id = 1;`
		unset = `UPDATE studies SET interview_day = NULL, daily_reviews = 20 WHERE id = 1; UPDATE subtopics SET url = '' WHERE id = 1;`
	)
	imported := fmt.Sprintf(`INSERT INTO sources VALUES (NULL, 1, 'study', 1, '', 0, 0, 0, %d, 0, 0);`, text.Sum("2031-05-01 20"))
	other := upgraded(t, releasedDatabase, set)
	exported := other.Path + ".json"
	check(t, os.WriteFile(exported, []byte(everything(t, other.Service)), 0o600))

	for _, older := range []string{must(filepath.Glob(other.Path + ".before-*"))[0], exported} {
		// Format 1 shows that a date was cleared only if an import had set it.
		knowing, unknowing := upgraded(t, releasedDatabase, unset+imported), upgraded(t, releasedDatabase, unset)
		must(transfer.Import(t.Context(), knowing.Service, transfer.ImportInput{Path: older}))
		if date := rows(t, knowing.Service).Studies[0].InterviewDate; date != nil {
			t.Errorf("%s brought back %s", filepath.Ext(older), date)
		}
		report := must(transfer.Import(t.Context(), unknowing.Service, transfer.ImportInput{Path: older}))
		wantNote(t, report, "its interview date was set to 2031-05-01 from the file")
		wantNote(t, report, "its url was set from the file")

		must(unknowing.UpdateStudy(t.Context(), prep.UpdateStudyInput{StudyID: 1, InterviewDate: new("")}))
		wantNote(t, must(transfer.Import(t.Context(), unknowing.Service, transfer.ImportInput{Path: older})), "")
		if date := rows(t, unknowing.Service).Studies[0].InterviewDate; date != nil {
			t.Errorf("cleared again, %s came back", date)
		}
	}
}
