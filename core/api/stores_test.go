package api_test

import (
	"fmt"
	. "github.com/scanlab/scanlab/core/api"
	"testing"

	"github.com/scanlab/scanlab/core/explain/bytemap"
	"github.com/scanlab/scanlab/core/lesson/slots"
)

func TestTheIndexHalvesWhenARecordFindsNoSlot(t *testing.T) {
	for _, c := range []struct{ rows, slots, used, blockRows int }{
		{0, 8, 0, 1}, {8, 8, 8, 1}, {9, 8, 5, 2}, {17, 8, 5, 4}, {512, 1024, 512, 1}, {1025, 1024, 513, 2}, {216_000, 1024, 844, 256},
	} {
		r := calculate[slots.Segmented](t, "segments", fmt.Sprintf(`{"rows":%d,"slots":%d,"workers":3}`, c.rows, c.slots))
		figure(t, fmt.Sprint(c), []int{r.Used, len(r.Owners), int(r.BlockRows)}, []int{c.used, c.used, c.blockRows})
	}
}

func TestSlotsShareEvenlyWhereTheAlternativesFail(t *testing.T) {
	r := calculate[slots.Segmented](t, "segments", `{"rows":216000,"workers":3,"partitions":4}`)
	figure(t, "by slots", []any{r.BySlots.Rows, r.BySlots.Seeks}, []any{[]int64{71_936, 71_936, 72_128}, 9})
	figure(t, "by partitions", r.ByPartitions, slots.Sharing{Rows: []int64{108_000, 54_000, 54_000}, Imbalance: 1.5, Seeks: 12})
	figure(t, "by bytes", []any{r.Cuts[0].Agree, r.Cuts[1].Agree, r.Cuts[1].Records[0], r.Mispaired}, []any{true, false, int64(72_001), int64(144_000)})
}

func TestThePartsOfBothFormatsAddUpToWhatIsStoredAndRead(t *testing.T) {
	r := calculate[Twins](t, "orc", `{"input":"sample:sales","sql":"SELECT sum(quantity) FROM t WHERE order_num = 501001","settings":"rowgroup=60000 bloom=order_num"}`)
	var sums [4]int64
	for _, role := range r.Roles[2:] {
		sums = [4]int64{sums[0] + role.Parquet.Stored, sums[1] + role.Parquet.Read, sums[2] + role.ORC.Stored, sums[3] + role.ORC.Read}
		if role.ORC.Stored == 0 {
			t.Errorf("ORC has no bytes to %q", role.Job)
		}
	}
	parquet, orc := r.Parquet.Result.Scan, r.ORC.Result.Scan
	figure(t, "stored and read", sums, [4]int64{parquet.StoredBytes, parquet.Bytes, orc.StoredBytes, orc.Bytes})
	figure(t, "agreement", r.Agree, true)
}

func TestTheMapSaysWhyAStreamOfSegmentsWasSkipped(t *testing.T) {
	m := calculate[bytemap.ByteMap](t, "map", `{"input":"sample:meters","sql":"SELECT sum(m3) FROM t","layout":"segments"}`)
	figure(t, "the first stream", m.Parts[0].Parts[1].Reason, "the query does not name subscriber")
}
