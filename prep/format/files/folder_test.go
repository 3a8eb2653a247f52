package files_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/files"
	"github.com/coach/coach/prep/format/formattest"
)

func readFolder(t *testing.T, root string, opt format.Options) *format.Outline {
	t.Helper()
	o, err := files.ReadPaths(t.Context(), []string{root}, opt)
	if err != nil {
		t.Fatal(err)
	}
	formattest.CheckPromises(t, o)
	return o
}

func TestAVault(t *testing.T) {
	root := formattest.Folder(t, "Vault", map[string]string{
		".obsidian/app.json":    `[{"question": "hidden"}]`,
		".trash/Old.md":         "Q: Old?\nA: Yes.\n",
		"CS/Go/Maps.md":         "#flashcards\n\nZero value?::nil\n\nOrdered?::No\n",
		"CS/Go/One.md":          "Q: Who made it?\nA: Three people.\n",
		"Daily/2027-01-04.md":   "Slept badly.\n\n- buy milk\n- call Sam\n",
		"Empty.md":              "",
		"Latin.md":              "Q: Caf\xe9?\nA: Oui.\n",
		"attachments/graph.png": "\x89PNG",
	})
	outside := formattest.Folder(t, "Outside", map[string]string{"secret.md": "Q: Secret?\nA: Yes.\n"})
	for name, target := range map[string]string{"link.md": filepath.Join(outside, "secret.md"), "loop": root} {
		if err := os.Symlink(target, filepath.Join(root, name)); err != nil {
			t.Skip(err)
		}
	}
	o := readFolder(t, root, format.Options{})
	formattest.Expect(t, o, `
Vault > CS / Go / Maps > Zero value? "nil"
Vault > CS / Go / Maps > Ordered? "No"
Vault > CS / Go > Who made it? "Three people."`)
	if want := (format.Skipped{Hidden: 2, Other: 3, NoItems: 2, Refused: 1}); o.Skipped != want {
		t.Errorf("skipped %+v, want %+v", o.Skipped, want)
	}
	if !slices.ContainsFunc(o.LeftOut, func(r format.Remark) bool { return r.File == "Latin.md" && strings.Contains(r.Reason, "not UTF-8") }) {
		t.Errorf("the unreadable file is not named: %v", o.LeftOut)
	}
}

func TestANotionExport(t *testing.T) {
	const id = " 1a2b3c4d5e6f47a8b9c0d1e2f3a4b5c6"
	root := formattest.Folder(t, "Export", map[string]string{
		"Prep" + id + "/Stories" + id + ".csv":     "Question,Notes\nA conflict,Decide\n",
		"Prep" + id + "/Stories" + id + "_all.csv": "Question,Notes\nA conflict,Decide\nA failure,Restore\n",
	})
	formattest.Expect(t, readFolder(t, root, format.Options{Study: "Mine"}), "Mine > Prep / Stories > A conflict \"Decide\"\nMine > Prep / Stories > A failure \"Restore\"")
}

func TestAClonedRepository(t *testing.T) {
	const card = "Q: May I?\nA: Yes.\n"
	root := formattest.Folder(t, "repo", map[string]string{
		"README.md":                "# Questions\n\n## Go\n\nQ: Why?\nA: So.\n\nQ: How?\nA: Thus.\n",
		"LICENSE.md":               card,
		"docs/CONTRIBUTING.md":     card,
		"topics/security.md":       card,
		"topics/authors-rights.md": "Q: Whose?\nA: Theirs.\n",
		"node_modules/x/README.md": card,
		"package.json":             `{"name": "x", "keywords": ["a"]}`,
		"site/menu.json":           `[{"name": "Home", "url": "/"}]`,
		"site/problems.json":       `[{"problem": "Two Sum"}, {"problem": "LRU"}]`,
		"site/salaries.csv":        "company,pay\nAcme,1\n",
		"main.go":                  "package main",
	})
	o := readFolder(t, root, format.Options{})
	formattest.Expect(t, o, `
repo > Go > Why? "So."
repo > Go > How? "Thus."
repo > site / problems > Two Sum
repo > site / problems > LRU
repo > topics > Whose? "Theirs."
repo > topics > May I? "Yes."`)
	const skipped = "Skipped 2 files with no items; 3 files about the project, such as a licence; 1 file of another kind; 1 hidden file or folder."
	if got := o.Skipped.String(); got != skipped {
		t.Error(got)
	}
}

func TestAFolderOfPlainLists(t *testing.T) {
	root := formattest.Folder(t, "Lists", map[string]string{"Graphs.md": "- BFS\n- DFS\n", "Trees.txt": "AVL\nTrie\n"})
	formattest.Expect(t, readFolder(t, root, format.Options{}), "Lists > Graphs > BFS\nLists > Graphs > DFS\nLists > Trees > AVL\nLists > Trees > Trie")
}

func TestAFolderWithNothingSaysWhatItSkipped(t *testing.T) {
	_, err := files.ReadPaths(t.Context(), []string{formattest.Folder(t, "Photos", map[string]string{"a.png": ""})}, format.Options{})
	if err == nil || !strings.Contains(err.Error(), "1 file of another kind") {
		t.Errorf("got %v", err)
	}
}
