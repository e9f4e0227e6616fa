package parquet

import (
	"io"
	"testing"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func forEachCodec(b *testing.B, run func(b *testing.B, orders table.View, o source.Options)) {
	orders := tabletest.Must(sample.Load("orders/2026-09-01..2026-09-19", nil)).View()
	for _, kind := range []codec.Kind{codec.None, codec.Snappy, codec.Zstd} {
		b.Run(kind.String(), func(b *testing.B) { run(b, orders, source.Options{Codec: codec.Spec{Kind: kind}}) })
	}
}

func BenchmarkWrite(b *testing.B) {
	forEachCodec(b, func(b *testing.B, orders table.View, o source.Options) {
		for b.Loop() {
			tabletest.Must(0, tabletest.Must(newWriter(io.Discard, orders.Schema, o)).Write(orders))
		}
	})
}

func BenchmarkRead(b *testing.B) {
	forEachCodec(b, func(b *testing.B, orders table.View, o source.Options) {
		file, v := write(orders, orders.Len(), o), new(vector.Vector)
		for b.Loop() {
			f := mustOpen(file)
			for column := range f.schema {
				for cursor := tabletest.Must(f.Scan(source.Request{Columns: []int{column}})); tabletest.Must(cursor.Next()) > 0; {
					tabletest.Must(0, cursor.Read(column, nil, v))
				}
			}
		}
	})
}

func BenchmarkOpenTenThousandGroups(b *testing.B) {
	file := write(counting(20_000), 2, source.Options{})
	for b.Loop() {
		mustOpen(file)
	}
}
