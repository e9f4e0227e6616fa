package formats

import (
	"slices"
	"testing"

	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/lesson/internal/lessontest"
)

// engine is shared, so that each sample is made and written once.
var engine = apitest.NewEngine(Operations(), nil)

func TestAWeekOfOrdersShrinksInThePublishedOrder(t *testing.T) {
	sizes := apitest.Result[Result](t, engine, "sizes", `{"input": "sample:orders/2026-09-07..2026-09-13"}`).Layouts
	zstd := sizes[4].Columns
	timestamps := zstd[5].Share + zstd[6].Share + zstd[7].Share
	status := zstd[16]
	if timestamps < 0.4 || timestamps > 0.65 || status.Bits > 1 {
		t.Errorf("the timestamps take %.2f of the file, and status %.2f bits per row", timestamps, status.Bits)
	}
	bytesOf := func(line string) int64 {
		return sizes[slices.IndexFunc(sizes, func(s LayoutSize) bool { return s.Layout == line })].Bytes
	}
	order := []string{"jsonl", "csv", "parquet codec=none", "parquet codec=snappy", "parquet codec=zstd"}
	for i, line := range order[1:] {
		if bytesOf(line) >= bytesOf(order[i]) {
			t.Errorf("%s is no smaller than %s", line, order[i])
		}
	}
}

func TestCompressedRowsAreNotSharedOutAmongColumns(t *testing.T) {
	s := apitest.Result[Result](t, engine, "sizes", `{"input": "sample:meters", "layouts": ["csv codec=zstd"]}`).Layouts[0]
	lessontest.Equal(t, "mixed, first column, rest", []any{s.Mixed, s.Columns[0].Bytes, s.Overhead.Bytes}, []any{true, int64(0), s.Bytes})
}

func TestAMistakeIsBlamedOnItsField(t *testing.T) {
	const meters = `{"input": "sample:meters", `
	lessontest.Blames(t, engine, "sizes", meters+`"layouts": ["csv", "xml"]}`, "layouts.1", "starts with a format")
}

func TestTheLessonOpensOnAnyTable(t *testing.T) {
	lessontest.OpensOnAnyTable(t, Operations(), "sizes")
}

func BenchmarkFirstPicture(b *testing.B) {
	lessontest.BenchmarkFirstPicture(b, Operations(), "sizes", `{"input": "sample:orders/2026-09-07..2026-09-13"}`)
}
