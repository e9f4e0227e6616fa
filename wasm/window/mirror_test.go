package window

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/store"
)

func TestAMirrorGivesTheFilesBytesAndFetchesEachOnce(t *testing.T) {
	whole := noise(3, 5*mirrorBlock+1)
	rapid.Check(t, func(t *rapid.T) {
		content := store.Bytes(whole[:rapid.SampledFrom([]int{0, 1, mirrorBlock, len(whole)}).Draw(t, "size")])
		fetched, lost := map[int64]bool{}, errors.New("lost")
		blob := Mirror(content.Size(), func(p []byte, offset int64) error {
			if rapid.IntRange(0, 9).Draw(t, "luck") == 9 {
				return lost
			}
			for at := offset; at < offset+int64(copy(p, content[offset:])); at += mirrorBlock {
				if fetched[at] {
					t.Fatalf("offset %d was fetched twice", at)
				}
				fetched[at] = true
			}
			return nil
		})
		for range 8 {
			offset, length := rapid.Int64Range(0, content.Size()+9).Draw(t, "offset"), rapid.IntRange(1, 2*mirrorBlock).Draw(t, "length")
			got, want := make([]byte, length), make([]byte, length)
			n, err := blob.ReadAt(got, offset)
			wantN, wantErr := content.ReadAt(want, offset)
			if !errors.Is(err, lost) && (n != wantN || !errors.Is(err, wantErr) || !bytes.Equal(got, want)) {
				t.Fatalf("read %d bytes (%v), want %d (%v)", n, err, wantN, wantErr)
			}
		}
	})
}

func TestAMirrorFetchesLittleForOneRangeAndSeldomForAll(t *testing.T) {
	fetches, size := 0, 0
	blob := Mirror(40<<20, func(p []byte, _ int64) error {
		fetches, size = fetches+1, size+len(p)
		return nil
	})
	if _, err := blob.View(store.Range{Offset: blob.Size() - 100, Length: 100}); err != nil || size != mirrorBlock {
		t.Fatalf("%d bytes were fetched for a footer, error %v", size, err)
	}
	if _, err := io.Copy(io.Discard, io.NewSectionReader(blob, 0, blob.Size())); err != nil || fetches > 11 {
		t.Fatalf("%d fetches, error %v", fetches, err)
	}
}
