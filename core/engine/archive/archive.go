// Package archive is the engine's access to zip archives. Package zipfile does the work, in a binary that installs it.
package archive

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/part"
	"github.com/scanlab/scanlab/core/engine/store"
)

// Format reads and writes archives.
type Format interface {
	// Read lists the files of an archive. room is the memory left for those that must be unpacked, and shrinks by what they take.
	Read(blob store.Blob, room *int64, budget int64) ([]store.File, error)
	// NewWriter starts an archive.
	NewWriter(out io.Writer) (Writer, error)
}

// Writer adds files to an archive, without compression.
type Writer interface {
	// Add starts a file, and ends the one before it.
	Add(path string) (io.Writer, error)
	// Close completes the archive, and leaves its output open.
	Close() error
}

var zip Format = absent{}

// InstallZip hands the engine its zip format. Call it before any other use of the engine.
func InstallZip(format Format) { zip = format }

// Zip returns the zip format. Unless one was installed, its methods fail with part.ErrAbsent.
func Zip() Format { return zip }

type absent struct{}

func (absent) Read(store.Blob, *int64, int64) ([]store.File, error) { return nil, part.Absent("zip") }

func (absent) NewWriter(io.Writer) (Writer, error) { return nil, part.Absent("zip") }
