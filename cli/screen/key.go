package screen

import (
	"bytes"
	"unicode/utf8"
)

// A Key is one press or one paste.
type Key struct {
	// Name is the character typed ("q", " "), a named key ("enter", "up",
	// "ctrl+c", "alt+b"), "paste", or "" for anything else.
	Name string
	// Text is what the key would insert.
	Text string
}

const (
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
)

// decode returns the first key in input and its size, which is 0 if more must be read.
func decode(input []byte) (Key, int) {
	if !utf8.FullRune(input) {
		return Key{}, 0
	}
	switch r, size := utf8.DecodeRune(input); {
	case r == '\x1b':
		return decodeEscape(input)
	case bytes.HasPrefix(input, []byte("\r\n")):
		return Key{Name: "enter"}, 2
	case r == '\r' || r == '\n':
		return Key{Name: "enter"}, 1
	case r == '\t':
		return Key{Name: "tab"}, 1
	case r == '\x7f' || r == '\b':
		return Key{Name: "backspace"}, 1
	case r < ' ':
		return Key{Name: "ctrl+" + string(r+'`')}, 1
	default:
		return Key{Name: string(r), Text: string(r)}, size
	}
}

func decodeEscape(input []byte) (Key, int) {
	if rest, ok := bytes.CutPrefix(input, []byte(pasteStart)); ok {
		pasted, _, whole := bytes.Cut(rest, []byte(pasteEnd))
		if !whole {
			return Key{}, 0
		}
		return Key{Name: "paste", Text: string(pasted)}, len(pasteStart) + len(pasted) + len(pasteEnd)
	}
	switch {
	case len(input) == 1:
		return Key{}, 0
	case input[1] == '\x7f':
		return Key{Name: "alt+backspace"}, 2
	case input[1] < ' ' || input[1] > '~':
		return Key{Name: "esc"}, 1
	case input[1] != '[' && input[1] != 'O':
		return Key{Name: "alt+" + string(input[1:2])}, 2
	}
	for i := 2; i < len(input); i++ {
		switch c := input[i]; {
		case c >= '@' && c <= '~':
			return Key{Name: sequenceName(string(input[2 : i+1]))}, i + 1
		case c < ' ' || c > '~': // not a sequence after all
			return Key{}, i
		}
	}
	return Key{}, 0
}

// sequenceName names what follows ESC [ or ESC O.
func sequenceName(sequence string) string {
	switch sequence {
	case "A":
		return "up"
	case "B":
		return "down"
	case "C":
		return "right"
	case "D":
		return "left"
	case "1;3C", "1;5C": // with Alt or Ctrl
		return "alt+f"
	case "1;3D", "1;5D":
		return "alt+b"
	case "H", "1~", "7~":
		return "home"
	case "F", "4~", "8~":
		return "end"
	case "3~":
		return "delete"
	case "5~":
		return "pgup"
	case "6~":
		return "pgdown"
	}
	return ""
}
