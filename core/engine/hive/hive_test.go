package hive

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/types"
)

func TestAnyTextReadsBackFromItsFolder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name, value := rapid.StringN(1, 5, -1).Draw(t, "name"), rapid.String().Draw(t, "value")
		folder := Folder(types.Field{Name: name, Type: types.Of(types.Text)}, types.Value{Bytes: value})
		for _, written := range []string{folder, EscapeAll(folder)} {
			if key, text, null, ok := Split(written); key != name || text != value || null || !ok {
				t.Fatalf("%s reads as %q and %q", written, key, text)
			}
		}
	})
}

func TestAPeriodsFolderBoundsExactlyItsValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, p := types.Field{Name: "at", Type: types.Of(types.Timestamp)}, rapid.SampledFrom(Periods).Draw(t, "period")
		folder := func(v int64) string { return PeriodFolder(f, p, types.Value{Int: v}) }
		v := rapid.Int64Range(-1e17, 1e18).Draw(t, "value")
		key, text, _, _ := Split(folder(v))
		_, period, known := PeriodOf(key, types.Schema{f})
		inside, ok := ParsePeriod(f.Type, p, text)
		first, last := PeriodBounds(f.Type, p, inside)
		if !ok || !known || period != p {
			t.Fatalf("%s does not read back", folder(v))
		}
		if folder(first) != folder(v) || folder(last) != folder(v) || folder(first-1) == folder(v) || folder(last+1) == folder(v) {
			t.Fatalf("%s runs from %d to %d", folder(v), first, last)
		}
	})
}

func TestAFileNameTellsAColumnFromAPeriod(t *testing.T) {
	stored := types.Schema{{Name: "shipped", Type: types.Of(types.Date)}}
	marked := FileName(0, []string{"city", "shipped_year"}, stored)
	if marked != "part-00000~shipped_year" || NamesPeriod(marked, "shipped_year") {
		t.Errorf("a file in the folder of a column is named %s", marked)
	}
	plain := FileName(7, nil, stored)
	if plain != "part-00007" || !NamesPeriod(plain, "shipped_year") {
		t.Errorf("a file in the folder of a period is named %s", plain)
	}
}
