package manual_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cli"
	"github.com/coach/coach/cli/manual"
)

func TestWrite(t *testing.T) {
	root, folder := cli.Commands(), t.TempDir()
	setup, _, _ := root.Find([]string{"setup"})
	setup.Long = "Keeps <angles>, *stars* and `a <span>`."
	if err := manual.Write(root, folder, "1.2.3", time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)); err != nil {
		t.Fatal(err)
	}
	for file, wants := range map[string][]string{
		"man/coach.1.gz":          {`"COACH" "1" "Jan 2027" "coach 1.2.3"`, "coach-prep(1)"},
		"man/coach-prep-due.1.gz": {`"COACH-PREP-DUE"`, "--limit", "EXAMPLE"},
		"man/coach-setup.1.gz":    {"<angles>, *stars* and", "a <span>"},
		"completions/coach.bash":  {"__start_coach"},
		"completions/_coach":      {"#compdef coach"},
		"completions/coach.fish":  {"complete -c coach"},
		"completions/coach.ps1":   {"Register-ArgumentCompleter"},
	} {
		content, err := os.ReadFile(filepath.Join(folder, file))
		if packed, notPacked := gzip.NewReader(bytes.NewReader(content)); notPacked == nil {
			content, err = io.ReadAll(packed)
		}
		for _, want := range wants {
			if !bytes.Contains(content, []byte(want)) {
				t.Errorf("%s lacks %q (%v)", file, want, err)
			}
		}
	}
}

func TestTheBinaryLinksNoPageGenerator(t *testing.T) {
	linked, err := exec.Command("go", "list", "-deps", "github.com/coach/coach").Output()
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(string(linked), "cobra/doc") {
		t.Error("coach imports cobra/doc, whose renderer slows every start")
	}
}
