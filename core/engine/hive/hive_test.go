package hive

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/table"
)

func TestAnyTextReadsBackFromItsFolder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name, value := rapid.StringN(1, 5, -1).Draw(t, "name"), rapid.String().Draw(t, "value")
		folder := Folder(table.Field{Name: name, Type: table.Of(table.Text)}, table.Value{Bytes: value})
		for _, written := range []string{folder, EscapeAll(folder)} {
			if key, text, null, ok := Split(written); key != name || text != value || null || !ok {
				t.Fatalf("%s reads as %q and %q", written, key, text)
			}
		}
	})
}

func TestAPeriodsFolderBoundsExactlyItsValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, p := table.Field{Name: "at", Type: table.Of(table.Timestamp)}, rapid.SampledFrom(Periods).Draw(t, "period")
		folder := func(v int64) string { return PeriodFolder(f, p, table.Value{Int: v}) }
		v := rapid.Int64Range(-1e17, 1e18).Draw(t, "value")
		key, text, _, _ := Split(folder(v))
		_, period, known := PeriodOf(key, table.Schema{f})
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
	stored := table.Schema{{Name: "shipped", Type: table.Of(table.Date)}}
	marked := FileName(0, []string{"city", "shipped_year"}, stored)
	if marked != "part-00000~shipped_year" || NamesPeriod(marked, "shipped_year") {
		t.Errorf("a file in the folder of a column is named %s", marked)
	}
	plain := FileName(7, nil, stored)
	if plain != "part-00007" || !NamesPeriod(plain, "shipped_year") {
		t.Errorf("a file in the folder of a period is named %s", plain)
	}
}
