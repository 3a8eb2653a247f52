package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/coach/coach/cli/internal/dev/bench/rpc"
)

const exportRow = "full export as JSON"

// timeBulk measures work on the whole store, once each, with its peak memory.
func (b *bench) timeBulk() error {
	var sheet strings.Builder
	sheet.WriteString("Topic,Problem,Notes\n")
	for i := range 10_000 {
		fmt.Fprintf(&sheet, "Topic %d,Problem %d,%q\n", i/50, i, notes)
	}
	if err := os.WriteFile(filepath.Join(b.work, "sheet.csv"), []byte(sheet.String()), 0o600); err != nil {
		return err
	}
	err := b.performOnServers("bulk", []scene{{name: exportRow, growth: linear, peer: prepPeer, once: true, play: playExport}}, coach, prepPeer)
	if err != nil {
		return err
	}
	return b.performOnServers("bulk", bulkScenes(), coach) // once the peers have given their memory back
}

// playExport has each give its whole store in its usual way: coach to a file,
// the peer in one reply.
func playExport(p *player) {
	if p.who == coach {
		p.run(exportRow, "prep", "export", "-o", "export.json")
		return
	}
	p.record(exportRow, milliseconds(p.prepare("export_my_data", nil).Took))
	p.record(memoryRow(exportRow), rpc.MemoryOf(p.server.Pid()).Peak)
}

func bulkScenes() []scene {
	once := func(name string, args ...string) scene {
		return scene{name: name, growth: linear, once: true, play: func(p *player) { p.run(name, args...) }}
	}
	return []scene{
		once("export as CSV", "prep", "export", "-o", "export.csv"),
		once("export as Markdown", "prep", "export", "-o", "export.md"),
		once("export as Anki text", "prep", "export", "--format", "anki", "-o", "export.txt"),
		once("export as ICS", "prep", "export", "-o", "export.ics"),
		{name: "coach prep backup wipe", growth: linear, once: true, play: func(p *player) {
			p.run("coach prep backup", "prep", "backup", "backup.db")
			p.run("coach prep wipe", "prep", "wipe", "--yes", "--db", "backup.db")
		}},
		once("coach doctor", "doctor"),
		once("import of that JSON into an empty store", "prep", "import", "export.json", "--db", "imported.db"),
		once("import of a 10,000-row sheet", "prep", "import", "../sheet.csv", "--study", "Sheet"),
		{name: "delete_my_data", growth: linear, once: true, play: func(p *player) {
			p.call("delete_my_data", rpc.Args{"confirmation": "DELETE MY STUDY DATA"})
		}},
	}
}
