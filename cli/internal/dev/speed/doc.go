// Package speed holds the Go benchmarks that need a large synthetic store or
// the built binary. Package bench, beside it, times coach against its peers.
//
//	go test ./cli/internal/dev/speed -run '^$' -bench .
package speed
