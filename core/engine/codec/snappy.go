package codec

import (
	"encoding/binary"
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/kernels"
)

// Snappy's block format is written here, and read in snappy_decode.go. Its streams are left to a library.
// It is Parquet's usual codec, so most scans and builds wait on it, and the
// libraries' portable code makes a call for each of its elements, which is slow
// in WebAssembly. These loops move whole words instead. Tests hold them against the library.
//
//	block    │ size, as a varint │ element │ element │ …
//	literal  │ length-1 <<2 | 0 │ bytes │                  60 to 63: the length-1 follows in 1 to 4 bytes
//	copy     │ offset>>8 <<5 | length-4 <<2 | 1 │ offset's low byte │
//	         │ length-1 <<2 | 2 │ offset in 2 bytes │      or, with 3, in 4 bytes

const (
	// snappyWindow is how much is compressed at a time, so that a position fits in 16 bits.
	snappyWindow = 1 << 16
	snappyHashes = 14 // Bits.
	// overrun is how far past an element's end its words may reach.
	overrun = 16
)

func compressSnappy(dst, src []byte) []byte {
	dst, room := withRoom(binary.AppendUvarint(dst, uint64(len(src))), len(src)+len(src)/6+4*overrun)
	n := 0
	for start := 0; start < len(src); start += snappyWindow {
		n = snappyElements(room, n, src[start:min(start+snappyWindow, len(src))])
	}
	return dst[:len(dst)+n]
}

// snappyElements writes from room[n] on, and returns where it ended. It takes the
// last place with the same four bytes as its match, and steps faster the longer it finds none.
// The room is enough for the worst case, and no word is read from beyond limit+overrun.
func snappyElements(room []byte, n int, window []byte) int {
	const spread, shift = 0x1E35A7BD, 32 - snappyHashes
	var last [1 << snappyHashes]uint16
	out, src := wordsOf(room), wordsOf(window)
	pending, limit := 0, len(window)-overrun
	for at, misses := 1, 32; at < limit; {
		word := src.load(at)
		slot := &last[uint32(word)*spread>>shift]
		match := int(*slot)
		*slot = uint16(at)
		differs := word ^ src.load(match)
		if uint32(differs) != 0 {
			at, misses = at+misses>>5, misses+misses>>5
			continue
		}
		offset, end := at-match, at
		for at > pending && at > offset && src.byteAt(at-1) == src.byteAt(at-1-offset) {
			at--
		}
		literal := at - pending
		if literal > overrun {
			n = putLiteralHead(out, n, literal)
			for i := 0; i < literal; i += overrun {
				out.move16(n+i, src, pending+i)
			}
			n += literal
		} else {
			// An empty literal is written too, and then overwritten.
			out.store(n, uint64(literal-1)<<2)
			out.move16(n+1, src, pending)
			n += literal + kernels.Bit[int](literal > 0)
		}
		for differs == 0 && end < limit {
			end += 8
			differs = src.load(end) ^ src.load(end-offset)
		}
		end += bits.TrailingZeros64(differs) >> 3
		length := end - at
		for ; length > 64; length, n = length-60, n+3 {
			out.store(n, uint64(offset<<8|59<<2|2))
		}
		// The short form of a copy is chosen with a mask, since a processor can't predict it.
		isShort := (length - 12) & (offset - 2048) >> 63
		tag := (offset>>8<<5|(length-4)<<2|1)&isShort | ((length-1)<<2|2)&^isShort
		out.store(n, uint64(offset<<8|tag))
		n += 3 + isShort
		at = end
		pending = end
		misses = 32
		if at < limit {
			last[uint32(src.load(at-1))*spread>>shift] = uint16(at - 1)
		}
	}
	if pending == len(window) {
		return n
	}
	n = putLiteralHead(out, n, len(window)-pending)
	return n + copy(room[n:], window[pending:])
}

// putLiteralHead starts a literal that is not empty, and returns where its bytes go.
func putLiteralHead(out words, n, length int) int {
	head, size := (length-1)<<2, 1
	if length > 256 {
		head, size = (length-1)<<8|61<<2, 3
	} else if length > 60 {
		head, size = (length-1)<<8|60<<2, 2
	}
	out.store(n, uint64(head))
	return n + size
}
