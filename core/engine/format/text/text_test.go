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
	long := table.Value{Bytes: strings.Repeat("a \"long\",\r\nvalue ", 40_000)}
	texts := table.VectorOf(table.Of(table.Text), table.Value{Null: true}, long, table.Value{}, long, table.Value{Null: true})
	for _, rows := range []*table.Table{
		tabletest.Random(1, 2500, tabletest.Types...),
		tabletest.Random(4, 40, slices.Repeat([]table.Type{table.Of(table.Date)}, 1200)...),
		tabletest.Random(2, 9000, table.Of(table.Text)),
		tabletest.Must(table.New(table.Schema{{Name: "only", Type: texts.Type}}, texts)),
	} {
		for _, d := range definitions {
			if err := check(d, rows.View(), source.Options{}); err != nil {
				t.Errorf("%s, %d rows: %v", d.Name, rows.Len(), err)
			}
		}
	}
}

func TestJSONThatIsNoObjectReadsBackUnchanged(t *testing.T) {
	values := table.VectorOf(table.Of(table.JSON), table.Value{Null: true})
	for _, value := range []string{`null`, `"a"`, `1.50`, `true`, `{ "a": 1 }`, "[1,\n2]", `{broken`, ``} {
		values.AppendBytes([]byte(value))
	}
	for _, d := range definitions {
		rows := tabletest.Must(table.New(table.Schema{{Name: "j", Type: values.Type}}, values)).View()
		if err := check(d, rows, source.Options{}); err != nil {
			t.Errorf("%s: %v", d.Name, err)
		}
	}
}

func TestFilesAreWrittenAndSharedOutAsDocumented(t *testing.T) {
	null := table.Value{Null: true}
	ids := table.VectorOf(table.Of(table.Int64), table.Value{Int: 7}, table.Value{Int: 80}, null)
	notes := table.VectorOf(table.Of(table.Text), table.Value{Bytes: "007"}, table.Value{}, null)
	rows := tabletest.Must(table.New(table.Schema{{Name: "id", Type: ids.Type}, {Name: "a,b", Type: notes.Type}}, ids, notes)).View()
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
	rows := tabletest.Random(3, 30_000, table.Of(table.Int64), table.Of(table.Timestamp)).View()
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
