package infer

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func cellsOf(texts ...string) *Cells {
	c := &Cells{Where: func(int64) string { return "line 1" }}
	for _, text := range texts {
		c.Extents = append(c.Extents, vector.Extent{Start: uint32(len(c.Data)), End: uint32(len(c.Data) + len(text))})
		c.Data, c.Forms = append(c.Data, text...), append(c.Forms, Bare)
	}
	c.Data = append(c.Data, "12345678901234567890123456789012345678901234567890"...)
	return c
}

var nearlyPlain = rapid.OneOf(
	rapid.StringMatching(`-?[0-9]{0,11}([.,][0-9]{0,9})?`),
	rapid.StringMatching(`-?[0-9]\.0{0,6}[0-9]{14,19}`),
	rapid.StringMatching(`[-0-9.,:/ é]{0,10}`),
	rapid.StringMatching(`(1677|1969|2024|2100|2262)-(00|01|02|12|13)-(00|01|28|29|31|32|1x)`+
		`([ Tx](00|23|24):(00|59|60)(:(00|59|60|5)([.,][0-9]{0,8})?)?Z?)?`),
	rapid.StringMatching(`(1678-01-01|2024-02-29|2261-12-31)[ T](00|23):(00|59):(00|59|60)(\.[0-9]{0,8})?Z? ?`+
		`(UTC|z|[-+](00|08|23|24|5)(:?(00|30|60|5)?))`),
)

func TestTheFastPathAgreesWithTheSlowPath(t *testing.T) {
	columnTypes := []types.Type{
		types.Of(types.Int64), types.Of(types.Int8), types.Of(types.Float64), types.DecimalOf(7, 2), types.DecimalOf(18, 5),
		types.Of(types.Date), types.Of(types.Timestamp), {Kind: types.Timestamp, Scale: 3}, {Kind: types.Timestamp, Scale: 9},
	}
	rapid.Check(t, func(t *rapid.T) {
		s := Notation{DecimalComma: rapid.Bool().Draw(t, "comma")}
		var got vector.Vector
		for _, text := range rapid.SliceOfN(nearlyPlain, 40, 40).Draw(t, "texts") {
			for _, typ := range columnTypes {
				want, ok := s.Parse(typ, []byte(text), nil)
				if err := s.Convert(cellsOf(text), types.Field{Type: typ}, &got); (err == nil) != ok ||
					ok && typ.Format(got.Value(0)) != typ.Format(want) {
					t.Fatalf("%q as %s is %s (%v), want %s (%v)", text, typ, typ.Format(got.Value(0)), err, typ.Format(want), ok)
				}
			}
		}
	})
}

func TestABatchOfLikeNumbersIsReadAsItsCellsAre(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		usual := `-?(0|[1-9][0-9]{0,2})` + rapid.SampledFrom([]string{``, `[0-9]{0,4}`, `\.[0-9]`, `\.[0-9]{3}`}).Draw(t, "fraction") + `|`
		texts := rapid.SliceOfN(rapid.StringMatching(usual), 1, 12).Draw(t, "texts")
		if rapid.Bool().Draw(t, "odd") {
			texts[rapid.IntRange(0, len(texts)-1).Draw(t, "at")] = rapid.StringMatching(`[-01.:]{1,6}`).Draw(t, "text")
		}
		c := cellsOf(texts...)
		found := c.fastNumbers('.', true)
		var want batchSummary
		for i, e := range c.Extents {
			v, s := int64(0), shape(0)
			if texts[i] != "" {
				v, s = longNumber(c.Data, e, '.')
			}
			if (s == 0) != (c.shapes[i] == 0) || s != 0 && (v != c.values[i] || s.scale() != c.shapes[i].scale()) {
				t.Fatalf("%q is %d with shape %x, want %d with %x", texts[i], c.values[i], c.shapes[i], v, s)
			}
			want.addNumber(s)
		}
		if found != want {
			t.Fatalf("got %+v, want %+v", found, want)
		}
	})
}

func TestALongFractionIsRoundedAsTheLibraryDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scale := rapid.IntRange(0, mostDigits+mostZeros).Draw(t, "scale")
		start := rapid.Int64Range(1<<53, 1e18-1000).Draw(t, "digits") * rapid.SampledFrom([]int64{1, -1}).Draw(t, "sign")
		for v := start; v < start+1000; v++ {
			if want, _ := strconv.ParseFloat(fmt.Sprintf("%de-%d", v, scale), 64); exactQuotient(v, scale) != want {
				t.Fatalf("%d with scale %d is %v, want %v", v, scale, exactQuotient(v, scale), want)
			}
		}
	})
}

func TestATypeDoesNotDependOnHowCellsAreBatched(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		usual := rapid.SampledFrom([]string{
			"12", "1.50", "1,5", "1.234", "2026-09-14", "2026-09-14 08:00:00", "2026-09-14 08:00:00-05", "14.09.2026", "true",
		}).Draw(t, "usual")
		texts := rapid.SliceOfN(rapid.Just(usual), 50, 50).Draw(t, "texts")
		texts[rapid.IntRange(0, 49).Draw(t, "at")] = nearlyPlain.Draw(t, "odd")
		// Cells with no room after them can only take the slow path.
		var together, apart Column
		together.Add(cellsOf(texts...))
		for _, text := range texts {
			c := cellsOf(text)
			c.Data = c.Data[:len(text)]
			apart.Add(c)
		}
		_, _, err1 := Resolve([]*Column{&together}, Context{Separator: ','})
		_, _, err2 := Resolve([]*Column{&apart}, Context{Separator: ','})
		if (err1 == nil) != (err2 == nil) || together.Type != apart.Type {
			t.Fatalf("together %s (%v), apart %s (%v)", together.Type, err1, apart.Type, err2)
		}
		// A column is read only until it is certainly text.
		zones := func(c *Column) [2]bool { return [2]bool{c.withZone != nil, c.withoutZone != nil} }
		if !apart.IsText() && (together.counts != apart.counts || zones(&together) != zones(&apart)) {
			t.Fatalf("together %v and %v, apart %v and %v", together.counts, zones(&together), apart.counts, zones(&apart))
		}
		if err := together.Convert(cellsOf(texts...), together.Field, new(vector.Vector)); err1 == nil && err != nil {
			t.Fatal(err)
		}
	})
}

func TestTimestampsWithAnyZoneTakeTheFastPath(t *testing.T) {
	c := cellsOf("2026-09-14 08:00:00Z", "2026-09-14 08:00:00+00", "2026-09-14T13:30:00.000+05:30", "2026-09-14 03:00:00 -0500",
		"2026-09-14 08:00:00 UTC")
	want := slices.Repeat([]int64{time.Date(2026, 9, 14, 8, 0, 0, 0, time.UTC).UnixMicro()}, len(c.Extents))
	if found := c.fastDates(); found.count != len(want) || found.dates != utcTime || !slices.Equal(c.values, want) {
		t.Errorf("got %+v and %v, want %v", found, c.values, want)
	}
}

func TestEmptyArraysUseUpOnePlace(t *testing.T) {
	c := cellsOf("[]", "[]", "[]", "[]", "[7]")
	c.SetForms(Nested)
	c.Typed = true
	c.Places = new(2)
	var g Evidence
	g.Add(c)
	got, want := g.nestedType(), types.ListOf(types.Of(types.Int64))
	if got != want || *c.Places != 1 {
		t.Errorf("got %s with %d places left, want %s with 1", got, *c.Places, want)
	}
}
