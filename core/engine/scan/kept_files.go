package scan

import "github.com/scanlab/scanlab/core/engine/store"

// keptFiles holds files that a survey has opened, by their positions, so that workers in this process need not read their footers again.
type keptFiles struct {
	opened map[int]*opening
	bytes  int64
}

// keep takes a file that the survey has finished with, while there is room. What has been read of it is already paid for.
func (k *keptFiles) keep(position int, f *openFile) {
	// A decoded footer takes several times its stored bytes.
	const mostBytes, bytesPerFile = 8 << 20, 2 << 10
	k.bytes += bytesPerFile
	for _, request := range f.bytes.Log {
		k.bytes += request.Length
	}
	if k.bytes > mostBytes || !f.columnar() || !store.IsLocal(f.file.Blob) {
		return
	}
	if k.opened == nil {
		k.opened = map[int]*opening{}
	}
	f.bytes.StartOver()
	k.opened[position] = &opening{bytes: f.bytes, reader: f.reader}
}

// handTo gives each file to the first task that reads it.
func (k *keptFiles) handTo(shares []Share) {
	for _, share := range shares {
		for i := range share {
			share[i].opened = k.opened[share[i].File]
			delete(k.opened, share[i].File)
		}
	}
}
