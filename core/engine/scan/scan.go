// Package scan runs SQL on a dataset of any format, a batch at a time.
//
// It skips what it can, from the outside in: folders by their names, row groups
// by statistics and then Bloom filters, and pages by the page index. What is
// left is read through the meter. Skipping never changes an answer, because the
// whole WHERE clause is still applied to every row that is read.
package scan

import (
	"errors"
	"fmt"
	"math"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Options sets how a plan runs. The zero value uses every mechanism and keeps every row.
type Options struct {
	Profile Profile
	// MaxRows is the most rows of the answer to keep; 0 means all.
	MaxRows int
	// Budget is the bytes that groups, or the answer, may take; 0 means no limit.
	Budget int64
	// Explain asks for a trace of each file.
	Explain  bool
	Progress func(done float64)
	// Emit, if it is set, takes the answer's rows in order as they come. They are then neither kept nor added to the checksum.
	Emit Visit

	sharers int // The workers that read at the same time in this process.
}

// Result is an answer and how it came about.
type Result struct {
	Answer
	Cost Cost
	// Files follows the dataset's files, if Options.Explain was set.
	Files []FileTrace
	// Log follows the files of the dataset's Log, likewise.
	Log []FileTrace
	// Workers is set by a parallel scan.
	Workers []Worker
	// Scans is set where the plan is not plain. The fields above then cover them all.
	Scans []TableScan
}

// Run answers the query from a dataset with the schema that it was prepared for.
func (p *Plan) Run(data *source.Dataset, o Options) (*Result, error) {
	if p.compound != nil {
		return p.compound.run(&runner{data: data, options: o})
	}
	first, last := p.pipeline(o)
	s := p.scanner(data, first, o)
	if err := s.run(); err != nil {
		return nil, err
	}
	s.batch.Recycle()
	result := &Result{Answer: last.answer, Cost: s.cost, Files: s.traces}
	if s.log != nil && o.Explain {
		result.Log = s.log.traces()
	}
	return result, nil
}

func (p *Plan) pipeline(o Options) (first stage, last *collector) {
	if o.Budget <= 0 {
		o.Budget = math.MaxInt64
	}
	last = newCollector(p, o)
	if len(p.order) > 0 {
		last.top.lend()
	}
	return p.stages(last, o.Budget), last
}

func (p *Plan) scanner(data *source.Dataset, first stage, o Options) *scanner {
	s := newScanner(data, p.scope, p.wanted, first, o)
	s.predicate = usable(p.bounds)
	s.filtered = p.where != nil
	s.cost.Stopped = p.limit == 0
	s.where = p.bounds
	s.leading = p.leading()
	s.plan = p
	s.cutoffs = s.newCutoffs()
	if o.Profile.Engine != nil {
		s.follower = engines.follow(p, s)
	}
	return s
}

type scanner struct {
	Options
	data      *source.Dataset
	scope     *expr.Scope
	wanted    []int            // The columns of the scope that the query reads.
	predicate source.Predicate // The parts of WHERE that can rule out a unit.
	where     source.Predicate // All of WHERE, for a planner, which also explains the other parts.
	filtered  bool
	leading   *source.Leading // The rows that decide the answer, for a planner.
	plan      *Plan           // Nil where batches are only visited.
	cutoffs   []cutoff
	early     *top // Drops the rows beyond a cutoff, before WHERE. It may be nil.
	first     stage
	follower  follower  // Nil unless the profile names an engine.
	log       logPruner // Nil unless the dataset has a Log.
	survey    *survey   // If it is set, groups are listed for a parallel scan, and not read.

	ahead   lookAhead
	footers footerReaders
	meter   store.Meter
	batch   *expr.Batch
	columns []columnSource // For each column of the scope, in the open file.
	cursor  source.Cursor
	rows    int   // In the cursor's batch.
	batches int64 // Those begun so far.
	part    groupPart
	scratch vector.Vector

	cost         Cost
	repeatedData int64
	traces       []FileTrace
	done, size   int64 // Bytes of the files passed, and of all.
}

// openFile is a file that is being scanned.
type openFile struct {
	*scanner
	file    *source.File
	bytes   *store.Reader
	reader  source.Reader
	request []int
	probed  map[int]int // The pages that a probe read of each group.
}

func newScanner(data *source.Dataset, scope *expr.Scope, wanted []int, first stage, o Options) *scanner {
	s := &scanner{
		Options:   o,
		data:      data,
		scope:     scope,
		wanted:    wanted,
		first:     first,
		size:      data.Size(),
		predicate: source.Predicate{Op: source.And},
		meter:     store.Meter{Gap: o.Profile.Gap, Sharers: o.sharers},
		columns:   make([]columnSource, len(scope.Schema)),
	}
	s.batch = expr.NewBatch(len(scope.Schema), s.fetch)
	return s
}

func (s *scanner) run() error {
	if err := s.scanFiles(); err != nil {
		return err
	}
	return s.first.finish()
}

// blame names the file, where there are several and the query is not at fault.
func (s *scanner) blame(file *source.File, err error) error {
	var mistake *phrase.Mistake
	if (len(s.data.Files) > 1 || file.Entry != nil) && !errors.As(err, &mistake) {
		return fmt.Errorf("%s: %w", file.Path, err)
	}
	return err
}

func (s *scanner) noteBytes() {
	s.cost.DataBytes = s.meter.DataBytes
	s.cost.MetadataBytes = s.meter.MetadataBytes
	s.cost.Requests = s.meter.Requests
}

func (s *scanner) scanFiles() error {
	if err := s.startLog(); err != nil {
		return err
	}
	s.cost.Files.Total += len(s.data.Files)
	for i := range s.data.Files {
		file, before := &s.data.Files[i], s.cost
		s.expectFiles(i)
		s.openAhead(i)
		if s.survey != nil {
			s.survey.file = i
		}
		trace, err := s.scanFile(i)
		if err != nil {
			return s.blame(file, err)
		}
		s.cost.Groups.Total = max(s.cost.Groups.Total, before.Groups.Total+file.Units.Groups)
		s.cost.Pages.Total = max(s.cost.Pages.Total, before.Pages.Total+file.Units.Pages)
		if s.cost.Groups.Read > before.Groups.Read {
			s.cost.Files.Read++
		}
		s.done += file.Blob.Size()
		if s.Explain {
			s.traces = append(s.traces, trace)
		}
	}
	if s.follower != nil {
		if err := s.follower.finish(); err != nil {
			return err
		}
	}
	s.noteBytes()
	return nil
}

// open also returns the dataset's column for each of the file's.
func (s *scanner) open(file *source.File) (f *openFile, columns []int, err error) {
	opened, err := s.takeOpening(file)
	if err != nil {
		return nil, nil, err
	}
	f = &openFile{scanner: s, file: file, bytes: opened.bytes, reader: opened.reader}
	s.cost.FilesOpened++
	columns, err = f.matchColumns()
	if err == nil && s.follower != nil {
		err = s.follower.open(f)
	}
	return f, columns, err
}

func (f *openFile) columnar() bool {
	_, summarized := f.reader.(source.Summarizer)
	_, apart := f.reader.(source.Columnar)
	return summarized || apart
}

// fileVerdict judges a file before it is opened: by its table's metadata, or else by its folders.
func (s *scanner) fileVerdict(position int) verdict {
	if s.log != nil {
		return s.log.verdict(position)
	}
	file := &s.data.Files[position]
	return judge(&s.predicate, func(p *source.Predicate) verdict { return s.folderVerdict(file, p) })
}

func (s *scanner) scanFile(position int) (trace FileTrace, err error) {
	file := &s.data.Files[position]
	if s.cost.Stopped {
		return FileTrace{Decision: pastLimit}, nil
	}
	v := s.fileVerdict(position)
	trace.Decision = s.decision(v, s.whyOpened(file))
	if v.skip {
		s.cost.Used[v.by] = s.cost.Used[v.by] || s.log == nil
		return trace, nil
	}
	if s.log != nil {
		if err := s.log.readDeletes(file); err != nil {
			return trace, err
		}
	}
	var f *openFile
	if f, trace.Columns, err = s.open(file); err != nil {
		return trace, err
	}
	if trace.Log, err = f.probeFile(); err != nil {
		return trace, err
	}
	s.dropBeyond(s.rowCutoff())
	where, groups := s.predicate, f.reader.Groups()
	for group, info := range groups {
		_, probed := f.probed[group]
		s.predicate = s.withCutoffs(where, probed)
		groupTrace, err := f.scanGroup(group, info, len(groups))
		if err != nil {
			return trace, err
		}
		if s.Explain {
			trace.Groups = append(trace.Groups, groupTrace)
		}
	}
	s.predicate = where
	trace.Log = append(trace.Log, f.bytes.Log...)
	if s.survey != nil {
		s.survey.finishFile(f)
	}
	return trace, nil
}

func (f *openFile) scanGroup(group int, info source.Group, groups int) (GroupTrace, error) {
	f.cost.Groups.Total++
	f.cost.Pages.Total += info.Pages
	if f.cost.Stopped {
		return GroupTrace{Decision: pastLimit}, nil
	}
	if f.follower != nil {
		return f.follower.scanGroup(f, group, info, groups)
	}
	v, rows, skips, err := f.prune(group, info)
	trace := GroupTrace{Rows: rows, Skips: skips}
	if f.Explain {
		trace.Decision = f.decision(v, f.whyRead())
	}
	if err != nil || v.skip {
		f.cost.Used[v.by] = true
		if _, probed := f.probed[group]; probed {
			trace = f.probedOnly(group, v)
		}
		return trace, err
	}
	f.cost.Used[Columns] = f.cost.Used[Columns] || f.columnar() && f.readsPart()
	f.cost.Used[PageIndex] = f.cost.Used[PageIndex] || rows != nil
	f.cost.Groups.Read++
	request := source.Request{Group: group, Columns: f.request, Rows: rows}
	f.noteDecoding(request, info)
	if f.survey != nil {
		return trace, f.survey.add(f, request, info)
	}
	err = f.readGroup(request, info, groups, &trace)
	return trace, err
}

func (f *openFile) readGroup(request source.Request, info source.Group, groups int, trace *GroupTrace) (err error) {
	f.meter.Recycle()
	if f.cursor, err = f.start(request, trace); err != nil {
		return err
	}
	f.cursor = f.shortenBatches(f.cursor)
	startBytes, startRows := f.meter.DataBytes, f.cost.RowsExamined
	for !f.cost.Stopped && !f.part.isDone {
		f.rows, err = f.cursor.Next()
		if err != nil || f.rows == 0 {
			break
		}
		f.batches++
		f.batch.Start(f.rows)
		f.part.narrow(f.batch)
		if f.batch.Len() == 0 {
			continue
		}
		f.cost.RowsExamined += int64(f.batch.Len())
		f.cost.Stopped, err = f.addBatch()
		if err != nil {
			break
		}
		if f.Progress != nil {
			share := float64(f.cost.RowsExamined-startRows) / float64(info.Rows)
			if info.Rows < 0 {
				share = float64(f.meter.DataBytes-startBytes) / float64(f.file.Blob.Size())
			}
			inFile := float64(f.file.Blob.Size()) * (float64(request.Group) + share) / float64(groups)
			f.Progress((float64(f.done) + inFile) / float64(f.size))
		}
	}
	pages := f.cursor.Pages()
	f.cost.Pages.Read += pages
	f.cost.Pages.Total += max(0, pages-info.Pages)
	return err
}

func (s *scanner) addBatch() (enough bool, err error) {
	if s.early != nil {
		if _, _, err := s.early.dropMost(s.batch); err != nil || s.batch.Len() == 0 {
			return false, err
		}
	}
	return s.first.add(s.batch)
}
