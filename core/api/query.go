package api

import (
	"cmp"
	"math"
	"time"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/part"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/readers"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/explain/atlascache"
	"github.com/scanlab/scanlab/core/explain/bytemap"
)

// Question is a query on an input.
type Question struct {
	Input
	SQL string `json:"sql"`
	// Table says which of a statement's tables the input is, where its name and its columns don't tell.
	Table string `json:"table,omitempty"`
	// Reader is a reader profile, as in "duckdb" or "stats=off gap=8KB".
	Reader string `json:"reader,omitempty"`
	// MaxRows is the most rows of the answer to return; 0 means all.
	MaxRows int `json:"maxRows,omitempty"`
	// Now is the time that current_date and now() mean, as in "2026-09-14 08:47:26". The default is the host's clock.
	Now string `json:"now,omitempty"`
}

// QueryRequest runs a query on one layout.
type QueryRequest struct {
	Question
	// Layout is a layout line. Without one, the input is scanned in place.
	Layout string `json:"layout,omitempty"`
	// Workers is the most workers that may share the scan of a columnar layout. A small scan stays on one.
	Workers int `json:"workers,omitempty"`
}

// QueryResult is an answer and what it cost.
type QueryResult struct {
	Columns []Column    `json:"columns"`
	Rows    [][]*string `json:"rows"`
	// RowCount counts the whole answer, also where MaxRows cut Rows short.
	RowCount int64 `json:"rowCount"`
	// Checksum is that of the whole answer, whatever its order.
	Checksum string `json:"checksum"`
	// DependsOnOrder marks a LIMIT that does not fix which rows stay.
	DependsOnOrder bool `json:"dependsOnOrder"`
	Scan           Scan `json:"scan"`
	// Unanswered is set where only the scans were run. There are no columns or rows then, and Checksum covers the scanned rows.
	Unanswered *Unanswered `json:"unanswered,omitempty"`
	// Cautions say what was left out or changed as the input was read.
	Cautions []source.Fact `json:"cautions,omitempty"`
	// Extrapolated is set where the request asked for a sample. The answer and Scan are then the sample's.
	Extrapolated *Extrapolated `json:"extrapolated,omitempty"`
}

// Scan is what a query read. Every figure is measured, but for those in Modelled.
type Scan struct {
	Bytes         int64 `json:"bytes"`
	DataBytes     int64 `json:"dataBytes"`
	MetadataBytes int64 `json:"metadataBytes"`
	Requests      int64 `json:"requests"`
	StoredBytes   int64 `json:"storedBytes"`
	RowsExamined  int64 `json:"rowsExamined"`
	// FilesOpened also counts the files of which only metadata was read.
	FilesOpened int      `json:"filesOpened"`
	Files       Tally    `json:"files"`
	Groups      Tally    `json:"groups"`
	Pages       Tally    `json:"pages"`
	Millis      float64  `json:"millis"`
	Modelled    Modelled `json:"modelled"`
	// Workers is set where several shared the scan.
	Workers []Worker `json:"workers,omitempty"`
	// Summary says in one sentence what was read, and why the rest could be skipped.
	Summary string `json:"summary"`
	// Plan says which index was used and why, for a layout that has indexes. Of several files, it is that of the first read.
	Plan *source.Plan `json:"plan,omitempty"`
}

// Modelled is how long a reader would take, by a model of its requests and its decoding.
type Modelled struct {
	// Rounds counts the requests in the longest chain of requests that wait for each other.
	Rounds float64 `json:"rounds"`
	// RemoteMillis is on an object store, at 30 ms a request and 100 MB a second. LocalMillis is on a fast disk.
	RemoteMillis float64 `json:"remoteMillis"`
	LocalMillis  float64 `json:"localMillis"`
}

func modelledOf(t readers.Time) Modelled {
	return Modelled{
		Rounds:       math.Ceil(t.Rounds),
		RemoteMillis: 1000 * t.Seconds(readers.Remote),
		LocalMillis:  1000 * t.Seconds(readers.Local),
	}
}

// Tally counts the units read, of those there are. A format without such units has 0 of 0.
type Tally struct {
	Read  int `json:"read"`
	Total int `json:"total"`
}

// MapRequest asks for the byte map of a query.
type MapRequest struct {
	QueryRequest
	// At leads to the part to open, as positions from the files down. Without it the map holds every file.
	At []int `json:"at,omitempty"`
}

// Prepared is a Question whose query and reader profile have been parsed.
type Prepared struct {
	*Call
	Recipe  catalog.Recipe
	Plan    *scan.Plan
	Options scan.Options
	workers int
	now     time.Time
}

// Prepare opens the input of a question and parses its texts. An error blames the field at fault.
func (c *Call) Prepare(q Question) (*Prepared, error) {
	schema, err := c.InputSchema(q.Input)
	if err != nil {
		return nil, err
	}
	return c.PrepareFor(q, schema)
}

