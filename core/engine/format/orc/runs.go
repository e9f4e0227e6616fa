package orc

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// coding is how a stream holds its values.
type coding uint8

const (
	plainBytes coding = iota
	byteRuns
	bitRuns // Eight flags a byte, the first in the highest bit, in byte runs.
	unsignedRuns
	signedRuns
)

// The forms of a run in version 2, which are the top two bits of its first byte.
const (
	shortRepeat = iota
	direct
	patchedBase
	delta
)

const (
	maxRun    = 512
	minRepeat = 3
)

// stream decodes one stream of a column.
type stream struct {
	input
	coding   coding
	version2 bool

	run     [maxRun]int64
	pending []int64 // What is left of run.
	flags   int64   // The byte that the next flags come from.
	left    int     // The flags that it still has.
	packed  []int64
}

// seek moves to a position, given the stream from that position's offset on.
func (s *stream) seek(c *compression, stored []byte, to position) {
	s.reset(c, stored)
	s.pending, s.left = nil, 0
	if to.inBlock > maxBlockBytes || to.inRun > 2*maxRun || to.inByte > 8 {
		s.fail(damaged(phrase.T("the row index points outside a stream")))
		return
	}
	s.take(int(to.inBlock))
	s.packed = kernels.Sized(s.packed, int(to.inRun))
	s.ints(s.packed)
	s.bools(make([]bool, to.inByte), true)
}

// ints fills dst with the next values.
func (s *stream) ints(dst []int64) {
	for len(dst) > 0 && s.err == nil {
		if len(s.pending) == 0 && len(dst) >= maxRun {
			dst = dst[s.nextRun(dst):]
			continue
		}
		if len(s.pending) == 0 {
			s.pending = s.run[:s.nextRun(s.run[:])]
		}
		n := copy(dst, s.pending)
		dst, s.pending = dst[n:], s.pending[n:]
	}
	clear(dst)
}

// bools sets each of dst to whether the next flag is the one wanted.
func (s *stream) bools(dst []bool, wanted bool) {
	s.packed = kernels.Sized(s.packed, (max(0, len(dst)-s.left)+7)/8)
	s.ints(s.packed)
	packed := s.packed
	for i := range dst {
		if s.left == 0 {
			s.flags = packed[0]
			s.left = 8
			packed = packed[1:]
		}
		s.left--
		dst[i] = (s.flags>>s.left&1 == 1) == wanted
	}
}

// nextRun decodes a run into dst, which has room for the longest, and returns its length.
func (s *stream) nextRun(dst []int64) int {
	header := int(s.byte())
	if s.coding < unsignedRuns || !s.version2 {
		return s.runV1(dst, int(int8(header)))
	}
	if header>>6 == shortRepeat {
		dst = dst[:header&7+minRepeat]
		fillSequence(dst, s.signed(s.bigEndian(header>>3+1)), 0)
		return len(dst)
	}
	code := header >> 1 & 31
	dst = dst[:header&1<<8+int(s.byte())+1]
	switch header >> 6 {
	case direct:
		s.unpack(dst, widths[code])
		if s.coding == signedRuns {
			unzigzag(dst)
		}
	case patchedBase:
		s.patchedRun(dst, widths[code])
	case delta:
		s.deltaRun(dst, code)
	}
	return len(dst)
}

// runV1 decodes a run of bytes, or of integers in version 1. A negative header counts literal values.
func (s *stream) runV1(dst []int64, header int) int {
	isBytes := s.coding < unsignedRuns
	if header >= 0 {
		dst = dst[:header+minRepeat]
		second := int64(int8(s.byte())) // The repeated byte, or the step between integers.
		if isBytes {
			// fillSequence sets dst to v, v+step, v+2·step and so on.
			fillSequence(dst, second, 0)
		} else {
			fillSequence(dst, s.signed(s.uvarint()), second)
		}
		return len(dst)
	}
	if isBytes {
		for i, b := range s.take(-header) {
			dst[i] = int64(int8(b))
		}
	} else {
		for i := range -header {
			dst[i] = s.signed(s.uvarint())
		}
	}
	return -header
}

func (s *stream) deltaRun(dst []int64, code int) {
	first := s.signed(s.uvarint())
	step := protowire.DecodeZigZag(s.uvarint())
	if code == 0 || len(dst) < 2 {
		fillSequence(dst, first, step)
		return
	}
	s.unpack(dst[2:], widths[code])
	sign, last := step>>63|1, first+step
	dst[0], dst[1] = first, last
	for i, difference := range dst[2:] {
		last += sign * difference
		dst[i+2] = last
	}
}

// patchedRun decodes values above a base, and then adds the high bits of a few outliers from a list of patches.
func (s *stream) patchedRun(dst []int64, width int) {
	header := int(s.bigEndian(2))
	baseBytes := header>>13 + 1
	patchWidth := widths[header>>8&31]
	gapWidth := header>>5&7 + 1
	base, sign := int64(s.bigEndian(baseBytes)), int64(1)<<(8*baseBytes-1)
	if base&sign != 0 {
		base = -(base &^ sign)
	}
	var list [31]int64
	s.unpack(dst, width)
	s.unpack(list[:header&31], widthFor(min(64, patchWidth+gapWidth)))
	at := uint64(0)
	for _, entry := range list[:header&31] {
		at += uint64(entry) >> patchWidth
		if at >= uint64(len(dst)) {
			s.fail(damaged(phrase.T("a patch lies outside its run")))
			return
		}
		dst[at] |= entry & (1<<patchWidth - 1) << width
	}
	for i := range dst {
		dst[i] += base
	}
}

func (s *stream) unpack(dst []int64, width int) {
	if src := s.take(packedSize(len(dst), width)); src != nil {
		// The bytes that follow let the last values be loaded as whole words too.
		unpack(dst, src[:len(src)+min(8, len(s.ready))], width)
	}
}

func (s *stream) bigEndian(n int) (v uint64) {
	for _, b := range s.take(n) {
		v = v<<8 | uint64(b)
	}
	return v
}

func (s *stream) signed(v uint64) int64 {
	if s.coding == signedRuns {
		return protowire.DecodeZigZag(v)
	}
	return int64(v)
}

func unzigzag(values []int64) {
	decode := func(v int64) int64 { return int64(uint64(v)>>1) ^ -(v & 1) }
	for ; len(values) >= 4; values = values[4:] {
		values[0], values[1] = decode(values[0]), decode(values[1])
		values[2], values[3] = decode(values[2]), decode(values[3])
	}
	for i, v := range values {
		values[i] = decode(v)
	}
}

func fillSequence(dst []int64, v, step int64) {
	for ; len(dst) >= 4; dst, v = dst[4:], v+4*step {
		dst[0], dst[1] = v, v+step
		dst[2], dst[3] = v+2*step, v+3*step
	}
	for i := range dst {
		dst[i], v = v, v+step
	}
}
