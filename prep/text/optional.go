package text

import "encoding/json/jsontext"

// Optional is text whose JSON is null when it is empty.
type Optional string

// MarshalJSON implements json.Marshaler.
func (o Optional) MarshalJSON() ([]byte, error) {
	if o == "" {
		return []byte("null"), nil
	}
	return jsontext.AppendQuote(nil, o) // json.Marshal would escape < and >, whatever the caller's encoder says
}
