package transfer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/prep/transfer/folder"
	"github.com/coach/coach/prep/transfer/snapshot"
	"github.com/coach/coach/store"
)

func syncNow(t *testing.T, s *preptest.Store) transfer.Synced {
	t.Helper()
	synced, err := transfer.Sync(t.Context(), s.Service, transfer.SyncInput{})
	check(t, err)
	return synced
}

// inStep returns two machines that sync through a folder, and hold one subtopic with one attempt.
func inStep(t *testing.T) (a, b *preptest.Store, dir string) {
	a, b, dir = preptest.New(t), preptest.New(t), filepath.Join(t.TempDir(), "shared")
	a.Add("S", "T", "A")
	a.Log(1, 5)
	for _, s := range []*preptest.Store{a, b, a} {
		must(transfer.Sync(t.Context(), s.Service, transfer.SyncInput{Folder: dir}))
	}
	return a, b, dir
}

func fileOf(t *testing.T, s *preptest.Store) string {
	synced := syncNow(t, s)
	return filepath.Join(synced.Folder, synced.File)
}

func wantWords(t *testing.T, got any, words ...string) {
	t.Helper()
	for _, want := range words {
		if !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("got %v; want %q", got, want)
		}
	}
}

func TestSyncCarriesWorkBothWaysAndThenRests(t *testing.T) {
	t.Parallel()
	a, b, dir := inStep(t)
	b.Wait(30) // an attempt this old travels without its state_before, and must still be undoable
	a.Wait(1)
	before := a.Log(1, 4)
	a.Wait(6)
	a.Log(1, 2)
	a.Wait(23)
	describe(t, b, 1, "From B")
	if !must(transfer.CheckSync(t.Context(), a.Service)).Due {
		t.Error("a change here is not due")
	}
	syncNow(t, a)
	wantWords(t, syncNow(t, b).Summary, "1 other machine", "2 attempts added")
	wantWords(t, syncNow(t, a).Summary, "1 subtopic updated")
	wantEqual(t, a, b)

	for _, s := range []*preptest.Store{b, a, b} {
		if synced := syncNow(t, s); synced.Received || synced.Written || must(transfer.CheckSync(t.Context(), s.Service)).Due {
			t.Errorf("with nothing new: %+v", synced)
		}
	}
	if files := must(os.ReadDir(dir)); len(files) != 2 {
		t.Errorf("the folder holds %v", files)
	}
	if undone := must(b.UndoAttempt(t.Context(), prep.UndoInput{})); undone.Due != before.Due {
		t.Errorf("undo gave %s, not %s", undone.Due, before.Due)
	}
}

