package orc

import (
	"bytes"
	"math"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/scanlab/scanlab/core/engine/format/julian"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

// storedStats is a ColumnStatistics message.
type storedStats struct {
	values     int64 // Those that are not null; -1 where unknown.
	hasNull    bool
	statsField int                              // The number of the field that holds the statistics of the type.
	typed      [timestampMaximumNanos + 1]field // That message's fields, by number.
}

// statsFields gives the field of ColumnStatistics that each kind uses, or 0.
var statsFields = [kinds]int{
	kindBoolean:   booleanStats,
	kindByte:      integerStats,
	kindShort:     integerStats,
	kindInt:       integerStats,
	kindLong:      integerStats,
	kindFloat:     doubleStats,
	kindDouble:    doubleStats,
	kindString:    stringStats,
	kindVarchar:   stringStats,
	kindBinary:    binaryStats,
	kindDecimal:   decimalStats,
	kindDate:      dateStats,
	kindTimestamp: timestampStats,
	kindInstant:   timestampStats,
}

func (c *column) statsField() int { return statsFields[c.kind] }

// side says which of two bounds is meant, by the fields that hold it.
type side struct {
	upper                              bool
	exact, shortened, utcMillis, nanos protowire.Number
}

var (
	lowerSide = side{
		exact:     statsMinimum,
		shortened: stringLowerBound,
		utcMillis: timestampMinimumUTC,
		nanos:     timestampMinimumNanos,
	}
	upperSide = side{
		upper:     true,
		exact:     statsMaximum,
		shortened: stringUpperBound,
		utcMillis: timestampMaximumUTC,
		nanos:     timestampMaximumNanos,
	}
)

func parseStats(m message) storedStats {
	var p parser
	s := storedStats{values: -1}
	for f := range p.fields(m) {
		switch {
		case f.number == statsNumberOfValues:
			s.values = f.count()
		case f.number == statsHasNull:
			s.hasNull = f.value != 0
		case f.number <= timestampStats:
			s.statsField = int(f.number)
			for part := range p.fields(f.data) {
				if int(part.number) < len(s.typed) {
					s.typed[part.number] = part
				}
			}
		}
	}
	if p.malformed {
		return storedStats{values: -1}
	}
	return s
}

func (s *storedStats) has(number protowire.Number) bool { return s.typed[number].number != 0 }

// timestampBounds returns the bounds in the writer's zone and in UTC, as milliseconds, or nil unless one pair is whole.
// A bound that is missing is 0.
func (s *storedStats) timestampBounds() []field {
	if s.has(statsMinimum) && s.has(statsMaximum) || s.has(timestampMinimumUTC) && s.has(timestampMaximumUTC) {
		return s.typed[statsMinimum : timestampMaximumUTC+1]
	}
	return nil
}

// fileStats returns what the footer stores about a column, trusted or not.
func (f *file) fileStats(c *column) storedStats {
	if c.id >= len(f.statistics) {
		return storedStats{values: -1}
	}
	return parseStats(f.statistics[c.id])
}

// readStripeStatistics returns an entry for each stripe, even after an error.
func (f *file) readStripeStatistics() ([][]message, error) {
	var byStripe [][]message
	var p parser
	metadata, err := f.readMessage(f.metadata)
	for stripe := range p.fields(metadata) {
		var columns []message
		for c := range p.fields(stripe.data) {
			columns = append(columns, c.data)
		}
		byStripe = append(byStripe, columns)
	}
	if err == nil {
		err = p.check(phrase.T("stripe statistics"))
	}
	if err != nil || len(byStripe) != len(f.stripes) {
		byStripe = make([][]message, len(f.stripes))
	}
	return byStripe, err
}

func (f *file) statsAmong(byID []message, c *column, rows int64) source.Stats {
	if c.id >= len(byID) {
		return source.Stats{}
	}
	return f.stats(byID[c.id], c, rows)
}

// stats returns what can be trusted of a column's statistics over this many rows.
func (f *file) stats(m message, c *column, rows int64) (stats source.Stats) {
	s := parseStats(m)
	if f.writerVersion < trustedStatistics || s.values < 0 {
		return stats
	}
	stats.NoNulls = s.values == rows && !s.hasNull
	stats.AllNulls = s.values == 0 && s.hasNull
	if s.values == 0 || s.statsField != c.statsField() {
		return stats
	}
	stats.Min, stats.HasMin = f.bound(&s, c, lowerSide)
	stats.Max, stats.HasMax = f.bound(&s, c, upperSide)
	if c.statsField() == doubleStats {
		// A NaN shows only in the sum. Other writers let one spoil their bounds.
		sum := math.Float64frombits(s.typed[statsSum].value)
		stats.NoNaN = s.has(statsSum) && !math.IsNaN(sum)
		if !stats.NoNaN && f.writer != ourWriter {
			stats.HasMin, stats.HasMax = false, false
		}
	}
	return stats
}

// bound returns one of a column's bounds, if it can be trusted.
func (f *file) bound(s *storedStats, c *column, side side) (v types.Value, ok bool) {
	exact := s.typed[side.exact]
	ok = s.has(side.exact)
	switch s.statsField {
	case integerStats, dateStats:
		v.Int = exact.signed()
		if s.statsField == dateStats && f.isHybrid() {
			v.Int = julian.Days(v.Int)
		}
		return v, ok && c.Type.Holds(types.WideOf(v.Int))
	case doubleStats:
		v.Float = math.Float64frombits(exact.value)
		return v, ok && !math.IsNaN(v.Float)
	case stringStats:
		if !ok {
			exact, ok = s.typed[side.shortened], s.has(side.shortened)
		}
		// Java puts a replacement character in place of bytes that are not UTF-8, which may leave a bound on the wrong side.
		spoiled := f.writer == javaWriter && bytes.Contains(exact.data, []byte(string(utf8.RuneError)))
		return types.Value{Bytes: string(exact.data)}, ok && !spoiled
	case booleanStats:
		trues := s.typed[booleanTrueCount].appendCounts(nil)
		if !s.has(booleanTrueCount) || len(trues) != 1 {
			return v, false
		}
		if trues[0] == s.values || side.upper && trues[0] > 0 {
			v.Int = 1
		}
		return v, true
	case decimalStats:
		if !ok || f.writer == javaWriter && f.writerVersion == trustedDecimals-1 {
			return v, false
		}
		return c.Type.Parse(exact.data)
	case timestampStats:
		return f.timestampBound(s, c.Type, side)
	}
	return v, false
}

// timestampBound joins a bound's milliseconds and its further nanoseconds, which are stored plus one.
func (f *file) timestampBound(s *storedStats, t types.Type, side side) (v types.Value, ok bool) {
	const millisPerDay = 1000 * secondsPerDay
	millis := s.typed[side.utcMillis].signed()
	var nanos int64
	if s.has(side.nanos) {
		nanos = min(max(s.typed[side.nanos].count()-1, 0), millisecond-1)
	} else if side.upper {
		nanos = millisecond - 1
	}
	if f.isHybrid() {
		millis = julian.Timestamp(millis, millisPerDay)
	}
	// Up to the start of 1970, writers differ on which second a time lies in and on the rules
	// of its zone. The hybrid calendar's own leap days are out of order too, by less than a day.
	if millis < millisPerDay && f.writer != ourWriter {
		if side.upper {
			millis += millisPerDay
		} else {
			millis -= millisPerDay
		}
	}
	perMilli := kernels.Pow10[t.Scale-3]
	furthest := math.MaxInt64/perMilli - 1
	v.Int = millis*perMilli + nanos/kernels.Pow10[9-t.Scale]
	return v, s.has(side.utcMillis) && f.writerVersion >= utcTimestamps && millis <= furthest && millis >= -furthest
}
