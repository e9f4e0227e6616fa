package codec_test

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/andybalholm/brotli"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/codec/extra"
	"github.com/scanlab/scanlab/core/engine/codec/internal/coding"
)

func init() { codec.Install(extra.Coders()) }

var specs = []codec.Spec{
	{Kind: codec.None},
	{Kind: codec.Snappy},
	{Kind: codec.Gzip},
	{Kind: codec.Gzip, Level: 1},
	{Kind: codec.Gzip, Level: 9},
	{Kind: codec.Deflate},
	{Kind: codec.Zstd},
	{Kind: codec.Zstd, Level: 3},
	{Kind: codec.Zstd, Level: 7},
	{Kind: codec.Zstd, Level: 19},
	{Kind: codec.LZ4},
	{Kind: codec.LZ4, Level: 9},
}

// timestamps has skewed bytes and few repeats.
func timestamps(n int) []byte {
	r, at := rand.New(rand.NewPCG(1, 2)), uint64(1789e12)
	var data []byte
	for range n {
		at += r.Uint64N(20e6)
		data = binary.LittleEndian.AppendUint64(data, at)
	}
	return data
}

func contents() [][]byte {
	noise := make([]byte, 70_000)
	coding.Must(rand.NewChaCha8([32]byte{}).Read(noise))
	return [][]byte{{}, {7}, []byte(strings.Repeat("harbor,web,12.50\n", 9000)), noise, timestamps(3000), make([]byte, 1<<20)}
}

func stream(s codec.Spec, content []byte) []byte {
	var out bytes.Buffer
	w := s.NewWriter(&out)
	coding.Must(w.Write(content))
	coding.Check(w.Close())
	return out.Bytes()
}

func unstream(k codec.Kind, r io.Reader) ([]byte, error) {
	content, err := k.NewReader(r)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(content)
	return data, errors.Join(err, content.Close())
}

func TestBlocksReadBackAtTheirExactSizeOnly(t *testing.T) {
	for _, s := range specs {
		for _, want := range contents() {
			block, ok := bytes.CutPrefix(s.Compress([]byte("kept"), want), []byte("kept"))
			got := make([]byte, len(want)+1)
			if err := s.Kind.Decompress(got[:len(want)], block); !ok || err != nil || !bytes.Equal(got[:len(want)], want) {
				t.Fatalf("%s, %d bytes: prefix kept %v, error %v", s, len(want), ok, err)
			}
			if n, err := s.Kind.DecompressUpTo(got, block); n != len(want) || err != nil {
				t.Errorf("%s: %d of %d bytes, error %v", s, n, len(want), err)
			}
			if s.Kind.Decompress(got, block) == nil || len(want) > 0 && s.Kind.Decompress(got[:len(want)-1], block) == nil {
				t.Errorf("%s took a wrong size for %d bytes", s, len(want))
			}
			if !s.Kind.CanHold(int64(len(block)), int64(len(want))) {
				t.Errorf("%s says that %d bytes can't hold %d", s, len(block), len(want))
			}
		}
	}
}

func TestStreamsReadBackAndAreDetected(t *testing.T) {
	before := runtime.NumGoroutine()
	for _, s := range specs {
		for _, want := range contents() {
			stored := stream(s, want)
			if got, err := unstream(s.Kind, bytes.NewReader(stored)); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("%s, %d bytes: got %d, error %v", s, len(want), len(got), err)
			}
			if kind := codec.Detect(stored); len(want) > 0 && s.Kind != codec.Deflate && kind != s.Kind {
				t.Errorf("%s was taken for %s", s, kind)
			}
		}
	}
	if after := runtime.NumGoroutine(); after > before {
		t.Errorf("%d goroutines were left", after-before)
	}
}

func TestJoinedStreamsReadAsOne(t *testing.T) {
	for _, kind := range []codec.Kind{codec.Snappy, codec.Gzip, codec.Zstd, codec.LZ4} {
		joined := append(stream(codec.Spec{Kind: kind}, []byte("one ")), stream(codec.Spec{Kind: kind}, []byte("two"))...)
		if got, err := unstream(kind, bytes.NewReader(joined)); string(got) != "one two" || err != nil {
			t.Errorf("%s: %q, error %v", kind, got, err)
		}
	}
}

