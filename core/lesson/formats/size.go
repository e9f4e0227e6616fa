package formats

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/lesson/internal/inventory"
)

// LayoutSize is the table in one layout. Every figure is measured.
type LayoutSize struct {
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
	// Share is from 0 to 1, and Bits is per row.
	Share float64 `json:"share"`
	Bits  float64 `json:"bits"`
}

// sizeOf describes a layout on its own, so it leaves Ratio out.
func sizeOf(line string, spec *layout.Spec, inv *inventory.Inventory) LayoutSize {
	rows := float64(max(1, inv.Rows))
	portion := func(bytes int64) Portion {
		return Portion{Bytes: bytes, Share: float64(bytes) / float64(max(1, inv.Stored)), Bits: 8 * float64(bytes) / rows}
	}
	s := LayoutSize{
		Layout:   line,
		Bytes:    inv.Stored,
		RowBytes: float64(inv.Stored) / rows,
		Mixed:    !spec.Format.Columnar && spec.Codec.Kind != codec.None,
	}
	overhead := inv.Stored
	for _, bytes := range inv.Columns {
		if s.Mixed {
			bytes = 0
		}
		s.Columns = append(s.Columns, portion(bytes))
		overhead -= bytes
	}
	s.Overhead = portion(overhead)
	s.Finding = s.finding(inv)
	return s
}

func (s LayoutSize) finding(inv *inventory.Inventory) string {
	if s.Mixed {
		return phrase.T("Whole rows are compressed together, so no byte belongs to one column.")
	}
	if s.Overhead.Bytes > s.Bytes/2 {
		return phrase.F("Only %.0f%% of the bytes are values; the rest is names, separators and metadata.", 100*(1-s.Overhead.Share))
	}
	largest := slices.Index(inv.Columns, slices.Max(inv.Columns))
	name := inv.Schema[largest].Name
	kind := inv.Schema[largest].Type.Kind
	ofKind := 0
	share := 0.0
	for column, f := range inv.Schema {
		if f.Type.Kind == kind {
			ofKind++
			share += s.Columns[column].Share
		}
	}
	// Decimals are left out, since their kind alone does not name a type.
	if kind != types.Decimal && ofKind > 1 && ofKind < len(inv.Schema) {
		return phrase.F("The %d %s columns take %.0f%% of the bytes; the largest is %s.", ofKind, types.Of(kind), 100*share, name)
	}
	return phrase.F("The largest column, %s, takes %.0f%% of the bytes.", name, 100*s.Columns[largest].Share)
}
