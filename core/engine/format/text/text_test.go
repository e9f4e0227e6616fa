package text_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/csv"
	"github.com/scanlab/scanlab/core/engine/format/jsonl"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

var definitions = []*source.Definition{csv.Definition, jsonl.Definition}

func write(d *source.Definition, rows table.View, o source.Options) (source.Format, store.Bytes) {
	var out bytes.Buffer
	w := tabletest.Must(d.NewWriter(&out, rows.Schema, o))
	if err := w.Write(rows); err != nil {
		panic(err)
	}
	tabletest.Must(w.Close())
	return d.Format(rows.Schema, o), out.Bytes()
}

func check(d *source.Definition, rows table.View, o source.Options) error {
	format, file := write(d, rows, o)
	return sourcetest.Check(format, file, rows)
}

func TestALayoutReadsBackEveryTypeAndNull(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := source.Options{Codec: codec.Spec{Kind: codec.Kind(rapid.IntRange(0, len(codec.Names)-1).Draw(t, "codec"))}}
		rows := tabletest.Table(t, 100).View()
		for _, d := range definitions {
			if err := check(d, rows, o); err != nil {
				t.Fatalf("%s: %v", d.Name, err)
			}
		}
	})
}

func TestRowsSurviveTheEdgesOfWindowsAndBatches(t *testing.T) {
	long := types.Value{Bytes: strings.Repeat("a \"long\",\r\nvalue ", 40_000)}
	texts := vector.Of(types.Of(types.Text), types.Value{Null: true}, long, types.Value{}, long, types.Value{Null: true})
	for _, rows := range []*table.Table{
		tabletest.Random(1, 2500, tabletest.Types...),
		tabletest.Random(4, 40, slices.Repeat([]types.Type{types.Of(types.Date)}, 1200)...),
		tabletest.Random(2, 9000, types.Of(types.Text)),
		tabletest.Must(table.New(types.Schema{{Name: "only", Type: texts.Type}}, texts)),
	} {
		for _, d := range definitions {
			if err := check(d, rows.View(), source.Options{}); err != nil {
				t.Errorf("%s, %d rows: %v", d.Name, rows.Len(), err)
			}
		}
	}
}

func TestJSONThatIsNoObjectReadsBackUnchanged(t *testing.T) {
	values := vector.Of(types.Of(types.JSON), types.Value{Null: true})
	for _, value := range []string{`null`, `"a"`, `1.50`, `true`, `{ "a": 1 }`, "[1,\n2]", `{broken`, ``} {
		values.AppendBytes([]byte(value))
	}
	for _, d := range definitions {
		rows := tabletest.Must(table.New(types.Schema{{Name: "j", Type: values.Type}}, values)).View()
		if err := check(d, rows, source.Options{}); err != nil {
			t.Errorf("%s: %v", d.Name, err)
		}
	}
}

func TestFilesAreWrittenAndSharedOutAsDocumented(t *testing.T) {
	null := types.Value{Null: true}
	ids := vector.Of(types.Of(types.Int64), types.Value{Int: 7}, types.Value{Int: 80}, null)
	notes := vector.Of(types.Of(types.Text), types.Value{Bytes: "007"}, types.Value{}, null)
	rows := tabletest.Must(table.New(types.Schema{{Name: "id", Type: ids.Type}, {Name: "a,b", Type: notes.Type}}, ids, notes)).View()
	for i, want := range []struct{ file, shares string }{
		{"id,\"a,b\"\n7,\"007\"\n80,\"\"\n\"\",\n", "[5 7]"},
		{`{"id":7,"a,b":"007"}` + "\n" + `{"id":80,"a,b":""}` + "\n" + `{"id":null,"a,b":null}` + "\n", "[7 11]"},
	} {
		format, file := write(definitions[i], rows, source.Options{})
		parts := tabletest.Must(tabletest.Must(format.Explain(file)).Children())
		if shares := fmt.Sprint(parts[len(parts)-1].ColumnBytes); string(file) != want.file || shares != want.shares {
			t.Errorf("wrote %q with column bytes %s, want %q and %s", file, shares, want.file, want.shares)
		}
	}
}

func TestAScanReadsEachByteOnceInOneRequest(t *testing.T) {
	rows := tabletest.Random(3, 30_000, types.Of(types.Int64), types.Of(types.Timestamp)).View()
	for _, d := range definitions {
		for _, kind := range []codec.Kind{codec.None, codec.Gzip, codec.Zstd} {
			format, file := write(d, rows, source.Options{Codec: codec.Spec{Kind: kind}})
			var meter store.Meter
			cursor := tabletest.Must(tabletest.Must(format.Open(meter.Open(file))).Scan(source.Request{}))
			count := 0
			for n := -1; n != 0; count += n {
				n = tabletest.Must(cursor.Next())
			}
			if count != rows.Len() || meter.DataBytes != file.Size() || meter.Requests != 1 {
				t.Errorf("%s %s: %d rows from %d of %d bytes in %d requests",
					d.Name, kind, count, meter.DataBytes, file.Size(), meter.Requests)
			}
		}
	}
}