func TestCutOffInputIsAnErrorAndAFailedReadIsNotBlamedOnIt(t *testing.T) {
	content, unplugged := timestamps(3000), errors.New("unplugged")
	for _, s := range specs[1:] {
		block, stored := s.Compress(nil, content), stream(s, content)
		if s.Kind.Decompress(make([]byte, len(content)), block[:len(block)/2]) == nil {
			t.Errorf("%s read half a block", s)
		}
		half := stored[:len(stored)/2]
		if _, err := unstream(s.Kind, bytes.NewReader(half)); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Errorf("%s, half a stream: %v", s, err)
		}
		if _, err := unstream(s.Kind, io.MultiReader(bytes.NewReader(half), iotest.ErrReader(unplugged))); !errors.Is(err, unplugged) {
			t.Errorf("%s, a failed read: %v", s, err)
		}
	}
}

func TestOtherImplementationsAgree(t *testing.T) {
	want := timestamps(2000)
	for kind, r := range map[codec.Kind]io.Reader{
		codec.Gzip:    coding.Must(gzip.NewReader(bytes.NewReader(codec.Spec{Kind: codec.Gzip}.Compress(nil, want)))),
		codec.Deflate: flate.NewReader(bytes.NewReader(codec.Spec{Kind: codec.Deflate}.Compress(nil, want))),
	} {
		if !bytes.Equal(coding.Must(io.ReadAll(r)), want) {
			t.Errorf("the standard library reads other bytes from our %s", kind)
		}
	}
}

func TestBrotliReadsWhatAnotherLibraryWrites(t *testing.T) {
	for _, level := range []int{1, 8} {
		for _, want := range contents() {
			var block bytes.Buffer
			w, got := brotli.NewWriterLevel(&block, level), make([]byte, len(want))
			coding.Must(w.Write(want))
			coding.Check(w.Close())
			if err := codec.Brotli.Decompress(got, block.Bytes()); err != nil || !bytes.Equal(got, want) {
				t.Errorf("level %d, %d bytes: error %v", level, len(want), err)
			}
		}
	}
}

func TestTheFastestZstdLevelCompressesTimestamps(t *testing.T) {
	content := timestamps(8000)
	if size := len(codec.Spec{Kind: codec.Zstd, Level: 1}.Compress(nil, content)); size > len(content)*8/10 {
		t.Errorf("%d bytes became %d", len(content), size)
	}
}

// A layout's bytes must not depend on what a pooled coder did before.
func TestBlocksAreTheSameFromEveryGoroutineAndCoder(t *testing.T) {
	content := timestamps(2000)
	for _, s := range specs {
		want := s.Compress(nil, content)
		var group sync.WaitGroup
		for i := range 2 {
			group.Go(func() {
				s.Compress(nil, content[i+1:])
				if !bytes.Equal(s.Compress(nil, content), want) {
					t.Errorf("%s wrote other bytes", s)
				}
			})
		}
		group.Wait()
	}
}

func TestParseReadsWhatStringWrites(t *testing.T) {
	for _, text := range []string{"none", "snappy", "gzip:9", "zstd", "zstd:22", "lz4:3"} {
		if s, err := codec.Parse(text); err != nil || s.String() != text {
			t.Errorf("%s: got %s, error %v", text, s, err)
		}
	}
	for _, text := range []string{"", "brotli", "snappy:1", "gzip:0", "zstd:23", "lz4:x"} {
		if _, err := codec.Parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func FuzzDecompress(f *testing.F) {
	for _, s := range specs {
		f.Add(uint8(s.Kind), s.Compress(nil, timestamps(40)))
	}
	f.Fuzz(func(t *testing.T, kind uint8, block []byte) {
		dst := make([]byte, 1000)
		n, _ := (codec.Kind(kind) % (codec.Deflate + 1)).DecompressUpTo(dst[:500], block)
		if n > 500 || !bytes.Equal(dst[500:], make([]byte, 500)) {
			t.Error("wrote past the buffer")
		}
	})
}

func BenchmarkBlocks(b *testing.B) {
	content := timestamps(20_000)
	for _, s := range specs[1:] {
		block := s.Compress(nil, content)
		b.Run("write/"+s.String(), func(b *testing.B) {
			b.SetBytes(int64(len(content)))
			for b.Loop() {
				block = s.Compress(block[:0], content)
			}
		})
		b.Run("read/"+s.String(), func(b *testing.B) {
			b.SetBytes(int64(len(content)))
			for b.Loop() {
				coding.Check(s.Kind.Decompress(content, block))
			}
		})
	}
}
