package library

import (
	gotesting "testing" // The package has a function of that name.
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func TestLengthsCountCharactersWhateverLiesBesideThem(t *gotesting.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOf(rapid.StringMatching(`[a-z]{0,200}([é数😀][a-z]{0,9})??`)).Draw(t, "texts")
		all := vector.Of(textType)
		var rows []uint32
		for i, text := range texts {
			all.Append(types.Value{Bytes: text})
			if rapid.Bool().Draw(t, "kept") {
				rows = append(rows, uint32(i))
			}
		}
		var kept, lengths vector.Vector
		kept.Take(all, rows)
		lengths.Reset(int64Type, len(rows))
		if err := characterLengths(&lengths, []*vector.Vector{&kept}); err != nil {
			t.Fatal(err)
		}
		for i, row := range rows {
			if want := utf8.RuneCountInString(texts[row]); lengths.Ints[i] != int64(want) {
				t.Fatalf("%q has length %d, want %d", texts[row], lengths.Ints[i], want)
			}
		}
	})
}
