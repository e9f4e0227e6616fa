package scan

import (
	"cmp"
	"math"
	"time"

	"github.com/scanlab/scanlab/core/engine/encoding/frame"
	"github.com/scanlab/scanlab/core/engine/jobs"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/ranges"
)

// Partial is one worker's result. State holds its groups or its rows
// as bytes, because workers in a browser share no memory.
type Partial struct {
	Account
	State []byte        `json:"state"`
	Took  time.Duration `json:"took"`
	// RepeatedData is the bytes that it read of groups that a later worker also reads. Cost leaves them out.
	RepeatedData int64 `json:"repeatedData,omitempty"`

	stage mergeable // Holds the groups or rows until they are saved.
}

// mergeable is the stage at which the workers' rows come together: the first that is not a filter.
type mergeable interface {
	stage
	save(w *frame.Writer)
	merge(r *frame.Reader) error
}

func mergeStage(first stage) mergeable {
	if f, ok := first.(*filterer); ok {
		first = f.next
	}
	merger, _ := first.(mergeable)
	return merger
}

func (g *grouper) save(w *frame.Writer) {
	g.groups.Save(w)
	for _, a := range g.aggregates {
		a.Save(w, g.groups.Rows())
	}
}

func (g *grouper) merge(r *frame.Reader) error {
	into := g.groups.Merge(r)
	for _, a := range g.aggregates {
		a.Merge(r, into, g.groups.Rows())
	}
	return g.checkSize()
}

func (c *collector) save(w *frame.Writer) {
	if len(c.plan.order) > 0 {
		c.sortAndCut(c.room())
	}
	rows, sum := c.sum.State()
	w.Ints(c.seen, int64(rows), int64(sum))
	for _, v := range c.kept {
		w.Vector(v)
	}
}

func (c *collector) merge(r *frame.Reader) error {
	counts := r.Ints(3) // As save wrote them: the rows seen, and the two parts of the checksum.
	n := frame.AnyRows
	c.seen += counts[0]
	c.sum.Merge(uint64(counts[1]), uint64(counts[2]))
	for i, output := range c.plan.outputs {
		c.values[i] = r.Vector(output.Type, n)
		n = c.values[i].Len
	}
	if len(c.plan.order) == 0 {
		n = min(n, c.shown-c.kept[0].Len)
	}
	return c.keep(n)
}

// RunShare reads one share of a Division. Of the dataset's files it needs only those that the share names.
func (p *Plan) RunShare(data *source.Dataset, share Share, o Options) (Partial, error) {
	partial, err := p.readShare(data, share, o)
	if err == nil {
		partial.save()
	}
	return partial, err
}

// save turns the worker's groups or rows into bytes.
func (p *Partial) save() {
	start := Clock()
	var w frame.Writer
	p.stage.save(&w)
	p.State = w.Bytes
	p.stage = nil
	p.Took += Clock() - start
}

func (p *Plan) readShare(data *source.Dataset, share Share, o Options) (Partial, error) {
	if p.compound != nil {
		return Partial{}, errWrongShare()
	}
	first, _ := p.pipeline(o)
	return p.feedShare(first, data, share, o)
}

// feedShare passes the rows of a share to the first stage of a pipeline.
func (p *Plan) feedShare(first stage, data *source.Dataset, share Share, o Options) (Partial, error) {
	start := Clock()
	var partial Partial
	s := p.scanner(data, first, Options{Profile: o.Profile, sharers: o.sharers})
	for i, task := range share {
		if task.File < 0 || task.File >= len(data.Files) {
			return partial, errWrongShare()
		}
		s.dropBeyond(task.cutoff)
		if jobs.HasThreads && task.opened != nil {
			s.footers.opened = map[*source.File]opening{&data.Files[task.File]: *task.opened}
			*task.opened = opening{} // Its buffers must not outlive the task.
		}
		f, _, err := s.open(&data.Files[task.File])
		if err == nil {
			err = f.runTask(task, func(done float64) {
				if o.Progress != nil {
					o.Progress((float64(i) + done) / float64(len(share)))
				}
			})
		}
		if err != nil {
			return partial, s.blame(&data.Files[task.File], err)
		}
		partial.noteMetadata(task.File, f.bytes.Log)
	}
	s.noteBytes()
	s.batch.Recycle()
	partial.stage = mergeStage(first)
	partial.Cost = s.cost
	partial.RepeatedData = s.repeatedData
	partial.Took = Clock() - start
	return partial, nil
}

func errWrongShare() error {
	return phrase.Errorf("this share of the work was not cut from these files")
}

