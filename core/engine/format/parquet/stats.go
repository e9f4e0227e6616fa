package parquet

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/parquet/keyvalue"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

// writerFaults lists what the program that wrote a file is known to get wrong.
type writerFaults struct {
	shortChunks   bool // PARQUET-816: a chunk's size leaves out the dictionary page's header.
	signedBounds  bool // PARQUET-686: unsigned values and bytes were compared as signed.
	decimalBounds bool // PARQUET-1655: decimals that are stored as bytes were compared wrongly.
	noRowCount    bool // The file's count of rows is left at 0.
}

// writerOf splits a footer's created_by.
func writerOf(createdBy string) (program string, version []int) {
	program, rest, _ := strings.Cut(createdBy, " version ")
	return program, keyvalue.Numbers(rest)
}

func faultsOf(createdBy string) writerFaults {
	name, version := writerOf(createdBy)
	before := func(program string, fixed ...int) bool { return name == program && slices.Compare(version, fixed) < 0 }
	return writerFaults{
		shortChunks:   before("parquet-mr", 1, 2, 9),
		signedBounds:  before("parquet-mr", 1, 10) || before("parquet-cpp", 1, 3),
		decimalBounds: name == "parquet-cpp" || before("parquet-cpp-arrow", 4),
		noRowCount:    before("parquet-rs", 1),
	}
}

// Stats returns what can be trusted of a chunk's statistics.
func (f *file) Stats(group, column int) source.Stats {
	l := f.column(column).flat()
	if l == nil {
		return source.Stats{}
	}
	c := f.footer.Chunk(group, l.index)
	return f.trusted(l, &c.Statistics, f.groups[group].Rows)
}

// trusted converts the statistics of so many entries. A bound that might be wrong is dropped.
func (f *file) trusted(l *leaf, s *meta.Statistics, entries int64) source.Stats {
	if !l.countsAgree(s, entries) {
		return source.Stats{}
	}
	low, high := f.trustedBounds(l, s)
	stats := source.Stats{NoNulls: s.Nulls == 0 || l.maxDefinition == 0, NoNaN: s.NaNs == 0}
	if !stats.NoNulls && s.Nulls == entries {
		// A chunk of only nulls has no bounds. If this one has bounds, its count of nulls may be wrong.
		return source.Stats{AllNulls: len(low) == 0 && len(high) == 0, NoNaN: stats.NoNaN}
	}
	stats.Min, stats.HasMin = l.value(low, &f.scratch)
	stats.Max, stats.HasMax = l.value(high, &f.scratch)
	if l.rebase != nil {
		l.rebase.widen(&stats)
	}
	// A NaN also spoils the comparisons that found the other bound.
	hasNaN := math.IsNaN(stats.Min.Float) || math.IsNaN(stats.Max.Float)
	if hasNaN || stats.HasMin && stats.HasMax && l.typ.Compare(stats.Min, stats.Max) > 0 {
		stats.Min = types.Value{}
		stats.Max = types.Value{}
		stats.HasMin = false
		stats.HasMax = false
	}
	return stats
}

func (f *file) trustedBounds(l *leaf, s *meta.Statistics) (low, high []byte) {
	order := meta.Absent
	if l.index < len(f.footer.Orders) {
		order = f.footer.Orders[l.index]
	}
	asBytes := l.Physical >= meta.ByteArray
	unsigned := l.typ.Kind >= types.Uint8 && l.typ.Kind <= types.Uint64
	ordered := order == meta.TypeOrder || order == meta.TotalOrder && l.typ.IsFloat()
	switch {
	case !l.isOrdered(), l.Physical == meta.Int96, !ordered && order != meta.Absent,
		asBytes && l.Logical.Kind == meta.Decimal && f.writer.decimalBounds:
		return nil, nil
	case !asBytes && !unsigned && s.Min == nil && s.Max == nil:
		// The deprecated bounds come from signed comparison, which is right for these types.
		return s.OldMin, s.OldMax
	case !asBytes && !unsigned, ordered && !f.writer.signedBounds, bytes.Equal(s.Min, s.Max):
		return s.Min, s.Max
	}
	return nil, nil
}
