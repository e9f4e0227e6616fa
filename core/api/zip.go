//go:build !lean

package api

import (
	"archive/zip"
	"cmp"
	"io"
	"time"

	"github.com/scanlab/scanlab/core/engine/layout"
)

// zipper packs the parts of a layout, uncompressed so that they keep their sizes. A layout of one file passes through.
type zipper struct {
	create layout.Create
	out    io.WriteCloser
	zip    *zip.Writer
}

func (z *zipper) add(path string) (_ io.WriteCloser, err error) {
	if layout.IsWhole(path) {
		return z.create(path)
	}
	if z.zip == nil {
		if z.out, err = z.create("table.zip"); err != nil {
			return nil, err
		}
		z.zip = zip.NewWriter(z.out)
	}
	entry, err := z.zip.CreateHeader(&zip.FileHeader{Name: "table/" + path, Method: zip.Store, Modified: time.Now()})
	return zipEntry{entry}, err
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
