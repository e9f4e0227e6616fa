package orc

import (
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// ORC gives every timestamp nanoseconds, in any year. A table's nanoseconds have 64 bits, and reach
// from 1678 to 2262. A column that goes outside those years is read in microseconds.

// fitsNanoseconds reports whether all of a column's timestamps lie within those years.
// It reads the column's seconds only where the file has no statistics that tell.
func (f *file) fitsNanoseconds(c *column) (bool, error) {
	stats := summary{values: -1}
	if c.id < len(f.statistics) {
		stats = summaryOf(f.statistics[c.id])
	}
	if stats.values == 0 && stats.hasNull {
		return true, nil
	}
	// Fields 1 and 2 are the bounds in the writer's zone, and 3 and 4 those in UTC.
	if stats.has(1) && stats.has(2) || stats.has(3) && stats.has(4) {
		outside := func(bound field) bool { return outsideNanoseconds(bound.signed(), millisecond) }
		return !slices.ContainsFunc(stats.typed[1:5], outside), nil
	}
	outside := func(seconds int64) bool { return outsideNanoseconds(seconds+epoch, second) }
	found, err := f.anyStored(c, part{dataStream, signedRuns}, outside)
	return !found, err
}

// outsideNanoseconds reports whether a count of some unit since 1970 overflows as nanoseconds.
func outsideNanoseconds(count, unit int64) bool {
	furthest := math.MaxInt64 / unit
	return count > furthest || count < -furthest-1
}

// Cautions names the columns that lose digits by being read in microseconds. It reads their fractions to find out.
func (r *reader) Cautions() (cautions []source.Fact, err error) {
	names, _ := r.paths()
	for _, c := range r.columns {
		if !c.mayLoseDigits {
			continue
		}
		loses, err := r.anyStored(c, part{secondaryStream, unsignedRuns}, func(v int64) bool { return decodeFraction(v)%microsecond != 0 })
		if err != nil {
			return nil, err
		}
		if loses {
			cut := phrase.T("its nanoseconds are cut to microseconds, because it has times outside the years 1678 to 2262")
			cautions = append(cautions, fact(phrase.F("Column %s", names[c.id]), cut))
		}
	}
	return cautions, nil
}

// anyStored reports whether any integer in one of a column's streams passes a test, in any stripe.
func (f *file) anyStored(c *column, p part, test func(int64) bool) (bool, error) {
	values := &stream{coding: p.coding}
	for number := range f.stripes {
		s, err := f.readStripe(number)
		if err != nil {
			return false, err
		}
		stored, err := f.bytes.Read(s.streams[streamID{c.id, p.kind}], store.Data)
		if err != nil {
			return false, err
		}
		values.version2 = s.encodings[c.id].version2
		values.reset(&f.compression, stored)
		for values.hasBytes() {
			run := values.run[:values.nextRun(values.run[:])]
			if slices.ContainsFunc(run, test) {
				return true, values.err
			}
		}
		if values.err != nil {
			return false, values.err
		}
	}
	return false, nil
}
