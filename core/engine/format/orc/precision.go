package orc

import (
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/store"
)

// ORC gives every timestamp nanoseconds, in any year. A table's nanoseconds have 64 bits, and reach
// from 1678 to 2262. A column that goes outside those years is read in microseconds.

// fitsNanoseconds reports whether all of a column's timestamps lie within those years.
// It reads the column's seconds only where the file has no statistics that tell.
func (f *file) fitsNanoseconds(c *column) (bool, error) {
	stats := f.fileStats(c)
	if stats.values == 0 && stats.hasNull {
		return true, nil
	}
	if bounds := stats.timestampBounds(); bounds != nil {
		outside := func(bound field) bool { return outsideNanoseconds(bound.signed(), millisecond) }
		return !slices.ContainsFunc(bounds, outside), nil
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

// losesNanoseconds reports whether a column loses digits by being read in microseconds. It reads the fractions to find out.
func (f *file) losesNanoseconds(c *column) (bool, error) {
	if !c.mayLoseDigits {
		return false, nil
	}
	hasNanoseconds := func(fraction int64) bool { return decodeFraction(fraction)%microsecond != 0 }
	return f.anyStored(c, part{secondaryStream, unsignedRuns}, hasNanoseconds)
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
