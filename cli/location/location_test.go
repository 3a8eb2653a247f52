package location

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/coach/coach/prep"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func windows(t *testing.T) Machine {
	home := t.TempDir()
	return Machine{GOOS: "windows", Home: home, LocalAppData: filepath.Join(home, "AppData", "Local")}
}

// study opens the database at path and adds a study to it.
func study(t *testing.T, path, name string) *prep.Service {
	s, err := prep.Open(t.Context(), path, time.Now)
	must(t, err)
	_, err = s.AddStudyPlan(t.Context(), prep.StudyPlanInput{Name: name, Topics: []prep.NewTopic{{Name: "Topic"}}})
	must(t, err)
	return s
}

func studies(t *testing.T, path string) int {
	checked, err := prep.Check(t.Context(), path, time.Now)
	must(t, err)
	return checked.Studies
}

func TestDefaults(t *testing.T) {
	for want, m := range map[string]Machine{
		"/h/.coach/coach.db":                            {GOOS: "windows", Home: "/h"},
		"/d/coach/coach.db":                             {GOOS: "windows", Home: "/h", DataHome: "/d"},
		"/h/Library/Application Support/coach/coach.db": {GOOS: "darwin", Home: "/h"},
		"/h/.local/share/coach/coach.db":                {GOOS: "linux", Home: "/h"},
	} {
		if got := filepath.ToSlash(m.Database("")); got != want || m.Database("mine.db") != "mine.db" {
			t.Errorf("%+v: %s, want %s", m, got, want)
		}
	}
}

func TestADatabaseInAppDataMovesOnceNobodyUsesIt(t *testing.T) {
	m := windows(t)
	running := study(t, m.former(), "Backend")
	must(t, os.WriteFile(m.former()+".before-v2-20270101T000000.backup", nil, 0o600))
	_, err := prep.Read(t.Context(), running, func(*prep.Tx) (bool, error) {
		if got := m.Settle(t.Context(), ""); got != m.former() || exists(m.Default()) {
			t.Errorf("while it is in use, the database is %s", got)
		}
		return true, nil
	})
	must(t, err)
	must(t, running.Close())
	if got := m.Database(m.Default()); got != m.former() {
		t.Errorf("before the move, the new path stands for %s", got)
	}

	for _, setting := range []string{m.former(), "", m.Default()} {
		if got := m.Settle(t.Context(), setting); got != m.Default() || studies(t, got) != 1 {
			t.Errorf("with the setting %q the database is %s", setting, got)
		}
	}
	left, _ := os.ReadDir(filepath.Dir(m.former()))
	if len(left) > 0 || !exists(m.Default()+".before-v2-20270101T000000.backup") {
		t.Errorf("AppData still holds %v", left)
	}
}

func TestAMoveReplacesNothing(t *testing.T) {
	m := windows(t)
	private := filepath.Join(m.LocalAppData, "Packages", "Claude_abc", "LocalCache", "Local", "coach", "coach.db")
	for _, path := range []string{m.former(), private, m.Default(), m.Default()} {
		must(t, study(t, path, time.Now().String()).Close())
	}
	inUse := m.Settle(t.Context(), "")
	if left := m.LeftBehind(inUse); studies(t, inUse) != 2 || !slices.Equal(left, []string{private, m.former()}) {
		t.Errorf("%s is in use, and left behind are %q", inUse, left)
	}
}

func TestAMoveWaitsForWritesThatOnlyClaudeSees(t *testing.T) {
	m := windows(t)
	must(t, study(t, m.former(), "Backend").Close())
	log := filepath.Join(m.LocalAppData, "Packages", "Claude_abc", "LocalCache", "Local", "coach", "coach.db-wal")
	must(t, os.MkdirAll(filepath.Dir(log), 0o700))
	must(t, os.WriteFile(log, []byte("pages"), 0o600))
	if got := m.Settle(t.Context(), ""); got != m.former() {
		t.Errorf("the database is %s", got)
	}
}
