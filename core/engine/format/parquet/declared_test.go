package parquet

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"testing"

	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
)

// rewrite reads a file and writes it again, with a Bloom filter on its first column.
func rewrite(format Format, blob store.Blob) store.Bytes {
	return write(tabletest.Must(sourcetest.Read(format, blob)).View(), 1000, source.Options{Bloom: []int{0}})
}

func elementsIn(blob store.Blob) []meta.Element {
	return mustOpen(blob).footer.Schema[1:]
}

func TestARewriteKeepsHowALeafIsStored(t *testing.T) {
	fixed := func(length int, l meta.Logical) meta.Element {
		return meta.Element{Physical: meta.FixedLenByteArray, Length: length, Logical: l}
	}
	array := func(l meta.Logical) meta.Element { return meta.Element{Physical: meta.ByteArray, Logical: l} }
	const geometry, crs = 17, "\x18\x04srid\x00"
	ab := []byte{2, 0, 0, 0, 'a', 'b'}
	for name, c := range map[string]struct {
		element meta.Element
		value   []byte
		bounded bool
	}{
		"fixed bytes":      {fixed(3, meta.Logical{}), []byte("abc"), true},
		"long fixed bytes": {fixed(80, meta.Logical{}), bytes.Repeat([]byte("a"), 80), false},
		"interval":         {fixed(12, meta.Logical{Kind: meta.Interval}), make([]byte, 12), false},
		"half float":       {fixed(2, meta.Logical{Kind: meta.Float16}), []byte{1, 0xBC}, true},
		"long decimal":     {fixed(32, meta.Logical{Kind: meta.Decimal, Precision: 76, Scale: 2}), bytes.Repeat([]byte{0xFE}, 32), false},
		"enum":             {array(meta.Logical{Kind: meta.Enum}), ab, true},
		"BSON":             {array(meta.Logical{Kind: meta.BSON}), ab, true},
		"geometry":         {array(meta.Logical{Kind: geometry, Parameters: crs}), ab, false},
		"time in UTC":      {meta.Element{Physical: meta.Int32, Logical: meta.Logical{Kind: meta.Time, Scale: 3, UTC: true}}, ab[:4], true},
	} {
		c.element.ID, c.element.HasID = 7, true
		old := foreign{element: c.element, rows: 1, pages: pageOf(meta.PageHeader{Entries: 1}, c.value...)}.file()
		ours := rewrite(Format{}, old)
		if got := elementsIn(ours)[0]; got != c.element {
			t.Errorf("%s: %+v became %+v", name, c.element, got)
		}
		got, want := valuesOf(Format{}, ours), valuesOf(Format{}, old)
		if got != want {
			t.Errorf("%s: %s became %s", name, want, got)
		}
		checkSkipping(t, ours, tabletest.Must(sourcetest.Read(Format{}, old)).View())
		stats := mustOpen(ours).footer.Chunk(0, 0).Statistics
		if (stats.Min != nil) != c.bounded {
			t.Errorf("%s has the statistics %+v", name, stats)
		}
	}
}

// declaredNestedRows returns a nested column whose fields have ids. Those with an odd id are required.
func declaredNestedRows() table.View {
	number := types.Of(types.Int64)
	typ := types.StructOf(types.Field{Name: "tags", Type: types.ListOf(number)}, types.Field{Name: "m", Type: types.MapOf(number, number)})
	declare := func(id int32, fields map[string]*types.Declared) *types.Declared {
		return &types.Declared{Required: id%2 == 1, ID: types.FieldID{Number: id, Valid: true}, Fields: fields}
	}
	rows := column(typ, `{"tags":[1,2],"m":{"3":4}}`, `{"tags":[],"m":null}`)
	rows.Schema[0].Declared = declare(1, map[string]*types.Declared{
		"tags": declare(3, map[string]*types.Declared{"element": declare(5, nil)}),
		"m":    declare(2, map[string]*types.Declared{"key": declare(4, nil), "value": declare(7, nil)}),
	})
	return rows
}

