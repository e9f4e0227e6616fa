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
