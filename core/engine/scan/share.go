package scan

import (
	"errors"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/jobs"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Share is the row groups that one worker of a parallel scan reads, in the order of the table.
type Share []Task

// Task is the part of a share that lies in one file.
type Task struct {
	File   int     `json:"file"`
	Groups []Piece `json:"groups"`

	cutoff *types.Value // Only saves decoding, so a worker in another process does without it.
	opened *opening     // The file, if the survey has left it open for this task.
}

// Piece is a row group and the next More groups, or else the rows of one group that the page index did not skip.
type Piece struct {
	Group int               `json:"group"`
	More  int               `json:"more,omitempty"`
	Rows  []source.RowRange `json:"rows,omitempty"`
	// From and To are set where workers split one group. Each reads its bytes, and takes these of the rows that they yield.
	// The last has no To, and only its reads count as the scan's.
	From int64 `json:"from,omitempty"`
	To   int64 `json:"to,omitempty"`
}

func (p Piece) isWhole() bool { return p.Rows == nil && p.From == 0 && p.To == 0 }

// join adds the next piece of the same file to p, and reports whether it could: both must be whole groups, with none between them.
func (p *Piece) join(next Piece) bool {
	if !p.isWhole() || !next.isWhole() || p.Group+p.More+1 != next.Group {
		return false
	}
	p.More += 1 + next.More
	return true
}

// add lists the next piece, as part of the last where it can be.
func (t *Task) add(p Piece) {
	if len(t.Groups) == 0 || !t.Groups[len(t.Groups)-1].join(p) {
		t.Groups = append(t.Groups, p)
	}
}

// Division is a query's work, shared out.
type Division struct {
	Shares []Share
	// Survey is what it cost to find out which groups must be read.
	Survey Account

	kept keptFiles
}

// Account is a cost, with the metadata reads that it includes.
type Account struct {
	Cost     Cost       `json:"cost"`
	Metadata []FileRead `json:"metadata"`
}

// FileRead is a read from one file of a dataset.
type FileRead struct {
	File int `json:"file"`
	store.Range
}

func (a *Account) noteMetadata(file int, log []store.Request) {
	for _, request := range log {
		if request.Class == store.Metadata {
			a.Metadata = append(a.Metadata, FileRead{file, request.Range})
		}
	}
}

// survey takes the place of reading, and lists the groups that would be read.
type survey struct {
	Account
	file   int
	pieces []surveyed
	rows   int64
	kept   keptFiles
}

// finishFile is called once every group of a file has been judged.
func (s *survey) finishFile(f *openFile) {
	s.noteMetadata(s.file, f.bytes.Log)
	isNeeded := len(s.pieces) > 0 && s.pieces[len(s.pieces)-1].file == s.file
	if jobs.HasThreads && isNeeded {
		s.kept.keep(s.file, f)
	}
}

// leastPartRows is the fewest rows that are cut off a group for another worker.
const leastPartRows = 50_000

type surveyed struct {
	Piece
	file   int
	size   int64
	cutoff *types.Value
	isPart bool // Of a source.Parted, which has been cut as finely as it can be.
}

func (p *surveyed) groupSize() int64 { return p.size / int64(p.More+1) }

// group returns one of the groups of a joined piece, counted from its first.
func (p *surveyed) group(i int) surveyed {
	one := *p
	one.size = p.groupSize()
	one.Group += i
	one.More = 0
	return one
}

var errIndivisible = errors.New("only a columnar or parted file can be shared out")

func (s *survey) add(f *openFile, request source.Request, info source.Group) error {
	if parted, ok := f.reader.(source.Parted); ok {
		return s.addParts(parted.Parts())
	}
	if !f.columnar() {
		return errIndivisible
	}
	size := info.Rows
	if request.Rows != nil {
		size = 0
		for _, rows := range request.Rows {
			size += rows.End - rows.Start
		}
	}
	s.rows += size
	piece := Piece{Group: request.Group, Rows: request.Rows}
	// All workers wait while the list is made, so small groups of one size share an entry. It stays too small to be split.
	if len(s.pieces) > 0 {
		last := &s.pieces[len(s.pieces)-1]
		if last.file == s.file && last.groupSize() == size && last.size+size <= leastPartRows && last.join(piece) {
			last.size += size
			return nil
		}
	}
	s.pieces = append(kernels.Grown(s.pieces, 1), surveyed{Piece: piece, file: s.file, size: size, cutoff: f.rowCutoff()})
	return nil
}

func (s *survey) addParts(parts []source.RowRange) error {
	if parts == nil {
		return errIndivisible
	}
	for _, rows := range parts {
		size := rows.End - rows.Start
		s.pieces = append(s.pieces, surveyed{Piece: Piece{Rows: []source.RowRange{rows}}, file: s.file, size: size, isPart: true})
		s.rows += size
	}
	return nil
}

// Divisible reports whether workers could share the query. A LIMIT that stops the scan early can't be shared.
func (p *Plan) Divisible() bool {
	if p.compound != nil {
		return false
	}
	c := newCollector(p, Options{})
	return c.limit == math.MaxInt64 && p.offset == 0 || c.limit > 0 && (len(p.order) > 0 || firstOf(p.grouping, p.distinct) != nil)
}

// Divide skips all that Run would, and cuts what is left into at most so many
// shares, of about equal rows and at least about leastRows. It returns nil where
// the query or the format can't be shared out.
func (p *Plan) Divide(data *source.Dataset, o Options, workers int, leastRows int64) (*Division, error) {
	// What an engine asks for depends on what it has read before, so one worker follows it.
	if !p.Divisible() || o.Profile.Engine != nil {
		return nil, nil
	}
	s := p.scanner(data, nil, Options{Profile: o.Profile, Budget: o.Budget})
	s.survey = new(survey)
	s.footers.workers = workers
	err := s.scanFiles()
	if errors.Is(err, errIndivisible) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	s.survey.Cost = s.cost
	n := max(1, min(int64(workers), s.survey.rows/max(1, leastRows)))
	// Fetching a group twice from a distant store would cost more than it saves.
	if !data.IsDistant() {
		s.survey.split(n)
	}
	return &Division{Shares: s.survey.cut(n), Survey: s.survey.Account, kept: s.survey.kept}, nil
}

// split cuts the groups in which one of n equal shares ends, where a whole group would make the shares uneven.
func (s *survey) split(n int64) {
	least := max(leastPartRows, s.rows/n/16)
	pieces := make([]surveyed, 0, len(s.pieces)+int(n))
	before := int64(0)
	for _, piece := range s.pieces {
		end := before + piece.size
		for share := int64(1); share < n && piece.size >= 2*least && !piece.isPart; share++ {
			at := s.rows / n * share
			if at-before < least || end-at < least {
				continue
			}
			head := piece
			head.size = at - before
			head.To = piece.From + head.size
			pieces = append(pieces, head)
			piece.From = head.To
			piece.size -= head.size
			before = at
		}
		pieces = append(pieces, piece)
		before = end
	}
	s.pieces = pieces
}

// cut gives each group to the share that its middle row falls in. Each share is
// one stretch of the table, so merging them in order keeps the order of the rows.
func (s *survey) cut(n int64) []Share {
	shares := make([]Share, n)
	before := int64(0)
	for _, piece := range s.pieces {
		shareOf := func(group int) int64 {
			middle := float64(before) + float64(piece.groupSize())*(float64(group)+0.5)
			return min(n-1, int64(float64(n)*middle/float64(s.rows)))
		}
		if shareOf(0) == shareOf(piece.More) {
			shares[shareOf(0)].add(piece)
		} else {
			for group := range piece.More + 1 {
				shares[shareOf(group)].add(piece.group(group))
			}
		}
		before += piece.size
	}
	if len(s.pieces) == 0 {
		return shares
	}
	return slices.DeleteFunc(shares, func(share Share) bool { return len(share) == 0 })
}

// add lists the next piece of the table.
func (s *Share) add(piece surveyed) {
	if len(*s) == 0 || (*s)[len(*s)-1].File != piece.file {
		*s = append(*s, Task{File: piece.file, cutoff: piece.cutoff})
	}
	task := &(*s)[len(*s)-1]
	if piece.isPart && len(task.Groups) > 0 {
		task.Groups[0].Rows[0].End = piece.Rows[0].End
	} else {
		task.add(piece.Piece)
	}
}
