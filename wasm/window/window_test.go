package window

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/store"
)

func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func over(w *Window, data []byte, fetches *int) store.Blob {
	return w.Over(int64(len(data)), func(p []byte, offset int64) error {
		*fetches++
		copy(p, data[offset:])
		return nil
	})
}

func TestFilesThatShareAWindowKeepTheirOwnBytes(t *testing.T) {
	contents := []store.Bytes{noise(1, 300_000), noise(2, 70_000)}
	rapid.Check(t, func(t *rapid.T) {
		w := new(Window)
		blobs := []store.Blob{over(w, contents[0], new(int)), over(w, contents[1], new(int))}
		for range 10 {
			i := rapid.IntRange(0, 1).Draw(t, "file")
			offset, length := rapid.Int64Range(0, 310_000).Draw(t, "offset"), rapid.IntRange(1, 100_000).Draw(t, "length")
			got, want := make([]byte, length), make([]byte, length)
			n, err := blobs[i].ReadAt(got, offset)
			wantN, wantErr := contents[i].ReadAt(want, offset)
			if n != wantN || !errors.Is(err, wantErr) || !bytes.Equal(got, want) {
				t.Fatalf("read %d bytes (%v), want %d (%v)", n, err, wantN, wantErr)
			}
		}
	})
}

func TestReadingFrontToBackTakesFewFetches(t *testing.T) {
	fetches := 0
	blob := over(new(Window), make([]byte, 20<<20), &fetches)
	if _, err := io.Copy(io.Discard, io.NewSectionReader(blob, 0, blob.Size())); err != nil || fetches > 9 {
		t.Fatalf("%d fetches, error %v", fetches, err)
	}
}

func TestALargeReadPassesTheWindowBy(t *testing.T) {
	content := noise(4, maxBlock+100)
	fetches := 0
	w := new(Window)
	got := make([]byte, len(content))
	n, err := over(w, content, &fetches).ReadAt(got, 7)
	if !errors.Is(err, io.EOF) || !bytes.Equal(got[:n], content[7:]) || fetches != 1 || w.block != nil {
		t.Fatalf("%d bytes in %d fetches, error %v", n, fetches, err)
	}
}

func TestAFailedFetchLeavesNoStaleBlock(t *testing.T) {
	lost := errors.New("lost")
	blob := new(Window).Over(100, func([]byte, int64) error { return lost })
	for range 2 {
		if _, err := blob.ReadAt(make([]byte, 10), 0); !errors.Is(err, lost) {
			t.Fatalf("got %v", err)
		}
	}
}
