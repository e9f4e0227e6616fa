// Package tabletest draws random tables for property tests, and compares tables.
package tabletest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/table"
)

// Types holds every kind, with each width and unit that takes its own code path.
var Types = []table.Type{
	table.Of(table.Int64), table.Of(table.Text), table.Of(table.Float64), table.Of(table.Date),
	table.Of(table.Bool), table.Of(table.Int8), table.Of(table.Int16), table.Of(table.Int32),
	table.Of(table.Uint8), table.Of(table.Uint16), table.Of(table.Uint32), table.Of(table.Uint64),
	table.Of(table.Float32), table.DecimalOf(7, 2), table.DecimalOf(18, 4), table.DecimalOf(21, 0), table.DecimalOf(38, 10),
	table.Of(table.Time), {Kind: table.Time, Scale: 3}, {Kind: table.Time, Scale: 9},
	table.Of(table.Timestamp), {Kind: table.Timestamp, Scale: 3, UTC: true}, {Kind: table.Timestamp, Scale: 9},
	table.Of(table.Binary), table.Of(table.UUID), table.Of(table.JSON),
}

// Table draws a table of 1 to 5 columns, named c0, c1 and so on, and up to maxRows rows.
func Table(t *rapid.T, maxRows int) *table.Table {
	types := rapid.SliceOfN(rapid.SampledFrom(Types), 1, 5).Draw(t, "types")
	return Random(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, maxRows).Draw(t, "rows"), types...)
}

// Random returns the table of a seed. Its columns vary in their share of
// nulls, their number of distinct values, and their runs.
func Random(seed uint64, rows int, types ...table.Type) *table.Table {
	r := rand.New(rand.NewPCG(seed, 0))
	schema, columns := make(table.Schema, len(types)), make([]*table.Vector, len(types))
	for c, typ := range types {
		schema[c], columns[c] = table.Field{Name: fmt.Sprintf("c%d", c), Type: typ}, table.VectorOf(typ)
		pool := make([]table.Value, pick(r, 1, 3, 20, rows+1))
		for i := range pool {
			pool[i] = Value(r, typ)
		}
		nulls, stay := pick(r, 0, 0, 0, 0.1, 0.1, 0.6, 1), pick(r, 0, 0, 0.9, 0.995)
		var v table.Value
		for i := range rows {
			if i == 0 || r.Float64() >= stay {
				v = pick(r, pool...)
				if r.Float64() < nulls {
					v = table.Value{Null: true}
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
func Value(r *rand.Rand, t table.Type) table.Value {
	switch t.Lane() {
	case table.IntLane:
		return table.Value{Int: integer(r, t)}
	case table.FloatLane:
		f := pick(r, math.NaN(), math.Inf(1), math.Inf(-1), 0, math.Copysign(0, -1), 1e-30, -1e30, r.NormFloat64())
		if r.IntN(4) > 0 {
			f = float64(r.IntN(2000)-1000) / pick(r, 1.0, 4, 10)
		}
		if t.Kind == table.Float32 {
			f = float64(float32(f))
		}
		return table.Value{Float: f}
	case table.WideLane:
		for {
			w := pick(r, table.WideOf(r.Int64N(200)-100), decimal128.FromU64(r.Uint64()), decimal128.New(int64(r.Uint64())>>r.IntN(64), r.Uint64()))
			if t.Holds(w) {
				return table.Value{Wide: w}
			}
		}
	}
	return table.Value{Bytes: text(r, t)}
}

func integer(r *rand.Rand, t table.Type) int64 {
	lo, hi := t.Bounds()
	usual := r.Int64N(200) - 100
	switch {
	case t.Kind == table.Time:
		hi, usual = hi-1, r.Int64N(86400)*table.Pow10[t.Scale]
	case t.HasDate():
		if t.Scale < 9 {
			lo, hi = table.Days(1, 1, 1)*t.PerDay(), table.Days(10000, 1, 1)*t.PerDay()-1
		} else {
			lo, hi = -9e18, 9e18
		}
		usual = (table.Days(2026, 12, 20)+usual)*t.PerDay() + pick(r, 0, r.Int64N(t.PerDay()))
	}
	if r.IntN(5) > 0 && usual >= lo && usual <= hi {
		return usual
	}
	return pick(r, lo, hi, 0, lo+int64(r.Uint64N(uint64(hi-lo))))
}

func text(r *rand.Rand, t table.Type) string {
	if t.Shape != nil {
		return string(appendNested(nil, r, t.Shape))
	}
	switch t.Kind {
	case table.UUID:
		return fmt.Sprintf("%08x-%04x-%04x-%04x-%012x", r.Uint32(), r.IntN(1<<16), r.IntN(1<<16), r.IntN(1<<16), r.Int64N(1<<48))
	case table.JSON:
		return pick(r, `{}`, `[1,2.5,null]`, `{"a":{"b":"x,\"y\"\n"}}`, fmt.Sprintf(`{"n":%d}`, r.IntN(100)))
	}
	parts := []string{
		"a", "b", "ab", "Z", "07", "7", " ", ",", ";", `"`, "'", "\n", "\r\n", "\t", `\`, "%", "_", "/", "=", "..",
		"null", "NULL", "é", "東", "🍜", strings.Repeat("long ", 20),
	}
	if t.Kind == table.Binary {
		parts = append(parts, "\x00", "\xff", "\xff\xff", "\x80")
	}
	var s strings.Builder
	for range r.IntN(4) {
		s.WriteString(pick(r, parts...))
	}
	return s.String()
}

// Rows returns each row of a view as values.
func Rows(v table.View) [][]table.Value {
	batch := table.NewBatch(len(v.Schema))
	v.ReadAll(batch)
	rows := make([][]table.Value, v.Len())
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
