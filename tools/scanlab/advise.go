package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scanlab/scanlab/core/advise"
	"github.com/scanlab/scanlab/core/advise/script"
	"github.com/scanlab/scanlab/core/api/advanced"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
)

func (h *host) adviseCommand() *cobra.Command {
	command := newCommand("advise INPUT", "Find and prove the best layout for a --workload", completeInput)
	var request advanced.AdviseRequest
	var workload, engine string
	var storage *float64
	var tableRows int
	var markdown bool
	flags := flagSet{command}
	flags.text(&workload, "workload",
		"A `FILE` of SQL statements, each with an optional \"-- weight: 5\" line above; - is standard input", completeFiles)
	flags.objective(&request)
	flags.number(&storage, "storage", "Count each stored byte as `X` bytes read (default 0)")
	flags.text(&request.Pin, "pin", "The `SETTINGS` to keep, such as \"codec=snappy\"", completePin)
	flags.text(&request.Forbid, "forbid", "A `LIST` of what not to use, such as \"partition,zorder\"", completeForbid)
	flags.text(&request.Present, "present", "The layout `LINE` in use (default: the input's own files)", completeLayout)
	flags.count(&tableRows, "table-rows", "The real table has `N` rows, and the input is a random sample of it")
	flags.text(&request.Effort, "effort", "The `EFFORT` of the search: quick or thorough", completeWords("quick", "thorough"))
	flags.toggle(&markdown, "markdown", "Print the decision record")
	flags.text(&engine, "script", "Print a script that writes the advice with an `ENGINE`: duckdb, pyarrow or spark",
		completeWords(script.Engines...))
	flags.reader(&request.Reader)
	flags.input(h, &request.Input)
	command.RunE = func(_ *cobra.Command, operands []string) (err error) {
		request.Input.Input = operands[0]
		request.TableRows = int64(tableRows)
		if storage != nil {
			request.Objective.Storage = *storage
		}
		request.Workload, err = h.readWorkload(workload)
		switch {
		case err != nil:
			return err
		case command.Flags().Changed("script"):
			return h.printScript(request, engine)
		case markdown:
			return report(h, "advise", request, func(w io.Writer, advice advise.Advice) { say(w, "%s", advice.Record.Markdown) })
		}
		return report(h, "advise", request, printAdvice)
	}
	return command
}

// objective adds the flags that say what a query costs.
func (f flagSet) objective(request *advanced.AdviseRequest) {
	objective := &request.Objective
	f.text(&objective.Kind, "objective", "The `KIND` of cost: files (the default), requests, bytes, time or dollars",
		completeWords("files", "requests", "bytes", "time", "dollars"))
	f.add("constant", parser(func(text string) error {
		size, err := store.ParseSize(text)
		if err != nil {
			return errors.New("a size, such as 80KB")
		}
		objective.Constant = new(float64(size))
		return nil
	}), "The `SIZE` that a file or a request costs (default 80KB)", cobra.NoFileCompletions)
	f.number(&objective.Latency, "latency", "The `MS` that a request waits, for time (default 30)")
	f.number(&objective.Bandwidth, "bandwidth", "The `MB` read in a second, for time (default 100)")
}

func (h *host) readWorkload(name string) (string, error) {
	switch name {
	case "":
		return "", usagef("advise needs --workload FILE, a file of SQL statements")
	case standardInput:
		text, err := io.ReadAll(h.in)
		return string(text), err
	}
	text, err := os.ReadFile(name)
	return string(text), err
}

func printAdvice(w io.Writer, advice advise.Advice) {
	if !advice.Keep {
		say(w, "%s\n\n", plain(advice.Recommended.Layout))
	}
	say(w, "%s\nThe cost is %s, summed over the queries by weight.\n\n", plain(advice.Summary), advice.Objective.Description)
	printCandidates(w, advice)
	for i, r := range advice.Recommended.Queries {
		if r.Worse {
			say(w, "\nQuery %d costs %.0f%% more than now: %s\n", i+1, 100*r.Change-100, plain(advice.Queries[i].SQL))
		}
	}
	say(w, "\n")
	for _, c := range advice.Contributions {
		say(w, "Without %s the cost is %s (%s).\n", plain(c.Setting), advice.Objective.Format(c.Without), c.Basis)
	}
	if advice.Holds != nil {
		say(w, "%s\n", plain(advice.Holds.Sentence))
	}
	if advice.ProjectionError != nil {
		say(w, "Projecting from a tenth of the rows at hand to all of them was off by %+.0f%%.\n", *advice.ProjectionError*100)
	}
}

func printCandidates(w io.Writer, advice advise.Advice) {
	const finalistsShown, queriesShown = 5, 4
	rows := [][]string{{"#", "role", "basis", "cost", "read", "stored", "files"}}
	queries := min(queriesShown, len(advice.Queries))
	for i := range queries {
		rows[0] = append(rows[0], fmt.Sprintf("query %d", i+1))
	}
	var lines []string
	for i, c := range advice.Candidates {
		if i >= finalistsShown && advice.Role(c) == "" {
			continue
		}
		row := []string{
			strconv.Itoa(len(rows)),
			strings.ToLower(advice.Role(c)),
			c.Basis,
			advice.Objective.Format(c.Cost),
			phrase.Bytes(int64(c.Bytes)),
			phrase.Bytes(c.StoredBytes),
			phrase.Count(c.Files),
		}
		for _, r := range c.Queries[:queries] {
			cost := advice.Objective.Format(r.Cost)
			if r.Worse {
				cost = "worse: " + cost
			}
			row = append(row, cost)
		}
		rows = append(rows, row)
		lines = append(lines, row[0]+"  "+plain(c.Layout))
	}
	printTable(w, rows, func(column int) bool { return column > 2 })
	say(w, "\n%s\n", strings.Join(lines, "\n"))
}
