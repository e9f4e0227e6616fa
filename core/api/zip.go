package api

import (
	"cmp"
	"io"

	"github.com/scanlab/scanlab/core/engine/archive"
	"github.com/scanlab/scanlab/core/engine/layout"
)

// zipper packs the files of a layout, uncompressed so that they keep their sizes. A layout of one file passes through.
type zipper struct {
	create layout.Create
	out    io.WriteCloser
	zip    archive.Writer
}

func (z *zipper) add(path string) (io.WriteCloser, error) {
	if layout.IsWhole(path) {
		return z.create(path)
	}
	if z.zip == nil {
		if err := z.start(); err != nil {
			return nil, err
		}
	}
	entry, err := z.zip.Add("table/" + path)
	return zipEntry{entry}, err
}

func (z *zipper) start() (err error) {
	z.out, err = z.create("table.zip")
	if err != nil {
		return err
	}
	z.zip, err = archive.Zip().NewWriter(z.out)
	return err
}

func (z *zipper) close() error {
	if z.zip == nil {
		return nil
	}
	return cmp.Or(z.zip.Close(), z.out.Close())
}

// zipEntry ends when the next one starts.
type zipEntry struct{ io.Writer }

func (zipEntry) Close() error { return nil }
