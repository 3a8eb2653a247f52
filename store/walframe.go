package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"iter"
)

// A walHeader begins a WAL: see https://sqlite.org/fileformat.html. Frames follow, each a header and a page.
type walHeader [32]byte

// readWALHeader returns zeros for an empty WAL, which then has no frames.
func readWALHeader(wal io.ReaderAt) (h walHeader, err error) {
	_, err = wal.ReadAt(h[:], 0)
	if errors.Is(err, io.EOF) {
		return walHeader{}, nil
	}
	return h, err
}

// A walFrame is one version of a page.
type walFrame struct {
	pageNumber int64
	page       []byte // valid until the next frame is read
}

// frames yields the frames under this header, oldest first, and ends at an error.
// The last few may be of a transaction that was never committed.
func (h walHeader) frames(wal io.ReaderAt) iter.Seq2[walFrame, error] {
	const frameHeader, smallestPage, largestPage = 24, 512, 1 << 16
	pageSize, salt := binary.BigEndian.Uint32(h[8:]), h[16:24]
	return func(yield func(walFrame, error) bool) {
		if pageSize < smallestPage || pageSize > largestPage {
			return
		}
		frame := make([]byte, frameHeader+pageSize)
		for at := int64(len(h)); ; at += int64(len(frame)) {
			_, err := wal.ReadAt(frame, at)
			switch {
			case errors.Is(err, io.EOF):
				return
			case err != nil:
				yield(walFrame{}, err)
				return
			case !bytes.Equal(frame[8:16], salt): // the rest is from an earlier use of the file
				return
			case !yield(walFrame{int64(binary.BigEndian.Uint32(frame)), frame[frameHeader:]}, nil):
				return
			}
		}
	}
}
