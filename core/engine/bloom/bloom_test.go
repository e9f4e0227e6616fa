package bloom

import (
	"math"
	"strconv"
	"testing"
)

func hashOf(i int) uint64 { return Hash([]byte(strconv.Itoa(i))) }

func TestAddedValuesPassAndOthersPassAtTheExpectedRate(t *testing.T) {
	const distinct, trials = 26214, 200_000
	f := New(32 << 10)
	for i := range distinct {
		f.Add(hashOf(i))
	}
	passed := 0
	for i := range distinct + trials {
		may := f.MayContain(hashOf(i))
		if i < distinct && !may {
			t.Fatalf("%d was added but is ruled out", i)
		} else if i >= distinct && may {
			passed++
		}
	}
	// The specification works this case out: 1,024 blocks and 26,214 values give about 1.26%.
	want := Rate(distinct, len(f))
	if got := float64(passed) / trials; math.Abs(want-0.0126) > 0.0002 || math.Abs(got-want) > 0.001 {
		t.Errorf("%.4f passed, and Rate says %.4f; want both near 0.0126", got, want)
	}
}

func TestSizeIsTheLeastPowerOfTwoThatMeetsTheRate(t *testing.T) {
	for _, distinct := range []int{100, 5000, 122_880, 3_000_000} {
		if size := Size(distinct, 0.01); Rate(distinct, size) > 0.01 || Rate(distinct, size/2) <= 0.01 {
			t.Errorf("%d values got %d bytes", distinct, size)
		}
	}
	if size := Size(0, 0.01); size != BlockBytes {
		t.Errorf("no values got %d bytes, want one block", size)
	}
}

func BenchmarkAdd(b *testing.B) {
	f := New(128 << 10)
	for hash := uint64(1); b.Loop(); hash *= 0x9E3779B97F4A7C15 {
		f.Add(hash)
	}
}
