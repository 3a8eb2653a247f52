package cadence

import (
	"bytes"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

func FuzzReadQuestion(f *testing.F) {
	f.Add([]byte("event: token\r\ndata: {\"text\":\"Why \"}\r\n\r\n: ping\n\nevent: done\ndata: {\"index\":0,\"content\":\"Why?\"}\n\n"))
	f.Add([]byte("event: error\ndata: {\"detail\":[{\"loc\":[\"body\",1],\"msg\":\"no\"}]}\n\n"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		whole, err := readQuestion(bytes.NewReader(stream), AnyTurn, nil)
		if err == nil && (whole.Content == "" || !utf8.ValidString(whole.Content)) {
			t.Errorf("accepted %+v", whole)
		}
		if dribbled, _ := readQuestion(iotest.OneByteReader(bytes.NewReader(stream)), AnyTurn, nil); dribbled != whole {
			t.Errorf("%+v at once, %+v a byte at a time", whole, dribbled)
		}
	})
}
