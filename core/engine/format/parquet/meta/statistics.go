package meta

import "github.com/scanlab/scanlab/core/engine/format/parquet/thrift"

// Statistics describes the values of a chunk or a page. Bounds are plain-encoded, and nil where absent.
type Statistics struct {
	Min, Max       []byte
	MinCut, MaxCut bool // The bound is not a value that occurs.
	// OldMin and OldMax are the deprecated bounds, found by signed comparison.
	OldMin, OldMax []byte
	Nulls, NaNs    int64 // Or Absent.
}

// NoStatistics has no bounds and no counts.
var NoStatistics = Statistics{Nulls: Absent, NaNs: Absent}

func (s *Statistics) decode(d *thrift.Decoder) {
	for id := d.First(); id != 0; id = d.Next(id) {
		switch id {
		case statsMax:
			s.OldMax = d.Bytes()
		case statsMin:
			s.OldMin = d.Bytes()
		case statsNullCount:
			s.Nulls = d.Int()
		case statsMaxValue:
			s.Max = d.Bytes()
		case statsMinValue:
			s.Min = d.Bytes()
		case statsIsMaxValueExact:
			s.MaxCut = !d.Bool()
		case statsIsMinValueExact:
			s.MinCut = !d.Bool()
		case statsNaNCount:
			s.NaNs = d.Int()
		default:
			d.Skip()
		}
	}
}

func (s *Statistics) encode(e *thrift.Encoder, id int) {
	e.Begin(id)
	e.I64(statsNullCount, s.Nulls)
	if s.Min != nil && s.Max != nil {
		e.Bytes(statsMaxValue, s.Max)
		e.Bytes(statsMinValue, s.Min)
		e.Bool(statsIsMaxValueExact, !s.MaxCut)
		e.Bool(statsIsMinValueExact, !s.MinCut)
	}
	if s.NaNs != Absent {
		e.I64(statsNaNCount, s.NaNs)
	}
	e.End()
}
