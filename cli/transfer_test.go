package cli_test

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/prep/transfer"
)

func TestImportExportAndBackup(t *testing.T) {
	u := clitest.New(t)
	const sheet = "Topic,Problem,Notes\r\nArrays,Two Sum,A map\r\nArrays,Two Sum,A map\r\nGraphs,Clone \x1b[2JGraph,\r\n"
	dry := u.Try(sheet, "prep", "import", "-", "--study", "Blind", "--dry-run").Stdout
	for _, want := range []string{"+ Blind\n+   Arrays\n+     Two Sum\n", "nothing was changed", "2 subtopics added", "line 3: Two Sum"} {
		if !strings.Contains(dry, want) || strings.Contains(dry, "\x1b") {
			t.Errorf("the dry run lacks %q, or has an escape:\n%q", want, dry)
		}
	}
	if err := os.WriteFile(filepath.Join(u.Home, "Blind.csv"), []byte(sheet), 0o600); err != nil {
		t.Fatal(err)
	}
	if r := clitest.JSON[transfer.Report](u, "prep", "import", "Blind.csv"); r.Added != 2 || !r.Studies[0].Created {
		t.Fatalf("%+v", r)
	}
	u.Run("prep", "log", "Two Sum", "4")

	for name, want := range map[string]string{
		"a.json": `"format_version"`, "a.csv": "Blind,Arrays,Two Sum", "a.md": "# Blind", "a.txt": "#separator:", "a.ics": "BEGIN:VEVENT",
	} {
		u.Run("prep", "export", "--study", "blind", "-o", name)
		path := filepath.Join(u.Home, name)
		data, _ := os.ReadFile(path)
		if info, err := os.Stat(path); err != nil || !strings.Contains(string(data), want) || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s lacks %q or is not private (%v):\n%s", name, want, err, data)
		}
	}

	u.Run("prep", "backup", "a.backup")
	for _, name := range []string{"a.backup", "a.json"} {
		if r := clitest.JSON[transfer.Report](u, "--db", name+".restored", "prep", "import", name); r.Added != 2 || r.AttemptsAdded != 1 {
			t.Errorf("%s: %s", name, r.Summary)
		}
	}
}

func TestTransferMistakes(t *testing.T) {
	u := clitest.New(t)
	u.Run("prep", "add", "Backend") // so that there is a database
	for line, want := range map[string]struct {
		code  int
		words string
	}{
		"import":                              {2, "--starter"},
		"import a.csv --starter backend":      {2, "files or folders"},
		"import a.csv --format doc":           {2, "no format"},
		"import missing.csv":                  {1, "missing.csv"},
		"import .":                            {1, "No file there"},
		"import --starter cooking":            {1, "backend"},
		"export -o a.xlsx":                    {2, "does not write xlsx"},
		"export --format md --table attempts": {2, "for CSV"},
		"export --table marks":                {2, "no table"},
		"export --since 03/04":                {2, "YYYY-MM-DD"},
		"export --study Nothing -o a.json":    {1, "no study"},
		"backup -":                            {2, "needs a FILE"},
		"backup .":                            {1, "not a file"},
	} {
		got := u.Try("", append([]string{"prep"}, strings.Fields(line)...)...)
		if got.Code != want.code || !strings.Contains(got.Stderr, want.words) || got.Stdout != "" {
			t.Errorf("%s: %+v", line, got)
		}
	}
}

func TestAClosedPipeEndsAnExportQuietly(t *testing.T) {
	u := clitest.New(t)
	var names strings.Builder
	for i := range 2000 { // more than a pipe holds
		fmt.Fprintln(&names, "Item", i)
	}
	u.Try(names.String(), "prep", "import", "-")

	var stderr strings.Builder
	cmd := u.Command("prep", "export")
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	first, _ := bufio.NewReader(stdout).ReadString('\n')
	stdout.Close()
	if err := cmd.Wait(); err != nil || stderr.Len() > 0 || !strings.Contains(first, "format_version") {
		t.Errorf("%v; stderr %q; first line %q", err, stderr.String(), first)
	}
}
