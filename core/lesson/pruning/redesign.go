package pruning

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/advise/cost"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
	"github.com/scanlab/scanlab/core/lesson/internal/stopwatch"
)

// Redesign is a tempting change, really made, and the check that it must pass.
type Redesign struct {
	// Appeal says what the change seems to gain.
	Appeal string `json:"appeal"`
	Check  string `json:"check"`
	Passed bool   `json:"passed"`
	// Verdict says what the check found.
	Verdict string `json:"verdict"`
	// Sides names the two cases that Evidence compares.
	Sides    []string   `json:"sides"`
	Evidence []Evidence `json:"evidence"`
	Method   string     `json:"method,omitempty"`
}

// Evidence is one figure on each side.
type Evidence struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	// Basis is "measured" or "modelled".
	Basis string `json:"basis"`
	// Fails marks a figure that fails the check.
	Fails bool `json:"fails"`
}

// change makes a redesign of the sorted file, given the query's run on it.
type change func(e *experiment, sorted *Run) (*Redesign, error)

var redesigns = map[string]change{
	"drop":       dropColumns,
	"shuffle":    shuffleRows,
	"unfiltered": compareUnfiltered,
	"timing":     quoteTimes,
	"rewrite":    rewriteValues,
}

func (e *experiment) try(chosen change) (*Redesign, error) {
	sorted, _ := e.sortedAndShuffled()
	before, err := e.run(sorted, e.SQL)
	if err != nil {
		return nil, err
	}
	r, err := chosen(e, before)
	if err != nil {
		return nil, err
	}
	r.Passed = !slices.ContainsFunc(r.Evidence, func(v Evidence) bool { return v.Fails })
	if r.Passed {
		r.Verdict = phrase.T("With this table and query the check happens to pass. Run it again whenever either changes.")
	}
	return r, nil
}

func (r *Redesign) note(name, before, after string, fails bool) {
	r.Evidence = append(r.Evidence, Evidence{Name: name, Values: []string{before, after}, Basis: "measured", Fails: fails})
}

func (r *Redesign) mustMatch(name, before, after string) {
	r.note(name, before, after, before != after)
}

func (r *Redesign) noteBytes(name string, before, after int64) {
	r.note(name, phrase.Bytes(before), phrase.Bytes(after), false)
}

func groupsRead(r *Run) string {
	return phrase.F("%s of %s", phrase.Count(r.GroupsRead), phrase.Count(r.Groups))
}

func ratioText(more, less float64) string { return strconv.FormatFloat(more/less, 'f', 1, 64) }

// replace writes other rows, already in order, with the layout's codec and group size.
// It notes in r whether they still give the answer, the control totals and the checksum.
func (e *experiment) replace(r *Redesign, before *Run, rows table.View) (after *Run, err error) {
	spec := layout.New(e.spec.Format, rows.Schema)
	spec.Codec = e.spec.Codec
	spec.GroupRows = e.spec.GroupRows
	built := &catalog.Built{Line: spec.String(), Spec: spec}
	built.Data, err = layout.Build(rows, spec, e.job.Budget()/4, e.job.Step(phrase.F("Writing %s", built.Line)))
	if err != nil {
		return nil, err
	}
	after, err = e.runOn(built, e.SQL)
	if err != nil {
		return nil, err
	}
	r.Sides = []string{phrase.T("Before"), phrase.T("After")}
	r.noteBytes(phrase.T("Bytes stored"), before.StoredBytes, after.StoredBytes)
	r.noteBytes(phrase.T("Data read"), before.DataBytes, after.DataBytes)
	r.mustMatch(phrase.T("The query's answer"), before.Answer, after.Answer)
	totals, checksum, err := e.controls(before.built)
	if err != nil {
		return nil, err
	}
	for i, total := range e.totals {
		now := phrase.T("can't be worked out")
		if _, err := scan.Prepare(totalsQuery(total), rows.Schema); err == nil {
			run, err := e.runOn(built, totalsQuery(total))
			if err != nil {
				return nil, err
			}
			now = run.Answer
		}
		r.mustMatch(total, totals[i], now)
	}
	now, err := e.job.Checksum(built)
	r.mustMatch(phrase.T("Checksum of the rows"), checksum, now)
	return after, err
}

