package smallfiles

import (
	"fmt"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/lesson/inventory"
)

// Stage is the table's files, before compaction or after it.
type Stage struct {
	line      string
	data      *source.Dataset
	inventory *inventory.Inventory
}

// Before writes the small files.
func Before(job *catalog.Job, recipe catalog.Recipe, spec *layout.Spec) (*Stage, error) {
	built, err := job.Build(recipe, spec.String())
	if err != nil {
		return nil, err
	}
	inv, err := inventory.Of(job, recipe, spec.String())
	return &Stage{line: spec.String(), data: built.Data, inventory: inv}, err
}

// Compaction is the merged files, with the checksums of the rows that went in and that can be read back.
type Compaction struct {
	*Stage
	RowsBefore, RowsAfter string
}

// Compact reads the small files back, and writes one file for each folder of the
// outer levels. It never sees the table itself, so rows keep the order of the files.
func Compact(job *catalog.Job, recipe catalog.Recipe, small *Stage, spec *layout.Spec, levels int) (*Compaction, error) {
	into := *spec
	into.Partition, into.FileRows = spec.Partition[:levels], 0
	return catalog.Cached(job, fmt.Sprintf("compaction %#v %q %d", recipe, spec, levels), func() (*Compaction, int64, error) {
		rows, err := scan.Load(small.data, job.Budget()/2, job.Step(phrase.T("Reading the small files")))
		if err != nil {
			return nil, 0, err
		}
		c := &Compaction{Stage: &Stage{line: into.String()}, RowsBefore: rows.View().Checksum()}
		if c.data, err = layout.Build(rows.View(), &into, job.Budget()/2, job.Step(phrase.T("Writing the merged files"))); err != nil {
			return nil, 0, err
		}
		if c.RowsAfter, err = scan.Checksum(c.data, job.Step(phrase.T("Checking the merged files"))); err != nil {
			return nil, 0, err
		}
		c.inventory, err = inventory.Take(c.data, nil)
		return c, c.data.Size(), err
	})
}

// Survey is a stage, and what a query read of it. Every figure is measured.
type Survey struct {
	Layout string `json:"layout"`
	// Root is the whole table, with its totals.
	Root Node `json:"root"`
	// FooterShare is from 0 to 1. MeanFile and MeanFooter are in bytes.
	FooterShare float64 `json:"footerShare"`
	MeanFile    int64   `json:"meanFile"`
	MeanFooter  int64   `json:"meanFooter"`
	Requests    int64   `json:"requests"`
	// Answer is equal for any two right answers to the query.
	Answer string `json:"answer"`
}

// Survey runs a query on the stage's files.
func (s *Stage) Survey(plan *scan.Plan, o scan.Options) (Survey, error) {
	o.MaxRows, o.Explain = 1, true
	result, err := plan.Run(s.data, o)
	if err != nil {
		return Survey{}, err
	}
	inv, files := s.inventory, int64(len(s.inventory.Files))
	return Survey{
		Layout: s.line, Root: *Tree(inv, result.Files), Requests: result.Cost.Requests, Answer: result.Fixed,
		FooterShare: float64(inv.Footers) / float64(inv.Stored), MeanFile: inv.Stored / files, MeanFooter: inv.Footers / files,
	}, nil
}

// Summary says what the query did before compaction, and what compaction changed.
func Summary(before, after Survey) []string {
	small, merged := &before.Root, &after.Root
	files := func(n *Node) string { return phrase.N(n.Files, "%s file", "%s files") }
	read := func(n *Node) string { return phrase.Bytes(n.ReadData + n.ReadMetadata) }
	return []string{
		phrase.F("The query opened %s of %s, took data from %s, and read %s.", phrase.Count(small.Opened), files(small), phrase.Count(small.Read), read(small)),
		phrase.F("Compacted into %s, the table goes from %s to %s, and the query from %s to %s.",
			files(merged), phrase.Bytes(small.Bytes), phrase.Bytes(merged.Bytes), read(small), read(merged)),
	}
}
