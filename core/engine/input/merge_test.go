package input_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/input"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func typeNamed(name string) types.Type {
	t, ok := types.ParseType(name)
	if !ok {
		panic("no type " + name)
	}
	return t
}

// vectorOf parses values as their type prints them; ∅ is null.
func vectorOf(t types.Type, texts ...string) *vector.Vector {
	vec := vector.Of(t)
	for _, text := range texts {
		v, ok := t.Parse([]byte(text))
		if text == "∅" {
			v = types.Value{Null: true}
		} else if !ok {
			panic(fmt.Sprintf("%s is no %s", text, t))
		}
		vec.Append(v)
	}
	return vec
}

// filesOf makes a Parquet file with the column v for each text such as "int64|1|2".
func filesOf(columns ...string) (files []store.File) {
	for i, column := range columns {
		texts := strings.Split(column, "|")
		values := vectorOf(typeNamed(texts[0]), texts[1:]...)
		rows := tabletest.Must(table.New(types.Schema{{Name: "v", Type: values.Type}}, values))
		files = append(files, store.File{Path: strconv.Itoa(i) + ".parquet", Blob: written(rows.View(), "parquet")[0].Blob})
	}
	return files
}

func TestFilesOfDifferentTypesKeepEveryValue(t *testing.T) {
	const id, uuid = "1712345678901234567", "30313233-3435-3637-3839-616263646566"
	for _, c := range [][3]string{
		{"int64|7", "float64|1.5", "float64 / 7.0 / 1.5"},
		{"int64|" + id, "float64|12|∅", "int64 / " + id + " / 12 / ∅"},
		{"int64|" + id, "float32|0.1", "decimal(38,1) / " + id + ".0 / 0.1"},
		{"uint64|18446744073709551615", "float64|1", "decimal(38,0) / 18446744073709551615 / 1"},
		{"decimal(38,2)|12345678901234567.89", "float64|0.125", "decimal(38,3) / 12345678901234567.890 / 0.125"},
		{"decimal(38,2)|1.25", "float64|NaN", "float64 / 1.25 / NaN"},
		{"decimal(38,30)|0.5", "int64|" + id, "decimal(38,1) / 0.5 / " + id + ".0"},
		{`binary|Z\xC3\xBC\x27`, "text|Zü'", "text / Zü' / Zü'"},
		{`binary|\xFF`, "text|ü", `binary / \xFF / \xC3\xBC`},
		{"binary|0123456789abcdef", "uuid|" + uuid, "uuid / " + uuid + " / " + uuid},
		{"timestamp|9999-12-31", "timestamp_ns|2026-09-14 08:00:00.25", "timestamp / 9999-12-31 00:00:00 / 2026-09-14 08:00:00.250000"},
		{"date|0001-01-01", "timestamp_ns|2026-09-14", "timestamp / 0001-01-01 00:00:00 / 2026-09-14 00:00:00"},
		{"date|infinity", "timestamp_ns|2026-09-14", "timestamp_ns / infinity / 2026-09-14 00:00:00"},
		{"date|-infinity|0001-01-01|infinity", "timestamp_ns|2026-09-14",
			"timestamp / -infinity / 0001-01-01 00:00:00 / infinity / 2026-09-14 00:00:00"},
		{"duration_ms|2", "duration_ns|5", "duration_ns / 2000000 / 5"},
		{"duration_s|10000000000", "duration_ns|5000", "duration_us / 10000000000000000 / 5"},
		{`list<duration_s>|[2]`, `list<duration_ms>|[5]`, "list<duration_ms> / [2000] / [5]"},
		{`list<int64>|[` + id + `]`, `list<float64>|[2.0,null]`, "list<int64> / [" + id + "] / [2,null]"},
		{`map<binary, int32>|{"\\xC3\\xBC":1}`, `map<text, float64>|{"ü":0.5}`, `map<text, float64> / {"ü":1.0} / {"ü":0.5}`},
		{`list<struct<aB: int32>>|[{"aB":1}]`, `list<struct<ab: int64>>|[{"ab":2}]`, `list<struct<aB: int64>> / [{"aB":1}] / [{"aB":2}]`},
		{`struct<a: int32, A: int32>|{"a":1,"A":2}`, `struct<A: int32>|{"A":3}`,
			`struct<a: int32, A: int32> / {"a":1,"A":2} / {"a":null,"A":3}`},
		{`struct<a: int32>|{"a":null}`, `struct<a: list<date>>|{"a":[]}`, `struct<a: list<date>> / {"a":null} / {"a":[]}`},
	} {
		_, rows, err := load(filesOf(c[0], c[1]), "")
		if err != nil {
			t.Errorf("%s and %s: %v", c[0], c[1], err)
		} else if got := show(rows.View()); got != "v "+c[2] {
			t.Errorf("%s and %s:\n got %s\nwant v %s", c[0], c[1], got, c[2])
		}
	}
}

