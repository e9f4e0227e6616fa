// Package encodings measures one column in each of Parquet's encodings, with
// the writer's own encoders, and traces its values to their bits.
package encodings

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/parquet"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

// The most of a column that is encoded.
const (
	MaxValues = 250_000
	MaxBytes  = 32_000_000
)

// Orders names the orders of the values. Every list of sizes follows it.
var Orders = []string{"given", "sorted", "shuffled"}

// Column is a column's values in each of Orders.
type Column []table.View

// Arrange orders a view of one column as a layout would.
func Arrange(given table.View) Column {
	by := func(kind layout.KeyKind) table.View {
		return layout.Order(given, &layout.Spec{Schema: given.Schema, Sort: []layout.Key{{Kind: kind}}})
	}
	return Column{given, by(layout.ByColumn), by(layout.ByShuffle)}
}

// Head returns the start of a view of one column, within MaxValues and MaxBytes.
func Head(view table.View) table.View {
	view = view.Slice(0, MaxValues)
	size := 0
	for i, e := range read(view).Flat(new(table.Vector)).Extents {
		size += int(e.End - e.Start)
		if size > MaxBytes {
			return view.Slice(0, max(1, i))
		}
	}
	return view
}

func read(view table.View) *table.Vector {
	v := new(table.Vector)
	view.Read(0, v)
	return v
}

// ColumnSizes is a column in every encoding that suits it, and by simple arithmetic.
type ColumnSizes struct {
	Type     string `json:"type"`
	Values   int    `json:"values"`
	Nulls    int    `json:"nulls"`
	Distinct int    `json:"distinct"`
	// Encodings is measured, and Models is modelled.
	Encodings []EncodingSizes `json:"encodings"`
	Models    []ModelSizes    `json:"models"`
}

// EncodingSizes is one encoding's size in each order.
type EncodingSizes struct {
	Name  string        `json:"name"`
	Sizes []EncodedSize `json:"sizes"`
}

// EncodedSize is the values as one page with no header, plus any dictionary, and definition levels if there are nulls.
type EncodedSize struct {
	Encoded    ColumnSize `json:"encoded"`
	Compressed ColumnSize `json:"compressed"`
}

// ColumnSize is a size, and the same in bits a value.
type ColumnSize struct {
	Bytes int     `json:"bytes"`
	Bits  float64 `json:"bits"`
}

func sizeOf(bytes, values int) ColumnSize {
	return ColumnSize{bytes, 8 * float64(bytes) / float64(values)}
}

// Measure encodes and compresses the column in every way. It has at least one row.
func (c Column) Measure(spec codec.Spec, progress func(done float64)) (*ColumnSizes, error) {
	typ, n := c[0].Schema[0].Type, c[0].Len()
	s := &ColumnSizes{Type: typ.String(), Values: n}
	names := parquet.Encodings(typ)
	slices.SortStableFunc(names, func(a, b string) int { return table.Bit[int](b == parquet.Plain) - table.Bit[int](a == parquet.Plain) })
	for _, name := range names {
		s.Encodings = append(s.Encodings, EncodingSizes{Name: name})
	}
	var surveys []survey
	var page, block []byte
	for order, view := range c {
		v := read(view)
		surveys = append(surveys, surveyOf(v))
		s.Nulls, s.Distinct = n-surveys[0].values, surveys[0].distinct
		for i, name := range names {
			e, err := parquet.Encode(v, name)
			if err != nil {
				return nil, err
			}
			page = page[:0]
			if s.Nulls > 0 {
				page = append(page, e.Levels.Bytes...)
			}
			page = append(page, e.Values.Bytes...)
			block = spec.Compress(block[:0], page)
			if len(e.Dictionary.Bytes) > 0 {
				block = spec.Compress(block, e.Dictionary.Bytes)
			}
			s.Encodings[i].Sizes = append(s.Encodings[i].Sizes, EncodedSize{sizeOf(len(page)+len(e.Dictionary.Bytes), n), sizeOf(len(block), n)})
			progress(float64(order*len(names)+i+1) / float64(len(c)*len(names)))
		}
	}
	s.Models = models(typ, surveys, n)
	return s, nil
}

// Smallest returns the encoding that takes least in an order, before a codec.
func (s *ColumnSizes) Smallest(order int) EncodingSizes {
	return slices.MinFunc(s.Encodings, func(a, b EncodingSizes) int {
		return cmp.Compare(a.Sizes[order].Encoded.Bytes, b.Sizes[order].Encoded.Bytes)
	})
}

// Summary says which encoding is smallest in an order.
func (s *ColumnSizes) Summary(order int) string {
	best, values := s.Smallest(order), phrase.N(s.Values, "%s value", "%s values")
	size, plain := best.Sizes[order].Encoded, phrase.N(s.Encodings[0].Sizes[order].Encoded.Bytes, "%s byte", "%s bytes")
	if best.Name == parquet.Plain {
		return phrase.F("No encoding beats plain, which holds %s in %s.", values, plain)
	}
	bits := strconv.FormatFloat(size.Bits, 'g', 3, 64)
	if size.Bits >= 100 {
		bits = phrase.Count(int(math.Round(size.Bits)))
	}
	return phrase.F("The %s encoding holds %s in %s, or %s bits each. Plain takes %s.",
		best.Name, values, phrase.N(size.Bytes, "%s byte", "%s bytes"), bits, plain)
}
