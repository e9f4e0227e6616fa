package orc

import (
	"bytes"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/format/julian"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// summary is a ColumnStatistics message.
type summary struct {
	values  int64 // Those that are not null; -1 where unknown.
	hasNull bool
	about   int      // The number of the field that holds the statistics of the type.
	typed   [7]field // That message's fields, by number.
}

// The fields of ColumnStatistics that hold the statistics of a type.
const (
	aboutIntegers   = 2
	aboutFloats     = 3
	aboutText       = 4
	aboutBooleans   = 5
	aboutDecimals   = 6
	aboutDates      = 7
	aboutBinary     = 8
	aboutTimestamps = 9
)

func (c *column) about() int {
	return [kinds]int{
		kindBoolean: aboutBooleans, kindByte: aboutIntegers, kindShort: aboutIntegers, kindInt: aboutIntegers, kindLong: aboutIntegers,
		kindFloat: aboutFloats, kindDouble: aboutFloats, kindString: aboutText, kindVarchar: aboutText, kindBinary: aboutBinary,
		kindDecimal: aboutDecimals, kindDate: aboutDates, kindTimestamp: aboutTimestamps, kindInstant: aboutTimestamps,
	}[c.kind]
}

func summaryOf(m message) summary {
	var p parser
	s := summary{values: -1}
	for f := range p.fields(m) {
		switch {
		case f.number == 1:
			s.values = f.count()
		case f.number == 10:
			s.hasNull = f.value != 0
		case f.number <= aboutTimestamps:
			s.about = int(f.number)
			for part := range p.fields(f.data) {
				if int(part.number) < len(s.typed) {
					s.typed[part.number] = part
				}
			}
		}
	}
	if p.malformed {
		return summary{values: -1}
	}
	return s
}

func (s *summary) has(number int) bool { return s.typed[number].number != 0 }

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
	s := summaryOf(m)
	if f.writerVersion < soundStatistics || s.values < 0 {
		return stats
	}
	stats.NoNulls, stats.AllNulls = s.values == rows && !s.hasNull, s.values == 0 && s.hasNull
	if s.values == 0 || s.about != c.about() {
		return stats
	}
	stats.Min, stats.HasMin = f.bound(&s, c, 0)
	stats.Max, stats.HasMax = f.bound(&s, c, 1)
	if c.about() == aboutFloats {
		// A NaN shows only in the sum. Other writers let one spoil their bounds.
		sum := math.Float64frombits(s.typed[3].value)
		stats.NoNaN = s.has(3) && !math.IsNaN(sum)
		if !stats.NoNaN && f.writer != ourWriter {
			stats.HasMin, stats.HasMax = false, false
		}
	}
	return stats
}

// bound returns the lower bound for side 0, and the upper for side 1.
func (f *file) bound(s *summary, c *column, side int) (v table.Value, ok bool) {
	exact := s.typed[1+side]
	ok = s.has(1 + side)
	switch s.about {
	case aboutIntegers, aboutDates:
		v.Int = exact.signed()
		if s.about == aboutDates && f.isHybrid() {
			v.Int = julian.Days(v.Int)
		}
		return v, ok && c.Type.Holds(table.WideOf(v.Int))
	case aboutFloats:
		v.Float = math.Float64frombits(exact.value)
		return v, ok && !math.IsNaN(v.Float)
	case aboutText:
		if !ok {
			exact, ok = s.typed[4+side], s.has(4+side)
		}
		// Java puts a replacement character in place of bytes that are not UTF-8, which may leave a bound on the wrong side.
		spoiled := f.writer == javaWriter && bytes.Contains(exact.data, []byte(string(utf8.RuneError)))
		return table.Value{Bytes: string(exact.data)}, ok && !spoiled
	case aboutBooleans:
		trues := s.typed[1].appendCounts(nil)
		if !s.has(1) || len(trues) != 1 {
			return v, false
		}
		return table.Value{Int: table.Bit[int64](trues[0] == s.values || side == 1 && trues[0] > 0)}, true
	case aboutDecimals:
		if !ok || f.writer == javaWriter && f.writerVersion == soundDecimals-1 {
			return v, false
		}
		return c.Type.Parse(exact.data)
	case aboutTimestamps:
		return f.timestampBound(s, c.Type, side)
	}
	return v, false
}

// timestampBound joins a bound's milliseconds and its further nanoseconds, which are stored plus one.
func (f *file) timestampBound(s *summary, t table.Type, side int) (v table.Value, ok bool) {
	const millisPerDay = 1000 * secondsPerDay
	millis, nanos := s.typed[3+side].signed(), int64(side)*(millisecond-1)
	if s.has(5 + side) {
		nanos = min(max(s.typed[5+side].count()-1, 0), millisecond-1)
	}
	if f.isHybrid() {
		millis = julian.Timestamp(millis, millisPerDay)
	}
	// Up to the start of 1970, writers differ on which second a time lies in and on the rules
	// of its zone. The hybrid calendar's own leap days are out of order too, by less than a day.
	if millis < millisPerDay && f.writer != ourWriter {
		millis += int64(2*side-1) * millisPerDay
	}
	perMilli := table.Pow10[t.Scale-3]
	furthest := math.MaxInt64/perMilli - 1
	v.Int = millis*perMilli + nanos/table.Pow10[9-t.Scale]
	return v, s.has(3+side) && f.writerVersion >= utcTimestamps && millis <= furthest && millis >= -furthest
}

// statsFacts words a column's statistics for a span.
func (f *file) statsFacts(m message, c *column, rows int64) (facts []source.Fact) {
	if s := summaryOf(m); s.values >= 0 {
		facts = append(facts, fact(phrase.T("values"), phrase.Count(s.values)), fact(phrase.T("has nulls"), strconv.FormatBool(s.hasNull)))
	}
	stats := f.stats(m, c, rows)
	if stats.HasMin {
		facts = append(facts, fact(phrase.T("min"), c.Type.Format(stats.Min)))
	}
	if stats.HasMax {
		facts = append(facts, fact(phrase.T("max"), c.Type.Format(stats.Max)))
	}
	return facts
}
