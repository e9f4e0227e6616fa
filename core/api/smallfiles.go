package api

import (
	"math"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/lesson/inventory"
	"github.com/scanlab/scanlab/core/lesson/smallfiles"
	"github.com/scanlab/scanlab/core/lesson/starter"
)

// CompactRequest partitions a table into zstd Parquet files, and merges them. What it leaves out is chosen to suit the table.
type CompactRequest struct {
	Input
	// Partition holds the folder keys, as partition= takes them.
	Partition *string `json:"partition,omitempty"`
	// FileRows is the most rows in a small file; 0 means one file a folder.
	FileRows int `json:"fileRows,omitempty"`
	// Levels is how many outer levels of folders outlast compaction; 0 merges all into one file.
	Levels int     `json:"levels,omitempty"`
	SQL    *string `json:"sql,omitempty"`
	// NoStatistics makes the reader skip by folder names alone.
	NoStatistics bool `json:"noStatistics,omitempty"`
}

// CompactResult is the files before and after, with what the query read of each.
type CompactResult struct {
	Schema   []Column          `json:"schema"`
	RowCount int               `json:"rowCount"`
	Keys     []string          `json:"keys"`
	Levels   int               `json:"levels"`
	SQL      string            `json:"sql"`
	Before   smallfiles.Survey `json:"before"`
	After    smallfiles.Survey `json:"after"`
	// Agree says that the merged files hold the same rows, whose checksum is given, and gave the same answer.
	Agree    bool     `json:"agree"`
	Checksum string   `json:"checksum"`
	Summary  []string `json:"summary"`
}

// SmallfilesOperations returns the operations of this lesson.
func SmallfilesOperations() []Operation {
	return []Operation{
		Define("compact", "Partition a table into small files, merge them, and run a query before and after", compactFiles),
	}
}

func compactFiles(c *Call, r CompactRequest) (CompactResult, error) {
	t, start, err := c.start(r.Input)
	if err != nil {
		return CompactResult{}, err
	}
	result := CompactResult{Schema: ColumnsOf(t.Schema), RowCount: t.Len(), SQL: OrElse(r.SQL, start.Sum)}
	spec, err := starter.Partitioned("parquet codec=zstd", OrElse(r.Partition, start.Partition()), t.Schema)
	switch {
	case err != nil:
		return result, InField("partition", err)
	case r.FileRows < 0 || r.FileRows > math.MaxInt32:
		return result, InField("fileRows", phrase.Errorf("a file's rows must be from 1 to %s, or 0 for no limit", phrase.Count(math.MaxInt32)))
	case r.Levels < 0:
		return result, InField("levels", phrase.Errorf("the levels of folders to keep can't be negative"))
	}
	spec.FileRows, result.Keys, result.Levels = r.FileRows, starter.Keys(spec), min(r.Levels, len(spec.Partition))
	plan, err := scan.Prepare(result.SQL, t.Schema)
	if err != nil {
		return result, InField("sql", err)
	}
	small, err := smallfiles.Before(c.Job, r.Recipe(), spec)
	if err != nil && r.FileRows > 0 {
		return result, InField("fileRows", err)
	} else if err != nil {
		return result, InField("partition", err)
	}
	merged, err := smallfiles.Compact(c.Job, r.Recipe(), small, spec, result.Levels)
	if err != nil {
		return result, InField("input", err)
	}
	options := scan.Options{Profile: inventory.Profile(!r.NoStatistics), Budget: c.Budget() / 2, Progress: c.Step(phrase.T("Running the query"))}
	if result.Before, err = small.Survey(plan, options); err != nil {
		return result, InField("sql", err)
	}
	if result.After, err = merged.Survey(plan, options); err != nil {
		return result, InField("sql", err)
	}
	result.Agree = merged.RowsBefore == merged.RowsAfter && result.Before.Answer == result.After.Answer
	result.Checksum, result.Summary = merged.RowsAfter, smallfiles.Summary(result.Before, result.After)
	return result, nil
}