func (f *openFile) runTask(task Task, progress func(done float64)) error {
	groups := f.reader.Groups()
	pages := f.cost.Pages.Total
	for i, piece := range task.Groups {
		if piece.Group < 0 || piece.More < 0 || piece.More >= len(groups)-piece.Group {
			return errWrongShare()
		}
		for done := range piece.More + 1 {
			request := source.Request{Group: piece.Group + done, Columns: f.request, Rows: piece.Rows}
			if rows := groups[request.Group].Rows; rows >= 0 && !areOrderedWithin(piece.Rows, rows) {
				return errWrongShare()
			}
			if err := f.readPiece(piece, request, groups); err != nil {
				return err
			}
			f.cost.Groups.Read++
			progress((float64(i) + float64(done+1)/float64(piece.More+1)) / float64(len(task.Groups)))
		}
	}
	if f.file.Units.Pages > 0 {
		f.cost.Pages.Total = pages // The survey has counted them all.
	}
	return nil
}

// readPiece reads one group of a piece.
func (f *openFile) readPiece(piece Piece, request source.Request, groups []source.Group) error {
	f.part = groupPart{toSkip: piece.From, left: math.MaxInt64}
	if piece.To > 0 {
		f.part.left = piece.To - piece.From
	}
	if f.part.toSkip < 0 || f.part.left <= 0 {
		return errWrongShare()
	}
	pages, dataBytes := f.cost.Pages, f.meter.DataBytes
	err := f.readGroup(request, groups[request.Group], len(groups), new(GroupTrace))
	if piece.To > 0 {
		f.cost.Pages = pages
		f.repeatedData += f.meter.DataBytes - dataBytes
		f.meter.DataBytes = dataBytes
	}
	return err
}

// groupPart narrows a group's batches to one worker's rows. The zero value keeps them all.
type groupPart struct {
	toSkip, left int64
	isDone       bool
	rows         []uint32
}

func (p *groupPart) narrow(b *expr.Batch) {
	if p.left == 0 {
		return
	}
	skipped := min(p.toSkip, int64(b.Len()))
	kept := min(p.left, int64(b.Len())-skipped)
	p.toSkip -= skipped
	p.left -= kept
	p.isDone = p.left == 0
	if int(kept) < b.Len() {
		p.rows = kernels.Sequence(p.rows, int(skipped), int(kept))
		b.Keep(p.rows, everyColumn)
	}
}

// areOrderedWithin reports whether some ranges ascend, do not overlap, and lie within so many rows.
func areOrderedWithin(list []source.RowRange, rows int64) bool {
	end := int64(0)
	for _, r := range list {
		if r.Start < end || r.End <= r.Start {
			return false
		}
		end = r.End
	}
	return end <= rows
}

// Worker is what one worker of a parallel scan did.
type Worker struct {
	Groups          int
	Rows, DataBytes int64
	// RepeatedBytes is the metadata, and any split group, that it read for itself although another did. The scan's cost counts that once.
	RepeatedBytes int64
	Took          time.Duration
}

// Merge joins the partials of a Division's shares, in their order, into what Run would have given.
func (p *Plan) Merge(survey Account, partials []Partial, o Options) (*Result, error) {
	if p.compound != nil {
		return nil, errWrongShare()
	}
	first, last := p.pipeline(o)
	merger := mergeStage(first)
	for _, partial := range partials {
		const leastRowBytes = 8
		r := frame.NewReader(partial.State, int(min(last.budget/leastRowBytes, math.MaxInt32)))
		if err := cmp.Or(merger.merge(r), r.Close()); err != nil {
			return nil, err
		}
	}
	if err := merger.finish(); err != nil {
		return nil, err
	}
	return sharedResult(last.answer, survey, partials), nil
}

func sharedResult(answer Answer, survey Account, partials []Partial) *Result {
	result := &Result{Answer: answer, Cost: survey.Cost}
	seen := readSet{}
	for _, read := range survey.Metadata {
		seen.add(read)
	}
	for _, partial := range partials {
		result.Workers = append(result.Workers, result.Cost.add(partial, seen))
	}
	return result
}

// add counts a worker's cost, but for the metadata that was read before.
func (c *Cost) add(partial Partial, seen readSet) Worker {
	own := partial.Cost
	w := Worker{Groups: own.Groups.Read, Rows: own.RowsExamined, DataBytes: own.DataBytes, Took: partial.Took}
	for _, read := range partial.Metadata {
		repeated := seen.add(read)
		w.RepeatedBytes += repeated
		if repeated == read.Length {
			own.Requests--
		}
	}
	c.DataBytes += own.DataBytes
	c.MetadataBytes += own.MetadataBytes - w.RepeatedBytes
	c.Requests += own.Requests
	c.RowsExamined += own.RowsExamined
	c.Pages.Read += own.Pages.Read
	c.Pages.Total += own.Pages.Total
	w.RepeatedBytes += partial.RepeatedData
	return w
}

// readSet holds the bytes that were read of each file.
type readSet map[int]ranges.Set

// add takes in a read, and returns how many of its bytes were there already.
func (s readSet) add(read FileRead) (repeated int64) {
	bytes := ranges.Range{Start: read.Offset, End: read.End()}
	set := s[read.File]
	repeated = set.Overlap(bytes)
	set.Add(bytes)
	s[read.File] = set
	return repeated
}
