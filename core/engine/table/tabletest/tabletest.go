// Package tabletest draws random tables for property tests, and compares tables.
package tabletest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Types holds every kind, with each width and unit that takes its own code path.
var Types = []types.Type{
	types.Of(types.Int64), types.Of(types.Text), types.Of(types.Float64), types.Of(types.Date),
	types.Of(types.Bool), types.Of(types.Int8), types.Of(types.Int16), types.Of(types.Int32),
	types.Of(types.Uint8), types.Of(types.Uint16), types.Of(types.Uint32), types.Of(types.Uint64),
	types.Of(types.Float32), types.DecimalOf(7, 2), types.DecimalOf(18, 4), types.DecimalOf(21, 0), types.DecimalOf(38, 10),
	types.Of(types.Time), {Kind: types.Time, Scale: 3}, {Kind: types.Time, Scale: 9},
	types.Of(types.Timestamp), {Kind: types.Timestamp, Scale: 3, UTC: true}, {Kind: types.Timestamp, Scale: 9},
	types.Of(types.Binary), types.Of(types.UUID), types.Of(types.JSON),
}

// TimesOfDay keeps drawn times within one day, for a comparison with an engine that has no elapsed times.
var TimesOfDay bool

// Table draws a table of 1 to 5 columns, named c0, c1 and so on, and up to maxRows rows.
func Table(t *rapid.T, maxRows int) *table.Table {
	types := rapid.SliceOfN(rapid.SampledFrom(Types), 1, 5).Draw(t, "types")
	return Random(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, maxRows).Draw(t, "rows"), types...)
}

// Random returns the table of a seed. Its columns vary in their share of
// nulls, their number of distinct values, and their runs.
func Random(seed uint64, rows int, columnTypes ...types.Type) *table.Table {
	r := rand.New(rand.NewPCG(seed, 0))
	schema, columns := make(types.Schema, len(columnTypes)), make([]*vector.Vector, len(columnTypes))
	for c, typ := range columnTypes {
		schema[c], columns[c] = types.Field{Name: fmt.Sprintf("c%d", c), Type: typ}, vector.Of(typ)
		pool := make([]types.Value, pick(r, 1, 3, 20, rows+1))
		for i := range pool {
			pool[i] = Value(r, typ)
		}
		nulls, stay := pick(r, 0, 0, 0, 0.1, 0.1, 0.6, 1), pick(r, 0, 0, 0.9, 0.995)
		var v types.Value
		for i := range rows {
			if i == 0 || r.Float64() >= stay {
				v = pick(r, pool...)
				if r.Float64() < nulls {
					v = types.Value{Null: true}
				}
			}
			columns[c].Append(v)
		}
	}
	return Must(table.New(schema, columns...))
}

// Must returns v, and panics on an error.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// Value draws a value that is not null, often an awkward one. Dates lie in the years 1 to 9999.
func Value(r *rand.Rand, t types.Type) types.Value {
	switch t.Lane() {
	case types.IntLane:
		return types.Value{Int: integer(r, t)}
	case types.FloatLane:
		f := pick(r, math.NaN(), math.Inf(1), math.Inf(-1), 0, math.Copysign(0, -1), 1e-30, -1e30, r.NormFloat64())
		if r.IntN(4) > 0 {
			f = float64(r.IntN(2000)-1000) / pick(r, 1.0, 4, 10)
		}
		if t.Kind == types.Float32 {
			f = float64(float32(f))
		}
		return types.Value{Float: f}
	case types.WideLane:
		for {
			small := types.WideOf(r.Int64N(200) - 100)
			unsigned := decimal128.FromU64(r.Uint64())
			large := decimal128.New(int64(r.Uint64())>>r.IntN(64), r.Uint64())
			w := pick(r, small, unsigned, large)
			if t.Holds(w) {
				return types.Value{Wide: w}
			}
		}
	}
	return types.Value{Bytes: text(r, t)}
}

func integer(r *rand.Rand, t types.Type) int64 {
	lo, hi := t.Bounds()
	usual := r.Int64N(200) - 100
	switch {
	case t.Kind == types.Time:
		if TimesOfDay {
			lo, hi = 0, t.PerDay()
		}
		hi, usual = hi-1, r.Int64N(86400)*kernels.Pow10[t.Scale]
	case t.HasDate():
		if t.Scale < 9 {
			lo, hi = calendar.Days(1, 1, 1)*t.PerDay(), calendar.Days(10000, 1, 1)*t.PerDay()-1
		} else {
			lo, hi = -9e18, 9e18
		}
		usual = (calendar.Days(2026, 12, 20)+usual)*t.PerDay() + pick(r, 0, r.Int64N(t.PerDay()))
	}
	if r.IntN(5) > 0 && usual >= lo && usual <= hi {
		return usual
	}
	return pick(r, lo, hi, 0, lo+int64(r.Uint64N(uint64(hi-lo))))
}

func text(r *rand.Rand, t types.Type) string {
	if t.Shape != nil {
		return string(appendNested(nil, r, t.Shape))
	}
	switch t.Kind {
	case types.UUID:
		return fmt.Sprintf("%08x-%04x-%04x-%04x-%012x", r.Uint32(), r.IntN(1<<16), r.IntN(1<<16), r.IntN(1<<16), r.Int64N(1<<48))
	case types.JSON:
		return pick(r, `{}`, `[1,2.5,null]`, `{"a":{"b":"x,\"y\"\n"}}`, fmt.Sprintf(`{"n":%d}`, r.IntN(100)))
	}
	parts := []string{
		"a", "b", "ab", "Z", "07", "7", " ", ",", ";", `"`, "'", "\n", "\r\n", "\t", `\`, "%", "_", "/", "=", "..",
		"null", "NULL", "é", "東", "🍜", strings.Repeat("long ", 20),
	}
	if t.Kind == types.Binary {
		parts = append(parts, "\x00", "\xff", "\xff\xff", "\x80")
	}
	var s strings.Builder
	for range r.IntN(4) {
		s.WriteString(pick(r, parts...))
	}
	return s.String()
}

// Rows returns each row of a view as values.
func Rows(v table.View) [][]types.Value {
	batch := vector.NewBatch(len(v.Schema))
	v.ReadAll(batch)
	rows := make([][]types.Value, v.Len())
	for i := range rows {
		for _, column := range batch {
			rows[i] = append(rows[i], column.Value(i))
		}
	}
	return rows
}

// Diff describes the first difference in schema, values or order, or returns "".
func Diff(got, want table.View) string {
	if !got.Schema.Equal(want.Schema) {
		return fmt.Sprintf("the schema is %v, want %v", got.Schema, want.Schema)
	}
	if got.Len() != want.Len() {
		return fmt.Sprintf("there are %d rows, want %d", got.Len(), want.Len())
	}
	wanted := Rows(want)
	for i, row := range Rows(got) {
		for c, f := range got.Schema {
			g, w := row[c], wanted[i][c]
			if g.Null != w.Null || f.Type.Format(g) != f.Type.Format(w) {
				return fmt.Sprintf("row %d of %s %s is %q, want %q", i, f.Name, f.Type, f.Type.Format(g), f.Type.Format(w))
			}
		}
	}
	return ""
}
