package api

import (
	"cmp"
	"encoding/json"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// A host whose workers share no memory runs a query in three steps. It passes
// the texts that one step gives to the next, and need not understand them.

// MaxWorkers is the most workers of one scan.
const MaxWorkers = 64

// Worker is what one worker of a parallel scan did.
type Worker struct {
	Groups    int   `json:"groups"`
	Rows      int64 `json:"rows"`
	DataBytes int64 `json:"dataBytes"`
	// RepeatedBytes is metadata, such as a footer, that it read again for itself. Scan counts those bytes once.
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
	// LeastRows is the fewest rows that are worth a worker. The default is 250,000.
	LeastRows int64 `json:"leastRows,omitempty"`
	// Always asks for shares even where there is only one.
	Always bool `json:"always,omitempty"`
	// Held names the layout whose files the host still has from an earlier call.
	Held string `json:"held,omitempty"`
}

// Division is a query's work, shared out.
type Division struct {
	// Result is set, and nothing else, where the query stayed on one worker.
	Result *QueryResult `json:"result,omitempty"`
	// Layout names the files that the shares lie in, which the call has produced
	// unless they are held. It is empty where they are the input's own.
	Layout string   `json:"layout"`
	Work   string   `json:"work"`
	Shares []string `json:"shares"`
	Survey string   `json:"survey"`
	// Millis is the time that it took to find out what must be read.
	Millis float64 `json:"millis"`
}

// survey is what the last step needs of the first.
type survey struct {
	scan.Account
	StoredBytes int64
	Cautions    []source.Fact
}

// sentWhole reports whether the files come from a server that would send each worker all of them.
func sentWhole(built *catalog.Built) bool {
	return len(built.Data.Files) > 0 && store.IgnoresRanges(built.Data.Files[0].Blob)
}

func divide(c *Call, r DivideRequest) (*Division, error) {
	p, built, err := c.prepareOn(r.QueryRequest)
	if err != nil {
		return nil, err
	}
	least, start := cmp.Or(max(0, r.LeastRows), scan.LeastShare), scan.Clock()
	var division *scan.Division
	if r.Sample <= 0 && !sentWhole(built) && (r.Always || r.Workers > 1 && built.Data.Rows() >= 2*least) {
		if division, err = p.Plan.Divide(built.Data, p.Options, r.Workers, least); err != nil {
			return nil, BlameScan(err)
		}
	}
	if division == nil || len(division.Shares) < 2 && !r.Always {
		p.workers = 1
		_, result, err := p.Run(built)
		return &Division{Result: &result, Shares: []string{}}, err
	}
	d := &Division{
		Millis: scan.Millis(scan.Clock() - start), Work: asText(workOf(r.Question, built.Data.Schema)),
		Survey: asText(survey{division.Survey, built.Data.Size(), p.cautions(p.Recipe)}),
	}
	for _, share := range division.Shares {
		d.Shares = append(d.Shares, asText(describeShare(built.Data, share)))
	}
	if built.Line != catalog.InPlace {
		d.Layout = asText([]string{r.Input.Input, r.Read, built.Line})
		if d.Layout != r.Held && c.create != nil {
			err = built.Export(c.create)
		}
	}
	return d, err
}

// ShareRequest asks a worker to read its share.
type ShareRequest struct {
	// Input names the files that the share lies in.
	Input string `json:"input"`
	Work  string `json:"work"`
	Share string `json:"share"`
}

// ShareResult is a worker's partial result.
type ShareResult struct {
	Partial string `json:"partial"`
}

func readShare(c *Call, r ShareRequest) (ShareResult, error) {
	var files []sharedFile
	p, schema, err := c.prepareWork(r.Work)
	if err = cmp.Or(err, fromText("share", r.Share, &files)); err != nil {
		return ShareResult{}, err
	}
	blobs, err := c.Blobs(r.Input)
	if err != nil {
		return ShareResult{}, InField("input", err)
	}
	data, share, err := restoreShare(files, schema, blobs)
	if err != nil {
		return ShareResult{}, InField("share", err)
	}
	p.Options.Progress = c.Step(phrase.T("Scanning"))
	partial, err := p.Plan.RunShare(data, share, p.Options)
	if err != nil {
		return ShareResult{}, BlameScan(err)
	}
	for i, read := range partial.Metadata {
		partial.Metadata[i].File = files[read.File].File
	}
	return ShareResult{asText(partial)}, nil
}

// MergeRequest asks for the answer.
type MergeRequest struct {
	Work   string `json:"work"`
	Survey string `json:"survey"`
	// Partials follows the order of the shares.
	Partials []string `json:"partials"`
}

func merge(c *Call, r MergeRequest) (QueryResult, error) {
	var s survey
	start, partials := scan.Clock(), make([]*scan.Partial, len(r.Partials))
	p, _, err := c.prepareWork(r.Work)
	err = cmp.Or(err, fromText("survey", r.Survey, &s))
	for i, text := range r.Partials {
		partials[i] = new(scan.Partial)
		err = cmp.Or(err, fromText("partials", text, partials[i]))
	}
	if err != nil {
		return QueryResult{}, err
	}
	result, err := p.Plan.Merge(s.Account, partials, p.Options)
	if err != nil {
		return QueryResult{}, BlameScan(err)
	}
	answer, err := p.resultOf(result, s.StoredBytes, scan.Clock()-start)
	answer.Cautions = s.Cautions
	return answer, err
}

func asText(value any) string {
	text, _ := json.Marshal(value) // These types hold nothing that JSON can't.
	return string(text)
}

func fromText(field, text string, value any) error {
	if json.Unmarshal([]byte(text), value) != nil {
		return InField(field, phrase.Errorf("%s must be passed on just as an earlier step gave it", field))
	}
	return nil
}
