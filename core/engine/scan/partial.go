package scan

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/scanlab/scanlab/core/engine/encoding/frame"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Partial is what one worker made of its share. Groups and rows alike are in
// State, as bytes, because workers in a browser share no memory.
type Partial struct {
	Account
	State []byte        `json:"state"`
	Took  time.Duration `json:"took"`
}

// mergeable is the stage at which the workers' rows come together: the first that is not a filter.
type mergeable interface {
	stage
	save(w *frame.Writer)
	merge(r *frame.Reader) error
}

func meetingPoint(first stage) mergeable {
	if f, ok := first.(*filterer); ok {
		first = f.next
	}
	point, _ := first.(mergeable)
	return point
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
	counts, n := r.Ints(3), frame.AnyRows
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
func (p *Plan) RunShare(data *source.Dataset, share Share, o Options) (*Partial, error) {
	start, partial := Clock(), new(Partial)
	first, _ := p.pipeline(o)
	s := p.scanner(data, first, Options{Profile: o.Profile})
	for i, task := range share {
		if task.File < 0 || task.File >= len(data.Files) {
			return nil, foreignShare()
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
			return nil, s.blame(&data.Files[task.File], err)
		}
		partial.noteMetadata(task.File, f.bytes.Log)
	}
	var w frame.Writer
	meetingPoint(first).save(&w)
	s.noteBytes()
	s.batch.Recycle()
	partial.State = w.Bytes
	partial.Cost = s.cost
	partial.Took = Clock() - start
	return partial, nil
}

func foreignShare() error {
	return phrase.Errorf("this share of the work was not cut from these files")
}

func (f *openFile) runTask(task Task, progress func(done float64)) error {
	groups, pages := f.reader.Groups(), f.cost.Pages.Total
	var trace GroupTrace
	for i, piece := range task.Groups {
		if piece.Group < 0 || piece.More < 0 || piece.More >= len(groups)-piece.Group {
			return foreignShare()
		}
		for done := range piece.More + 1 {
			request := source.Request{Group: piece.Group + done, Columns: f.request, Rows: piece.Rows}
			if !within(piece.Rows, groups[request.Group].Rows) {
				return foreignShare()
			}
			if err := f.readGroup(request, groups[request.Group], len(groups), &trace); err != nil {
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

func within(ranges []source.RowRange, rows int64) bool {
	end := int64(0)
	for _, r := range ranges {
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
	// RepeatedBytes is the metadata that it read for itself although another had. The scan's cost counts that once.
	RepeatedBytes int64
	Took          time.Duration
}

// Merge joins the partials of a Division's shares, in their order, into what Run would have given.
func (p *Plan) Merge(survey Account, partials []*Partial, o Options) (*Result, error) {
	first, last := p.pipeline(o)
	point := meetingPoint(first)
	result := &Result{Cost: survey.Cost}
	seen := readSet{}
	for _, read := range survey.Metadata {
		seen.add(read)
	}
	for _, partial := range partials {
		const leastRowBytes = 8
		r := frame.NewReader(partial.State, int(min(last.budget/leastRowBytes, math.MaxInt32)))
		if err := cmp.Or(point.merge(r), r.Close()); err != nil {
			return nil, err
		}
		result.Workers = append(result.Workers, result.Cost.add(partial, seen))
	}
	if err := point.finish(); err != nil {
		return nil, err
	}
	result.Answer = last.answer
	return result, nil
}

func (c *Cost) add(partial *Partial, seen readSet) Worker {
	own := partial.Cost
	w := Worker{Groups: own.Groups.Read, Rows: own.RowsExamined, DataBytes: own.DataBytes, Took: partial.Took}
	for _, read := range partial.Metadata {
		repeated := seen.add(read)
		w.RepeatedBytes, own.Requests = w.RepeatedBytes+repeated, own.Requests-table.Bit[int64](repeated == read.Length)
	}
	c.DataBytes, c.MetadataBytes = c.DataBytes+own.DataBytes, c.MetadataBytes+own.MetadataBytes-w.RepeatedBytes
	c.Requests, c.RowsExamined = c.Requests+own.Requests, c.RowsExamined+own.RowsExamined
	c.Pages = Tally{c.Pages.Read + own.Pages.Read, c.Pages.Total + own.Pages.Total}
	return w
}

// readSet holds the bytes read of each file, as ranges that ascend and lie apart.
type readSet map[int][]source.RowRange

// add takes in a read, and returns how many of its bytes were there already.
func (s readSet) add(read FileRead) (repeated int64) {
	ranges, joined := s[read.File], source.RowRange{Start: read.Offset, End: read.End()}
	first, _ := slices.BinarySearchFunc(ranges, read.Offset, func(r source.RowRange, at int64) int { return cmp.Compare(r.End, at) })
	end := first
	for ; end < len(ranges) && ranges[end].Start <= read.End(); end++ {
		repeated += min(ranges[end].End, read.End()) - max(ranges[end].Start, read.Offset)
		joined = source.RowRange{Start: min(joined.Start, ranges[end].Start), End: max(joined.End, ranges[end].End)}
	}
	s[read.File] = slices.Replace(ranges, first, end, joined)
	return repeated
}
