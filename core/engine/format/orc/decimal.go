package orc

import (
	"encoding/binary"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// A decimal is its digits, as a zigzag varint of up to 128 bits, and a scale of its own in the SECONDARY stream.

func appendDecimal(dst []byte, v types.Wide) []byte {
	sign := uint64(v.HighBits() >> 63)
	high, low := (uint64(v.HighBits())<<1|v.LowBits()>>63)^sign, v.LowBits()<<1^sign
	for ; high != 0; high, low = high>>7, low>>7|high<<57 {
		dst = append(dst, byte(low)|0x80)
	}
	return binary.AppendUvarint(dst, low)
}

func (in *input) decimal() types.Wide {
	var high, low uint64
	for shift := uint(0); shift < 128; shift += 7 {
		b := in.byte()
		digit := uint64(b & 0x7F)
		// A shift that has wrapped below zero gives 0.
		high, low = high|digit>>(64-shift)|digit<<(shift-64), low|digit<<shift
		if b < 0x80 {
			sign := -(low & 1)
			return decimal128.New(int64(high>>1^sign), (low>>1|high<<63)^sign)
		}
	}
	in.fail(damaged(phrase.T("a number is too long")))
	return types.Wide{}
}

// shortDecimals reads decimals for as long as they are ready, fit, and have the usual scale. It returns how many.
func (in *input) shortDecimals(dst, scales []int64, usual, highest int64) (n int) {
	src := in.ready
	for ; n < len(scales) && len(src) >= binary.MaxVarintLen64 && scales[n] == usual; n++ {
		// Most have one byte or two. The mix can't be predicted, so this avoids a branch.
		more := uint64(src[0] >> 7)
		zigzag, size := uint64(src[0]&0x7F)|uint64(src[1])<<7&-more, 1+int(more)
		if zigzag >= 1<<14 {
			zigzag, size = binary.Uvarint(src)
		}
		if size <= 0 || zigzag > 2*uint64(highest) {
			break
		}
		dst[n], src = protowire.DecodeZigZag(zigzag), src[size:]
	}
	in.ready = src
	return n
}

// readDecimals sets the first rows of dst, each brought from its own scale to the column's.
func (d *decoder) readDecimals(scales []int64, dst *vector.Vector) error {
	data, t := &d.streams[1], d.Type
	narrow := t.Lane() == types.IntLane
	lowest, highest := types.Of(types.Int64).Bounds()
	if narrow {
		lowest, highest = t.Bounds()
	}
	for i := 0; i < len(scales); i++ {
		if narrow {
			i += data.shortDecimals(dst.Ints[i:], scales[i:], int64(t.Scale), highest)
			if i == len(scales) {
				break
			}
		}
		v := data.decimal()
		fits := true
		scale := scales[i]
		if scale != int64(t.Scale) {
			if d.anyScale && losesDigits(v, scale-int64(t.Scale)) {
				return phrase.Errorf("a decimal has more than %d fraction digits, and the file gives no scale; write it with one", t.Scale)
			}
			v, fits = rescale(v, int64(t.Scale)-scale)
		}
		if narrow {
			x, ok := types.Narrow(v)
			dst.Ints[i], fits = x, fits && ok && x >= lowest && x <= highest
		} else {
			dst.Wides[i], fits = v, fits && t.Holds(v)
		}
		if !fits {
			return d.errOutOfRange()
		}
	}
	return nil
}

// losesDigits reports whether any of a number's last n digits is not zero.
func losesDigits(v types.Wide, n int64) bool {
	if n <= 0 {
		return false
	}
	rounded, _ := rescale(v, -n)
	restored, _ := rescale(rounded, n)
	return restored != v
}

func rescale(v types.Wide, by int64) (types.Wide, bool) {
	switch {
	case by < -types.MaxPrecision || by > types.MaxPrecision:
		return v, false
	case by < 0:
		return v.ReduceScaleBy(int32(-by), true), true
	case !types.DecimalOf(types.MaxPrecision-int(by), 0).Holds(v):
		return v, false
	}
	for range by {
		v = kernels.MulWide(v, 10)
	}
	return v, true
}
