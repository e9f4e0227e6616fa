package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/phrase"
)

func init() {
	questionFlags := append([]string{"layout", "reader", "rows"}, inputFlags...)
	commands = append(commands,
		command{"query", "INPUT SQL", "Run a query on one layout, or on the input in place", append([]string{"workers"}, questionFlags...), runQuery},
		command{"compare", "INPUT SQL", "Run a query on each --layout, or on every format", questionFlags, runCompare})
}

func (a arguments) question() api.Question {
	rows := 100
	if a.has("json") {
		rows = 0
	}
	return api.Question{Input: a.input(), SQL: a.operands[1], Reader: a.text("reader"), MaxRows: a.number("rows", rows)}
}

func runQuery(h *host, a arguments) error {
	if len(a.flags["layout"]) > 1 {
		return usagef("query takes one --layout; compare takes several")
	}
	workers := a.number("workers", min(runtime.GOMAXPROCS(0), api.MaxWorkers))
	if workers < 1 || workers > api.MaxWorkers {
		return usagef("--workers takes a number from 1 to %d", api.MaxWorkers)
	}
	result, err := h.query(api.QueryRequest{Question: a.question(), Layout: a.text("layout"), Workers: workers})
	if err != nil {
		return err
	}
	return show(h, result, func(w io.Writer, r api.QueryResult) {
		printAnswer(w, r)
		printScans(w, nil, []api.QueryResult{r})
		say(w, "\n%s\n", plain(r.Scan.Summary))
		if n := len(r.Scan.Workers); n > 1 {
			say(w, "%d workers shared the scan.\n", n)
		}
		printPlan(w, r.Scan.Plan)
	})
}

// query falls back to one worker where the reads of several would pass the memory budget together.
func (h *host) query(request api.QueryRequest) (json.RawMessage, error) {
	h.limitReads(request.Workers)
	result, err := h.call("query", request)
	if request.Workers == 1 || err == nil || !h.readLimit.Passed.Load() {
		return result, err
	}
	request.Workers = 1
	return h.query(request)
}

func runCompare(h *host, a arguments) error {
	result, err := h.call("compare", api.CompareRequest{Question: a.question(), Layouts: a.flags["layout"]})
	if err != nil {
		return err
	}
	var verdict struct{ Agree bool }
	if err := errors.Join(show(h, result, printComparison), json.Unmarshal(result, &verdict)); err != nil || verdict.Agree {
		return err
	}
	return errors.New("the layouts do not agree, which is a fault in Scanlab")
}

func printComparison(w io.Writer, c api.Comparison) {
	var lines []string
	var results []api.QueryResult
	for _, l := range c.Layouts {
		lines, results = append(lines, l.Layout), append(results, l.Result)
	}
	printAnswer(w, results[0])
	printScans(w, lines, results)
	if say(w, "\n%s\n", plain(c.Summary)); c.Agree && len(lines) > 1 {
		say(w, "All %d layouts hold the same rows (checksum %s) and agree on the answer.\n", len(lines), c.Layouts[0].Checksum)
	}
}

func printAnswer(w io.Writer, r api.QueryResult) {
	rows := make([][]string, 1+len(r.Rows))
	for _, c := range r.Columns {
		rows[0] = append(rows[0], c.Name)
	}
	for i, row := range r.Rows {
		for _, cell := range row {
			text := "NULL"
			if cell != nil {
				text = *cell
			}
			rows[1+i] = append(rows[1+i], text)
		}
	}
	printTable(w, rows, func(column int) bool { return r.Columns[column].Family == "number" })
	if int64(len(r.Rows)) < r.RowCount {
		say(w, "The first %s of %s rows; --rows 0 prints all.\n", phrase.Count(len(r.Rows)), phrase.Count(r.RowCount))
	}
	printFacts(w, r.Cautions)
	if r.DependsOnOrder {
		say(w, "Which rows the LIMIT keeps depends on the order that they are stored in.\n")
	}
	if e := r.Extrapolated; e != nil {
		say(w, "This is the answer for a sample: %s of %s rows.\n", phrase.Count(e.SampleRows), phrase.Count(e.TableRows))
	}
	say(w, "\n")
}

// printScans prints a line of figures for each result, after its layout if there are any.
func printScans(w io.Writer, layouts []string, results []api.QueryResult) {
	rows := [][]string{{"stored", "read", "data", "metadata", "requests", "files", "groups", "pages", "rows examined", "time"}}
	for i, r := range results {
		s := r.Scan
		rows = append(rows, []string{
			phrase.Bytes(s.StoredBytes), phrase.Bytes(s.Bytes), phrase.Bytes(s.DataBytes), phrase.Bytes(s.MetadataBytes), phrase.Count(s.Requests),
			tally(s.Files), tally(s.Groups), tally(s.Pages), phrase.Count(s.RowsExamined), fmt.Sprintf("%.1f ms", s.Millis),
		})
		if e := r.Extrapolated; e != nil {
			rows[0] = append(rows[0][:10], "extrapolated: stored", "read")
			rows[1+i] = append(rows[1+i], phrase.Bytes(e.StoredBytes), phrase.Bytes(e.Bytes))
		}
	}
	for i := 0; layouts != nil && i < len(rows); i++ {
		rows[i] = append([]string{append([]string{"layout"}, layouts...)[i]}, rows[i]...)
	}
	printTable(w, rows, func(column int) bool { return layouts == nil || column > 0 })
}

func tally(t api.Tally) string {
	if t.Total == 0 {
		return "-"
	}
	return phrase.Count(t.Read) + "/" + phrase.Count(t.Total)
}
