// Package zipfile reads the tables in zip archives, and packs layouts into them.
package zipfile

import (
	"archive/zip"
	"io"
	"time"

	"github.com/scanlab/scanlab/core/engine/archive"
)

// Format is the archive.Format of zip.
type Format struct{}

// NewWriter starts an archive.
func (Format) NewWriter(out io.Writer) (archive.Writer, error) {
	return writer{zip.NewWriter(out)}, nil
}

type writer struct{ *zip.Writer }

func (w writer) Add(path string) (io.Writer, error) {
	return w.CreateHeader(&zip.FileHeader{Name: path, Method: zip.Store, Modified: time.Now()})
}
