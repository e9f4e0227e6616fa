package api

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/codecs"
	"github.com/scanlab/scanlab/core/lesson/stopwatch"
)

const (
	mostCodecs     = 16
	mostCodecRows  = 100_000
	mostCodecBytes = 20_000_000
)

var codecContents = map[string]string{"parquet": "parquet codec=none", "plain": "parquet codec=none encoding=plain", "heap": "heap", "csv": "csv"}

// CodecsRequest measures codecs on a table's first rows. The default input is one day of orders.
type CodecsRequest struct {
	Input
	// Content is what is compressed: the pages of "parquet" (the default), of "plain" Parquet or of a "heap" file, or "csv".
	Content string `json:"content,omitempty"`
	// Rows is the most rows to take; the default is 2,000.
	Rows *int `json:"rows,omitempty"`
	// Codecs holds names with optional levels, such as "zstd:3". The default is each at its default level.
	Codecs []string `json:"codecs,omitempty"`
	// Runs is how many runs each median is of; the default is 7.
	Runs int `json:"runs,omitempty"`
}

// CodecsResult has a trial for each codec.
type CodecsResult struct {
	Rows   int            `json:"rows"`
	Blocks int            `json:"blocks"`
	Bytes  int64          `json:"bytes"`
	Trials []codecs.Trial `json:"trials"`
	Method string         `json:"method"`
}

// BandwidthRequest ranks trials that the codecs operation returned.
type BandwidthRequest struct {
	Trials []codecs.Trial `json:"trials"`
	// Job is "read" (the default), "write" or "both".
	Job string `json:"job,omitempty"`
	// Bandwidth is in MB a second.
	Bandwidth float64 `json:"bandwidth"`
}

// CodecsOperations returns the operations of this lesson.
func CodecsOperations() []Operation {
	return []Operation{
		Define("codecs", "Measure each codec's size, write time and read time on a table's pages", tryCodecs),
		Define("bandwidth", "Find the bandwidths at which the quickest codec changes", rankCodecs),
	}
}

func tryCodecs(c *Call, r CodecsRequest) (*CodecsResult, error) {
	method, err := stopwatch.WithRuns(r.Runs)
	if err != nil {
		return nil, InField("runs", err)
	}
	specs, err := r.specs()
	if err != nil {
		return nil, InField("codecs", err)
	}
	content, err := c.codecContent(r)
	if err != nil {
		return nil, err
	}
	out := &CodecsResult{Rows: content.rows, Blocks: len(content.blocks), Bytes: content.blocks.Size()}
	var timings []stopwatch.Timing
	for i, spec := range specs {
		c.Step(phrase.F("Timing %s", spec))(float64(i) / float64(len(specs)))
		trial, err := content.blocks.Try(spec, method)
		if err != nil {
			return nil, err
		}
		out.Trials, timings = append(out.Trials, trial), append(timings, trial.Write, trial.Read)
	}
	out.Method = method.Describe(timings...)
	return out, nil
}

func (r CodecsRequest) specs() (specs []codec.Spec, err error) {
	if r.Codecs == nil {
		r.Codecs = codec.Names
	}
	if len(r.Codecs) == 0 || len(r.Codecs) > mostCodecs {
		return nil, phrase.Errorf("list from 1 to %d codecs, such as snappy, gzip:6, zstd:3", mostCodecs)
	}
	for _, name := range r.Codecs {
		spec, err := codec.Parse(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(specs, spec) {
			specs = append(specs, spec)
		}
	}
	return specs, nil
}

type codecContent struct {
	rows   int
	blocks codecs.Blocks
}

func (c *Call) codecContent(r CodecsRequest) (codecContent, error) {
	line, known := codecContents[cmp.Or(r.Content, "parquet")]
	if !known {
		return codecContent{}, InField("content", phrase.Errorf("the content is parquet, plain, heap or csv"))
	}
	n, err := NumberOr("rows", r.Rows, 2000, 1, mostCodecRows)
	if err != nil {
		return codecContent{}, err
	}
	r.Input.Input = cmp.Or(r.Input.Input, "sample:orders/2026-09-14")
	return catalog.Cached(c.Job, fmt.Sprintf("codec content %#v %s %d", r.Input, line, n), func() (content codecContent, _ int64, _ error) {
		rows, err := c.FirstRows(r.Input, n)
		if err != nil {
			return content, 0, err
		}
		spec, err := layout.Parse(line, rows.Schema)
		if err != nil {
			return content, 0, err
		}
		data, err := layout.Build(rows, spec, c.Budget()/4, nil)
		if err != nil {
			return content, 0, InField("rows", err)
		}
		if data.Size() > mostCodecBytes {
			return content, 0, InField("rows", phrase.Errorf("these rows take %s, and at most %s are timed; take fewer", phrase.Bytes(data.Size()), phrase.Bytes(mostCodecBytes)))
		}
		content.rows = rows.Len()
		content.blocks, err = codecs.BlocksOf(data.Files[0])
		return content, data.Size(), err
	})
}

func rankCodecs(_ *Call, r BandwidthRequest) (*codecs.Ranking, error) {
	job, bandwidth := cmp.Or(r.Job, codecs.Jobs[0]), r.Bandwidth*1e6
	absurd := func(t codecs.Trial) bool {
		return t.Bytes < 0 || min(t.Read.Median, t.Write.Median) < 0 || max(t.Read.Median, t.Write.Median) > 1e12
	}
	switch {
	case len(r.Trials) == 0 || len(r.Trials) > mostCodecs || slices.ContainsFunc(r.Trials, absurd):
		return nil, InField("trials", phrase.Errorf("give the trials that the codecs operation returned"))
	case !slices.Contains(codecs.Jobs, job):
		return nil, InField("job", phrase.Errorf("the job is read, write or both"))
	case bandwidth < codecs.MinBandwidth || bandwidth > codecs.MaxBandwidth:
		return nil, InField("bandwidth", phrase.Errorf("give a bandwidth from 0.1 to 10,000 MB a second"))
	}
	return codecs.Rank(r.Trials, job, bandwidth), nil
}
