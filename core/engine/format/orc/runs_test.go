package orc

import (
	"encoding/hex"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func decodeInts(content []byte, c coding, version2 bool, n int) ([]int64, *stream) {
	s, values := &stream{coding: c, version2: version2}, make([]int64, n)
	s.seek(new(compression), content, position{})
	s.ints(values)
	return values, s
}

func countFrom(first, step int64, n int) []int64 {
	values := make([]int64, n)
	fillSequence(values, first, step)
	return values
}

func TestTheSpecificationsExamplesHaveItsBytes(t *testing.T) {
	for _, example := range []struct {
		name, bytes       string
		coding            coding
		version2, written bool
		values            []int64
	}{
		{"byte run", "6100", byteRuns, false, false, make([]int64, 100)},
		{"byte literals", "fe4445", byteRuns, false, false, []int64{0x44, 0x45}},
		{"version 1 run", "61ff64", unsignedRuns, false, false, countFrom(100, -1, 100)},
		{"version 1 literals", "fb020306070b", unsignedRuns, false, false, []int64{2, 3, 6, 7, 11}},
		{"short repeat", "0a2710", unsignedRuns, true, true, countFrom(10000, 0, 5)},
		{"direct", "5e035ca1ab1edeadbeef", unsignedRuns, true, true, []int64{23713, 43806, 57005, 48879}},
		{"delta", "c609020222424246", unsignedRuns, true, true, []int64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29}},
		{
			"patched base", "8e132b2107d01e00147028323c46505a646e78828c96a0aab4befce8", unsignedRuns, true, true,
			append([]int64{2030, 2000, 2020, 1000000}, countFrom(2040, 10, 16)...),
		},
	} {
		content, _ := hex.DecodeString(example.bytes)
		got, s := decodeInts(content, example.coding, example.version2, len(example.values))
		if s.err != nil || !slices.Equal(got, example.values) {
			t.Errorf("%s reads as %v, %v", example.name, got, s.err)
		}
		if got := hex.EncodeToString(new(runWriter).append(nil, example.values)); example.written && got != example.bytes {
			t.Errorf("%s is written as %s, want %s", example.name, got, example.bytes)
		}
	}
}

// awkwardInts joins stretches that suit each form of run, at any width.
func awkwardInts(r *rand.Rand, n int) (values []int64) {
	for len(values) < n {
		base := int64(r.Uint64()) >> r.IntN(64)
		spread := r.IntN(64)
		style := r.IntN(5)
		for range 1 + r.IntN(700) {
			switch noise := int64(r.Uint64() >> 1 >> spread); {
			case style == 0:
				base += noise
				values = append(values, base)
			case style == 1 && r.IntN(150) == 0:
				values = append(values, base+noise)
			case style == 1:
				values = append(values, base+noise&15)
			case style == 2:
				values = append(values, base+noise)
			case style == 3 && r.IntN(20) == 0:
				base = []int64{math.MinInt64, math.MaxInt64, 0, -1}[r.IntN(4)]
			default:
				values = append(values, base)
			}
		}
	}
	return values[:n]
}

func TestIntegersComeBackFromEveryFormOfRun(t *testing.T) {
	forms := map[byte]bool{}
	rapid.Check(t, func(t *rapid.T) {
		values := awkwardInts(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), 5000)
		for _, c := range []coding{signedRuns, unsignedRuns} {
			content := (&runWriter{signed: c == signedRuns}).append(nil, values)
			if got, s := decodeInts(content, c, true, len(values)); s.err != nil || len(s.ready) > 0 || !slices.Equal(got, values) {
				t.Fatalf("coding %d: the values differ, with %d bytes left and error %v", c, len(s.ready), s.err)
			}
			for _, s := decodeInts(content, c, true, 0); len(s.ready) > 0; s.nextRun(s.run[:]) {
				forms[s.ready[0]>>6] = true
			}
		}
	})
	if len(forms) != 4 {
		t.Errorf("only the forms %v were written", forms)
	}
}

func benchmarkInts() []int64 {
	r, values := rand.New(rand.NewPCG(1, 1)), make([]int64, Stride)
	for i := range values {
		values[i] = r.Int64N(20_000)
	}
	return values
}

func BenchmarkWriteRuns(b *testing.B) {
	values, w := benchmarkInts(), &runWriter{signed: true}
	var content []byte
	for b.SetBytes(8 * Stride); b.Loop(); {
		content = w.append(content[:0], values)
	}
}

func BenchmarkReadRuns(b *testing.B) {
	values, s := benchmarkInts(), &stream{coding: signedRuns, version2: true}
	content := (&runWriter{signed: true}).append(nil, values)
	for b.SetBytes(8 * Stride); b.Loop(); {
		s.seek(new(compression), content, position{})
		s.ints(values)
	}
}
