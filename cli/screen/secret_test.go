//go:build linux || darwin

package screen_test

import (
	"bufio"
	"context"
	"errors"
	"testing"

	"github.com/creack/pty"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
)

func TestSecretShowsOnlyItsPrompt(t *testing.T) {
	master, tty, err := pty.Open()
	if err != nil {
		t.Skipf("no pseudo-terminal: %v", err)
	}
	defer master.Close()
	defer tty.Close()

	const password = " pässwörd 語 e\u0301 🙂 "
	shown := make(chan string)
	go func() {
		terminal := bufio.NewReader(master)
		prompt, _ := terminal.ReadString(':')
		_, _ = master.WriteString("slip\x15" + password + "x\x7f\r" + password + "\rhalf\x03") // all at once, as a password manager types
		rest, _ := terminal.ReadString('.')
		shown <- prompt + rest
	}()

	streams := &ui.Streams{In: tty, Out: tty, Err: tty}
	for range 2 {
		if got, err := screen.Secret(t.Context(), streams, "Password:"); got != password || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
	}
	if got, err := screen.Secret(t.Context(), streams, "Password:"); got != "" || !errors.Is(err, context.Canceled) {
		t.Errorf("after Ctrl-C: %q, %v", got, err)
	}
	_, _ = tty.WriteString(".")
	if got := <-shown; got != "Password:\r\nPassword:\r\nPassword:\r\n." {
		t.Errorf("the terminal got %q", got)
	}
}
