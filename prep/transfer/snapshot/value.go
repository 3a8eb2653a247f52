package snapshot

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/coach/coach/store"
)

// UID is a row's identity on every machine. It is written as text, because JSON readers round large numbers.
type UID int64

// AppendText writes 16 hexadecimal digits.
func (u UID) AppendText(b []byte) ([]byte, error) {
	var bytes [8]byte
	binary.BigEndian.PutUint64(bytes[:], uint64(u))
	return hex.AppendEncode(b, bytes[:]), nil
}

// UnmarshalText reads up to 16 hexadecimal digits.
func (u *UID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	if err != nil {
		return errors.New("it is not 16 hexadecimal digits")
	}
	*u = UID(n)
	return nil
}

// Instant is [store.Unix], written as an RFC 3339 time.
type Instant store.Unix

// Time returns the instant in UTC.
func (i Instant) Time() time.Time { return store.Unix(i).Time() }

// AppendText writes the time in UTC.
func (i Instant) AppendText(b []byte) ([]byte, error) {
	return i.Time().AppendFormat(b, time.RFC3339), nil
}

// MarshalText is [Instant.AppendText] for encoding/json, which encodes a page's header.
func (i Instant) MarshalText() ([]byte, error) { return i.AppendText(nil) }

// UnmarshalText reads a time.
func (i *Instant) UnmarshalText(text []byte) error {
	t, err := parseTime(string(text))
	*i = Instant(t.Unix())
	return err
}

// Stamp is [store.Stamp], written as a time with milliseconds.
type Stamp store.Stamp

// AppendText writes the time in UTC.
func (s Stamp) AppendText(b []byte) ([]byte, error) {
	return time.UnixMilli(int64(s)).UTC().AppendFormat(b, "2006-01-02T15:04:05.000Z"), nil
}

// UnmarshalText reads a time.
func (s *Stamp) UnmarshalText(text []byte) error {
	t, err := parseTime(string(text))
	*s = Stamp(t.UnixMilli())
	return err
}

// parseTime also reads the times of Interview Prep MCP, which may have a space for the T and no zone, meaning UTC.
func parseTime(s string) (time.Time, error) {
	s = strings.Replace(s, " ", "T", 1)
	if !strings.ContainsAny(s[min(len(s), len(time.DateOnly)):], "Z+-") {
		s += "Z"
	}
	t, err := time.Parse(time.RFC3339, s)
	// Within these years a time has four digits in every zone, with room for later ones to follow it.
	if year := t.UTC().Year(); err != nil || year < 1 || year > 9998 {
		return t, errors.New("it is not a time such as 2027-01-31T09:30:00Z")
	}
	return t, nil
}