func TestARewriteKeepsIDsAndRequiredInsideNestedFields(t *testing.T) {
	rows := declaredNestedRows()
	ours := rewrite(Format{}, write(rows, 2, source.Options{}))
	var got string
	for _, el := range elementsIn(ours) {
		got += fmt.Sprintf("%s %s %d; ", el.Name, el.Repetition, el.ID)
	}
	const want = "x REQUIRED 1; tags REQUIRED 3; list REPEATED 0; element REQUIRED 5; " +
		"m OPTIONAL 2; key_value REPEATED 0; key REQUIRED 4; value REQUIRED 7; "
	if got != want {
		t.Errorf("the schema is %s", got)
	}
	if diff := tabletest.Diff(tabletest.Must(sourcetest.Read(Format{}, ours)).View(), rows); diff != "" {
		t.Error(diff)
	}
}

func TestACastColumnKeepsItsIDButNotItsStorage(t *testing.T) {
	element := meta.Element{Physical: meta.FixedLenByteArray, Length: 1, ID: 7, HasID: true}
	old := foreign{element: element, rows: 1, pages: pageOf(meta.PageHeader{Entries: 1}, 'a')}.file()
	rows := column(types.Of(types.Text), "longer")
	rows.Schema[0].Declared = tabletest.Must(sourcetest.Read(Format{}, old)).Schema[0].Declared
	if got := elementsIn(write(rows, 1, source.Options{}))[0]; got.Physical != meta.ByteArray || got.ID != 7 {
		t.Errorf("the element is %+v", got)
	}
}

func TestDurationsKeepTheirUnit(t *testing.T) {
	nested := types.MapOf(types.Of(types.Int64), types.DurationOf(types.Nanoseconds))
	for _, typ := range []types.Type{types.DurationOf(types.Seconds), nested} {
		rows := column(typ)
		if got := tabletest.Must(open(store.Unmetered(write(rows, 1, source.Options{})))).schema[0].Type; got != typ {
			t.Errorf("%s was read as %s", typ, got)
		}
	}
}

func TestEveryHalfFloatIsWrittenBackExactly(t *testing.T) {
	for bits := range uint16(math.MaxUint16) {
		if x := float16(bits); !math.IsNaN(x) && float16Bits(x) != bits {
			t.Fatalf("%#x, which is %g, became %#x", bits, x, float16Bits(x))
		}
	}
}

func TestALongDecimalLosesNoDigit(t *testing.T) {
	for _, c := range []struct {
		scale    int
		unscaled string
		want     string
	}{
		{2, "-12300", "decimal(38,2) -123.00 []"},
		{38, "12345678901234567890125" + fmt.Sprintf("%035d", 0), "decimal(38,3) 12345678901234567890.125 []"},
		{0, "1234567890123456789012345678901234567891", "text 1234567890123456789012345678901234567891 [x]"},
		{45, "-7", "text -0.000000000000000000000000000000000000000000007 [x]"},
	} {
		n, _ := new(big.Int).SetString(c.unscaled, 10)
		value := n.Mod(n, new(big.Int).Lsh(big.NewInt(1), 256)).FillBytes(make([]byte, 32))
		logical := meta.Logical{Kind: meta.Decimal, Precision: 76, Scale: c.scale}
		element := meta.Element{Name: "x", Physical: meta.FixedLenByteArray, Length: 32, Logical: logical}
		old := foreign{element: element, rows: 1, pages: pageOf(meta.PageHeader{Entries: 1}, value...)}.file()
		survey := tabletest.Must(Format{}.Survey(old, nil))
		if got := fmt.Sprint(survey.Schema[0].Type, " ", valuesOf(survey.Format, old), " ", survey.LongDecimals); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
		ours := rewrite(survey.Format, old)
		if !reflect.DeepEqual(elementsIn(ours), elementsIn(old)) || valuesOf(Format{}, ours) != valuesOf(Format{}, old) {
			t.Errorf("%s was written as %s", valuesOf(Format{}, old), valuesOf(Format{}, ours))
		}
	}
}
