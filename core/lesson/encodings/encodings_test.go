package encodings

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/parquet"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/lesson/internal/lessontest"
)

func sizesOf(view table.View) *ColumnSizes {
	return tabletest.Must(measure(arrange(view), codec.Spec{Kind: codec.Zstd}, func(float64) {}))
}

func typedIn(text string) table.View { return tabletest.Must(notations["typed"].read(text, listTypes)) }

func TestTheModelsGiveThePublishedSizesOfChannelAndDate(t *testing.T) {
	sales := tabletest.Must(sample.Load("sales", nil)).View()
	channel := sizesOf(tabletest.Must(salesChannels(sales)))
	date := sizesOf(sales.Project([]int{sales.Schema.Index("order_date")}))
	for want, got := range map[string]ModelSize{
		"864000 = 216,000 × 4":      channel.Models[0].Sizes[0],
		"216017 = 216,000 × 1 + 17": channel.Models[1].Sizes[0],
		"1472 = 184 × 8":            date.Models[2].Sizes[0],
		"432002 = 4 + 215,999 × 2":  date.Models[3].Sizes[0],
	} {
		if fmt.Sprint(got.Bytes, " = ", got.Formula) != want {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
	fixed := date.Models[0].Sizes[0]
	plain := date.Encodings[0].Sizes[0].Encoded
	if fixed.Bytes != 864_000 || plain != fixed.ColumnSize {
		t.Errorf("dates at 4 bytes each: modelled %+v, plain %+v", fixed, plain)
	}
	coded := date.Encodings[1].Sizes
	if coded[1].Encoded.Bytes > 2000 || coded[2].Encoded.Bytes < 216_000 {
		t.Errorf("sorted dates should be a few runs, and shuffled ones a byte each: %+v", coded)
	}
}

func TestTypedValuesGetTheFirstTypeThatLosesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"1, -2, null,3,": "int32 5", "1\n\n9000000000": "int64 3", "1.5, 2, 0.25": "float64 3", "007, 8": "text 2",
		"2026-09-14, 2026-09-15": "date 2", "2026-09-14 08:00:00\n2026-09-15": "timestamp 2", "true, FALSE": "bool 2",
		"a, b\r\nc": "text 2", "12345678901234567890123": "text 1", "0, 1": "int32 2",
		"\n1\n2": "int32 3", "1\n2\n": "int32 2", "1\n2\n\n": "int32 3", ", a": "text 2", "[1, 2,\n 3]": "int32 3", "１０、２０": "int32 2",
		"1,000\n2,500": "int32 2", "1,5\n2,5": "float64 2", "1,000 2,000": "int32 2", "10^9, 3": "int32 2", "北京，上海": "text 2",
	} {
		v := typedIn(text)
		if fmt.Sprint(v.Schema[0].Type, " ", v.Len()) != want {
			t.Errorf("%q is %d of %s, want %s", text, v.Len(), v.Schema[0].Type, want)
		}
	}
	for text, want := range map[string]string{
		" ":                               "type some",
		"1, x":                            `value 2, "x", is not of type int32`,
		"1,500":                           "one number or several",
		strings.Repeat("1,", maxValues+1): "at most",
	} {
		_, err := notations["typed"].read(text, listTypes[:1])
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}

func TestAWalkTracesRunsDifferencesAndPrefixesToTheirBits(t *testing.T) {
	for _, c := range []struct{ values, encoding, becomes, hex string }{
		{strings.Repeat("web,", 9) + "app", parquet.Dictionary, strings.Repeat("code 0|", 9) + "code 1", "0112000201"},
		{"100, 103, null, 105, 104", parquet.Delta, "|+3||+2|-1", "80010404c80101030000001c0000000000000000000000"},
		{"abc, abd, x", parquet.DeltaStrings, "shares 0|shares 2|shares 0", ""},
		{"abc, x", parquet.DeltaLength, "length 3|length 1", ""},
	} {
		w := tabletest.Must(walkThrough(typedIn(c.values), c.encoding))
		var becomes []string
		for _, v := range w.Values {
			becomes = append(becomes, v.Becomes)
		}
		got := w.Sections[len(w.Sections)-1].Hex
		if strings.Join(becomes, "|") != c.becomes || c.hex != "" && got != c.hex {
			t.Errorf("%s: got %q as %s", c.encoding, becomes, got)
		}
	}
}

func TestAWalkAccountsForEveryBitAndValueAndHasTheMeasuredSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typ := rapid.SampledFrom(tabletest.Types).Draw(t, "type")
		view := tabletest.Random(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 12).Draw(t, "rows"), typ).View()
		for _, e := range sizesOf(view).Encodings {
			w := tabletest.Must(walkThrough(view, e.Name))
			if len(w.Values) == view.Len() && w.Bytes != e.Sizes[0].Encoded.Bytes {
				t.Fatalf("%s: walked %d bytes, measured %+v", e.Name, w.Bytes, e.Sizes[0])
			}
			traced := make([]bool, len(w.Values))
			for _, s := range w.Sections {
				at := 0
				for _, step := range s.Steps {
					if step.Start != at || strings.Contains(step.Text, "%!") && view.Schema[0].Type.Lane() != types.BytesLane {
						t.Fatalf("%s: %+v follows bit %d", e.Name, step, at)
					}
					for _, row := range step.Values {
						traced[row] = true
					}
					at = step.End
				}
				if at != 4*len(s.Hex) {
					t.Fatalf("%s: %s ends at bit %d of %d", e.Name, s.Name, at, 4*len(s.Hex))
				}
			}
			if slices.Contains(traced, false) {
				t.Fatalf("%s leaves out a value", e.Name)
			}
		}
	})
}

