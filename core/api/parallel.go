package api

import (
	"fmt"
	"slices"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// A host whose workers share no memory runs a query in three steps: divide, share and merge.
// It passes on what each step gives, and need not understand it.

// These decide how many workers a scan gets, in the command and in a browser.
const (
	// MaxWorkers is the most workers of one scan.
	MaxWorkers = 64
	// leastShareRows is the fewest rows that are worth a worker that the user has asked for.
	leastShareRows = 250_000
	// workerStartRows is how many rows take about as long to scan as a browser takes to start a worker.
	workerStartRows = 25_000_000
)

// leastRowsOf is the fewest rows that are worth a worker. On a distant store any row group is, since its reads then overlap others.
func leastRowsOf(data *source.Dataset) int64 {
	if data.IsDistant() {
		return 1
	}
	return leastShareRows
}

// Worker is what one worker of a parallel scan did.
type Worker struct {
	Groups    int   `json:"groups"`
	Rows      int64 `json:"rows"`
	DataBytes int64 `json:"dataBytes"`
	// RepeatedBytes is what another worker also read: a footer, or a row group that they split. Scan counts those bytes once.
	RepeatedBytes int64   `json:"repeatedBytes"`
	Millis        float64 `json:"millis"`
}

func workersOf(workers []scan.Worker) (list []Worker) {
	for _, w := range workers {
		list = append(list, Worker{w.Groups, w.Rows, w.DataBytes, w.RepeatedBytes, scan.Millis(w.Took)})
	}
	return list
}

// DivideRequest asks for a query's shares.
type DivideRequest struct {
	QueryRequest
	// Cores takes the place of Workers where the user has asked for no number.
	// The scan then gets only as many workers as repay the time that they take to start.
	Cores int `json:"cores,omitempty"`
	// LeastRows is the fewest rows that are worth a worker. The default is 250,000.
	LeastRows int64 `json:"leastRows,omitempty"`
	// Always asks for shares even where there is only one.
	Always bool `json:"always,omitempty"`
	// Held names the layout whose files the host still has from an earlier call.
	Held string `json:"held,omitempty"`
}

// limits returns the most workers, and the fewest rows for each.
func (r DivideRequest) limits() (workers int, leastRows int64) {
	workers = r.Workers
	leastRows = leastShareRows
	if r.Workers == 0 && r.Cores > 0 {
		workers = min(r.Cores, MaxWorkers)
		leastRows = workerStartRows
	}
	if r.LeastRows > 0 {
		leastRows = r.LeastRows
	}
	return workers, leastRows
}

// Division is a query's work, shared out.
type Division struct {
	// Result is set where the query stayed on one worker. The other fields are then empty.
	Result *QueryResult `json:"result,omitempty"`
	// Layout names the files that the shares lie in, which the call has produced
	// unless they are held. It is empty where they are the input's own.
	Layout string         `json:"layout"`
	Work   Work           `json:"work"`
	Shares [][]SharedFile `json:"shares"`
	Survey Survey         `json:"survey"`
	// Millis is the time that it took to find out what must be read.
	Millis float64 `json:"millis"`
}

// Survey is what the last step needs of the first.
type Survey struct {
	scan.Account
	StoredBytes int64         `json:"storedBytes"`
	Cautions    []source.Fact `json:"cautions,omitempty"`
}

// sentWhole reports whether the files come from a server that would send each worker all of them.
func sentWhole(built *catalog.Built) bool {
	return len(built.Data.Files) > 0 && store.IgnoresRanges(built.Data.Files[0].Blob)
}

func divide(c *Call, r DivideRequest) (*Division, error) {
	p, built, err := c.PrepareOn(r.QueryRequest)
	if err != nil {
		return nil, err
	}
	start := scan.Clock()
	division, err := p.divide(built, r)
	if err != nil {
		return nil, BlameScan(err)
	}
	if division == nil {
		p.workers = 1
		_, result, err := p.Run(built)
		return &Division{Result: &result, Shares: [][]SharedFile{}}, err
	}
	d := &Division{
		Millis: scan.Millis(scan.Clock() - start),
		Work:   p.work(r.Question, built.Data.Schema),
		Survey: Survey{Account: division.Survey, StoredBytes: built.Data.Size(), Cautions: p.Cautions(p.Recipe)},
	}
	for _, share := range division.Shares {
		d.Shares = append(d.Shares, describeShare(built.Data, share))
	}
	if built.Data.Log != nil {
		d.Work.TableRead, d.Work.TableBytes = &r.Read, built.Data.Size()
	}
	if built.Line == catalog.InPlace {
		return d, nil
	}
	d.Layout = fmt.Sprintf("%q %q %q", r.Input.Input, r.Read, built.Line)
	if d.Layout == r.Held || c.Create == nil {
		return d, nil
	}
	return d, built.Export(c.Create)
}

// divide returns nil where the query should stay on one worker.
func (p *Prepared) divide(built *catalog.Built, r DivideRequest) (*scan.Division, error) {
	// A layout that is a table shows its rows in other types than its files have, which a worker could not know.
	if r.Sample > 0 || sentWhole(built) || built.Data.Log != nil && built.Spec != nil {
		return nil, nil
	}
	// Nor could it know what the survey of a text file found.
	if slices.ContainsFunc(built.Data.Files, isText) {
		return nil, nil
	}
	workers, leastRows := r.limits()
	if r.Always {
		return p.Plan.Divide(built.Data, p.Options, workers, leastRows)
	}
	division, err := p.Plan.DivideIfWorthwhile(built.Data, p.Options, workers, leastRows)
	if division == nil || len(division.Shares) < 2 {
		return nil, err
	}
	return division, nil
}

func isText(f source.File) bool {
	_, ok := f.Format.(*text.Format)
	return ok
}

// ShareRequest asks a worker to read its share.
type ShareRequest struct {
	// Input names the files that the share lies in.
	Input string       `json:"input"`
	Work  Work         `json:"work"`
	Share []SharedFile `json:"share"`
}

// ShareResult is a worker's partial result.
type ShareResult struct {
	Partial scan.Partial `json:"partial"`
}

func readShare(c *Call, r ShareRequest) (*ShareResult, error) {
	p, schema, err := c.prepareWork(r.Work)
	if err != nil {
		return nil, err
	}
	data, share, err := p.findShare(r, schema)
	if err != nil {
		return nil, err
	}
	p.Options.Progress = c.Step(phrase.T("Scanning"))
	partial, err := p.Plan.RunShare(data, share, p.Options)
	if err != nil {
		return nil, BlameScan(err)
	}
	// The worker may have numbered only its own files. The merge needs their numbers in the whole table.
	inTable := map[int]int{}
	for i, task := range share {
		inTable[task.File] = r.Share[i].File
	}
	for i, read := range partial.Metadata {
		partial.Metadata[i].File = inTable[read.File]
	}
	return &ShareResult{partial}, nil
}

// MergeRequest asks for the answer.
type MergeRequest struct {
	Work   Work   `json:"work"`
	Survey Survey `json:"survey"`
	// Partials follows the order of the shares.
	Partials []scan.Partial `json:"partials"`
}

func merge(c *Call, r MergeRequest) (QueryResult, error) {
	start := scan.Clock()
	p, _, err := c.prepareWork(r.Work)
	if err != nil {
		return QueryResult{}, err
	}
	result, err := p.Plan.Merge(r.Survey.Account, r.Partials, p.Options)
	if err != nil {
		return QueryResult{}, BlameScan(err)
	}
	answer, err := p.resultOf(result, r.Survey.StoredBytes, scan.Clock()-start)
	answer.Cautions = r.Survey.Cautions
	return answer, err
}
