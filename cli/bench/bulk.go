package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/coach/coach/cli/bench/rpc"
)

const exportRow = "full export as JSON"

// timeBulk measures work on the whole store, once each, with its peak memory.
func (s *stage) timeBulk() error {
	err := s.withServers("bulk", []string{coach, prepPeer}, func(players []*player) {
		s.perform([]scene{{name: exportRow, growth: linear, peer: prepPeer, once: true, play: playExport}}, players...)
	})
	if err != nil {
		return err
	}
	var sheet strings.Builder
	sheet.WriteString("Topic,Problem,Notes\n")
	for i := range 10_000 {
		fmt.Fprintf(&sheet, "Topic %d,Problem %d,%q\n", i/50, i, notes)
	}
	if err := os.WriteFile(s.path("sheet.csv"), []byte(sheet.String()), 0o600); err != nil {
		return err
	}
	return s.withServers("bulk", []string{coach}, func(players []*player) { s.perform(s.bulkScenes(), players...) })
}

// playExport has each give its whole store in its usual way: coach to a file,
// the peer in one reply.
func playExport(p *player) {
	if p.who == coach {
		p.run(exportRow, "prep", "export", "-o", p.path("export.json"))
		return
	}
	p.record(exportRow, milliseconds(p.prepare("export_my_data", nil).Took))
	p.record(memoryRow(exportRow), rpc.MemoryOf(p.server.Pid()).Peak)
}

func (s *stage) bulkScenes() []scene {
	once := func(name string, args ...string) scene {
		return scene{name: name, growth: linear, once: true, play: func(p *player) { p.run(name, args...) }}
	}
	return []scene{
		once("export as CSV", "prep", "export", "-o", s.path("export.csv")),
		once("export as Markdown", "prep", "export", "-o", s.path("export.md")),
		once("export as Anki text", "prep", "export", "--format", "anki", "-o", s.path("export.txt")),
		once("export as ICS", "prep", "export", "-o", s.path("export.ics")),
		once("coach prep backup", "prep", "backup", s.path("backup.db")),
		once("coach doctor", "doctor"),
		once("import of that JSON into an empty store", "prep", "import", s.path("export.json"), "--db", s.path("imported.db")),
		once("import of a 10,000-row sheet", "prep", "import", s.path("sheet.csv"), "--study", "Sheet"),
		once("coach prep wipe", "prep", "wipe", "--yes", "--db", s.path("backup.db")),
		{name: "delete_my_data", growth: linear, once: true, play: func(p *player) {
			p.call("delete_my_data", rpc.Args{"confirmation": "DELETE MY STUDY DATA", "confirm": true})
		}},
	}
}
