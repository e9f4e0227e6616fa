package sweep

import (
	"fmt"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
)

// Touch is what one query takes from one layout.
type Touch struct {
	// Files counts the files opened, of those Stored, and Rows the rows that they hold.
	Stored int   `json:"stored"`
	Files  int   `json:"files"`
	Rows   int64 `json:"rows"`
	// Columns is those selected, or all for a row layout. The cell model does not count a filter's column.
	Columns int `json:"columns"`
	// Bytes is what the scan really read.
	Bytes int64 `json:"bytes"`
}

// touchOf runs a query, given as its text and its plan. The scanner decides which files it opens, so the model and the
// meter agree on that. The result is cached, so that moving the constant or a weight scans nothing.
func touchOf(job *catalog.Job, recipe catalog.Recipe, spec *layout.Spec, query string, plan *scan.Plan) (Touch, error) {
	return catalog.Cached(job, fmt.Sprintf("touch %#v %q %q", recipe, spec, query), func() (Touch, int64, error) {
		built, err := job.Build(recipe, spec.String())
		if err != nil {
			return Touch{}, 0, err
		}
		data := built.Data
		result, err := plan.Run(data, scan.Options{
			MaxRows:  1,
			Explain:  true,
			Budget:   job.Budget() / 2,
			Progress: job.Step(phrase.F("Scanning %s", built.Line)),
		})
		if err != nil {
			return Touch{}, 0, err
		}
		t := Touch{Stored: len(data.Files), Files: result.Cost.FilesOpened, Columns: len(data.Schema), Bytes: result.Cost.Bytes()}
		if spec.Format.Columnar {
			t.Columns = len(plan.Selected)
		}
		for i, file := range result.Files {
			if file.Read {
				t.Rows += data.Files[i].Units.Rows
			}
		}
		return t, 0, nil
	})
}
