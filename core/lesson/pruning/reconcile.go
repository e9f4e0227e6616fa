package pruning

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/lesson/internal/stopwatch"
)

// Reconciliation checks that CSV, sorted and shuffled files hold the same table and give the same answer.
type Reconciliation struct {
	// Totals names the control totals.
	Totals  []string     `json:"totals"`
	Layouts []Reconciled `json:"layouts"`
	// Unfiltered is the query without its filter, on the sorted file.
	Unfiltered Reconciled `json:"unfiltered"`
	Agree      bool       `json:"agree"`
	// Method says how times were taken, if they were.
	Method  string `json:"method,omitempty"`
	Summary string `json:"summary"`
}

// Reconciled is one layout's evidence, all read back from its files.
type Reconciled struct {
	Name     string            `json:"name"`
	Run      Run               `json:"run"`
	Totals   []string          `json:"totals"`
	Checksum string            `json:"checksum"`
	Millis   *stopwatch.Timing `json:"millis,omitempty"`
}

func (r Reconciled) agreesWith(other Reconciled) bool {
	return r.Checksum == other.Checksum && slices.Equal(r.Totals, other.Totals) && r.Run.result.Fixed == other.Run.result.Fixed
}

func totalsQuery(totals ...string) string { return "SELECT " + strings.Join(totals, ", ") + " FROM t" }

func layoutName(spec *layout.Spec) string {
	switch {
	case spec.Format.Columnar:
		return orderName(spec)
	case spec.Codec.Kind == codec.None:
		return "CSV"
	}
	return "CSV + " + spec.Codec.String()
}

func (e *experiment) csv() *layout.Spec {
	spec := layout.New(format.Named("csv"), e.spec.Schema)
	spec.Codec = e.spec.Codec
	return spec
}

// reconcile also times each query, unless method is nil.
func (e *experiment) reconcile(method *stopwatch.Method) (*Reconciliation, error) {
	sorted, shuffled := e.sortedAndShuffled()
	r := &Reconciliation{Agree: true, Totals: e.totals}
	for _, spec := range []*layout.Spec{e.csv(), sorted, shuffled} {
		got, err := e.evidenceOf(spec, e.SQL, method)
		if err != nil {
			return nil, err
		}
		r.Layouts = append(r.Layouts, got)
		r.Agree = r.Agree && got.agreesWith(r.Layouts[0])
	}
	_, unfiltered := e.splitFilter()
	var err error
	r.Unfiltered, err = e.evidenceOf(sorted, unfiltered, method)
	if err != nil {
		return nil, err
	}
	r.Unfiltered.Name = phrase.F("%s, with no filter", r.Unfiltered.Name)
	if method != nil {
		r.Method = method.Describe(*r.Layouts[0].Millis, *r.Layouts[1].Millis, *r.Layouts[2].Millis, *r.Unfiltered.Millis)
	}
	r.Summary = phrase.T("The three layouts disagree, so their costs can't be compared.")
	if r.Agree {
		r.Summary = phrase.F("All three layouts hold the same rows and give the same answer. "+
			"To get it, the query read %s from CSV, %s from the shuffled file and %s from the other.",
			phrase.Bytes(r.Layouts[0].Run.bytes()), phrase.Bytes(r.Layouts[2].Run.bytes()), phrase.Bytes(r.Layouts[1].Run.bytes()))
	}
	return r, nil
}

// evidenceOf runs a query on a layout, and reads back its control totals and checksum.
func (e *experiment) evidenceOf(spec *layout.Spec, text string, method *stopwatch.Method) (r Reconciled, err error) {
	r.Name = layoutName(spec)
	run, err := e.run(spec, text)
	if err != nil {
		return r, err
	}
	r.Run = *run
	r.Totals, r.Checksum, err = e.controls(r.Run.built)
	if err != nil || method == nil {
		return r, err
	}
	timing, err := e.time(run, *method)
	r.Millis = &timing
	return r, err
}

// controls reads a layout's control totals and its checksum.
func (e *experiment) controls(built *catalog.Built) (totals []string, checksum string, err error) {
	run, err := e.runOn(built, totalsQuery(e.totals...))
	if err != nil {
		return nil, "", err
	}
	checksum, err = e.job.Checksum(built)
	return firstRow(run.result), checksum, err
}

func (e *experiment) time(run *Run, method stopwatch.Method) (stopwatch.Timing, error) {
	progress := e.job.Step(phrase.F("Timing %s", run.Layout))
	return method.TimeWith(progress, func() error {
		_, err := run.plan.Run(run.built.Data, scan.Options{MaxRows: 1, Budget: e.job.Budget()})
		return err
	})
}
