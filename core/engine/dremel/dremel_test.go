package dremel_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/dremel"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/vector"
)

const pair = "message m { repeated group a { optional int32 x; " +
	"repeated group b (MAP) { repeated group e { required string k; optional int32 v; } } } }"

func TestAnyNestedValueComesBackFromItsColumns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typ := tabletest.Nested(t, 4)
		root, rows := dremel.FromType("c", typ), tabletest.Rows(tabletest.Random(rapid.Uint64().Draw(t, "seed"), 20, typ).View())
		if root.ValueType() != typ {
			t.Fatalf("%s comes back as %s", typ, root.ValueType())
		}
		shredder := dremel.NewShredder(root)
		for _, row := range rows {
			if err := shredder.Add([]byte(row[0].Bytes)); err != nil {
				t.Fatal(err)
			}
		}
		var a dremel.Assembler
		a.Start(root, shredder.Columns)
		for i, row := range rows {
			if i%3 == 1 {
				a.Skip()
			} else if got, err := a.Append(nil); err != nil || string(got) != string(vector.Of(typ, row[0]).AppendJSON(nil, 0)) {
				t.Fatalf("%s comes back as %s, %v", row[0].Bytes, got, err)
			}
		}
	})
}

func TestOlderWaysToWriteAListAreReadAsParquetSays(t *testing.T) {
	for field, want := range map[string]string{
		"repeated int32 f;": "list<int32>",
		"optional group f (LIST) { repeated int32 element; }":                                      "list<int32>",
		"optional group f (LIST) { repeated group e { required string s; required int32 n; } }":    "list<struct<s: text, n: int32>>",
		"optional group f (LIST) { repeated group array (LIST) { repeated int32 array; } }":        "list<list<int32>>",
		"optional group f (LIST) { repeated group e { repeated int32 n; } }":                       "list<struct<n: list<int32>>>",
		"optional group f (LIST) { repeated group array { required string s; } }":                  "list<struct<s: text>>",
		"optional group f (LIST) { repeated group f_tuple { required string s; } }":                "list<struct<s: text>>",
		"optional group f (LIST) { repeated group bag { optional string s; } }":                    "list<text>",
		"optional group f (MAP) { repeated group map { required string str; required int32 n; } }": "map<text, int32>",
		"optional group f (MAP) { repeated group key_value { required int32 key; } }":              "list<int32>",
		"optional group f (LIST) { optional int32 n; }":                                            "struct<n: int32>",
	} {
		if got := tabletest.Must(dremel.Parse("message m { " + field + " }")).Field("f").ValueType(); got.String() != want {
			t.Errorf("%s is read as %s, want %s", field, got, want)
		}
	}
}

func TestAValueThatBreaksTheSchemaIsPointedAt(t *testing.T) {
	root := tabletest.Must(dremel.Parse("message m { required int32 id; repeated group g { optional string s; } }"))
	for record, want := range map[string]string{
		`{}`:                         `{}: m.id is required, but is missing here`,
		`{"id":1.5}`:                 `1.5: m.id takes int32, but the value is 1.5`,
		`{"id":1,"h":2}`:             `h: m has no field "h"`,
		`{"id":1,"g":{}}`:            `{}: m.g is repeated, so it takes a list in [ ]`,
		`{"id":1,"g":[null]}`:        `null: the elements of m.g can't be null`,
		`{"id":1,"g":[3]}`:           `3: m.g is a group, so it takes an object in { }`,
		`{"id":1,"g":[{"s":["x"]}]}`: `["x"]: m.g.s takes text, but the value is ["x"]`,
	} {
		var misfit *dremel.ValueError
		err := dremel.NewShredder(root).Add([]byte(record))
		if !errors.As(err, &misfit) || fmt.Sprintf("%s: %v", misfit.Value, err) != want {
			t.Errorf("%s gives %v, want %s", record, err, want)
		}
	}
}

func TestAMistakeInASchemaIsPointedAt(t *testing.T) {
	for marked, want := range map[string]string{
		"message m { «requird» int32 a; }":                    "required",
		"message m { required «strng» a; }":                   "string",
		"message m { required int32 a «}»":                    "expected ;",
		"message m { required int32 a; optional int32 «a»; }": "already has",
		"message m { optional group g { «}» }":                "at least one field",
		"message m { required int32 a;«»":                     "ends where it needs }",
	} {
		_, err := dremel.Parse(strings.NewReplacer("«", "", "»", "").Replace(marked))
		var m *phrase.Mistake
		if !errors.As(err, &m) || m.Text[:m.Start]+"«"+m.Text[m.Start:m.End]+"»"+m.Text[m.End:] != marked ||
			m.Suggestion != want && !strings.Contains(m.Message, want) {
			t.Errorf("%s gives %+v", marked, m)
		}
	}
}

// FuzzLevels shreds any text by any schema, then changes a level and assembles.
func FuzzLevels(f *testing.F) {
	f.Add(pair, `{"a":[{"x":1,"b":[{"p":1,"q":null},{}]},{}]}`, uint8(1), uint8(0))
	f.Fuzz(func(t *testing.T, schema, record string, at, level uint8) {
		root, err := dremel.Parse(schema)
		if err != nil {
			return
		}
		shredder := dremel.NewShredder(root)
		if shredder.Add([]byte(record)) != nil {
			return
		}
		var a dremel.Assembler
		a.Start(root, shredder.Columns)
		if _, err := a.Append(nil); err != nil && !strings.Contains(err.Error(), "key") {
			t.Fatal(err)
		}
		c := shredder.Columns[int(at)%len(shredder.Columns)]
		c.Rep[int(at)%len(c.Rep)], c.Def[int(at)%len(c.Def)] = level&3, level>>2
		a.Start(root, shredder.Columns)
		_, _ = a.Append(nil)
	})
}

func BenchmarkShredAndAssemble(b *testing.B) {
	root, record := tabletest.Must(dremel.Parse(pair)), []byte(`{"a":[{"x":1,"b":[{"p":1,"q":null},{}]},{"x":22,"b":[]}]}`)
	shredder := dremel.NewShredder(root)
	a := new(dremel.Assembler)
	text := []byte(nil)
	for b.SetBytes(int64(len(record))); b.Loop(); shredder.Reset() {
		if err := shredder.Add(record); err != nil {
			b.Fatal(err)
		}
		a.Start(root, shredder.Columns)
		text = tabletest.Must(a.Append(text[:0]))
	}
}
