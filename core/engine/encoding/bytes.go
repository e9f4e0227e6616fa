package encoding

import (
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Arrays is a list of byte arrays: where each lies in Data. Its decoders reuse
// its memory, and borrow Data from their source where they can.
type Arrays struct {
	Extents []vector.Extent
	Data    []byte

	owned             []byte
	lengths, prefixes []int64
}

// At returns one array.
func (a *Arrays) At(i int) []byte { return a.Data[a.Extents[i].Start:a.Extents[i].End] }

// Size is the bytes in all the arrays.
func (a *Arrays) Size() (size int) {
	for _, e := range a.Extents {
		size += int(e.End - e.Start)
	}
	return size
}

// AppendPlain appends each array after its length in four bytes.
func (a *Arrays) AppendPlain(dst []byte) []byte {
	const short = 16
	at, size := len(dst), a.Size()+4*len(a.Extents)
	dst = kernels.Grown(dst, size+short)
	out, data := dst[:at+size+short], a.Data
	for _, e := range a.Extents {
		start, n := int(e.Start), int(e.End-e.Start)
		head := (*[4 + short]byte)(out[at : at+4+short])
		le.PutUint32(head[:], uint32(n))
		if n <= short && start+short <= len(data) {
			// Two words cost less than a call to copy.
			in := (*[short]byte)(data[start : start+short])
			le.PutUint64(head[4:], le.Uint64(in[:]))
			le.PutUint64(head[12:], le.Uint64(in[8:]))
		} else {
			copy(out[at+4:], data[start:start+n])
		}
		at += 4 + n
	}
	return out[:at]
}

// DecodePlain reads arrays until src ends or there are maxCount of them.
func (a *Arrays) DecodePlain(src []byte, maxCount int) error {
	extents := kernels.Sized(a.Extents, min(maxCount, len(src)/4))
	at := 0
	n := 0
	for ; n < len(extents) && at+4 <= len(src); n++ {
		start := at + 4
		at = start + int(le.Uint32(src[at:start]))
		extents[n] = vector.Extent{Start: uint32(start), End: uint32(at)}
	}
	if at > len(src) {
		return errShort()
	}
	a.Extents, a.Data = extents[:n], src
	return nil
}

// AppendDeltaLength appends all the lengths, delta-encoded, and then all the bytes.
func (a *Arrays) AppendDeltaLength(dst []byte) []byte {
	a.prefixes = kernels.Sized(a.prefixes, len(a.Extents))
	clear(a.prefixes)
	return a.appendSuffixes(dst)
}

// AppendDeltaStrings appends how many bytes each array shares with the start
// of the one before, delta-encoded, and then the rest of each as AppendDeltaLength would.
func (a *Arrays) AppendDeltaStrings(dst []byte) []byte {
	a.prefixes = kernels.Sized(a.prefixes, len(a.Extents))
	var before []byte
	for i := range a.prefixes {
		value, n := a.At(i), 0
		for n < len(value) && n < len(before) && value[n] == before[n] {
			n++
		}
		a.prefixes[i], before = int64(n), value
	}
	return a.appendSuffixes(AppendDelta(dst, a.prefixes, 4))
}

func (a *Arrays) appendSuffixes(dst []byte) []byte {
	a.lengths = kernels.Sized(a.lengths, len(a.Extents))
	for i, e := range a.Extents {
		a.lengths[i] = int64(e.End-e.Start) - a.prefixes[i]
	}
	dst = kernels.Grown(AppendDelta(dst, a.lengths, 4), a.Size())
	for i, prefix := range a.prefixes {
		dst = append(dst, a.At(i)[prefix:]...)
	}
	return dst
}

// DecodeDeltaLength reads what AppendDeltaLength wrote: at most maxCount arrays.
func (a *Arrays) DecodeDeltaLength(src []byte, maxCount int) (err error) {
	if a.lengths, a.Data, err = DecodeDelta(a.lengths, src, maxCount); err != nil {
		return err
	}
	extents, at := kernels.Sized(a.Extents, len(a.lengths)), 0
	for i, n := range a.lengths {
		start := at
		at += int(uint32(n))
		extents[i] = vector.Extent{Start: uint32(start), End: uint32(at)}
	}
	a.Extents = extents
	if at > len(a.Data) {
		return errShort()
	}
	return nil
}

// DecodeDeltaStrings reads what AppendDeltaStrings wrote: at most maxCount arrays, of maxBytes in all.
func (a *Arrays) DecodeDeltaStrings(src []byte, maxCount, maxBytes int) (err error) {
	if a.prefixes, src, err = DecodeDelta(a.prefixes, src, maxCount); err != nil {
		return err
	}
	if err := a.DecodeDeltaLength(src, maxCount); err != nil {
		return err
	}
	if len(a.prefixes) != len(a.Extents) {
		return errMalformed()
	}
	size, before := 0, 0
	for i, e := range a.Extents {
		prefix := int(uint32(a.prefixes[i]))
		if prefix > before {
			return errMalformed()
		}
		before = prefix + int(e.End-e.Start)
		size += before
	}
	if size > maxBytes {
		return phrase.Errorf("the values take %s once decoded, which is past the limit of %s", phrase.Bytes(size), phrase.Bytes(maxBytes))
	}
	out := kernels.Sized(a.owned, size)
	at := 0
	last := 0
	for i, e := range a.Extents {
		end := at + copy(out[at:], out[last:last+int(uint32(a.prefixes[i]))])
		end += copy(out[end:], a.Data[e.Start:e.End])
		a.Extents[i] = vector.Extent{Start: uint32(at), End: uint32(end)}
		last = at
		at = end
	}
	a.Data, a.owned = out, out
	return nil
}