func TestDigitsThatAMergeCutsAreToldOf(t *testing.T) {
	for fraction, cut := range map[string]bool{".123456789": true, ".123456": false} {
		in := tabletest.Must(input.Open(filesOf("timestamp|9999-12-31", "timestamp_ns|2026-09-14 08:00:00"+fraction), "", nil))
		if strings.Contains(notesOf(in), "in 1.parquet are cut") != cut {
			t.Errorf("%s: %s", fraction, notesOf(in))
		}
	}
}

func TestAMergeWithTwoReadingsNamesTheFilesAndAWayOut(t *testing.T) {
	for _, files := range [][]store.File{
		filesOf("int64|1712345678901234567", "float64|NaN"),
		filesOf("duration_ms|1", "int64|1"),
		filesOf("list<duration_ms>|[1]", "list<int64>|[1]"),
	} {
		var ambiguity *input.Ambiguity
		_, _, err := load(files, "")
		if !errors.As(err, &ambiguity) || !strings.Contains(ambiguity.Message, "0.parquet") ||
			!strings.Contains(ambiguity.Message, "1.parquet") {
			t.Fatalf("got %v", err)
		}
		for _, choice := range ambiguity.Choices {
			if _, _, err := load(files, choice); err != nil {
				t.Errorf("%s: %v", choice, err)
			}
		}
	}
}

// family is several types that writers use for one kind of value. meaning writes a value in the same way for all of them.
type family struct {
	types   []string
	draw    func(r *rand.Rand, t types.Type) types.Value
	meaning func(t types.Type, v types.Value) string
}

var families = []family{
	{
		types: []string{"int16", "uint32", "int64", "float32", "float64", "decimal(9,2)", "decimal(30,4)"},
		draw: func(r *rand.Rand, t types.Type) types.Value {
			text := strconv.Itoa(r.IntN(1000))
			if (t.Kind == types.Int64 || t.Precision == 30) && r.IntN(4) == 0 {
				text = strconv.FormatInt(r.Int64(), 10)
			} else if !t.IsInteger() && r.IntN(4) == 0 {
				text += ".25"
			}
			return vectorOf(t, text).Value(0)
		},
		meaning: func(t types.Type, v types.Value) string {
			n, _ := new(big.Rat).SetString(t.Format(v))
			return n.RatString()
		},
	},
	{
		types: []string{"text", "binary"},
		draw: func(r *rand.Rand, _ types.Type) types.Value {
			return types.Value{Bytes: []string{"", "Zürich", "L'Isle", `a\x41`, "7"}[r.IntN(5)]}
		},
		meaning: func(_ types.Type, v types.Value) string { return v.Bytes },
	},
	{
		types: []string{"date", "timestamp_ms", "timestamp", "timestamp_ns"},
		draw: func(r *rand.Rand, t types.Type) types.Value {
			if t.Scale < 9 && r.IntN(8) == 0 {
				return vectorOf(t, []string{"0001-01-01", "9999-12-31"}[r.IntN(2)]).Value(0)
			}
			step := max(1, t.PerDay()/86_400e6) // Whole microseconds, which every merge keeps.
			return types.Value{Int: r.Int64N(20_000*t.PerDay()/step) * step}
		},
		meaning: func(t types.Type, v types.Value) string { return big.NewRat(v.Int, t.PerDay()).String() },
	},
	{
		types: []string{"duration_s", "duration_ms", "duration_us", "duration_ns"},
		draw:  func(r *rand.Rand, _ types.Type) types.Value { return types.Value{Int: r.Int64N(2e6) - 1e6} },
		meaning: func(t types.Type, v types.Value) string {
			return big.NewRat(v.Int, kernels.Pow10[t.Unit.Digits()]).String()
		},
	},
}

