// Command manuals writes coach's man pages and completions for a release.
package main

import (
	"log"
	"os"
	"time"

	"github.com/coach/coach/cli"
	"github.com/coach/coach/cli/manual"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: manuals FOLDER VERSION RFC3339-DATE")
	}
	date, err := time.Parse(time.RFC3339, os.Args[3])
	if err == nil {
		err = manual.Write(cli.Commands(), os.Args[1], os.Args[2], date)
	}
	if err != nil {
		log.Fatal(err)
	}
}
