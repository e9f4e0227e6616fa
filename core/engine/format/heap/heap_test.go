package heap

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func write(view table.View, pageBytes int, kind codec.Kind) store.Bytes {
	var out bytes.Buffer
	w := tabletest.Must(newWriter(&out, view.Schema, source.Options{PageBytes: pageBytes, Codec: codec.Spec{Kind: kind}}))
	tabletest.Must(0, w.Write(view.Slice(0, view.Len()/2)))
	tabletest.Must(0, w.Write(view.Slice(view.Len()/2, view.Len())))
	tabletest.Must(w.Close())
	return out.Bytes()
}

func words(values ...string) table.View {
	column := vector.Of(types.Of(types.Text))
	for _, v := range values {
		column.AppendBytes([]byte(v))
	}
	return tabletest.Must(table.New(types.Schema{{Name: "w", Type: column.Type}}, column)).View()
}

func TestEveryTableReadsBackAndIsExplained(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := tabletest.Table(t, 200).View()
		pageBytes := rapid.SampledFrom([]int{minPageBytes, 301, 8192, maxPageBytes}).Draw(t, "page")
		kind := rapid.SampledFrom([]codec.Kind{codec.None, codec.None, codec.Snappy, codec.Gzip, codec.Zstd, codec.LZ4}).Draw(t, "codec")
		if err := sourcetest.Check(format{}, write(want, pageBytes, kind), want); err != nil {
			t.Fatal(err)
		}
	})
}

func TestRowsOfAnySizeKeepTheirOrder(t *testing.T) {
	values := []string{"first", strings.Repeat("x", 600_000), "between"}
	for n := 45; n < 125; n++ {
		values = append(values, strings.Repeat("y", n))
	}
	tiny := tabletest.Random(3, 20_000, types.Of(types.Int8)).View()
	for _, want := range []table.View{words(values...), tiny, tiny.Project(nil)} {
		for _, pageBytes := range []int{minPageBytes, maxPageBytes} {
			blob := write(want, pageBytes, codec.None)
			if len(want.Schema) == 0 {
				if got := scanned(blob, new(store.Meter)); got != want.Len() {
					t.Errorf("%d rows of no columns, want %d", got, want.Len())
				}
			} else if err := sourcetest.Check(format{}, blob, want); err != nil {
				t.Error(err)
			}
		}
	}
}

func scanned(blob store.Blob, meter *store.Meter) (rows int) {
	c := tabletest.Must(tabletest.Must(open(meter.Open(blob))).Scan(source.Request{}))
	for n := 1; n > 0; rows += n {
		n = tabletest.Must(c.Next())
	}
	return rows
}

func TestAScanReadsEveryByteOnce(t *testing.T) {
	for _, kind := range []codec.Kind{codec.None, codec.Zstd} {
		var meter store.Meter
		blob := write(tabletest.Random(1, 5000, tabletest.Types[:4]...).View(), 8192, kind)
		scanned(blob, &meter)
		if meter.DataBytes+meter.MetadataBytes != blob.Size() || meter.Requests != 3 {
			t.Errorf("%s: %+v of %d bytes", kind, meter, blob.Size())
		}
	}
}

func TestSlotsGrowFromTheFrontAndRowsFromTheBack(t *testing.T) {
	blob := write(words("web", "app"), 64, codec.None)
	var got []string
	var list func(source.Span)
	list = func(s source.Span) {
		if s.Children == nil {
			got = append(got, s.Label+" "+hex.EncodeToString(blob[s.Offset:s.End()]))
			return
		}
		for _, child := range tabletest.Must(s.Children()) {
			list(child)
		}
	}
	list(tabletest.Must(format{}.Explain(blob)))
	want := []string{
		"magic bytes 534c48454150310a", "page size 40000000", "codec 00", "schema length 08000000", "schema 0101770474657874",
		"page header 0100020000000000", "slot 1 3b000500", "slot 2 36000500", "free space " + strings.Repeat("00", 38),
		"null bitmap 00", "w 03617070", "null bitmap 00", "w 03776562",
		"rows 0200000000000000", "pages 01000000", "magic bytes 48454150",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestACutOffFileOrABadPageSizeIsRefused(t *testing.T) {
	blob := write(words("web", strings.Repeat("long", 30)), 64, codec.Snappy)
	for n := range blob {
		if _, err := sourcetest.Read(format{}, blob[:n]); err == nil {
			t.Errorf("%d of %d bytes were read", n, len(blob))
		}
	}
	for _, size := range []int{minPageBytes - 1, maxPageBytes + 1} {
		if _, err := newWriter(nil, nil, source.Options{PageBytes: size}); err == nil {
			t.Errorf("a page of %d bytes was accepted", size)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, kind := range []codec.Kind{codec.None, codec.Snappy} {
		f.Add([]byte(write(tabletest.Random(2, 6, tabletest.Types[:5]...).View(), 64, kind)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, readErr := sourcetest.Read(format{}, store.Bytes(data))
		err := sourcetest.CheckSpans(format{}, store.Bytes(data))
		if err != nil && readErr == nil && !strings.Contains(err.Error(), "damaged") {
			t.Error(err)
		}
	})
}

func BenchmarkWriteAndScan(b *testing.B) {
	view := tabletest.Random(1, 50_000, tabletest.Types[:8]...).View()
	for b.Loop() {
		scanned(write(view, 8192, codec.None), new(store.Meter))
	}
}
