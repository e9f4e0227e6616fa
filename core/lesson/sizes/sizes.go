// Package sizes sets one table's layouts side by side, whole and column by column.
package sizes

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/lesson/inventory"
)

// Way is the table in one layout. Every figure is measured.
type Way struct {
	Layout string `json:"layout"`
	Bytes  int64  `json:"bytes"`
	// Ratio is Bytes over those of the first layout.
	Ratio    float64 `json:"ratio"`
	RowBytes float64 `json:"rowBytes"`
	// Columns follows the table's. Overhead is all the rest: separators, names, headers, indexes and footers.
	Columns  []Portion `json:"columns"`
	Overhead Portion   `json:"overhead"`
	// Mixed marks compressed rows. All their bytes count as Overhead, since none belongs to one column.
	Mixed bool `json:"mixed"`
	// Finding says where the bytes go.
	Finding string `json:"finding"`
}

// Portion is some of a layout's bytes.
type Portion struct {
	Bytes int64 `json:"bytes"`
	// Share is from 0 to 1, and Bits is for each row.
	Share float64 `json:"share"`
	Bits  float64 `json:"bits"`
}

// Weigh describes a layout. first is the size of the one that it is compared with.
func Weigh(line string, spec *layout.Spec, inv *inventory.Inventory, first int64) Way {
	rows, stored := float64(max(1, inv.Rows)), float64(max(1, inv.Stored))
	portion := func(bytes int64) Portion { return Portion{bytes, float64(bytes) / stored, 8 * float64(bytes) / rows} }
	w := Way{Layout: line, Bytes: inv.Stored, Ratio: float64(inv.Stored) / float64(max(1, first)), RowBytes: float64(inv.Stored) / rows}
	rest := inv.Stored
	w.Mixed = !spec.Format.Columnar && spec.Codec.Kind != codec.None
	for _, bytes := range inv.Columns {
		if w.Mixed {
			bytes = 0
		}
		w.Columns, rest = append(w.Columns, portion(bytes)), rest-bytes
	}
	w.Overhead = portion(rest)
	most := slices.Index(inv.Columns, slices.Max(inv.Columns))
	kind := inv.Schema[most].Type.Kind
	alike := 0
	share := 0.0
	for column, f := range inv.Schema {
		if f.Type.Kind == kind && kind != table.Decimal {
			alike, share = alike+1, share+w.Columns[column].Share
		}
	}
	switch {
	case w.Mixed:
		w.Finding = phrase.T("Whole rows are compressed together, so no byte belongs to one column.")
	case rest > inv.Stored/2:
		w.Finding = phrase.F("Only %.0f%% of the bytes are values; the rest is names, separators and metadata.", 100*(1-w.Overhead.Share))
	case alike > 1 && alike < len(inv.Schema):
		w.Finding = phrase.F("The %d %s columns take %.0f%% of the bytes; the dearest is %s.", alike, table.Of(kind), 100*share, inv.Schema[most].Name)
	default:
		w.Finding = phrase.F("The dearest column, %s, takes %.0f%% of the bytes.", inv.Schema[most].Name, 100*w.Columns[most].Share)
	}
	return w
}

// Summary compares the largest layout with the smallest.
func Summary(ways []Way, rows int64) string {
	bySize := func(a, b Way) int { return cmp.Compare(a.Bytes, b.Bytes) }
	small, large := slices.MinFunc(ways, bySize), slices.MaxFunc(ways, bySize)
	count := phrase.N(rows, "%s row", "%s rows")
	if small.Bytes == large.Bytes {
		return phrase.F("The table of %s takes %s.", count, phrase.Bytes(small.Bytes))
	}
	return phrase.F("The same table of %s takes %s as “%s” and %s as “%s”, which is %.1f times as much.",
		count, phrase.Bytes(small.Bytes), small.Layout, phrase.Bytes(large.Bytes), large.Layout, float64(large.Bytes)/float64(max(1, small.Bytes)))
}
