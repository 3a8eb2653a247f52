//go:build unix

package clients

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func mode(t *testing.T, path string) os.FileMode {
	t.Helper()
	info, err := os.Lstat(path)
	if err != nil {
		t.Fatal(err)
	}
	return info.Mode()
}

func TestNewFilesArePrivate(t *testing.T) {
	c := client(t, "vscode")
	install(t, c, Added)
	if file, folder := mode(t, c.Path).Perm(), mode(t, filepath.Dir(c.Path)).Perm(); file != 0o600 || folder != 0o700 {
		t.Errorf("modes are %v and %v", file, folder)
	}
}

func TestALinkStaysALinkAndItsTargetKeepsItsMode(t *testing.T) {
	c, dotfiles := client(t, "claude-code"), t.TempDir()
	target := filepath.Join(dotfiles, "claude.json")
	if err := os.Symlink(target, c.Path); err != nil {
		t.Fatal(err)
	}
	if _, err := c.Install(launch); err == nil || !strings.Contains(err.Error(), "link") {
		t.Fatalf("Install through a dangling link: %v", err)
	}
	write(t, target, "{}")
	if err := os.Chmod(target, 0o640); err != nil {
		t.Fatal(err)
	}
	change := install(t, c, Added)
	if mode(t, c.Path)&os.ModeSymlink == 0 || mode(t, target) != 0o640 || !strings.Contains(read(t, target), "coach") {
		t.Errorf("link %v, target %v: %s", mode(t, c.Path), mode(t, target), read(t, target))
	}
	if files, _ := os.ReadDir(dotfiles); len(files) != 1 || mode(t, change.Backup) != 0o600 {
		t.Errorf("the dotfiles hold %v, and the backup is %v", files, mode(t, change.Backup))
	}
}

func TestAReadOnlyFileIsLeft(t *testing.T) {
	c := client(t, "cursor")
	write(t, c.Path, "{}")
	if err := os.Chmod(c.Path, 0o444); err != nil {
		t.Fatal(err)
	}
	if _, err := c.Install(launch); err == nil || !strings.Contains(err.Error(), "read-only") || read(t, c.Path) != "{}" {
		t.Errorf("Install: %v, leaving %s", err, read(t, c.Path))
	}
}

func TestAnotherProgramsWriteIsNotLost(t *testing.T) {
	path := filepath.Join(t.TempDir(), "config.json")
	write(t, path, "{}")
	f, err := readFile(path)
	if err != nil {
		t.Fatal(err)
	}
	write(t, path, `{"theirs": 1}`)
	_, err = f.replace(`{"ours": 1}`)
	if files, _ := os.ReadDir(filepath.Dir(path)); err == nil || read(t, path) != `{"theirs": 1}` || len(files) != 1 {
		t.Errorf("replace: %v, leaving %s in %v", err, read(t, path), files)
	}
}