func (f family) describe(t types.Type, v types.Value) string {
	if v.Null {
		return "∅"
	}
	return f.meaning(t, v)
}

// driftingFile writes one file of a folder. Each family has a column, and a field in the struct s; the file may lack
// either, or name it in capitals. It returns the meaning of each value, by the query that selects it.
func driftingFile(r *rand.Rand) (store.Blob, map[string][]string) {
	n := 1 + r.IntN(5)
	name := func(lower string) string { return []string{lower, strings.ToUpper(lower)}[r.IntN(2)] }
	schema, fields := types.Schema{{Name: "id", Type: types.Of(types.Int64)}}, types.Schema{{Name: "id", Type: types.Of(types.Int64)}}
	columns := []*vector.Vector{vectorOf(schema[0].Type, slices.Repeat([]string{"1"}, n)...)}
	objects, meanings := slices.Repeat([]string{`{"id":1`}, n), map[string][]string{}
	for _, i := range r.Perm(2 * len(families)) {
		f, key := families[i/2], "c"+strconv.Itoa(i/2)
		values := vector.Of(typeNamed(f.types[r.IntN(len(f.types))]))
		lacks, selected := r.IntN(5) == 0, []string{key, "s." + key}[i%2]
		for row := range n {
			v := f.draw(r, values.Type)
			v.Null = lacks || r.IntN(5) == 0
			values.Append(v)
			meanings[selected] = append(meanings[selected], f.describe(values.Type, values.Value(row)))
		}
		field := types.Field{Name: name(key), Type: values.Type}
		if !lacks && i%2 == 0 {
			schema, columns = append(schema, field), append(columns, values)
		} else if !lacks {
			fields = append(fields, field)
			for row := range objects {
				objects[row] += fmt.Sprintf(",%q:%s", field.Name, values.AppendJSON(nil, row))
			}
		}
	}
	for row := range objects {
		objects[row] += "}"
	}
	schema = append(schema, types.Field{Name: name("s"), Type: types.StructOf(fields...)})
	rows := tabletest.Must(table.New(schema, append(columns, vectorOf(types.StructOf(fields...), objects...))...))
	line := []string{"parquet", "parquet rowgroup=2", "orc"}[r.IntN(3)]
	return written(rows.View(), line)[0].Blob, meanings
}

func TestAFolderWhoseFilesDifferInSchemaHasTheRowsThatWentIn(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 2))
		var files []store.File
		want := map[string][]string{}
		for i := range 2 + r.IntN(3) {
			blob, meanings := driftingFile(r)
			files = append(files, store.File{Path: "part-" + strconv.Itoa(i), Blob: blob})
			for selected, values := range meanings {
				want[selected] = append(want[selected], values...)
			}
		}
		in, err := input.Open(files, "", nil)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		loaded := tabletest.Must(scan.Load(in.Data, 1<<30, nil))
		rewritten := tabletest.Must(input.Open(written(loaded.View(), "parquet"), "", nil))
		for selected, values := range want {
			for _, from := range []*input.Input{in, rewritten} {
				got, err := selectMeanings(from, selected)
				if err != nil && !slices.ContainsFunc(values, func(v string) bool { return v != "∅" }) {
					continue // No file has the column.
				}
				if err != nil || !slices.Equal(got, values) {
					t.Fatalf("seed %d, %s of %v: %v\n got %q\nwant %q", seed, selected, from.Data.Schema, err, got, values)
				}
			}
		}
	}
}

func selectMeanings(in *input.Input, selected string) (meanings []string, _ error) {
	plan, err := scan.Prepare("SELECT "+selected+" FROM t", in.Data.Schema)
	if err != nil {
		return nil, err
	}
	answer := tabletest.Must(plan.Run(in.Data, scan.Options{MaxRows: 100})).Columns[0]
	f := families[selected[len(selected)-1]-'0']
	for row := range answer.Len {
		meanings = append(meanings, f.describe(answer.Type, answer.Value(row)))
	}
	return meanings, nil
}
