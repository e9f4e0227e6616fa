package orc

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// fixtureRows is the table that tools/interop/orc_fixtures.py has pyarrow write to testdata.
func fixtureRows() table.View {
	var schema types.Schema
	var columns []*vector.Vector
	add := func(name, typ string, null func(i int64) bool, value func(i int64) types.Value) {
		t, _ := types.ParseType(typ)
		v := vector.Of(t)
		for i := range int64(1500) {
			v.Append(value(i))
			if null(i) {
				v.SetNull(int(i))
			}
		}
		schema, columns = append(schema, types.Field{Name: name, Type: t}), append(columns, v)
	}
	some := func(i int64) bool { return i%11 == 3 }
	add("id", "int64", func(int64) bool { return false }, func(i int64) types.Value { return types.Value{Int: i} })
	add("flag", "bool", some, func(i int64) types.Value { return types.Value{Int: []int64{1, 0, 0}[i%3]} })
	add("tiny", "int8", some, func(i int64) types.Value { return types.Value{Int: i/5%200 - 100} })
	add("outliers", "int32", some, func(i int64) types.Value {
		n := i*7%13 - 1000
		if i%97 == 0 {
			n += 1e9
		}
		return types.Value{Int: n}
	})
	add("ratio", "float32", some, func(i int64) types.Value {
		if i%200 == 0 {
			return types.Value{Float: math.NaN()}
		}
		return types.Value{Float: float64(i) / 4}
	})
	add("price", "decimal(9,2)", some, func(i int64) types.Value { return types.Value{Int: i*37 - 5000} })
	add("day", "date", some, func(i int64) types.Value { return types.Value{Int: calendar.Days(1969, 12, 1) + i/10} })
	add("moment", "timestamp_ns", some, func(i int64) types.Value { return types.Value{Int: (i - 700) * 250_000_100} })
	add("word", "text", some, func(i int64) types.Value { return types.Value{Bytes: fmt.Sprint("w", i*7%1000)} })
	const record = "struct<n: int32, tags: list<text>, sizes: map<text, int16>>"
	add("record", record, func(i int64) bool { return i%5 == 0 }, func(i int64) types.Value {
		tags := []string{"null", `["a"]`, `["a",null]`, `["a",null,"b"]`}[i%4]
		sizes := []string{"", fmt.Sprint(`"x":`, i%9)}[i%2]
		return types.Value{Bytes: fmt.Sprintf(`{"n":%d,"tags":%s,"sizes":{%s}}`, i, tags, sizes)}
	})
	return tabletest.Must(table.New(schema, columns...)).View()
}

func fixture(name string) store.Bytes {
	return tabletest.Must(os.ReadFile(filepath.Join("testdata", name+".orc")))
}

var fixtures = []string{"none", "zlib", "snappy-version-0.11", "lz4-stripes", "zstd-bloom"}

func TestPyarrowsFilesAreReadWholeAndBySeeking(t *testing.T) {
	rows := fixtureRows()
	for _, name := range fixtures {
		t.Run(name, func(t *testing.T) {
			blob := fixture(name)
			if err := sourcetest.Check(Format{}, blob, rows); err != nil {
				t.Fatal(err)
			}
			for _, id := range []int{0, 650, 1499} {
				r := tabletest.Must(ask(blob, fmt.Sprint("SELECT * FROM t WHERE id = ", id), ""))
				diff := tabletest.Diff(tabletest.Must(table.New(rows.Schema, r.Columns...)).View(), rows.Slice(id, id+1))
				if diff != "" || r.Cost.RowsExamined > 200 {
					t.Errorf("row %d, among %d examined: %s", id, r.Cost.RowsExamined, diff)
				}
			}
			checkQueries(rows, blob, 1, 40, t.Fatalf)
		})
	}
}

func TestPyarrowsBloomFiltersHashAsOursDo(t *testing.T) {
	rows := fixtureRows()
	r := tabletest.Must(Format{}.Open(store.Unmetered(fixture("zstd-bloom"))))
	for _, name := range []string{"id", "outliers", "ratio", "day", "word"} {
		column, passed := rows.Schema.Index(name), 0
		filter := tabletest.Must(r.(source.BloomFilterer).BloomFilter(0, column))
		for i, row := range tabletest.Rows(rows.Project([]int{column})) {
			if !row[0].Null && !filter(row[0]) {
				t.Fatalf("the filter of %s lacks row %d", name, i)
			}
			if filter(types.Value{Int: int64(5000 + i), Float: float64(5000 + i), Bytes: fmt.Sprint(i)}) {
				passed++
			}
		}
		if passed > rows.Len()/5 {
			t.Errorf("the filters of %s pass %d absent values", name, passed)
		}
	}
}