func (e *experiment) ordered(before *Run) (table.View, error) {
	t, err := e.job.Table(e.recipe)
	if err != nil {
		return table.View{}, err
	}
	return layout.Order(t.View(), before.built.Spec), nil
}

func dropColumns(e *experiment, before *Run) (*Redesign, error) {
	rows, err := e.ordered(before)
	if err != nil {
		return nil, err
	}
	kept := before.plan.Columns
	if len(kept) == 0 {
		kept = []int{0}
	}
	r := &Redesign{Check: phrase.T("The new file must give the same control totals and the same checksum.")}
	after, err := e.replace(r, before, rows.Project(kept))
	if err != nil {
		return nil, err
	}
	r.Appeal = phrase.F("With only the %s that the query names, the file goes from %s to %s.",
		phrase.N(len(kept), "%s column", "%s columns"), phrase.Bytes(before.StoredBytes), phrase.Bytes(after.StoredBytes))
	r.Verdict = phrase.T("It is no longer the same table, and other questions can't be answered. " +
		"The query never read those columns anyway.")
	return r, nil
}

func shuffleRows(e *experiment, before *Run) (*Redesign, error) {
	_, shuffled := e.sortedAndShuffled()
	after, err := e.run(shuffled, e.SQL)
	if err != nil {
		return nil, err
	}
	r := &Redesign{
		Appeal:  phrase.T("Writing rows in any order saves the sort, and every row group still gets its statistics."),
		Check:   phrase.T("The query must read no more row groups than before."),
		Verdict: phrase.T("The statistics are all there and all true, but each group's range is now too wide to rule it out."),
		Sides:   []string{orderName(before.built.Spec), orderName(shuffled)},
	}
	r.note(phrase.T("The query's answer"), before.Answer, after.Answer, false)
	r.note(phrase.T("Row groups read"), groupsRead(before), groupsRead(after), after.GroupsRead > before.GroupsRead)
	r.noteBytes(phrase.T("Data read"), before.DataBytes, after.DataBytes)
	r.noteBytes(phrase.T("Bytes stored"), before.StoredBytes, after.StoredBytes)
	return r, nil
}

func compareUnfiltered(e *experiment, filtered *Run) (*Redesign, error) {
	_, shuffled := e.sortedAndShuffled()
	_, text := e.splitFilter()
	whole, err := e.run(shuffled, text)
	if err != nil {
		return nil, err
	}
	fair, err := e.run(filtered.built.Spec, text)
	if err != nil {
		return nil, err
	}
	r := &Redesign{
		Appeal: phrase.F("The old file seems to need %s times as much data, if only the query on the new file has its filter.",
			ratioText(float64(whole.DataBytes), float64(max(1, filtered.DataBytes)))),
		Check: phrase.T("Both sides of a comparison must give the same answer."),
		Verdict: phrase.F("The two sides answer different questions. With no filter on either, the figure is %s times.",
			ratioText(float64(whole.DataBytes), float64(max(1, fair.DataBytes)))),
		Sides: []string{phrase.F("%s, with no filter", orderName(shuffled)), orderName(filtered.built.Spec)},
	}
	r.noteBytes(phrase.T("Data read"), whole.DataBytes, filtered.DataBytes)
	r.note(phrase.T("Row groups read"), groupsRead(whole), groupsRead(filtered), false)
	r.mustMatch(phrase.T("The query's answer"), whole.Answer, filtered.Answer)
	return r, nil
}

