package orc

import "slices"

// output is one stream of a stripe that is being written.
//
// Each stride starts a new run and a new block. The format doesn't ask for that,
// but it lets a reader fetch exactly the strides that it wants.
type output struct {
	part
	stored    []byte
	positions []position // Nil for a dictionary's streams, which are read whole.
	end       position   // The end of the content so far, as a place inside the last block.
}

func (e *encoder) plain(p part, cuts []int, appendRow func(dst []byte, i int) []byte) output {
	o := output{part: p}
	for k := range len(cuts) - 1 {
		e.content = e.content[:0]
		for i := cuts[k]; i < cuts[k+1]; i++ {
			e.content = appendRow(e.content, i)
		}
		e.endStride(&o, 0)
	}
	e.keepPositionsInside(&o)
	return o
}

func (e *encoder) ints(p part, values []int64, cuts []int) output {
	o := output{part: p}
	packed, perByte := packBytes(p.coding, values)
	for k := range len(cuts) - 1 {
		if p.coding >= unsignedRuns {
			e.runs.signed = p.coding == signedRuns
			e.content = e.runs.append(e.content[:0], values[cuts[k]:cuts[k+1]])
			e.endStride(&o, 0)
			continue
		}
		// Flags run on across strides, so a byte that two share goes with the later one.
		end := cuts[k+1] / perByte
		if k == len(cuts)-2 {
			end = len(packed)
		}
		e.content = appendByteRuns(e.content[:0], packed[cuts[k]/perByte:end])
		e.endStride(&o, cuts[k]%perByte)
	}
	e.keepPositionsInside(&o)
	return o
}

// packBytes returns the bytes of a stream that is kept in byte runs, and the values that each holds.
func packBytes(c coding, values []int64) (packed []byte, perByte int) {
	switch c {
	case byteRuns:
		packed = make([]byte, len(values))
		for i, v := range values {
			packed[i] = byte(v)
		}
	case bitRuns:
		packed = make([]byte, packedSize(len(values), 1))
		for i, v := range values {
			packed[i/8] |= byte(v) << (7 - i%8)
		}
		return packed, 8
	}
	return packed, 1
}

func (e *encoder) endStride(o *output, inByte int) {
	o.positions = append(o.positions, position{offset: int64(len(o.stored)), inByte: int64(inByte)})
	if len(e.content) == 0 {
		return
	}
	lastBlock := (len(e.content) - 1) / e.blockSize * e.blockSize
	o.stored = e.appendBlocks(o.stored, e.content[:lastBlock])
	o.end = position{offset: int64(len(o.stored)), inBlock: int64(len(e.content) - lastBlock)}
	o.stored = e.appendBlocks(o.stored, e.content[lastBlock:])
}

// keepPositionsInside deals with last strides that have no content, such as those of nulls. They start at the stream's
// end, where Java fails to seek if it reads only them. So they point at the end of the last block, or at a spare byte.
func (e *encoder) keepPositionsInside(o *output) {
	end := int64(len(o.stored))
	first := slices.IndexFunc(o.positions, func(p position) bool { return p.offset == end })
	switch {
	case first < 0 || end == 0:
	case e.compressed():
		for i := first; i < len(o.positions); i++ {
			o.positions[i] = o.end
		}
	default:
		o.stored = append(o.stored, 0)
	}
}
