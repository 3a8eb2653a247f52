package store

import (
	"database/sql/driver"

	"modernc.org/sqlite"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// The migration to format 2 types the items that exist by the same rule as an
// import does. It reaches that rule through these two SQL functions.
func init() {
	sqlite.MustRegisterDeterministicScalarFunction("classified_type", 3, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		return string(classifiedItem(args).Type), nil
	})
	sqlite.MustRegisterDeterministicScalarFunction("classified_minutes", 3, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		return classifiedItem(args).Minutes, nil
	})
}

// classifiedItem takes a description, a url, and 1 for a flashcard.
func classifiedItem(args []driver.Value) item.Content {
	description, _ := args[0].(string)
	url, _ := args[1].(string)
	hints := item.HintsIn(description)
	hints.Flashcard = args[2] == int64(1)
	details := item.Details{Description: text.Optional(description), URL: text.Optional(url)}
	return item.Classify(item.Content{Details: details}, hints)
}
