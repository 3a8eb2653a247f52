// Evaluate measures the recall model and the planner by running coach's own
// code, and prints as Markdown the tables that docs/evaluation.md sums up.
//
//	go run ./cli/internal/dev/evaluate accuracy REVIEW_LOG.csv
//	go run ./cli/internal/dev/evaluate plan [PEOPLE]
package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "evaluate:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "accuracy":
		log, err := readLog(args[1])
		if err != nil {
			return err
		}
		fmt.Print(accuracyTable(log))
	case len(args) == 1 && args[0] == "plan":
		fmt.Print(planTables(defaultPeople))
	case len(args) == 2 && args[0] == "plan":
		people, err := strconv.Atoi(args[1])
		if err != nil || people < 1 {
			return fmt.Errorf("PEOPLE is how many learners to average in each setting, not %q", args[1])
		}
		fmt.Print(planTables(people))
	default:
		return errors.New("usage: evaluate accuracy REVIEW_LOG.csv | evaluate plan [PEOPLE]")
	}
	return nil
}
