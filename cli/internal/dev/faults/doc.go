// Package faults breaks the built binary on purpose, and holds nothing but
// tests: kills, a full disk, a read-only folder, a held lock, a truncated file
// and a soak. They run on Linux. COACH_TEST_FULL=1 gives the full counts.
//
// Start at kill_test.go; home_test.go is the rig.
package faults
