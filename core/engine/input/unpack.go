package input

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/store"
)

const (
	zipMagic      = "PK\x03\x04"
	emptyZipMagic = "PK\x05\x06"
)

// Unpack puts the files inside a zip in its place, and returns its name. It does so for an input
// that is one zip, and for a folder whose data is all in zips. Other files are returned as they are.
func Unpack(files []store.File, budget int64) (_ []store.File, archive string, err error) {
	room := budget / 2
	if len(files) == 1 {
		if !isZip(files[0]) {
			return files, "", nil
		}
		inside, err := readZip(files[0].Blob, &room, budget)
		return inside, files[0].Path, err
	}
	if slices.ContainsFunc(files, func(f store.File) bool { return !isMarker(f.Path) && hasDataExtension(f.Path) }) {
		return files, "", nil
	}
	var all []store.File
	for _, f := range files {
		if !strings.EqualFold(path.Ext(f.Path), ".zip") || isMarker(f.Path) {
			all = append(all, f)
			continue
		}
		inside, err := readZip(f.Blob, &room, budget)
		if err != nil {
			return nil, "", fmt.Errorf("%s: %w", f.Path, err)
		}
		// The escape keeps a name such as day=1.zip from being taken for a partition.
		folder := path.Join(path.Dir(f.Path), strings.ReplaceAll(path.Base(f.Path), "=", "%3D"))
		for _, entry := range inside {
			all = append(all, store.File{Path: path.Join(folder, entry.Path), Blob: entry.Blob})
		}
		archive = f.Path
	}
	return all, archive, nil
}

func isZip(f store.File) bool {
	if announced(f) != nil && extension(f.Path) != ".zip" {
		return false
	}
	// An error here comes again when the file is opened.
	head, _ := text.Wrapping{}.Head(f.Blob, len(zipMagic))
	return string(head) == zipMagic || string(head) == emptyZipMagic
}
