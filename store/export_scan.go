package store

import (
	"fmt"
)

// database/sql scans a number by printing and parsing it, unless the target is
// a Scanner. Over a million rows these save a third of an export's time.
type (
	integer      int64
	small        int
	flag         bool
	optionalReal struct{ p **float64 }
)

func (n *integer) Scan(src any) error {
	v, ok := src.(int64)
	if !ok {
		return fmt.Errorf("%w: %T in a column of integers", ErrDamaged, src)
	}
	*n = integer(v)
	return nil
}

func (n *small) Scan(src any) error {
	var v integer
	err := v.Scan(src)
	*n = small(v)
	return err
}

func (f *flag) Scan(src any) error {
	*f = src != int64(0)
	return nil
}

func (o optionalReal) Scan(src any) error {
	*o.p = nil
	if v, ok := src.(float64); ok {
		*o.p = &v
	}
	return nil
}
