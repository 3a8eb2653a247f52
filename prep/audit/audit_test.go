package audit

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/coach/coach/prep/fault"
)

func TestFreeTextIsOnlyCounted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "audit.jsonl")
	_, call := New(path, os.Stderr).Begin(t.Context(), "submit_answer")
	call.Args = Redact(map[string]any{
		"session_id": "0b9d5b52-8c53-4d2c-9a51-5d6f3b1f0a11", "answer": "secret 語", "kind": "secret", "seniority": "mid",
		"focus_areas": []string{"secret"}, "score": 4, "confirm": true,
	})
	call.End(fault.New(fault.Conflict, "The name %q is taken, as is \"secret", `a "secret"`))

	line, _ := os.ReadFile(path)
	for _, want := range []string{
		`"args":{"answer_chars":8,"confirm":true,"focus_areas_count":1,"kind_chars":6,"score":4,"seniority":"mid","session_id":"0b9d5b52-`,
		`"outcome":"error"`, `"detail":"conflict: The name … is taken, as is …"`,
	} {
		if !bytes.Contains(line, []byte(want)) {
			t.Errorf("%s lacks %s", line, want)
		}
	}
}

func TestWritersRotateWithoutTearingOrLosingLines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "audit.jsonl")
	const writers, each = 8, 40
	var group sync.WaitGroup
	for range writers {
		group.Go(func() {
			log := New(path, os.Stderr)
			for range each {
				_, call := log.Begin(t.Context(), strings.Repeat("x", 3*maxSize/2/writers/each))
				call.End(nil)
			}
		})
	}
	group.Wait()

	older, _ := os.ReadFile(path + ".1")
	newer, _ := os.ReadFile(path)
	lines := 0
	for line := range bytes.Lines(append(older, newer...)) {
		if lines++; !json.Valid(line) {
			t.Fatalf("line %d is torn", lines)
		}
	}
	if lines != writers*each || len(newer) > maxSize {
		t.Errorf("%d lines, want %d; the current file has %d bytes", lines, writers*each, len(newer))
	}
}

func TestAnUnwritableLogWarnsOnce(t *testing.T) {
	var warnings strings.Builder
	log := New(t.TempDir(), &warnings)
	for range 3 {
		_, call := log.Begin(t.Context(), "list_studies")
		call.End(nil)
	}
	if strings.Count(warnings.String(), "\n") != 1 {
		t.Errorf("warnings: %q", warnings.String())
	}
}