// PrepareFor is Prepare for a table whose schema is already known.
func (c *Call) PrepareFor(q Question, schema types.Schema) (*Prepared, error) {
	if q.Sample > 0 && extrapolate == nil {
		return nil, part.Absent("extrapolation")
	}
	now, err := ParseNow(q.Now)
	if err != nil {
		return nil, err
	}
	plan, err := scan.PrepareOn(q.SQL, scan.Target{Schema: schema, Name: q.Input.Input, Table: q.Table, Now: now})
	if err != nil {
		return nil, InField("sql", err)
	}
	profile, err := scan.ParseProfile(q.Reader)
	if err != nil {
		return nil, InField("reader", err)
	}
	options := scan.Options{Profile: profile, MaxRows: q.MaxRows, Budget: c.Budget()}
	return &Prepared{Call: c, Recipe: q.Recipe(), Plan: plan, Options: options, now: now}, nil
}

// ParseNow reads the field "now" of a request. If that is empty, it reads the clock.
func ParseNow(text string) (time.Time, error) {
	if text == "" {
		return time.Now(), nil
	}
	micros, ok := types.Of(types.Timestamp).ParseInt([]byte(text))
	if !ok {
		err := phrase.Errorf("%.60q is not a %s; write one as 2026-09-14 or 2026-09-14 08:47:26", text, "timestamp")
		return time.Time{}, InField("now", err)
	}
	return time.UnixMicro(micros), nil
}

// Scan runs the plan on as many workers as the request allows.
func (p *Prepared) Scan(data *source.Dataset, o scan.Options) (*scan.Result, error) {
	return p.Plan.RunParallel(data, o, p.workers, leastRowsOf(data))
}

// Run scans a layout, and times that.
func (p *Prepared) Run(built *catalog.Built) (*scan.Result, QueryResult, error) {
	p.Options.Progress = p.Step(phrase.F("Scanning %s", built.Line))
	start := scan.Clock()
	result, err := p.Scan(built.Data, p.Options)
	if err != nil {
		return nil, QueryResult{}, BlameScan(err)
	}
	r, err := p.resultOf(result, built.Data.Size(), scan.Clock()-start)
	if err != nil {
		return nil, r, err
	}
	p.noteScans(&r, result.Scans)
	if sentWhole(built) {
		r.Scan.Summary = phrase.F("%s The server ignores range requests, so the whole file had to be fetched.", r.Scan.Summary)
	}
	r.Cautions = p.Cautions(p.Recipe)
	if built.Share < 1 {
		r.Extrapolated, err = extrapolate(p, built, result.Cost)
	}
	return result, r, err
}

func (p *Prepared) resultOf(result *scan.Result, stored int64, took time.Duration) (QueryResult, error) {
	rows, err := RowsOf(result.Columns, p.Budget())
	return QueryResult{
		Columns:        ColumnsOf(p.Plan.Output),
		Rows:           rows,
		RowCount:       result.Rows,
		Checksum:       result.Checksum,
		DependsOnOrder: result.DependsOnOrder,
		Scan:           scanOf(result, stored, took),
	}, InField("sql", err)
}

func scanOf(result *scan.Result, stored int64, took time.Duration) Scan {
	cost := result.Cost
	return Scan{
		Bytes:         cost.Bytes(),
		DataBytes:     cost.DataBytes,
		MetadataBytes: cost.MetadataBytes,
		Requests:      cost.Requests,
		StoredBytes:   stored,
		RowsExamined:  cost.RowsExamined,
		FilesOpened:   cost.FilesOpened,
		Files:         Tally(cost.Files),
		Groups:        Tally(cost.Groups),
		Pages:         Tally(cost.Pages),
		Millis:        scan.Millis(took),
		Modelled:      modelledOf(cost.Time()),
		Workers:       workersOf(result.Workers),
		Summary:       cost.Summary(stored * int64(max(1, len(result.Scans)))),
		Plan:          cost.Plan,
	}
}

// PrepareOn prepares a query, and builds its layout.
func (c *Call) PrepareOn(r QueryRequest) (*Prepared, *catalog.Built, error) {
	p, err := c.Prepare(r.Question)
	if err != nil {
		return nil, nil, err
	}
	p.workers = cmp.Or(r.Workers, 1)
	if err := CheckRange("workers", p.workers, 1, MaxWorkers); err != nil {
		return nil, nil, err
	}
	built, err := c.BuildFor(p.Recipe, r.Layout, p.Plan, p.Options)
	return p, built, InField("layout", c.OfferSample(r.Input, err))
}

// Query is the operation "query".
func Query(c *Call, r QueryRequest) (QueryResult, error) {
	p, built, err := c.PrepareOn(r)
	if err != nil {
		return QueryResult{}, err
	}
	_, result, err := p.Run(built)
	return result, err
}

func drawMap(c *Call, r MapRequest) (*bytemap.ByteMap, error) {
	p, err := c.Prepare(r.Question)
	if err != nil {
		return nil, err
	}
	built, err := c.BuildLayout(r.Input, r.Layout, "layout")
	if err != nil {
		return nil, err
	}
	p.Options.Explain = true
	p.Options.MaxRows = 1
	result, err := p.Plan.Run(built.Data, p.Options)
	if err != nil {
		return nil, BlameScan(err)
	}
	return atlascache.Of(built).Draw(p.Plan, result, r.At)
}
