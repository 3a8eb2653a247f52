package anki

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
)

// A real collection packs to a twentieth of its size at best. One that unpacks
// to far more would cost time and disk out of all proportion to the file.
const (
	maxPacking    = 200
	spareUnpacked = 16 << 20
)

// ReadPackage reads the collection inside an .apkg file of the given size.
func ReadPackage(b *format.Builder, f *zip.File, fileSize int64) error {
	limit := min(fileSize*maxPacking+spareUnpacked, format.MaxCollection)
	err := unpack(b.Context(), f, func(r io.Reader) error {
		tmp, size, err := format.Spool(io.LimitReader(r, limit+1))
		if err != nil {
			return err
		}
		defer format.Discard(tmp)
		if size > limit {
			return errCollectionTooLarge()
		}
		return readCollection(b, tmp.Name())
	})
	if _, ours := errors.AsType[*fs.PathError](err); err == nil || ours {
		return err
	}
	return format.ErrDamaged(format.APKG, err)
}

func errCollectionTooLarge() error {
	return fault.New(fault.Invalid, "The package unpacks past the import limit for an Anki collection: 1 GiB, or 200 times the size of the package.").
		Then("Export its decks one at a time.")
}

func unpack(ctx context.Context, f *zip.File, use func(io.Reader) error) error {
	if f.UncompressedSize64 > format.MaxCollection {
		return errCollectionTooLarge()
	}
	r, err := f.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	if !strings.HasSuffix(f.Name, "21b") {
		return use(format.Interruptible(ctx, r))
	}
	z, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(32<<20))
	if err != nil {
		return err
	}
	defer z.Close()
	return use(format.Interruptible(ctx, z))
}
