package clients

import (
	"fmt"
	"strings"
	"testing"
)

func TestOutsizeFilesAreRefusedUntouched(t *testing.T) {
	many := func(n int, format string) string {
		var b strings.Builder
		for i := range n {
			fmt.Fprintf(&b, format, i)
		}
		return b.String()
	}
	for _, tt := range []struct{ client, text, want string }{
		{"claude-code", strings.Repeat("[", 5<<20), "nested"},
		{"cursor", strings.Repeat(`{"]}":/*]}*/`, 1<<20), "nested"},
		{"cursor", `{"a": [` + strings.Repeat("0,", 2<<20) + `0]}`, "values"},
		{"codex", "a = " + strings.Repeat("[", 1<<20), "TOML"},
		{"codex", "a = " + strings.Repeat("{a = ", 5000) + "1" + strings.Repeat("}", 5000), "nested"},
		{"codex", "[" + strings.Repeat("a.", 200_000) + "a]\n" + many(5000, "k%d = 1\n"), "nested"},
		{"codex", many(100_000, "k%d = 1\n"), "keys"},
		{"codex", "a = [" + strings.Repeat("0,", 2<<20) + "]", "larger"},
	} {
		c := client(t, tt.client)
		write(t, c.Path, tt.text)
		_, installing := c.Install(launch)
		_, removing := c.Remove()
		for _, err := range []error{installing, removing} {
			if err == nil || !strings.Contains(err.Error(), tt.want) || read(t, c.Path) != tt.text {
				t.Errorf("%.30s: %v, want %q", tt.text, err, tt.want)
			}
		}
		c.Rejects() // doctor's way in
	}
}

func TestRemovingGivesUpOnEndlessDuplicates(t *testing.T) {
	c := client(t, "cursor")
	write(t, c.Path, `{"mcpServers": {`+strings.Repeat(`"coach": {},`, 2000)+`}}`)
	if _, err := c.Remove(); err == nil || !strings.Contains(err.Error(), "pieces") {
		t.Errorf("removing: %v", err)
	}
}

func TestBracketsInStringsAndCommentsAreNotDepth(t *testing.T) {
	brackets := strings.Repeat("[", 2*maxDepth)
	c := client(t, "vscode")
	write(t, c.Path, `{"a": "\"`+brackets+`", /* `+brackets+` */ "b": 1} // `+brackets)
	install(t, c, Added)
}
