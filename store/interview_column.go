package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"
)

// jsonColumn reads and writes a value as JSON text.
type jsonColumn[T any] struct{ v *T }

func asJSON[T any](v *T) jsonColumn[T] { return jsonColumn[T]{v} }

func (c jsonColumn[T]) Value() (driver.Value, error) {
	encoded, err := json.Marshal(c.v)
	return string(encoded), err
}

func (c jsonColumn[T]) Scan(src any) error {
	var decoded T // decoding into the last row's value would overwrite what the caller kept of it
	encoded, _ := src.(string)
	if err := json.Unmarshal([]byte(encoded), &decoded); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	*c.v = decoded
	return nil
}

// micros reads and writes an instant as Unix microseconds.
type micros time.Time

func (m *micros) Value() (driver.Value, error) { return time.Time(*m).UnixMicro(), nil }

func (m *micros) Scan(src any) error {
	n, _ := src.(int64)
	*m = micros(time.UnixMicro(n).UTC())
	return nil
}

// optionalMicros is micros, with nil as NULL.
type optionalMicros struct{ t **time.Time }

func (o optionalMicros) Value() (driver.Value, error) {
	if *o.t == nil {
		return nil, nil
	}
	return (*micros)(*o.t).Value()
}

func (o optionalMicros) Scan(src any) error {
	if src == nil {
		*o.t = nil
		return nil
	}
	*o.t = new(time.Time)
	return (*micros)(*o.t).Scan(src)
}
