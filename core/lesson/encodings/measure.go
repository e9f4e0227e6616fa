package encodings

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/parquet"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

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

// ColumnSize is a size, and the same in bits per value.
type ColumnSize struct {
	Bytes int     `json:"bytes"`
	Bits  float64 `json:"bits"`
}

func sizeOf(bytes, values int) ColumnSize {
	return ColumnSize{bytes, 8 * float64(bytes) / float64(values)}
}

// measure encodes and compresses a column, given in each of the orders, in every way. It has at least one row.
func measure(inOrders []table.View, spec codec.Spec, progress func(done float64)) (*ColumnSizes, error) {
	typ := inOrders[0].Schema[0].Type
	s := &ColumnSizes{Type: typ.String(), Values: inOrders[0].Len()}
	s.Encodings = []EncodingSizes{{Name: parquet.Plain}}
	for _, name := range parquet.Encodings(typ) {
		if name != parquet.Plain {
			s.Encodings = append(s.Encodings, EncodingSizes{Name: name})
		}
	}
	var counts []valueCounts
	var page, block []byte
	for order, view := range inOrders {
		v := valuesOf(view)
		counts = append(counts, countValues(v))
		s.Nulls = s.Values - counts[0].values
		s.Distinct = counts[0].distinct
		for i := range s.Encodings {
			sizes := &s.Encodings[i]
			e, err := parquet.Encode(v, sizes.Name)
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
			sizes.Sizes = append(sizes.Sizes, EncodedSize{
				Encoded:    sizeOf(len(page)+len(e.Dictionary.Bytes), s.Values),
				Compressed: sizeOf(len(block), s.Values),
			})
			progress(float64(order*len(s.Encodings)+i+1) / float64(len(inOrders)*len(s.Encodings)))
		}
	}
	s.Models = models(typ, counts, s.Values)
	return s, nil
}

// smallest returns the encoding that takes least in an order, before a codec.
func (s *ColumnSizes) smallest(order int) EncodingSizes {
	return slices.MinFunc(s.Encodings, func(a, b EncodingSizes) int {
		return cmp.Compare(a.Sizes[order].Encoded.Bytes, b.Sizes[order].Encoded.Bytes)
	})
}

// summary says which encoding is smallest in an order.
func (s *ColumnSizes) summary(order int) string {
	best := s.smallest(order)
	values := phrase.N(s.Values, "%s value", "%s values")
	plain := phrase.N(s.Encodings[0].Sizes[order].Encoded.Bytes, "%s byte", "%s bytes")
	if best.Name == parquet.Plain {
		return phrase.F("No encoding beats plain, which holds %s in %s.", values, plain)
	}
	size := best.Sizes[order].Encoded
	bits := strconv.FormatFloat(size.Bits, 'g', 3, 64)
	if size.Bits >= 100 {
		bits = phrase.Count(int(math.Round(size.Bits)))
	}
	return phrase.F("The %s encoding holds %s in %s, or %s bits each. Plain takes %s.",
		best.Name, values, phrase.N(size.Bytes, "%s byte", "%s bytes"), bits, plain)
}
