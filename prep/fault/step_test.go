package fault_test

import (
	"fmt"
	"testing"

	"github.com/coach/coach/prep/fault"
)

func TestAFrontEndWordsTheNextStep(t *testing.T) {
	const restore, list fault.Step = "Restore item %d.", "List them."
	shell := fault.Wording{restore: "Run `restore %d`.", list: "Run `ls`."}
	deleted := fault.New(fault.NotFound, "It is deleted.").Suggest(restore, 7)
	for want, got := range map[string]string{
		"It is deleted. Run `restore 7`.": shell.Fault(fmt.Errorf("wrapped: %w", deleted)).Error(),
		"It is deleted. Restore item 7.":  fault.Wording{}.Fault(deleted).Error(),
		"It is deleted. Undo it.":         fault.Wording{restore: "Undo it."}.Fault(deleted).Error(),
		"There are 3. Run `ls`.":          shell.Summary("There are 3. " + string(list)),
		`Added "List them.".`:             shell.Summary(`Added "List them.".`),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
