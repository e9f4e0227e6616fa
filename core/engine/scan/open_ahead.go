package scan

import (
	"github.com/scanlab/scanlab/core/engine/jobs"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// opening is a file whose footer has been read.
type opening struct {
	bytes  *store.Reader
	reader source.Reader
}

func openWith(meter *store.Meter, file *source.File) (opening, error) {
	blob, err := store.Opened(file.Blob)
	if err != nil {
		return opening{}, err
	}
	bytes := meter.Open(blob)
	reader, err := file.Format.Open(bytes)
	return opening{bytes, reader}, err
}

// footerReaders lets the workers of a parallel scan, which would otherwise wait for the survey, read its next footers.
type footerReaders struct {
	workers int // With fewer than two, the scan reads each footer itself.
	judged  int // The files before this position have been looked at.
	opened  map[*source.File]opening
}

// takeOpening opens a file, unless that has been done for the scan. Either way, the scan pays for it now.
func (s *scanner) takeOpening(file *source.File) (opening, error) {
	opened, isOpen := s.footers.opened[file]
	if !isOpen {
		return openWith(&s.meter, file)
	}
	delete(s.footers.opened, file)
	s.meter.Adopt(opened.bytes)
	return opened, nil
}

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

// openAhead is called before each file, with its position.
func (s *scanner) openAhead(position int) {
	// A footer may be most of its file, so the files' size bounds the memory.
	const filesPerWorker, mostBytes = 64, 32 << 20
	r := &s.footers
	if !jobs.HasThreads || r.workers < 2 || position < r.judged || s.data.IsDistant() {
		return
	}
	var files []*source.File
	var size int64
	for ; r.judged < len(s.data.Files); r.judged++ {
		if len(files) == filesPerWorker*r.workers || len(files) >= r.workers && size >= mostBytes {
			break
		}
		if file := &s.data.Files[r.judged]; !s.fileVerdict(r.judged).skip {
			files = append(files, file)
			size += file.Blob.Size()
		}
	}
	openings := make([]opening, len(files))
	err := jobs.Each(len(files), r.workers, func(i int) (err error) {
		openings[i], err = openWith(&store.Meter{Gap: s.meter.Gap, Sharers: r.workers}, files[i])
		return err
	})
	if err != nil {
		return // The scan opens these files itself, and meets any fault in its turn.
	}
	r.opened = make(map[*source.File]opening, len(files))
	for i, file := range files {
		r.opened[file] = openings[i]
	}
}
