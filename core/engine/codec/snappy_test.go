package codec

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/golang/snappy"
	"github.com/klauspost/compress/s2"
	"pgregory.net/rapid"
)

// echoes returns bytes that repeat earlier ones at every distance and length, with noise between.
func echoes(seed uint64, size int) []byte {
	r, data := rand.New(rand.NewPCG(seed, 0)), []byte{1}
	for len(data) < size {
		for range r.IntN(1 << r.IntN(10)) {
			data = append(data, byte(r.Uint32()))
		}
		offset := 1 + r.IntN(min(len(data), 1<<r.IntN(18)))
		for range r.IntN(1 << r.IntN(10)) {
			data = append(data, data[len(data)-offset])
		}
	}
	return data[:size]
}

func TestSnappyBlocksAgreeWithTheLibraries(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := echoes(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 200_000).Draw(t, "size"))
		ours, theirs := compressSnappy(nil, data), snappy.Encode(nil, data)
		if got, err := snappy.Decode(nil, ours); err != nil || !bytes.Equal(got, data) {
			t.Fatalf("the library reads our %d bytes wrongly (%v)", len(ours), err)
		}
		for _, block := range [][]byte{ours, theirs, s2.EncodeSnappyBetter(nil, data)} {
			got := make([]byte, len(data))
			if err := Snappy.Decompress(got, block); err != nil || !bytes.Equal(got, data) {
				t.Fatalf("a block of %d bytes reads wrongly (%v)", len(block), err)
			}
		}
	})
}

func TestSnappyBlocksAreAsSmallAsTheLibrarys(t *testing.T) {
	data := echoes(1, 1_000_000)
	ours, theirs := len(compressSnappy(nil, data)), len(snappy.Encode(nil, data))
	if ours > theirs*102/100 {
		t.Errorf("we take %d bytes, and the library %d", ours, theirs)
	}
}

func FuzzSnappy(f *testing.F) {
	f.Add(snappy.Encode(nil, echoes(1, 400)))
	f.Add([]byte{9, 0xFC, 0, 0, 0, 0, 'a', 7<<2 | 3, 1, 0, 0, 0})
	f.Fuzz(func(t *testing.T, block []byte) {
		if back, err := snappy.Decode(nil, compressSnappy(nil, block)); err != nil || !bytes.Equal(back, block) {
			t.Fatalf("compressing changes the bytes (%v)", err)
		}
		got := make([]byte, 4096)
		n, err := decompressSnappy(got, block)
		if size, _ := snappy.DecodedLen(block); size > len(got) {
			return
		}
		if want, theirs := snappy.Decode(nil, block); (err == nil) != (theirs == nil) || !bytes.Equal(got[:n], want) {
			t.Fatalf("got %x (%v), and the library %x (%v)", got[:n], err, want, theirs)
		}
	})
}
