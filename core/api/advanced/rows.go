package advanced

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/answer"
	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/engine/format/arrowipc"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
)

// RowFormats lists the formats in which an answer can be had.
var RowFormats = []string{"csv", "jsonl", "arrow", "parquet"}

// RowsRequest asks for an answer as one file, which goes to the host's Hooks.Create while the query runs.
type RowsRequest struct {
	api.QueryRequest
	// Format is "csv", "jsonl", "arrow" (an IPC stream) or "parquet".
	Format string `json:"format"`
}

// RowsWritten describes that file.
type RowsWritten struct {
	Columns  []api.Column `json:"columns"`
	RowCount int64        `json:"rowCount"`
	// Cautions say what was left out or changed as the input was read.
	Cautions []source.Fact `json:"cautions,omitempty"`
}

func writeRows(c *api.Call, r RowsRequest) (*RowsWritten, error) {
	if !slices.Contains(RowFormats, r.Format) {
		return nil, api.InField("format", phrase.Errorf("the format is one of %s", strings.Join(RowFormats, ", ")))
	}
	if c.Create == nil {
		return nil, phrase.Errorf("there is nowhere to put the rows; give query a format, in the JS API or the command")
	}
	p, built, err := c.PrepareOn(r.QueryRequest)
	if err != nil {
		return nil, err
	}
	if p.Plan.Unanswered != nil {
		return nil, api.InField("sql", p.Plan.Unanswered)
	}
	out, err := c.Create("rows." + r.Format)
	if err != nil {
		return nil, err
	}
	rows, err := streamAnswer(p, built.Data, r.Format, out)
	written := &RowsWritten{Columns: api.ColumnsOf(answer.Schema(p.Plan)), RowCount: rows, Cautions: c.Cautions(p.Recipe)}
	return written, cmp.Or(err, out.Close())
}

func streamAnswer(p *api.Prepared, data *source.Dataset, name string, out io.Writer) (int64, error) {
	// A reader of a pipe waits for each piece, so pieces are small unless they become row groups.
	const pipedRows = 32_768
	most := answer.Size{Rows: pipedRows, Bytes: p.Budget() / 8}
	if name == "parquet" {
		most.Rows = layout.DefaultGroupRows
	}
	tail := &lastByte{Writer: out, last: '\n'}
	w, err := newRowWriter(name, tail, answer.Schema(p.Plan))
	if err != nil {
		return 0, err
	}
	p.Options.Progress = p.Step(phrase.T("Running the query"))
	run := func(o scan.Options) (*scan.Result, error) { return p.Scan(data, o) }
	_, err = answer.Pieces(p.Plan, run, p.Options, most, func(piece *table.Table) error { return w.Write(piece.View()) })
	if err != nil {
		return 0, api.BlameScan(err)
	}
	units, err := w.Close()
	// A CSV file may go without its last line break, but a shell's tools would lose that line.
	if err == nil && name == "csv" && tail.last != '\n' {
		_, err = io.WriteString(out, "\n")
	}
	return units.Rows, err
}

func newRowWriter(name string, out io.Writer, schema types.Schema) (source.Writer, error) {
	if name == arrowipc.Definition.Name {
		return arrowipc.NewStreamWriter(out, schema), nil
	}
	spec := layout.New(format.Named(name), schema)
	return spec.Format.NewWriter(out, schema, spec.Options(spec.Stored()))
}

// lastByte is a writer that remembers the last byte that it passed on.
type lastByte struct {
	io.Writer
	last byte
}

func (w *lastByte) Write(p []byte) (int, error) {
	if len(p) > 0 {
		w.last = p[len(p)-1]
	}
	return w.Writer.Write(p)
}
