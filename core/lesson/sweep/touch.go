package sweep

import (
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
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

// Measure runs a query. The scanner decides which files it opens, so the model and the meter agree on that.
func Measure(plan *scan.Plan, data *source.Dataset, columnar bool, o scan.Options) (Touch, error) {
	o.MaxRows, o.Explain = 1, true
	result, err := plan.Run(data, o)
	if err != nil {
		return Touch{}, err
	}
	t := Touch{Stored: len(data.Files), Files: result.Cost.FilesOpened, Columns: len(data.Schema), Bytes: result.Cost.Bytes()}
	if columnar {
		t.Columns = len(plan.Selected)
	}
	for i, file := range result.Files {
		if file.Read {
			t.Rows += data.Files[i].Units.Rows
		}
	}
	return t, nil
}
