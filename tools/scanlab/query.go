package main

import (
	"io"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/api/advanced"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/tools/scanlab/internal/bucket"
)

// distantWorkers is the least number of workers for S3, where each spends most of its time waiting.
const distantWorkers = 16

func (h *host) queryCommand() *cobra.Command {
	command := newCommand("query INPUT SQL", "Run a query on one layout, or on the input in place", completeInput)
	var layouts []string
	request := api.QueryRequest{Workers: min(runtime.GOMAXPROCS(0), api.MaxWorkers)}
	flags := flagSet{command}
	flags.layouts(&layouts)
	flags.count(&request.Workers, "workers",
		"Scan with at most `N` workers (default: one for each core, or 16 for S3; a small scan uses one)")
	var format string
	flags.text(&format, "format", "Print only the rows, all of them, in a `FORMAT`: csv, jsonl, arrow or parquet",
		completeWords(advanced.RowFormats...))
	flags.text(&request.Table, "table", "The `NAME` that the query has for the input, where it reads several tables",
		cobra.NoFileCompletions)
	flags.question(h, &request.Question)
	command.RunE = func(_ *cobra.Command, operands []string) error {
		h.fillQuestion(&request.Question, command, operands)
		if len(layouts) > 1 {
			return usagef("query takes one --layout; compare takes several")
		}
		if len(layouts) == 1 {
			request.Layout = layouts[0]
		}
		if bucket.IsAddress(request.Input.Input) && !command.Flags().Changed("workers") {
			request.Workers = max(request.Workers, distantWorkers)
		}
		if request.Workers < 1 || request.Workers > api.MaxWorkers {
			return usagef("--workers takes a number from 1 to %d", api.MaxWorkers)
		}
		if command.Flags().Changed("format") {
			return h.printRows(request, format)
		}
		result, err := h.call("query", request)
		if err != nil {
			return err
		}
		return show(h, result, h.withConditions(request.Question))
	}
	return command
}

// question adds the flags that query and compare share.
func (f flagSet) question(h *host, q *api.Question) {
	f.reader(&q.Reader)
	f.count(&q.MaxRows, "rows", "Print at most `N` rows (default: 100, or all with --json or --format; 0 means all)")
	f.text(&q.Now, "now", "The `TIME` that current_date and now() mean (default: the present, in UTC)", cobra.NoFileCompletions)
	f.input(h, &q.Input)
}

func (h *host) fillQuestion(q *api.Question, command *cobra.Command, operands []string) {
	const defaultRows = 100
	q.Input.Input = operands[0]
	q.SQL = operands[1]
	if !h.json && !command.Flags().Changed("rows") && !command.Flags().Changed("format") {
		q.MaxRows = defaultRows
	}
}

func printQuery(w io.Writer, r api.QueryResult) {
	printAnswer(w, r)
	printTable(w, [][]string{scanHeading(r), scanFigures(r)}, func(int) bool { return true })
	say(w, "\n%s\n", plain(r.Scan.Summary))
	if len(r.Scan.Workers) > 1 {
		say(w, "%d workers shared the scan.\n", len(r.Scan.Workers))
	}
	if r.Scan.Plan != nil {
		printPlan(w, r.Scan.Plan)
	}
}

// printPlan says of each index why it was or was not used.
func printPlan(w io.Writer, plan *source.Plan) {
	for _, path := range plan.Paths {
		name := plain(path.Name)
		switch {
		case path.Chosen:
			say(w, "\n%s: used, at a modelled cost of %.1f\n", name, path.Cost)
		case path.Method == source.Unusable:
			say(w, "\n%s: not used\n", name)
		default:
			say(w, "\n%s: not used, at a modelled cost of %.1f\n", name, path.Cost)
		}
		say(w, "  %s\n", plain(path.Reason))
	}
}
