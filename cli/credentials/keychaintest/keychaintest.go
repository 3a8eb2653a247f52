// Package keychaintest runs a real Secret Service for tests, on a session bus
// of its own, so that no test reads or writes the developer's keychain.
// Start at [Start].
package keychaintest

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
)

// EnvBus is the variable that tells a process where the keychain is.
const EnvBus = "DBUS_SESSION_BUS_ADDRESS"

// The bus knows no service files, so it starts nothing by itself.
const busConfig = `<busconfig>
  <type>session</type>
  <listen>unix:path=%s</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>`

// Start runs dbus-daemon and an unlocked, empty gnome-keyring until the test
// ends, and returns the value for [EnvBus]. It skips the test if either is missing.
func Start(t *testing.T) string {
	t.Helper()
	needSecretService(t)
	for _, program := range []string{"dbus-daemon", "gnome-keyring-daemon"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
	// The name from t.TempDir can be too long for a socket.
	dir, err := os.MkdirTemp("", "keychain") //nolint:usetesting
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	config := filepath.Join(dir, "bus.conf")
	must(t, os.WriteFile(config, fmt.Appendf(nil, busConfig, filepath.Join(dir, "bus")), 0o600))

	bus := exec.CommandContext(t.Context(), "dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	out, err := bus.StdoutPipe()
	must(t, err)
	run(t, bus)
	address, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	address = strings.TrimSpace(address)

	keyring := exec.CommandContext(t.Context(), "gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	keyring.Env = []string{"HOME=" + dir, "XDG_RUNTIME_DIR=" + dir, EnvBus + "=" + address}
	keyring.Stdin = strings.NewReader("the keyring's own password")
	run(t, keyring)
	awaitKeyring(t, address)
	return address
}

// Absent returns a value for [EnvBus] at which there is no keychain.
func Absent(t *testing.T) string {
	t.Helper()
	needSecretService(t)
	return "unix:path=" + dbus.EscapeBusAddressValue(filepath.Join(t.TempDir(), "none"))
}

func needSecretService(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux can a test choose its keychain")
	}
}

func awaitKeyring(t *testing.T, address string) {
	t.Helper()
	conn, err := dbus.Connect(address)
	must(t, err)
	defer func() { _ = conn.Close() }()
	login := conn.Object("org.freedesktop.secrets", "/org/freedesktop/secrets/collection/login")
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		_, err = login.GetProperty("org.freedesktop.Secret.Collection.Locked")
		if err == nil {
			return
		}
	}
	t.Fatalf("gnome-keyring did not start: %v", err)
}

// run starts cmd, which the end of the test's context kills.
func run(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
