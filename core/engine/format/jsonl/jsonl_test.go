package jsonl

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
)

func readTexts(content []byte, keys ...string) ([][]types.Value, error) {
	var schema types.Schema
	for _, key := range keys {
		schema = append(schema, types.Field{Name: key, Type: types.Of(types.Text)})
	}
	format := Definition.Format(schema, source.Options{})
	rows, err := sourcetest.Read(format, store.Bytes(content))
	if err != nil {
		return nil, err
	}
	return tabletest.Rows(rows.View()), sourcetest.CheckSpans(format, store.Bytes(content))
}

func TestWeReadWhatTheStandardLibraryWrites(t *testing.T) {
	// Keys that start alike, and long ones, try the shortcut from one value to the next.
	keys := []string{"a", "ab", `"<`, "a key of more than three words, 1", "a key of more than three words, 2"}
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.MapOf(rapid.SampledFrom(keys), rapid.StringN(0, 20, -1)), 1, 8).Draw(t, "rows")
		content := tabletest.Must(json.MarshalIndent(want, "", rapid.SampledFrom([]string{"", "  "}).Draw(t, "indent")))
		got, err := readTexts(content, keys...)
		if err != nil || len(got) != len(want) {
			t.Fatalf("%s gives %d rows, %v", content, len(got), err)
		}
		for i, row := range got {
			for c, v := range row {
				if text, present := want[i][keys[c]]; v.Null == present || v.Bytes != text {
					t.Fatalf("%s: row %d has %+v for %q", content, i, v, keys[c])
				}
			}
		}
	})
}

func TestEveryLineThatWeWriteIsValidJSON(t *testing.T) {
	rows := tabletest.Random(1, 300, tabletest.Types...).View()
	var content bytes.Buffer
	w := tabletest.Must(Definition.NewWriter(&content, rows.Schema, source.Options{}))
	tabletest.Must(0, w.Write(rows))
	tabletest.Must(w.Close())
	for line := range bytes.Lines(content.Bytes()) {
		var object map[string]any
		if err := json.Unmarshal(line, &object); err != nil || len(object) != len(rows.Schema) {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

func TestAWindowMayEndAtAnyByteOfAnObject(t *testing.T) {
	const row, window = `{"a":"\"\u00e9","b":123,"c":[{"x":"]"}],"d":null}` + "\r\n", 256 << 10
	for shift := range len(row) + 1 {
		first := `{"a":"` + strings.Repeat("x", window-len(row)-9+shift) + "\"}\n"
		got, err := readTexts([]byte(first+row+row), "a", "b", "c", "d")
		if err != nil || len(got) != 3 {
			t.Fatalf("shifted by %d: %d rows, %v", shift, len(got), err)
		}
		for _, r := range got[1:] {
			if r[0].Bytes != `"é` || r[1].Bytes != "123" || r[2].Bytes != `[{"x":"]"}]` || !r[3].Null {
				t.Errorf("shifted by %d: %+v", shift, r)
			}
		}
	}
}
