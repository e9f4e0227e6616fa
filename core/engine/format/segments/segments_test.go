package segments

import (
	"bytes"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
)

func fileOf(s *Store) store.Bytes {
	var out bytes.Buffer
	tabletest.Must(s.WriteTo(&out))
	return out.Bytes()
}

func TestAppendsKeepEverySlotOnOneRecordAndMoveNoByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		slots := rapid.SampledFrom([]int{2, 5, 8, Slots}).Draw(t, "slots")
		steps := rapid.SliceOfN(rapid.OneOf(rapid.IntRange(0, 3), rapid.IntRange(0, 900)), 1, 8).Draw(t, "appends")
		seed := rapid.Uint64().Draw(t, "seed")
		columnTypes := rapid.SliceOfN(rapid.SampledFrom(tabletest.Types), 2, 3).Draw(t, "types")
		rows := tabletest.Random(seed, 900*len(steps), columnTypes...).View()
		s := NewStore(rows.Schema, slots, codec.Spec{Kind: codec.Kind(rapid.IntRange(0, 1).Draw(t, "codec"))})
		for _, n := range steps {
			before := bytes.Clone(s.Columns[0].Stream)
			tabletest.Must(0, s.Append(rows.Slice(int(s.Rows), int(s.Rows)+n)))
			if !bytes.HasPrefix(s.Columns[0].Stream, before) {
				t.Fatal("an append changed stored bytes")
			}
			if used := s.Blocks(); used > slots || used < min(int(s.Rows), slots/2) {
				t.Fatalf("%d records use %d of %d slots", s.Rows, used, slots)
			}
			checkSlots(t, s)
		}
		if err := sourcetest.Check(Format{}, fileOf(s), rows.Slice(0, int(s.Rows))); err != nil {
			t.Fatal(err)
		}
	})
}

// checkSlots counts the records before each slot, from the frames themselves.
func checkSlots(t *rapid.T, s *Store) {
	for i, c := range s.Columns {
		before, record := map[uint32]int64{}, int64(0)
		for rest := c.Stream; len(rest) > 0; {
			before[uint32(len(c.Stream)-len(rest))] = record
			h, after, err := firstFrame(rest)
			rest, record = tabletest.Must(after, err), record+h.rows
		}
		for k := range s.Blocks() {
			if got, ok := before[c.Starts[k]]; !ok || got != int64(k)*s.BlockRows || len(c.Starts) != s.Blocks() {
				t.Fatalf("slot %d of column %d is at record %d, with blocks of %d", k, i, got, s.BlockRows)
			}
		}
	}
}

func TestAFileGrowsAtItsEndAndHoldsEveryAppend(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		steps := rapid.SliceOfN(rapid.OneOf(rapid.IntRange(0, 3), rapid.IntRange(0, 900)), 1, 4).Draw(t, "appends")
		rows := tabletest.Random(uint64(steps[0]), 900*len(steps), types.Of(types.Text), types.Of(types.Int32)).View()
		file, total := fileOf(NewStore(rows.Schema, Slots, codec.Spec{})), 0
		for _, n := range steps {
			s := tabletest.Must(Reopen(file))
			tabletest.Must(0, s.Append(rows.Slice(total, total+n)))
			file, total = append(file, fileOf(s)...), total+n
		}
		if err := sourcetest.Check(Format{}, file, rows.Slice(0, total)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestTheSalesFill844SlotsOf256AndAColumnIsOneRequest(t *testing.T) {
	sales := tabletest.Must(sample.Load("sales", nil)).View()
	s := NewStore(sales.Schema, Slots, codec.Spec{})
	tabletest.Must(0, s.Append(sales))
	if s.Blocks() != 844 || s.BlockRows != 256 {
		t.Fatalf("there are %d slots of %d", s.Blocks(), s.BlockRows)
	}
	data := &source.Dataset{Schema: s.Schema, Files: []source.File{{File: store.File{Blob: fileOf(s)}, Format: Format{}}}}
	r := tabletest.Must(tabletest.Must(scan.Prepare("SELECT sum(amount_cents) FROM t", s.Schema)).Run(data, scan.Options{}))
	const tailAndIndex = 3
	sum, stream := string(r.Columns[0].AppendText(nil, 0)), s.Columns[s.Schema.Index("amount_cents")].Stream
	if sum != "1776000000" || r.Cost.Requests != tailAndIndex+1 || r.Cost.DataBytes != int64(len(stream)) || !r.Cost.Used[scan.Columns] {
		t.Errorf("the sum is %s, at a cost of %+v", sum, r.Cost)
	}
}

func TestABlockLargerThanABatchHasSeveralFrames(t *testing.T) {
	rows := tabletest.Random(5, 20_000, types.Of(types.Text), types.Of(types.Timestamp)).View()
	s := NewStore(rows.Schema, 2, codec.Spec{Kind: codec.Zstd})
	tabletest.Must(0, s.Append(rows))
	if err := sourcetest.Check(Format{}, fileOf(s), rows); err != nil {
		t.Fatal(err)
	}
}

func FuzzRead(f *testing.F) {
	for i, typ := range tabletest.Types {
		rows := tabletest.Random(uint64(i), 60, typ, types.Of(types.Text)).View()
		s := NewStore(rows.Schema, 4, codec.Spec{Kind: codec.Kind(i % 2)})
		tabletest.Must(0, s.Append(rows))
		file := fileOf(s)
		more := tabletest.Must(Reopen(file))
		tabletest.Must(0, more.Append(rows.Slice(0, i%3*20)))
		f.Add([]byte(append(file, fileOf(more)...)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if rows, err := sourcetest.Read(Format{}, store.Bytes(data)); err == nil {
			tabletest.Diff(rows.View(), rows.View())
		}
		if err := sourcetest.CheckSpans(Format{}, store.Bytes(data)); err != nil && strings.Contains(err.Error(), "want") {
			t.Fatal(err)
		}
	})
}
