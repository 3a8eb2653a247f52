package transfer_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
)

// Files as a release wrote them. Every later release must read them, so a new
// format adds a pair and never replaces one.
const (
	releasedDatabase = "testdata/format-1.db"
	releasedExport   = "testdata/format-1.json"
)

var remake = flag.Bool("remake", false, "rewrite testdata/format-1.*, which is right only while that format is unreleased")

func TestReleasedFilesStillOpen(t *testing.T) {
	if *remake {
		s := preptest.New(t)
		must(s.UpdateSettings(t.Context(), prep.SettingsInput{Timezone: new("Europe/Lisbon"), DayStart: new(5)}))
		load(t, s, "Sheet.csv", sheet("Arrays,Two Sum,A map of what was seen"))
		live(t, s, rand.New(rand.NewPCG(3, 0)), 60)
		load(t, s, "x.json", foreign())
		archive(t, s)
		must(transfer.Backup(t.Context(), s.Service, releasedDatabase))
		check(t, os.WriteFile(releasedExport, []byte(export(t, s.Service, transfer.ExportInput{})), 0o600))
	}

	imported, restored := preptest.New(t), preptest.New(t)
	must(transfer.Import(t.Context(), imported.Service, transfer.ImportInput{Path: releasedExport}))
	must(transfer.Import(t.Context(), restored.Service, transfer.ImportInput{Path: releasedDatabase}))
	path := filepath.Join(t.TempDir(), "coach.db")
	check(t, os.WriteFile(path, must(os.ReadFile(releasedDatabase)), 0o600))
	opened := &preptest.Store{Service: must(prep.Open(t.Context(), path, imported.Now)), Path: path}
	defer opened.Close()

	released := lists(t, must(os.ReadFile(releasedExport)))
	for _, s := range []*preptest.Store{imported, restored, opened} {
		wantSound(t, s)
		got := lists(t, []byte(everything(t, s.Service)))
		for name, rows := range released {
			if len(got[name]) != len(rows) {
				t.Fatalf("%d %s, not %d", len(got[name]), name, len(rows))
			}
			for i, row := range rows {
				for field, want := range row { // a later format may have more
					if !reflect.DeepEqual(got[name][i][field], want) {
						t.Errorf("%s[%d].%s is %v, not %v", name, i, field, got[name][i][field], want)
					}
				}
			}
		}
	}
	// A change of schema that has no migration would leave the two apart.
	wantSame(t, schema(t, opened), schema(t, imported))
}
