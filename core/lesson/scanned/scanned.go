// Package scanned is the bytes-scanned calculator: one query on four setups.
//
//	           one file                folders
//	rows       the whole file          each opened file, whole
//	columns    footer + its chunks     each opened file's footer + its chunks
//
// The sizes come from real files, and the formula adds them up. Running the
// query through the meter checks the formula.
package scanned

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/lesson/inventory"
)

const mostBands = 114

// Setup is one way to store the table, and what the query reads of it.
type Setup struct {
	Layout   string `json:"layout"`
	Columnar bool   `json:"columnar"`
	Folders  bool   `json:"folders"`

	StoredBytes int64 `json:"storedBytes"`
	// Files counts them all, Opened those whose footer or rows are read, and Read those whose data is.
	Files  int `json:"files"`
	Opened int `json:"opened"`
	Read   int `json:"read"`
	Chunks int `json:"chunks"`
	// Bytes is FooterBytes + DataBytes. NeededBytes is the part of the data in the query's columns.
	Bytes       int64 `json:"bytes"`
	FooterBytes int64 `json:"footerBytes"`
	DataBytes   int64 `json:"dataBytes"`
	NeededBytes int64 `json:"neededBytes"`
	// ColumnBytes is the stored size of each column, and StoredFooters that of all footers.
	ColumnBytes   []int64 `json:"columnBytes"`
	StoredFooters int64   `json:"storedFooters"`
	// Bands follows the row groups, file after file: 0 is unopened, 1 footer only, and 2 read.
	// Where they are too many to draw, a band stands for several, and takes the highest.
	Bands []inventory.Reach `json:"bands"`

	Metered *Metered `json:"metered,omitempty"`
}

// Metered is what the query really read, and the answer that it gave.
type Metered struct {
	Bytes    int64  `json:"bytes"`
	Rows     int64  `json:"rows"`
	Checksum string `json:"checksum"`
}

// Calculator holds what the four setups share.
type Calculator struct {
	Job        *catalog.Job
	Recipe     catalog.Recipe
	Plan       *scan.Plan
	Statistics bool
	// Run asks for the query to be run as well.
	Run bool
}

// Query selects some columns, or counts rows where there are none. where begins with a space, or is empty.
func Query(schema table.Schema, columns []int, where string) string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = sql.Name(schema[column].Name)
	}
	switch len(columns) {
	case 0:
		names = []string{"count(*)"}
	case len(schema):
		names = []string{"*"}
	}
	return "SELECT " + strings.Join(names, ", ") + " FROM t" + where
}

// Setups compares a row layout and a column layout, each in one file and then in its folders.
func (c Calculator) Setups(rows, columns layout.Spec) (setups []Setup, err error) {
	for _, spec := range []layout.Spec{rows, columns} {
		whole := spec
		whole.Partition = nil
		for i, line := range []string{whole.String(), spec.String()} {
			s := Setup{Layout: line, Columnar: spec.Format.Columnar, Folders: i == 1}
			if err := c.fill(&s); err != nil {
				return nil, err
			}
			setups = append(setups, s)
		}
	}
	return setups, nil
}

func (c Calculator) fill(s *Setup) error {
	inv, err := inventory.Of(c.Job, c.Recipe, s.Layout)
	if err != nil {
		return err
	}
	f, err := inv.Forecast(c.Plan, c.Statistics)
	if err != nil {
		return err
	}
	s.StoredBytes = inv.Stored
	s.Files = len(inv.Files)
	s.ColumnBytes = inv.Columns
	s.Opened = f.Opened
	s.Read = f.Read
	s.Chunks = f.Chunks
	s.Bytes = f.Footers + f.Data
	s.FooterBytes = f.Footers
	s.DataBytes = f.Data
	s.NeededBytes = f.Needed
	s.StoredFooters, s.Bands = inv.Footers, make([]inventory.Reach, min(mostBands, len(f.Groups)))
	for i, reach := range f.Groups {
		band := &s.Bands[i*len(s.Bands)/len(f.Groups)]
		*band = max(*band, reach)
	}
	if !c.Run {
		return nil
	}
	built, err := c.Job.Build(c.Recipe, s.Layout)
	if err != nil {
		return err
	}
	result, err := c.Plan.Run(built.Data, scan.Options{
		Profile: inventory.Profile(c.Statistics), MaxRows: 1, Progress: c.Job.Step(phrase.F("Scanning %s", s.Layout)),
	})
	if err != nil {
		return err
	}
	s.Metered = &Metered{result.Cost.Bytes(), result.Rows, result.Checksum}
	return nil
}

// Lessons says what stands out in the result of Setups. The first sentence compares the extremes.
func Lessons(setups []Setup, allColumns, filtered bool) []string {
	rows := setups[0]
	columns := setups[2]
	folders := setups[3]
	says := []string{phrase.F("The query reads %s from one row file, %s from one column file, and %s from column files in folders.",
		phrase.Bytes(rows.Bytes), phrase.Bytes(columns.Bytes), phrase.Bytes(folders.Bytes))}
	if allColumns {
		says = append(says, phrase.T("It names every column, so a column file has none to leave out. What it still saves over rows comes from encoding and compression."))
	}
	switch {
	case folders.Files == 1:
	case folders.Opened == folders.Files && filtered:
		says = append(says, phrase.F("No folder name rules out this filter, so all %s files are opened.", phrase.Count(folders.Files)))
	case folders.Opened == folders.Files:
		says = append(says, phrase.F("With no filter, all %s files are opened.", phrase.Count(folders.Files)))
	default:
		says = append(says, phrase.F("Folder names leave %s of %s files to open.", phrase.Count(folders.Opened), phrase.Count(folders.Files)))
	}
	if folders.Read < folders.Opened {
		says = append(says, phrase.F("The statistics in their footers leave %s to read.", phrase.N(folders.Read, "%s file", "%s files")))
	}
	if folders.FooterBytes > folders.DataBytes && folders.Opened > 1 {
		says = append(says, phrase.F("Footers outweigh the data there: %s against %s.", phrase.Bytes(folders.FooterBytes), phrase.Bytes(folders.DataBytes)))
	}
	if folders.Bytes > columns.Bytes {
		says = append(says, phrase.T("For this query, the folders cost more than they save."))
	}
	return says
}
