package parquet

import (
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// leafData is what one chunk is to hold.
type leafData struct {
	entries int
	// Nil repetitions are all 0, and nil definitions are all the leaf's maxDefinition.
	repetitions, definitions []uint32
	values                   *vector.Vector // Flat or coded, with no null among its rows.
}

// checkValues refuses values that break what is declared of the leaf. Only a damaged input has any.
func (l *leaf) checkValues(data *leafData) error {
	if l.maxDefinition == 0 && data.values.Len < data.entries {
		return phrase.Errorf("column %q is required, but has a null", l)
	}
	if l.Physical != meta.FixedLenByteArray || l.typ.Kind != types.Binary {
		return nil
	}
	for _, e := range data.values.Flat(new(vector.Vector)).Extents {
		if int(e.End-e.Start) != l.Length {
			return phrase.Errorf("column %q: %w", l, phrase.Errorf("a value has %d bytes, where its type has %d", e.End-e.Start, l.Length))
		}
	}
	return nil
}

// position is a place between two rows of a leafData.
type position struct{ entry, value, row int }

// advance returns the first place after from at which so many more values, or rows, have passed.
func (d *leafData) advance(from position, values, rows int, maxDefinition uint32) position {
	if d.definitions == nil && d.repetitions == nil {
		at := min(d.entries, from.entry+min(values, rows))
		return position{at, at, at}
	}
	to := from
	for ; to.entry < d.entries; to.entry++ {
		if d.repetitions == nil || d.repetitions[to.entry] == 0 {
			if to.value-from.value >= values || to.row-from.row >= rows {
				break
			}
			to.row++
		}
		to.value += kernels.Bit[int](d.definitions == nil || d.definitions[to.entry] == maxDefinition)
	}
	return to
}

// between returns s[from:to], or nothing of a slice that is not in use.
func between[T any](s []T, from, to int) []T {
	if len(s) == 0 {
		return nil
	}
	return s[from:to:to]
}

// sliced returns some rows of a vector with no nulls. It shares their memory, and is only to be read.
func sliced(v *vector.Vector, from, to int) *vector.Vector {
	return &vector.Vector{
		Type:    v.Type,
		Len:     to - from,
		Data:    v.Data,
		Dict:    v.Dict,
		Codes:   between(v.Codes, from, to),
		Ints:    between(v.Ints, from, to),
		Floats:  between(v.Floats, from, to),
		Wides:   between(v.Wides, from, to),
		Extents: between(v.Extents, from, to),
	}
}

// flatShredder separates a flat column's nulls from its values.
type flatShredder struct {
	definitions, present []uint32
	values               vector.Vector
}

// shred returns data that is valid until the next call.
func (s *flatShredder) shred(column *vector.Vector) leafData {
	if !column.MayHaveNulls() {
		return leafData{entries: column.Len, values: column}
	}
	s.definitions, s.present = kernels.Sized(s.definitions, column.Len), kernels.Sized(s.present, column.Len)
	for i, code := range column.Codes {
		s.definitions[i] = kernels.Bit[uint32](!column.Dict.Nulls[code])
	}
	for i, null := range column.Nulls {
		s.definitions[i] = kernels.Bit[uint32](!null)
	}
	values := 0
	for i, level := range s.definitions {
		s.present[values] = uint32(i)
		values += int(level)
	}
	s.values.Take(column, s.present[:values])
	s.values.Nulls = s.values.Nulls[:0]
	return leafData{entries: column.Len, definitions: s.definitions, values: &s.values}
}
