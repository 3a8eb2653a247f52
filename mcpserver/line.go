package mcpserver

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// readLine returns the next line without a BOM or surrounding space. Of one
// over [MaxMessage] it keeps only the two edges, and whole is false.
func readLine(r *bufio.Reader) (line []byte, whole bool, err error) {
	const edge = 200
	whole, err = true, bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) {
		var chunk []byte
		chunk, err = r.ReadSlice('\n')
		line = append(line, chunk...)
		whole = whole && len(bytes.TrimRight(line, "\r\n")) <= MaxMessage
		if !whole {
			line = append(line[:edge], line[len(line)-edge:]...)
		}
	}
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))), whole, err
}

// idAtEdge finds the id of a message that is too long to parse, so that its
// sender is not left waiting. Encoders put the id before the params or last.
func idAtEdge(edges []byte) json.RawMessage {
	const id, simple = `"id"\s*:\s*(-?[1-9]\d*|0|"[\w.:-]*")\s*`, `"\w+"\s*:\s*"[\w./-]*"\s*`
	found := regexp.MustCompile(`^\{\s*(?:` + simple + `,\s*)*` + id + `,|,\s*` + id + `(?:,\s*` + simple + `)*\}$`).FindSubmatch(edges)
	if found == nil {
		return nil
	}
	return json.RawMessage(cmp.Or(string(found[1]), string(found[2])))
}

// decodeMessage returns a message, or else the error reply that data deserves.
func decodeMessage(data []byte) (_ jsonrpc.Message, reply []byte) {
	if !json.Valid(data) {
		return nil, refusal(nil, jsonrpc.CodeParseError, "The line is not JSON. Send one JSON-RPC message a line.")
	}
	message, err := jsonrpc.DecodeMessage(data)
	if err == nil {
		return message, nil
	}
	var partial struct{ ID json.RawMessage }
	if json.Unmarshal(data, &partial) != nil || len(partial.ID) == 0 || !bytes.ContainsAny(partial.ID[:1], `"-0123456789`) {
		partial.ID = nil
	}
	return nil, refusal(partial.ID, jsonrpc.CodeInvalidRequest, "The line is not a JSON-RPC 2.0 message.")
}

// encodeMessage takes a result as the compact JSON that it already is, where the SDK would scan it again.
func encodeMessage(message jsonrpc.Message) ([]byte, error) {
	response, ok := message.(*jsonrpc.Response)
	if !ok || response.Error != nil || len(response.Result) == 0 {
		return jsonrpc.EncodeMessage(message)
	}
	id, err := json.Marshal(response.ID.Raw())
	return fmt.Appendf(make([]byte, 0, len(response.Result)+64), `{"jsonrpc":"2.0","id":%s,"result":%s}`, id, []byte(response.Result)), err
}

// refusal is written here because the SDK leaves out an id that must be null.
func refusal(id json.RawMessage, code int64, message string) []byte {
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%q}}`, cmp.Or(string(id), "null"), code, message)
}
