package smallfiles

import (
	"fmt"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/lesson/internal/inventory"
)

// stage is the table's files, before compaction or after it.
type stage struct {
	spec      *layout.Spec
	data      *source.Dataset
	inventory *inventory.Inventory
}

func writeSmallFiles(job *catalog.Job, recipe catalog.Recipe, spec *layout.Spec) (*stage, error) {
	built, err := job.Build(recipe, spec.String())
	if err != nil {
		return nil, err
	}
	inv, err := inventory.Of(job, recipe, spec.String())
	return &stage{spec: spec, data: built.Data, inventory: inv}, err
}

// compaction is the merged files, with the checksums of the rows that went in and of those that can be read back.
type compaction struct {
	stage
	checksumBefore, checksumAfter string
}

// compact reads the small files back, and writes one file for each folder of the
// outer levels. It never sees the table itself, so rows keep the order of the files.
func compact(job *catalog.Job, recipe catalog.Recipe, small *stage, levels int) (*compaction, error) {
	return catalog.Cached(job, fmt.Sprintf("compaction %#v %q %d", recipe, small.spec, levels), func() (*compaction, int64, error) {
		rows, err := scan.Load(small.data, job.Budget()/2, job.Step(phrase.T("Reading the small files")))
		if err != nil {
			return nil, 0, err
		}
		c := &compaction{checksumBefore: rows.View().Checksum()}
		c.spec = new(*small.spec)
		c.spec.Partition = c.spec.Partition[:levels]
		c.spec.FileRows = 0
		c.data, err = layout.Build(rows.View(), c.spec, job.Budget()/2, job.Step(phrase.T("Writing the merged files")))
		if err != nil {
			return nil, 0, err
		}
		c.checksumAfter, err = scan.Checksum(c.data, job.Step(phrase.T("Checking the merged files")))
		if err != nil {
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

// survey runs a query on the stage's files. The options must ask for traces.
func (s *stage) survey(plan *scan.Plan, options scan.Options) (Survey, error) {
	result, err := plan.Run(s.data, options)
	if err != nil {
		return Survey{}, err
	}
	inv := s.inventory
	files := int64(len(inv.Files))
	return Survey{
		Layout:      s.spec.String(),
		Root:        *treeOf(inv, result.Files),
		FooterShare: float64(inv.Footers) / float64(inv.Stored),
		MeanFile:    inv.Stored / files,
		MeanFooter:  inv.Footers / files,
		Requests:    result.Cost.Requests,
		Answer:      result.Fixed,
	}, nil
}
