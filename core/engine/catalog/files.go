package catalog

import (
	"github.com/scanlab/scanlab/core/engine/input"
	"github.com/scanlab/scanlab/core/engine/store"
)

// Blobs returns an input's files by their paths, and opens none of them unless it is a zip.
func (j *Job) Blobs(name string) (map[string]store.Blob, error) {
	return Cached(j, Recipe{Input: name}.key("blobs"), func() (blobs map[string]store.Blob, size int64, err error) {
		files, err := j.open(name)
		if err != nil {
			return nil, 0, err
		}
		files, _, err = input.Unpack(files, j.budget)
		blobs = make(map[string]store.Blob, len(files))
		for _, f := range files {
			blobs[f.Path] = f.Blob
			size += store.Memory(f.Blob)
		}
		return blobs, size, err
	})
}