func TestADictionaryFitsFallsBackOrIsDropped(t *testing.T) {
	var repeating, distinct strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&repeating, "visitor-%04d\n", i/5)
		fmt.Fprintf(&distinct, "visit-%04d\n", i)
	}
	view := typedIn(repeating.String())
	f := tabletest.Must(fallbackAt(view, 6000))
	if f.Outcome != "falls back" || !strings.Contains(f.Summary, "375 entries. The first 1,872 values stay as codes, and the other 3,128") {
		t.Errorf("got %+v", f)
	}
	f = tabletest.Must(fallbackAt(typedIn(distinct.String()), 0))
	if f.Outcome != "unused" {
		t.Errorf("got %+v", f)
	}
	file := tabletest.Must(layout.Build(view, tabletest.Must(layout.Parse("parquet codec=none", view.Schema)), 1<<30, nil)).Files[0]
	chunk := tabletest.Must(tabletest.Must(file.Format.Explain(file.Blob)).Find(source.SpanChunk))[0]
	f = tabletest.Must(fallbackAt(view, 0))
	if f.Outcome != "fits" || int64(f.Size.Bytes) != chunk.Length {
		t.Errorf("got %+v, but the file's chunk takes %d bytes", f, chunk.Length)
	}
}

// The first release gave these types and values, and saved links rely on them.
func TestThePlainNotationCutsAtEveryCommaOrLineEnd(t *testing.T) {
	engine := apitest.NewEngine(Operations(), nil)
	for text, want := range map[string]string{
		"1,500":           "int32 1|500",
		"1,000 2,000":     "text 1|000 2|000",
		"1,5\n2,5":        "text 1,5|2,5",
		":), :(, ok":      "text :)|:(|ok",
		"[1, 2]":          "text [1|2]",
		`"a, b", c; d`:    `text "a|b"|c; d`,
		"New York":        "text New York",
		"1e5, 2":          "float64 100000.0|2.0",
		"10^3, 1/2":       "text 10^3|1/2",
		"\n1\n\n2\n\n":    "int32 1|null|2",
		" 1, null, , 3, ": "int32 1|null|null|3",
	} {
		r := apitest.Result[Result](t, engine, "encodings", fmt.Sprintf(`{"values": %q}`, text))
		var values []string
		for _, v := range r.Walk.Values {
			if v.Null {
				v.Text = "null"
			}
			values = append(values, v.Text)
		}
		lessontest.Equal(t, text, r.Type+" "+strings.Join(values, "|"), want)
	}
}

func TestTheSalesOpenOnTheirChannelInAnEncodingThatSuitsIt(t *testing.T) {
	r := apitest.Result[Result](t, apitest.NewEngine(Operations(), nil), "encodings", `{"input": "sample:sales", "encoding": "delta"}`)
	lessontest.Equal(t, "channel", []any{r.Column, r.Models[1].Sizes[0].Bytes, r.Walk.Encoding}, []any{"channel", 216_017, "dictionary"})
}

func TestAMistakeIsBlamedOnItsField(t *testing.T) {
	engine := apitest.NewEngine(Operations(), nil)
	lessontest.Blames(t, engine, "encodings", `{}`, "values", "type some")
	lessontest.Blames(t, engine, "encodings", `{"values": "a", "type": "int32"}`, "values", "not of type")
	lessontest.Blames(t, engine, "encodings", `{"values": "(1, 2", "notation": "typed"}`, "values", "bracket")
	lessontest.Blames(t, engine, "encodings", `{"values": "a", "notation": "json"}`, "notation", "typed")
	lessontest.Blames(t, engine, "encodings", `{"values": "a", "dictionaryLimit": "0"}`, "dictionaryLimit", "from 1 byte")
	lessontest.Blames(t, engine, "encodings", `{"values": "a", "encoding": "zip"}`, "encoding", "no encoding")
	lessontest.Blames(t, engine, "encodings", `{"input": "sample:meters", "column": "m4"}`, "column", "m4")
}

func TestOddFilesWorkOrSayWhatTheyLack(t *testing.T) {
	lessontest.TakesOddFiles(t, Operations(), "encodings", "")
}
