package codec

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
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

// risingNumbers is a plain page of sorted 64-bit numbers, whose steps change from 1 to 5 of their bytes.
func risingNumbers(seed uint64, size int) (data []byte) {
	r := rand.New(rand.NewPCG(seed, 0))
	widest := 1 + r.IntN(40)
	for number := r.Uint64() >> r.IntN(64); len(data) < size; number += r.Uint64N(1 << widest) {
		data = binary.LittleEndian.AppendUint64(data, number)
	}
	return data[:size]
}

func drawSnappyContent(t *rapid.T, mostBytes int) []byte {
	content := rapid.SampledFrom([]func(uint64, int) []byte{echoes, risingNumbers}).Draw(t, "kind")
	return content(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, mostBytes).Draw(t, "size"))
}

func TestADamagedSnappyBlockReadsAsInTheLibraryAndStaysInItsBuffer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := drawSnappyContent(t, 3000)
		intact := snappy.Encode(nil, data)
		_, sizeBytes := binary.Uvarint(intact)
		guard := bytes.Repeat([]byte{0xA5}, 256)
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "damage"), 0))
		for at := sizeBytes; at < len(intact); at++ {
			block := bytes.Clone(intact)
			block[at] = byte(r.Uint32())
			buffer := slices.Concat(guard, make([]byte, len(data)), guard)
			got := buffer[len(guard):][:len(data)]
			_, err := decompressSnappy(got, block)
			want, theirs := snappy.Decode(nil, block)
			if (err == nil) != (theirs == nil) || err == nil && !bytes.Equal(got, want) {
				t.Fatalf("with byte %d changed we give %v, and the library %v", at, err, theirs)
			}
			if !bytes.HasPrefix(buffer, guard) || !bytes.HasSuffix(buffer, guard) {
				t.Fatalf("with byte %d changed, the decoder wrote outside its buffer", at)
			}
		}
	})
}

func TestSnappyBlocksAgreeWithTheLibraries(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := drawSnappyContent(t, 200_000)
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
