package store

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"
)

func TestSizesReadBack(t *testing.T) {
	for text, want := range map[string]int64{"0": 0, "512": 512, "8KB": 8000, "8 kib": 8192, "1.5MiB": 1572864, "2g": 2e9, "1_000b": 1000} {
		if got, err := ParseSize(text); got != want || err != nil {
			t.Errorf("%s is %d, %v", text, got, err)
		}
		if got, _ := ParseSize(FormatSize(want)); got != want {
			t.Errorf("%d is written as %s", want, FormatSize(want))
		}
	}
	for _, text := range []string{"", "-1", "KB", "1e9", "8 miles", "99999999TB"} {
		if _, err := ParseSize(text); err == nil {
			t.Errorf("%q was taken for a size", text)
		}
	}
}

func TestNeighbouringReadsAreMergedAndTheGapIsCounted(t *testing.T) {
	for gap, want := range map[int64][2]int64{0: {2, 30}, 5: {2, 30}, 6: {1, 35}} {
		m := &Meter{Gap: gap}
		if _, err := m.Open(make(Bytes, 100)).ReadAll([]Range{{25, 10}, {0, 10}, {10, 10}}, Data); err != nil {
			t.Fatal(err)
		}
		if got := [2]int64{m.Requests, m.DataBytes}; got != want {
			t.Errorf("with a gap of %d, got %v, want %v", gap, got, want)
		}
	}
}

func TestARemoteFileFetchesNoByteTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.Byte(), 1, 60).Draw(t, "data")
		sent := make([]int, len(data))
		remote := NewRemote(int64(len(data)), nil, 1000, func(want Range) ([]byte, error) {
			for at := want.Offset; at < want.End(); at++ {
				sent[at]++
				if sent[at] > 1 {
					t.Fatalf("byte %d was sent twice", at)
				}
			}
			return data[want.Offset:want.End()], nil
		})
		for range 8 {
			start := rapid.IntRange(0, len(data)).Draw(t, "start")
			got := make([]byte, rapid.IntRange(0, len(data)-start).Draw(t, "length"))
			if _, err := remote.ReadAt(got, int64(start)); err != nil || !bytes.HasPrefix(data[start:], got) {
				t.Fatalf("read %v at %d: %v", got, start, err)
			}
		}
	})
}

func TestABufferGivesBackWhatWasWritten(t *testing.T) {
	var b Buffer
	for _, size := range []int{5, joinedBlocks*blockBytes + 3, 0, 2*blockBytes + 1} {
		want := bytes.Repeat([]byte("0123456"), size/7+1)[:size]
		_, _ = b.Write(want[:size/3])
		_, _ = b.Write(want[size/3:])
		blob := b.Take()
		got, err := Unmetered(blob).Read(Range{Length: blob.Size()}, Data)
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%d bytes came back changed: %v", size, err)
		}
	}
}

func TestAReaderGivesTheSameBytesAndCountsFromAnyKindOfBlob(t *testing.T) {
	content := make([]byte, blockBytes+100_000)
	for i := range content {
		content[i] = byte(i * i >> 7)
	}
	var buffer Buffer
	_, _ = buffer.Write(content)
	rapid.Check(t, func(t *rapid.T) {
		var meter Meter
		r := meter.Open(rapid.SampledFrom([]Blob{Bytes(content), &buffer, bytes.NewReader(content)}).Draw(t, "blob"))
		want := Range{rapid.Int64Range(blockBytes-70_000, blockBytes).Draw(t, "offset"), rapid.Int64Range(1, 100_000).Draw(t, "length")}
		if got, err := r.Read(want, Metadata); err != nil || !bytes.Equal(got, content[want.Offset:want.End()]) {
			t.Fatalf("a read gave other bytes, or the error %v", err)
		}
		pages, err := r.ReadPages(want, 3000, Metadata)
		if err != nil || !bytes.Equal(bytes.Join(pages, nil), content[want.Offset:want.End()]) {
			t.Fatalf("pages gave other bytes, or the error %v", err)
		}
		if meter.Requests != 2 || meter.MetadataBytes != 2*want.Length {
			t.Fatalf("the meter counted %d bytes for %+v", meter.MetadataBytes, r.Log)
		}
		stream, _ := r.Stream(want, Data)
		var got []byte
		for _, size := range rapid.SliceOfN(rapid.SampledFrom([]int{1, 900, 15_000, 40_000}), 1, 12).Draw(t, "sizes") {
			piece := make([]byte, size)
			n, _ := stream.Read(piece)
			got = append(got, piece[:n]...)
			if n < size && int64(len(got)) != want.Length {
				t.Fatalf("the stream ended after %d bytes", len(got))
			}
		}
		if !bytes.Equal(got, content[want.Offset:][:len(got)]) || meter.DataBytes != int64(len(got)) {
			t.Fatalf("the stream gave other bytes, or counted %d of %d", meter.DataBytes, len(got))
		}
	})
}
