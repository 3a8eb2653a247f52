package text

import "encoding/json/jsontext"

// Optional is text whose JSON is null when it is empty.
type Optional string

// MarshalJSONTo implements json.MarshalerTo.
func (o Optional) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if o == "" {
		return encoder.WriteToken(jsontext.Null)
	}
	return encoder.WriteToken(jsontext.String(string(o)))
}
