package text

import (
	"bytes"
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/store"
)

// Workers survey the stretches of a large file ahead of the survey itself. Only the text before a line break can tell
// whether it ends a row, so each stretch starts at a guess. The survey takes in a worker's findings once its own last
// row has ended just where that stretch starts. It reads every other stretch itself, and so reports every error.
//
//	| survey | worker 1 | worker 2 | worker 1, failed: survey | worker 2 | survey |

// stretch is a part of a file, with what a worker has found in it.
type stretch struct {
	start, end int64
	done       chan struct{}

	records Records // Nil unless the worker has read whole rows up to the end.
	columns []infer.Evidence
	rows    int64
}

// lookAhead is the workers of a pass.
type lookAhead struct {
	*pass
	// workersFormat is a copy, which the survey does not change while they run.
	workersFormat Format
	// waiting holds the stretches that the survey has not reached. The first few have been handed to the workers.
	waiting []*stretch
	handed  int
	todo    chan *stretch
	workers sync.WaitGroup
	stopped atomic.Bool
}

// lookAhead starts the workers, if the file is large enough. Call stop when the pass has ended.
func (p *pass) lookAhead() (stop func()) {
	a := &lookAhead{pass: p, waiting: p.stretches()}
	if len(a.waiting) == 0 {
		return func() {}
	}
	// A row that is longer than a worker's share of the budget is left to the survey.
	a.workersFormat = *p.format
	a.workersFormat.Budget /= int64(p.survey.Workers)
	a.todo = make(chan *stretch, len(a.waiting))
	for range p.survey.Workers {
		a.workers.Go(func() {
			for s := range a.todo {
				a.read(s)
			}
		})
	}
	p.window.atPause = a.takeIn
	a.handOut()
	return func() {
		a.stopped.Store(true)
		close(a.todo)
		a.workers.Wait()
	}
}

// stretches cuts the file, but for a little at each end.
func (p *pass) stretches() (list []*stretch) {
	// With many stretches each, the workers end at about the same time.
	const perWorker, mostParts = 16, 16
	least := p.survey.partBytes()
	from := p.format.Start + least/4
	to := cmp.Or(p.format.End, p.file.Blob.Size()) - least/4
	size := min(max(least, (to-from)/int64(perWorker*p.survey.Workers)), mostParts*least)
	n := (to - from) / size
	var starts []int64
	for i := int64(0); n > 1 && i <= n; i++ {
		if start, ok := p.guessRowStart(from+(to-from)/n*i, least/16); ok {
			starts = append(starts, start)
		}
	}
	for i := 1; i < len(starts); i++ {
		list = append(list, &stretch{start: starts[i-1], end: starts[i], done: make(chan struct{})})
	}
	return list
}

// guessRowStart returns the first line in a sample from which the rest reads as rows.
// From a line break inside quotes it seldom does.
func (p *pass) guessRowStart(from, sampleBytes int64) (start int64, ok bool) {
	const mostTries = 32
	r := store.Unmetered(p.file.Blob)
	sample, _ := r.Read(store.Range{Offset: from, Length: sampleBytes}, store.Data) // The survey will meet any error itself.
	sample = sample[:bytes.LastIndexByte(sample, '\n')+1]
	for at, tries := 0, 0; at < len(sample) && tries < mostTries; tries++ {
		at += bytes.IndexByte(sample[at:], '\n') + 1
		w := WindowOn(sample[at:], 0, r, p.format.Wrapping)
		w.silent = true
		if rows, _ := p.format.Syntax.Records(w, nil).Next(); rows > 0 {
			return from + int64(at), true
		}
	}
	return 0, false
}

// handOut keeps the workers a few stretches ahead, and makes the survey pause at the first.
func (a *lookAhead) handOut() {
	for ; a.handed < min(len(a.waiting), 3*a.survey.Workers); a.handed++ {
		a.todo <- a.waiting[a.handed]
	}
	a.window.pause = 0
	if len(a.waiting) > 0 {
		a.window.pause = a.waiting[0].start
	}
}

// read is a worker's survey of one stretch.
func (a *lookAhead) read(s *stretch) {
	defer close(s.done)
	// A panic in a goroutine would end the whole process. The survey will meet it too, and report it.
	defer func() { _ = recover() }()
	c, err := a.workersFormat.cursorOn(store.Unmetered(a.file.Blob), s.start, s.end, nil)
	if err != nil {
		return
	}
	c.window.checked, c.window.silent = 0, true
	c.cells.Where = a.where
	c.cells.Typed = a.typed
	// A stretch that has more places than this gives evidence that can't be merged.
	const mostPlaces = 10_000
	c.cells.Places = new(mostPlaces)
	for !a.stopped.Load() {
		n, err := c.Next()
		if err != nil {
			return
		}
		if n == 0 {
			s.records = c.Records
			return
		}
		s.rows += int64(n)
		s.columns = append(s.columns, make([]infer.Evidence, c.Width()-len(s.columns))...)
		for i := range s.columns {
			if c.addTo(&s.columns[i], i) != nil || !s.columns[i].IsMergeable() {
				return
			}
		}
	}
}

// takeIn is called when the survey has read up to a stretch. It returns where the survey is to go on.
func (a *lookAhead) takeIn(betweenRows bool) (offset int64) {
	offset = a.window.pause
	if slices.ContainsFunc(a.columns, func(c *infer.Column) bool { return !c.IsMergeable() }) {
		a.stopped.Store(true)
		a.waiting = nil
	}
	a.handOut()
	for len(a.waiting) > 0 && a.waiting[0].start == offset {
		s := a.waiting[0]
		a.waiting[0] = nil
		a.waiting, a.handed = a.waiting[1:], a.handed-1
		a.handOut()
		if betweenRows && a.join(s) {
			offset = s.end
			a.noteRowStart(offset)
			a.report(offset)
		}
	}
	return offset
}

// join takes in a worker's findings, if they are what the survey's own would be.
func (a *lookAhead) join(s *stretch) bool {
	<-s.done
	if s.records == nil {
		return false
	}
	columns, ok := a.Match(s.records)
	for i := 0; ok && i < len(s.columns); i++ {
		ok = columns[i] < len(a.columns) && a.columns[columns[i]].CanMerge(&s.columns[i])
	}
	if !ok {
		return false
	}
	a.Join(s.records)
	for i := range s.columns {
		a.columns[columns[i]].Merge(&s.columns[i], a.cells.File)
	}
	a.rows += s.rows
	return true
}