func quoteTimes(e *experiment, parquet *Run) (*Redesign, error) {
	csv, err := e.run(e.csv(), e.SQL)
	if err != nil {
		return nil, err
	}
	csvTime, err := e.time(csv, stopwatch.Usual)
	if err != nil {
		return nil, err
	}
	parquetTime, err := e.time(parquet, stopwatch.Usual)
	if err != nil {
		return nil, err
	}
	csvBill := cost.Listed.Athena(float64(csv.bytes()))
	parquetBill := cost.Listed.Athena(float64(parquet.bytes()))
	r := &Redesign{
		Appeal: phrase.F("On this device the query ran %[1]s times as fast on Parquet as on CSV, "+
			"so the cloud bill should be %[1]s times smaller.", ratioText(csvTime.Median, parquetTime.Median)),
		Check: phrase.T("By the service's own prices, the bills must differ by the same ratio, give or take a quarter."),
		Verdict: phrase.F("Athena charges for bytes, with at least 10 MB per query, and not for time. Its bills differ by a factor of %s.",
			ratioText(csvBill, parquetBill)),
		Sides:  []string{layoutName(csv.built.Spec), layoutName(parquet.built.Spec)},
		Method: stopwatch.Usual.Describe(),
	}
	duration := func(t stopwatch.Timing) string { return strconv.FormatFloat(t.Median, 'f', 2, 64) + " ms" }
	forThousand := func(bill float64) string { return "$" + strconv.FormatFloat(1000*bill, 'f', 3, 64) }
	r.note(phrase.T("Time on this device"), duration(csvTime), duration(parquetTime), false)
	r.noteBytes(phrase.T("Bytes read"), csv.bytes(), parquet.bytes())
	agreement := (csvTime.Median / parquetTime.Median) / (csvBill / parquetBill)
	r.Evidence = append(r.Evidence, Evidence{
		Name:   phrase.T("Athena's bill for 1,000 queries"),
		Values: []string{forThousand(csvBill), forThousand(parquetBill)},
		Basis:  "modelled",
		Fails:  agreement < 0.75 || agreement > 1.25,
	})
	return r, nil
}

func rewriteValues(e *experiment, before *Run) (*Redesign, error) {
	rows, err := e.ordered(before)
	if err != nil {
		return nil, err
	}
	// The columns that the query adds up are the ones whose loss shows.
	replaced := before.plan.Selected
	if len(replaced) == 0 {
		replaced = []int{len(rows.Schema) - 1}
	}
	batch := vector.NewBatch(len(rows.Schema))
	rows.ReadAll(batch)
	var names []string
	for _, column := range replaced {
		f := rows.Schema[column]
		batch[column].Repeat(vector.Of(f.Type, mostCommon(batch[column])), rows.Len())
		names = append(names, f.Name)
	}
	edited, err := table.New(rows.Schema, batch...)
	if err != nil {
		return nil, err
	}
	r := &Redesign{Check: phrase.T("The new file must give the same control totals and the same checksum.")}
	after, err := e.replace(r, before, edited.View())
	if err != nil {
		return nil, err
	}
	_, unfiltered := e.splitFilter()
	var read []string
	for _, built := range []*catalog.Built{after.built, before.built} {
		run, err := e.runOn(built, unfiltered)
		if err != nil {
			return nil, err
		}
		read = append(read, phrase.Bytes(run.DataBytes))
	}
	r.Appeal = phrase.F("With every value of %s replaced by the most common one, a full scan reads %s of data instead of %s.",
		strings.Join(names, ", "), read[0], read[1])
	r.Verdict = phrase.T("The file is smaller because it holds other values. " +
		"A layout may move values and encode them, but never change them.")
	return r, nil
}

func mostCommon(v *vector.Vector) types.Value {
	seen := intern.New(v.Type)
	ids := seen.Intern(v, nil)
	counts := make([]int, seen.Len())
	for _, id := range ids {
		counts[id]++
	}
	return seen.Values.Value(slices.Index(counts, slices.Max(counts)))
}