func TestSyncSkipsAndReportsWhatItCannotRead(t *testing.T) {
	t.Parallel()
	a, b, dir := inStep(t)
	a.Add("S", "T", "New")
	path := fileOf(t, a)
	whole := must(os.ReadFile(path))
	for name, content := range map[string]string{
		filepath.Base(path): string(whole[:len(whole)/2]),
		strings.Replace(filepath.Base(path), ".json", " (conflicted copy).json", 1): string(whole),
		"coach-0000000000000001.json":         `{"format_version":99}`,
		"coach-0000000000000002.json":         "",
		".coach-0000000000000003.json.icloud": "",
		"shopping.json":                       "not ours",
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	check(t, os.Mkdir(filepath.Join(dir, "coach-0000000000000004.json"), 0o700))

	synced := syncNow(t, b)
	wantWords(t, synced.Summary, "Skipped 6 files")
	wantWords(t, synced.Skipped, "half-copied", "conflict copy", "newer release", "iCloud", "not a plain file")
	wantCards(t, b, "1 S/T/A=")
	if must(transfer.CheckSync(t.Context(), b.Service)).Due {
		t.Error("files that have not changed would be tried again and again")
	}

	syncNow(t, a) // which mends its own file
	syncNow(t, b)
	wantEqual(t, a, b)
}

func TestAMissingFolderIsNotMadeAgain(t *testing.T) {
	t.Parallel()
	a, b, dir := inStep(t)
	check(t, os.Rename(dir, dir+".away"))
	a.Add("S", "T", "New")
	for _, in := range []transfer.SyncInput{{}, {Folder: dir}} {
		_, err := transfer.Sync(t.Context(), a.Service, in)
		wantFault(t, err, fault.Unavailable, "was skipped")
	}
	_, err := transfer.Sync(t.Context(), a.Service, transfer.SyncInput{Folder: filepath.Join(dir, "typo", "coach")})
	wantFault(t, err, fault.Invalid, "Cannot sync through")

	check(t, os.Rename(dir+".away", dir))
	syncNow(t, a)
	syncNow(t, b)
	wantEqual(t, a, b)
}

func TestABackgroundSyncKeepsItsNewsForThePerson(t *testing.T) {
	t.Parallel()
	a, b, _ := inStep(t)
	describe(t, a, 1, "A's")
	describe(t, b, 1, "B's")
	syncNow(t, a)
	must(transfer.Sync(t.Context(), b.Service, transfer.SyncInput{Background: true}))
	wantWords(t, must(transfer.TakeSyncNews(t.Context(), b.Service)), "changed on both sides")
	if status := must(transfer.CheckSync(t.Context(), b.Service)); status.HasNews || status.Due {
		t.Errorf("afterwards: %+v", status)
	}
}

func TestACopiedDatabaseIsAnotherMachine(t *testing.T) {
	t.Parallel()
	a, _, _ := inStep(t)
	copyOf := func() *preptest.Store {
		path := filepath.Join(t.TempDir(), "coach.db")
		must(transfer.Backup(t.Context(), a.Service, path))
		s := &preptest.Store{Service: must(prep.Open(t.Context(), path, a.Now)), Path: path}
		t.Cleanup(func() { _ = s.Close() })
		return s
	}
	original, copied := fileOf(t, a), copyOf()
	describe(t, copied, 1, "From the copy")
	wantWords(t, syncNow(t, copied).Notes, "moved or copied", filepath.Base(original))
	if fileOf(t, copied) == original {
		t.Fatal("the copy wrote its original's file")
	}
	syncNow(t, a)
	wantCards(t, a, "1 S/T/A=From the copy")

	must(copyOf().Wipe(t.Context(), prep.WipeInput{Confirmation: prep.WipePhrase}))
	if _, err := os.Stat(original); err != nil {
		t.Errorf("a wipe of a copy removed its original's file: %v", err)
	}
}

func TestARestoredDatabaseLeavesNoFileBehind(t *testing.T) {
	t.Parallel()
	a, _, _ := inStep(t)
	backup := filepath.Join(t.TempDir(), "coach.backup")
	must(transfer.Backup(t.Context(), a.Service, backup))
	describe(t, a, 1, "Since the backup")
	own := fileOf(t, a)
	check(t, a.Close())
	check(t, os.Rename(backup, a.Path))

	restored := &preptest.Store{Service: must(prep.Open(t.Context(), a.Path, a.Now)), Path: a.Path}
	defer restored.Close()
	if now := fileOf(t, restored); now != own {
		t.Errorf("it writes %s, so nothing that is erased will leave %s", now, own)
	}
	wantCards(t, restored, "1 S/T/A=Since the backup")
}

func TestAnErasedInterviewLeavesEachSyncFile(t *testing.T) {
	t.Parallel()
	a, b, _ := inStep(t)
	session := record(t, a, interview.RecordInput{Turns: []interview.Exchange{{Question: "Why?", Answer: "SECRET", SubtopicID: 1, Score: 2}}})
	ofA, ofB := fileOf(t, a), fileOf(t, b)
	wantWords(t, string(must(os.ReadFile(ofB))), "SECRET")
	erase(t, a, session)
	syncNow(t, a)
	wantNoSecret(t, ofA, a.Path, a.Path+"-wal")
	wantWords(t, syncNow(t, b).Summary, "1 interview erased")
	wantNoSecret(t, ofB, b.Path, b.Path+"-wal")
}

func TestAWipeIsNotSyncedBack(t *testing.T) {
	t.Parallel()
	a, b, dir := inStep(t)
	describe(t, a, 1, "SECRET")
	describe(t, a, 1, "second")
	own, in := fileOf(t, a), prep.WipeInput{Confirmation: prep.WipePhrase}
	wantWords(t, must(a.WipeConsequences(t.Context(), in)), "turns sync off")
	wantWords(t, must(a.Wipe(t.Context(), in)).Summary, "Sync is off", dir, "1 other file")
	if _, err := os.Stat(own); err == nil {
		t.Error("the machine's own file is still there")
	}
	if synced := syncNow(t, a); synced.On || len(rows(t, a.Service).Studies) > 0 {
		t.Errorf("after the wipe: %s", synced.Summary)
	}
	wantNoSecret(t, a.Path, a.Path+"-wal")
	syncNow(t, b)
	wantCards(t, b, "1 S/T/A=")
}

func TestSyncCanBeTurnedOffAndOn(t *testing.T) {
	t.Parallel()
	a, b, dir := inStep(t)
	wantWords(t, must(transfer.StopSync(t.Context(), a.Service)).Summary, "Sync is off", dir)
	describe(t, a, 1, "While off")
	if status := must(transfer.CheckSync(t.Context(), a.Service)); status.On || status.Due || syncNow(t, a).Written || syncNow(t, b).Received {
		t.Errorf("while off: %+v", status)
	}
	must(transfer.Sync(t.Context(), a.Service, transfer.SyncInput{Folder: dir}))
	syncNow(t, b)
	wantEqual(t, a, b)
}

func TestWorkDoneDuringSyncsIsNotMissed(t *testing.T) {
	t.Parallel()
	a, b, _ := inStep(t)
	var group sync.WaitGroup
	for _, s := range []*preptest.Store{a, a, b, b} {
		group.Go(func() {
			for range 5 {
				s.Log(1, 4)
				if _, err := transfer.Sync(t.Context(), s.Service, transfer.SyncInput{Background: true}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	for _, s := range []*preptest.Store{a, b, a} {
		syncNow(t, s)
	}
	if attempts := rows(t, b.Service).Attempts; len(attempts) != 21 {
		t.Errorf("%d attempts", len(attempts))
	}
	wantEqual(t, a, b)
}

func TestAnUpgradeReadsEveryFileAgain(t *testing.T) {
	t.Parallel()
	a, b, _ := inStep(t)
	describe(t, a, 1, "From a newer release")
	path := fileOf(t, a)
	check(t, b.DB().Write(t.Context(), b.Owner(), func(tx *store.Tx) error { // as the release before would have left it
		f, skipped := must(tx.SyncFolder()), folder.Describe(must(os.Stat(path)))
		skipped.ReadBy, skipped.Problem = snapshot.Version-1, "it is from a newer release"
		f.Files[filepath.Base(path)] = skipped
		return tx.SaveSyncFolder(f)
	}))
	if !must(transfer.CheckSync(t.Context(), b.Service)).Due {
		t.Error("no sync is due")
	}
	must(transfer.Sync(t.Context(), b.Service, transfer.SyncInput{Background: true}))
	wantEqual(t, a, b)
}

// An attempt that was undone leaves the schedule as it was, so only the attempts show that there is news.
func TestSyncPassesOverNoAttemptThatIsNew(t *testing.T) {
	t.Parallel()
	for name, respell := range map[string]*strings.Replacer{
		"as written":      strings.NewReplacer(),
		"spaced":          strings.NewReplacer(`,"subtopic_id":`, `, "subtopic_id": `),
		"no fingerprints": strings.NewReplacer("attempts_fingerprint", "unknown"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, b := twins(t)
			_, _, ids := a.Add("S", "T", "Never attempted")
			send(t, a, b)
			for _, id := range []int64{1, ids[0]} {
				a.Log(id, 1)
				must(a.UndoAttempt(t.Context(), prep.UndoInput{}))
			}
			in := transfer.SyncInput{Folder: t.TempDir()}
			path := filepath.Join(in.Folder, must(transfer.Sync(t.Context(), a.Service, in)).File)
			check(t, os.WriteFile(path, []byte(respell.Replace(string(must(os.ReadFile(path))))), 0o600))
			must(transfer.Sync(t.Context(), b.Service, in))
			wantEqual(t, a, b)
		})
	}
}
