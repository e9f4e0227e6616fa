package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/advise"
	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/phrase"
	"github.com/scanlab/scanlab/core/script"
	"github.com/scanlab/scanlab/core/store"
)

func init() {
	own := []struct {
		name string
		flag
	}{
		{"workload", flag{"FILE", `SQL statements, each with an optional "-- weight: 5" line above; - is standard input`}},
		{"objective", flag{"KIND", "files (the default), requests, bytes, time or dollars"}},
		{"constant", flag{"SIZE", "What a file or a request costs (default 80KB)"}},
		{"latency", flag{"MS", "What a request waits, for time (default 30)"}},
		{"bandwidth", flag{"MBPS", "MB a second, for time (default 100)"}},
		{"storage", flag{"X", "Count each stored byte as X bytes read (default 0)"}},
		{"pin", flag{"SETTINGS", `Settings to keep, such as "codec=snappy"`}},
		{"forbid", flag{"LIST", `What not to use, such as "partition,zorder"`}},
		{"present", flag{"L", "The layout in use (default: the input's own files)"}},
		{"table-rows", flag{"N", "The real table's rows, where the input is a random sample of it"}},
		{"effort", flag{"E", "quick or thorough"}},
		{"markdown", flag{"", "Print the decision record"}},
		{"script", flag{"ENGINE", "Print a script that writes the advice with duckdb, pyarrow or spark"}},
	}
	var names []string
	for _, f := range own {
		flags[f.name], names = f.flag, append(names, f.name)
	}
	commands = append(commands, command{"advise", "INPUT", "Find and prove the best layout for a --workload", append(append(names, "reader"), inputFlags...), runAdvise})
}

func runAdvise(h *host, a arguments) error {
	request, err := h.adviseRequest(a)
	if err != nil {
		return err
	}
	if a.has("script") {
		return h.printScript(request, a.text("script"))
	}
	return report(h, "advise", request, func(w io.Writer, advice advise.Advice) {
		if a.has("markdown") {
			say(w, "%s", advice.Record.Markdown)
		} else {
			printAdvice(w, advice)
		}
	})
}

func (h *host) adviseRequest(a arguments) (r api.AdviseRequest, err error) {
	r = api.AdviseRequest{
		Input: a.input(), Reader: a.text("reader"), Pin: a.text("pin"), Forbid: a.text("forbid"), Present: a.text("present"),
		TableRows: int64(a.number("table-rows", 0)), Effort: a.text("effort"),
	}
	var workload []byte
	switch name := a.text("workload"); name {
	case "":
		return r, usagef("advise needs --workload FILE, a file of SQL statements")
	case "-":
		workload, err = io.ReadAll(h.in)
	default:
		workload, err = os.ReadFile(name)
	}
	if err != nil {
		return r, err
	}
	o := &r.Objective
	r.Workload, o.Kind = string(workload), a.text("objective")
	var storage *float64
	for name, field := range map[string]**float64{"latency": &o.Latency, "bandwidth": &o.Bandwidth, "storage": &storage} {
		if value, err := strconv.ParseFloat(a.text(name), 64); err == nil && value >= 0 && value < 1e300 {
			*field = &value
		} else if a.has(name) {
			return r, usagef("--%s takes a number, not %q", name, a.text(name))
		}
	}
	if storage != nil {
		o.Storage = *storage
	}
	if a.has("constant") {
		size, err := store.ParseSize(a.text("constant"))
		o.Constant = new(float64(size))
		return r, err
	}
	return r, nil
}

func (h *host) printScript(r api.AdviseRequest, engine string) error {
	if !slices.Contains(script.Engines, engine) {
		return usagef("--script takes one of %s", strings.Join(script.Engines, ", "))
	}
	result, err := h.call("advise", r)
	if err != nil {
		return err
	}
	var advice advise.Advice
	if err := json.Unmarshal(result, &advice); err != nil {
		return err
	}
	if advice.Keep {
		return errors.New("the advice is to keep the present layout, so there is no script")
	}
	request := api.ScriptRequest{
		Input:     r.Input,
		Layout:    advice.Recommended.Layout,
		Engine:    engine,
		Target:    targetBeside(r.Input.Input),
		TableRows: r.TableRows,
		Workload:  r.Workload,
		Reader:    r.Reader,
	}
	return report(h, "script", request, func(w io.Writer, s api.EngineScript) {
		say(w, "%s", s.Text)
		if s.Prepare != "" {
			say(h.errs, "%s\n  %s\n", plain(s.Notes[len(s.Notes)-1]), s.Prepare)
		}
	})
}

// targetBeside names a script's target where the usual one, in the working folder, would lie inside the input. It otherwise returns "".
func targetBeside(input string) string {
	folder, err := os.Stat(input)
	if err != nil {
		return ""
	}
	for up := "."; ; up = filepath.Join(up, "..") {
		here, err := os.Stat(up)
		above, aboveErr := os.Stat(filepath.Join(up, ".."))
		if err != nil || aboveErr != nil || os.SameFile(here, above) {
			return ""
		}
		if os.SameFile(here, folder) {
			return filepath.ToSlash(filepath.Join(up, "..", "rewritten.parquet"))
		}
	}
}

func printAdvice(w io.Writer, advice advise.Advice) {
	format := advice.Objective.Format
	if !advice.Keep {
		say(w, "%s\n\n", plain(advice.Recommended.Layout))
	}
	say(w, "%s\nThe cost is %s, summed over the queries by weight.\n\n", plain(advice.Summary), advice.Objective.Description)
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
		row := []string{strconv.Itoa(len(rows)), strings.ToLower(advice.Role(c)), c.Basis, format(c.Cost), phrase.Bytes(int64(c.Bytes)), phrase.Bytes(c.StoredBytes), phrase.Count(c.Files)}
		for _, r := range c.Queries[:queries] {
			row = append(row, map[bool]string{true: "worse: "}[r.Worse]+format(r.Cost))
		}
		rows, lines = append(rows, row), append(lines, row[0]+"  "+plain(c.Layout))
	}
	printTable(w, rows, func(column int) bool { return column > 2 })
	say(w, "\n%s\n", strings.Join(lines, "\n"))
	for i, r := range advice.Recommended.Queries {
		if r.Worse {
			say(w, "\nQuery %d costs %.0f%% more than now: %s\n", i+1, 100*r.Change-100, plain(advice.Queries[i].SQL))
		}
	}
	say(w, "\n")
	for _, c := range advice.Contributions {
		say(w, "Without %s the cost is %s (%s).\n", plain(c.Setting), format(c.Without), c.Basis)
	}
	if advice.Holds != nil {
		say(w, "%s\n", plain(advice.Holds.Sentence))
	}
	if advice.ProjectionError != nil {
		say(w, "Projecting from a tenth of the rows at hand to all of them was off by %+.0f%%.\n", 100**advice.ProjectionError)
	}
}
