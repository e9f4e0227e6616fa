package pruning

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/advise/cost"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/lesson/stopwatch"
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

// Redesigns holds each redesign by its name.
func Redesigns() map[string]func(e *Experiment, sorted *Run) (*Redesign, error) {
	return map[string]func(e *Experiment, sorted *Run) (*Redesign, error){
		"drop": dropColumns, "shuffle": shuffleRows, "unfiltered": compareUnlike, "timing": quoteTimes, "rewrite": rewriteHistory,
	}
}

// Try makes one of Redesigns.
func (e *Experiment) Try(name string) (*Redesign, error) {
	sorted, _ := e.variants()
	before, err := e.run(sorted, e.SQL)
	if err != nil {
		return nil, err
	}
	r, err := Redesigns()[name](e, before)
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
	r.Evidence = append(r.Evidence, Evidence{name, []string{before, after}, "measured", fails})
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

func times(more, less float64) string { return strconv.FormatFloat(more/less, 'f', 1, 64) }

// replace writes other rows, already in order, with the layout's codec and group size, and holds them to the controls.
func (e *Experiment) replace(r *Redesign, before *Run, rows table.View) (after *Run, err error) {
	spec := layout.New(e.Spec.Format, rows.Schema)
	spec.Codec, spec.GroupRows = e.Spec.Codec, e.Spec.GroupRows
	built := &catalog.Built{Line: spec.String(), Spec: spec}
	if built.Data, err = layout.Build(rows, spec, e.Job.Budget()/4, e.Job.Step(phrase.F("Writing %s", built.Line))); err != nil {
		return nil, err
	}
	if after, err = e.runOn(built, e.SQL); err != nil {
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
	for i, total := range e.Totals {
		now := phrase.T("can't be worked out")
		if _, missing := scan.Prepare(totalsQuery(total), rows.Schema); missing == nil {
			run, err := e.runOn(built, totalsQuery(total))
			if err != nil {
				return nil, err
			}
			now = run.Answer
		}
		r.mustMatch(total, totals[i], now)
	}
	now, err := e.Job.Checksum(built)
	r.mustMatch(phrase.T("Checksum of the rows"), checksum, now)
	return after, err
}

func (e *Experiment) ordered(before *Run) (table.View, error) {
	t, err := e.Job.Table(e.Recipe)
	if err != nil {
		return table.View{}, err
	}
	return layout.Order(t.View(), before.built.Spec), nil
}

func dropColumns(e *Experiment, before *Run) (*Redesign, error) {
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
	r.Verdict = phrase.T("It is no longer the same table, and other questions can't be answered. The query never read those columns anyway.")
	return r, nil
}

func shuffleRows(e *Experiment, before *Run) (*Redesign, error) {
	_, shuffled := e.variants()
	after, err := e.run(shuffled, e.SQL)
	if err != nil {
		return nil, err
	}
	r := &Redesign{
		Appeal:  phrase.T("Writing rows in any order saves the sort, and every row group still gets its statistics."),
		Check:   phrase.T("The query must read no more row groups than before."),
		Verdict: phrase.T("The statistics are all there and all true, but each group's range is now too wide to rule it out."),
		Sides:   []string{order(before.built.Spec), order(shuffled)},
	}
	r.note(phrase.T("The query's answer"), before.Answer, after.Answer, false)
	r.note(phrase.T("Row groups read"), groupsRead(before), groupsRead(after), after.GroupsRead > before.GroupsRead)
	r.noteBytes(phrase.T("Data read"), before.DataBytes, after.DataBytes)
	r.noteBytes(phrase.T("Bytes stored"), before.StoredBytes, after.StoredBytes)
	return r, nil
}

func compareUnlike(e *Experiment, filtered *Run) (*Redesign, error) {
	_, shuffled := e.variants()
	_, text := e.filter()
	whole, err := e.run(shuffled, text)
	if err != nil {
		return nil, err
	}
	fair, err := e.run(filtered.built.Spec, text)
	if err != nil {
		return nil, err
	}
	r := &Redesign{
		Appeal: phrase.F("Run the query without its filter on the old file and with it on the new one, and the old seems to need %s times the data.",
			times(float64(whole.DataBytes), float64(max(1, filtered.DataBytes)))),
		Check: phrase.T("Both sides of a comparison must give the same answer."),
		Verdict: phrase.F("The two sides answer different questions. With no filter on either, the figure is %s times.",
			times(float64(whole.DataBytes), float64(max(1, fair.DataBytes)))),
		Sides: []string{phrase.F("%s, with no filter", order(shuffled)), order(filtered.built.Spec)},
	}
	r.noteBytes(phrase.T("Data read"), whole.DataBytes, filtered.DataBytes)
	r.note(phrase.T("Row groups read"), groupsRead(whole), groupsRead(filtered), false)
	r.mustMatch(phrase.T("The query's answer"), whole.Answer, filtered.Answer)
	return r, nil
}

func quoteTimes(e *Experiment, columns *Run) (*Redesign, error) {
	rows, err := e.run(e.csv(), e.SQL)
	if err != nil {
		return nil, err
	}
	var millis, bills [2]float64
	for i, run := range []*Run{rows, columns} {
		timing, err := e.time(run, stopwatch.Usual)
		if err != nil {
			return nil, err
		}
		millis[i], bills[i] = timing.Median, cost.Listed.Athena(float64(run.bytes()))
	}
	r := &Redesign{
		Appeal:  phrase.F("On this device the query ran %[1]s times as fast on Parquet as on CSV, so the cloud bill should be %[1]s times smaller.", times(millis[0], millis[1])),
		Check:   phrase.T("The bills must differ by that ratio, to within a quarter, under the service's own rule."),
		Verdict: phrase.F("Athena charges for bytes, with at least 10 MB a query, and not for time. Its bills differ by a factor of %s.", times(bills[0], bills[1])),
		Sides:   []string{title(rows.built.Spec), title(columns.built.Spec)}, Method: stopwatch.Usual.Describe(),
	}
	duration := func(millis float64) string { return strconv.FormatFloat(millis, 'f', 2, 64) + " ms" }
	thousand := func(bill float64) string { return "$" + strconv.FormatFloat(1000*bill, 'f', 3, 64) }
	r.note(phrase.T("Time on this device"), duration(millis[0]), duration(millis[1]), false)
	r.noteBytes(phrase.T("Bytes read"), rows.bytes(), columns.bytes())
	off := millis[0] / millis[1] / (bills[0] / bills[1])
	r.Evidence = append(r.Evidence, Evidence{
		phrase.T("Athena's bill for 1,000 queries"), []string{thousand(bills[0]), thousand(bills[1])}, "modelled", off < 0.75 || off > 1.25,
	})
	return r, nil
}

func rewriteHistory(e *Experiment, before *Run) (*Redesign, error) {
	rows, err := e.ordered(before)
	if err != nil {
		return nil, err
	}
	// The columns that the query adds up are the ones whose loss shows.
	flattened, names := before.plan.Selected, []string{}
	if len(flattened) == 0 {
		flattened = []int{len(rows.Schema) - 1}
	}
	batch := table.NewBatch(len(rows.Schema))
	rows.ReadAll(batch)
	for _, column := range flattened {
		f := rows.Schema[column]
		batch[column].Repeat(table.VectorOf(f.Type, commonest(batch[column])), rows.Len())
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
	_, unfiltered := e.filter()
	var read []string
	for _, built := range []*catalog.Built{after.built, before.built} {
		run, err := e.runOn(built, unfiltered)
		if err != nil {
			return nil, err
		}
		read = append(read, phrase.Bytes(run.DataBytes))
	}
	r.Appeal = phrase.F("With every value of %s replaced by the commonest, a pass over all rows reads %s of data in place of %s.", strings.Join(names, ", "), read[0], read[1])
	r.Verdict = phrase.T("The file is smaller because it says something else. A layout may move values and encode them, but never change them.")
	return r, nil
}

func commonest(v *table.Vector) table.Value {
	seen := table.NewInterner(v.Type)
	ids := seen.Intern(v, nil)
	counts := make([]int, seen.Len())
	for _, id := range ids {
		counts[id]++
	}
	return seen.Values.Value(slices.Index(counts, slices.Max(counts)))
}
