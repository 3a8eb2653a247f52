// Command coach helps a person prepare for interviews. See the README.
package main

import (
	"os"

	"github.com/coach/coach/cli"
)

func main() { os.Exit(cli.Main()) }
