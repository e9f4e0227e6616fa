package bloomfilter

import (
	"encoding/binary"
	"math"

	"github.com/scanlab/scanlab/core/engine/bloom"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

const (
	// absentKeys is how many keys are probed to measure a rate.
	absentKeys = 50_000

	shownBlocks = 4
	blockBits   = 8 * bloom.BlockBytes
)

// lab holds the hashes of the keys, and of as many absent keys as are probed.
type lab struct {
	present, absent []uint64
	// curve has the rates at a range of sizes.
	curve []Rate
}

// Rate is the share of absent keys that pass a filter of one size.
type Rate struct {
	Bytes int `json:"bytes"`
	// BitsPerKey is after rounding up to whole blocks.
	BitsPerKey float64 `json:"bitsPerKey"`
	// Passed, of Probes, is measured.
	Passed   int     `json:"passed"`
	Probes   int     `json:"probes"`
	Measured float64 `json:"measured"`
	// Predicted is modelled for this filter, and Classic for a textbook one of the same size with its best number of hashes.
	Predicted float64 `json:"predicted"`
	Classic   float64 `json:"classic"`
}

// View is a filter, and one probe of it.
type View struct {
	Rate  Rate   `json:"rate"`
	Curve []Rate `json:"curve"`
	// Fill is the share of bits that are set.
	Fill float64 `json:"fill"`
	// Shown holds the blocks from First on, of all Blocks. Each is eight words.
	Shown  [][]uint32 `json:"shown"`
	First  int        `json:"first"`
	Blocks int        `json:"blocks"`
	// Block is where the probe looks, and Bits the bit that it tests in each word.
	Block int   `json:"block"`
	Bits  []int `json:"bits"`
	// Verdict is "present", "absent" or "false positive".
	Verdict string `json:"verdict"`
	Summary string `json:"summary"`
	// FalsePositive is the first absent key that passes, or 0 if none of those probed does.
	FalsePositive int64 `json:"impostor"`
}

// newLab hashes the keys, and measures the curve.
func newLab(keys int) *lab {
	hashes := make([]uint64, keys+absentKeys)
	for i := range hashes {
		hashes[i] = bloom.HashInt(int64(i + 1))
	}
	l := &lab{present: hashes[:keys], absent: hashes[keys:]}
	for bits := 2; bits <= 24; bits += 2 {
		// With few keys, several sizes round up to the same number of blocks.
		if len(l.curve) == 0 || 8*l.curve[len(l.curve)-1].Bytes < keys*bits {
			rate, _ := l.measure(l.filter(bits))
			l.curve = append(l.curve, rate)
		}
	}
	return l
}

// size is the bytes that the lab holds.
func (l *lab) size() int64 { return 8 * int64(len(l.present)+len(l.absent)) }

func (l *lab) filter(bitsPerKey int) bloom.Filter {
	f := bloom.New((len(l.present)*bitsPerKey + 7) / 8)
	for _, h := range l.present {
		f.Add(h)
	}
	return f
}

func (l *lab) measure(f bloom.Filter) (r Rate, falsePositive int64) {
	for i, h := range l.absent {
		if f.MayContain(h) {
			r.Passed++
			if falsePositive == 0 {
				falsePositive = int64(len(l.present) + i + 1)
			}
		}
	}
	r.Bytes = len(f)
	r.BitsPerKey = 8 * float64(len(f)) / float64(len(l.present))
	r.Probes = absentKeys
	hashes := max(1, math.Round(r.BitsPerKey*math.Ln2))
	r.Measured = float64(r.Passed) / absentKeys
	r.Predicted = bloom.Rate(len(l.present), len(f))
	r.Classic = math.Pow(1-math.Exp(-hashes/r.BitsPerKey), hashes)
	return r, falsePositive
}

// probe builds a filter, and asks it for a key.
func (l *lab) probe(bitsPerKey int, key int64) View {
	f := l.filter(bitsPerKey)
	v := View{Curve: l.curve, Fill: f.Fill(), Blocks: len(f) / bloom.BlockBytes, Block: f.Block(bloom.HashInt(key))}
	v.Rate, v.FalsePositive = l.measure(f)
	v.First = v.Block / shownBlocks * shownBlocks
	for block := v.First; block < min(v.Blocks, v.First+shownBlocks); block++ {
		words := make([]uint32, bloom.Probes)
		for i := range words {
			words[i] = binary.LittleEndian.Uint32(f[block*bloom.BlockBytes+4*i:])
		}
		v.Shown = append(v.Shown, words)
	}
	unset := 0
	for _, bit := range f.Bits(bloom.HashInt(key)) {
		v.Bits = append(v.Bits, bit%blockBits%32)
		if !f.IsSet(bit) {
			unset++
		}
	}
	switch {
	case unset > 0:
		v.Verdict = "absent"
		v.Summary = phrase.F("%d is certainly absent: the filter lacks %d of its 8 bits, so the data need not be read.", key, unset)
	case key >= 1 && key <= int64(len(l.present)):
		v.Verdict = "present"
		v.Summary = phrase.F("All 8 bits of %d are set, so it may be there, and it is. A key that was added always passes.", key)
	default:
		v.Verdict = "false positive"
		v.Summary = phrase.F("%d was never added, but other keys have set all 8 of its bits. "+
			"This false positive costs a wasted read, not a wrong answer.", key)
	}
	return v
}
