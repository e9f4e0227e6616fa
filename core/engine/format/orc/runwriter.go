package orc

import (
	"encoding/binary"
	"math/bits"

	"google.golang.org/protobuf/encoding/protowire"
)

// repeats counts the values at the start that are equal, up to limit.
func repeats[T comparable](values []T, limit int) int {
	n := 1
	for n < min(len(values), limit) && values[n] == values[0] {
		n++
	}
	return n
}

func appendByteRuns(dst, values []byte) []byte {
	const longest = 128
	for len(values) > 0 {
		n := repeats(values, longest-1+minRepeat)
		if n >= minRepeat {
			dst = append(dst, byte(n-minRepeat), values[0])
		} else {
			for n < min(len(values), longest) && repeats(values[n:], minRepeat) < minRepeat {
				n++
			}
			dst = append(append(dst, byte(-n)), values[:n]...)
		}
		values = values[n:]
	}
	return dst
}

// runWriter encodes integers in version 2. It gives each run the form that makes it smallest.
type runWriter struct {
	signed  bool
	scratch [maxRun]uint64
}

func (w *runWriter) unsigned(v int64) uint64 {
	if w.signed {
		return protowire.EncodeZigZag(v)
	}
	return uint64(v)
}

func (w *runWriter) append(dst []byte, values []int64) []byte {
	for len(values) > 0 {
		mixed, repeated := w.cut(values)
		if mixed > 0 {
			dst = w.appendMixed(dst, values[:mixed])
		}
		if repeated > 0 {
			dst = w.appendRepeat(dst, values[mixed], repeated)
		}
		values = values[mixed+repeated:]
	}
	return dst
}

// cut returns the length of the next run of mixed values, and of the repeat that ends it, if one does.
func (w *runWriter) cut(values []int64) (mixed, repeated int) {
	const headerBits = 48 // About what it costs to end one run for a repeat, and start another.
	var seen uint64
	for end := min(len(values), maxRun); mixed < end; {
		n := repeats(values[mixed:], maxRun)
		seen |= w.unsigned(values[mixed])
		if n >= minRepeat && (n*bits.Len64(seen|1) >= headerBits || n == len(values)) {
			return mixed, n
		}
		mixed = min(mixed+n, end)
	}
	return mixed, 0
}

func appendHeader(dst []byte, form, code, n int) []byte {
	return append(dst, byte(form<<6|code<<1|(n-1)>>8), byte(n-1))
}

func (w *runWriter) appendRepeat(dst []byte, v int64, n int) []byte {
	if n > minRepeat+7 {
		return w.appendDeltaStart(dst, 0, n, v, 0)
	}
	size := packedSize(1, bits.Len64(w.unsigned(v)|1))
	return pack(append(dst, byte((size-1)<<3|(n-minRepeat))), []uint64{w.unsigned(v)}, 8*size)
}

func (w *runWriter) appendDeltaStart(dst []byte, code, n int, first, step int64) []byte {
	return binary.AppendVarint(binary.AppendUvarint(appendHeader(dst, delta, code, n), w.unsigned(first)), step)
}

func (w *runWriter) appendMixed(dst []byte, values []int64) []byte {
	low, high := values[0], values[0]
	for _, v := range values {
		low, high = min(low, v), max(high, v)
	}
	width := alignedWidth(bits.Len64(w.unsigned(low) | w.unsigned(high)))
	size := 2 + packedSize(len(values), width)
	// Only a direct run can hold values whose differences overflow.
	if high-low > 0 && len(values) >= minRepeat && (w.signed || low >= 0) {
		if encoded := w.appendDelta(dst, values); encoded != nil && len(encoded)-len(dst) < size {
			return encoded
		}
		// A patched run leaves its values unaligned, so it has to save enough to make up for that.
		if encoded := w.appendPatched(dst, values, low, high, size-size/8); encoded != nil {
			return encoded
		}
	}
	for i, v := range values {
		w.scratch[i] = w.unsigned(v)
	}
	return pack(appendHeader(dst, direct, widthCode(width), len(values)), w.scratch[:len(values)], width)
}

// appendDelta returns nil unless the first two values differ, and the rest go on in that direction.
func (w *runWriter) appendDelta(dst []byte, values []int64) []byte {
	step := values[1] - values[0]
	sign := step>>63 | 1
	steady := true
	steps := w.scratch[:len(values)-2]
	var seen uint64
	for i := range steps {
		difference := values[i+2] - values[i+1]
		if step == 0 || sign*difference < 0 {
			return nil
		}
		steps[i], steady = uint64(sign*difference), steady && difference == step
		seen |= steps[i]
	}
	if steady {
		return w.appendDeltaStart(dst, 0, len(values), values[0], step)
	}
	width := max(2, alignedWidth(bits.Len64(seen))) // The code of 1 bit stands for a steady step.
	return pack(w.appendDeltaStart(dst, widthCode(width), len(values), values[0], step), steps, width)
}

// appendPatched packs the values without their few outliers, which become patches. It returns nil unless that takes under limit bytes.
func (w *runWriter) appendPatched(dst []byte, values []int64, low, high int64, limit int) []byte {
	const (
		maxOutliers = 29 // A list has 31 entries, and long gaps may take two.
		maxGap      = 255
	)
	widest, magnitude := bits.Len64(uint64(high-low)), uint64(max(low, -low))
	if widest <= 2 || widest > 56 || magnitude >= 1<<56 {
		return nil
	}
	var lengths [64]int
	offsets := w.scratch[:len(values)]
	for i, v := range values {
		offsets[i] = uint64(v - low)
		lengths[bits.Len64(offsets[i])&63]++
	}
	width := widest
	for outliers := lengths[width]; width > 1 && outliers <= min(maxOutliers, len(values)/10); outliers += lengths[width] {
		width--
	}
	width = widthFor(width)
	if width >= widest {
		return nil
	}
	patchWidth := widthFor(widest - width)
	last := 0
	gapWidth := 1
	var list []uint64
	for i, offset := range offsets {
		if offset>>width == 0 {
			continue
		}
		for ; i-last > maxGap; last += maxGap {
			list, gapWidth = append(list, maxGap<<patchWidth), 8
		}
		list = append(list, uint64(i-last)<<patchWidth|offset>>width)
		last, gapWidth = i, max(gapWidth, bits.Len(uint(i-last)))
	}
	baseBytes, entryWidth := packedSize(1, bits.Len64(magnitude)+1), widthFor(patchWidth+gapWidth)
	if 4+baseBytes+packedSize(len(values), width)+packedSize(len(list), entryWidth) >= limit {
		return nil
	}
	dst = appendHeader(dst, patchedBase, widthCode(width), len(values))
	dst = append(dst, byte((baseBytes-1)<<5|widthCode(patchWidth)), byte((gapWidth-1)<<5|len(list)))
	base := magnitude
	if low < 0 {
		base |= 1 << (8*baseBytes - 1)
	}
	dst = pack(dst, []uint64{base}, 8*baseBytes)
	return pack(pack(dst, offsets, width), list, entryWidth)
}
