package screen

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPastesArePlainHoweverTheyAreSplit(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(7, 8))
	pieces := []string{"a", "語", "\r", "\x1b", "\x1b[20", "\x1b]0;", "\x1bP", "\x1b[200~", "\x9d ", "\xe8 "}
	const keys = "\x1b[A\x1b語\x03"
	var typed, want strings.Builder
	for range 300 {
		var pasted strings.Builder
		for range rng.IntN(8) {
			pasted.WriteString(pieces[rng.IntN(len(pieces))])
		}
		plain := strings.ToValidUTF8(strings.ReplaceAll(pasted.String(), "\x1b", ""), "")
		typed.WriteString(keys + pasteStart + pasted.String() + pasteEnd)
		want.WriteString(keys + pasteStart + plain + pasteEnd)
	}
	path := filepath.Join(t.TempDir(), "typed")
	if err := os.WriteFile(path, []byte(typed.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()

	terminal := &plainPastes{File: file}
	var got []byte
	for err == nil {
		var n int
		chunk := make([]byte, len(pasteEnd)+1+rng.IntN(9))
		n, err = terminal.Read(chunk)
		got = append(got, chunk[:n]...)
	}
	if string(got) != want.String() {
		t.Errorf("got  %q\nwant %q", got, want.String())
	}
}
