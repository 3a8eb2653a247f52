package store

import (
	"database/sql/driver"

	"modernc.org/sqlite"

	"github.com/coach/coach/prep/text"
)

// The migration to format 2 compares texts with the digests that format 1 kept.
func init() {
	sqlite.MustRegisterDeterministicScalarFunction("digest", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		s, _ := args[0].(string)
		return text.Sum(s), nil
	})
}
