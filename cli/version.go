package cli

import (
	"runtime/debug"
	"strings"
)

// release is the version that .goreleaser.yaml gives the linker.
var release string

// version names this build: a release, else the tag or commit that Go recorded.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return "(devel)"
}
