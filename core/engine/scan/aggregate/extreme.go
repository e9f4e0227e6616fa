package aggregate

import (
	"math"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func newExtreme(t types.Type, greatest bool) state {
	switch {
	case t.Lane() != types.IntLane && t.Lane() != types.FloatLane:
		return &extreme{greatest: greatest, long: map[vector.Extent]string{}}
	case greatest:
		return &extremeWord{flip: ^0}
	}
	return &extremeWord{}
}

// extremeWord keeps each group's least or greatest int or float.
type extremeWord struct {
	flip int64   // Flipping every bit reverses the order, so that the best is always the least.
	best []int64 // Flipped, and for a float its types.FloatKey.
	flat vector.Vector
	keys []int64
}

func (e *extremeWord) grow(total int) {
	e.best = kernels.Grown(e.best, total-len(e.best))
	for len(e.best) < total {
		e.best = append(e.best, math.MaxInt64)
	}
}

func (e *extremeWord) add(v *vector.Vector, groups []uint32, total int) {
	e.grow(total)
	keys := e.keysOf(v.Flat(&e.flat))
	best, flip := e.best, e.flip
	if groups != nil {
		for i, group := range groups[:len(keys)] {
			if x := keys[i] ^ flip; x < best[group] {
				best[group] = x
			}
		}
		return
	}
	least := best[0]
	for ; len(keys) >= 4; keys = keys[4:] {
		least = min(least, min(keys[0]^flip, keys[1]^flip), min(keys[2]^flip, keys[3]^flip))
	}
	for _, x := range keys {
		least = min(least, x^flip)
	}
	best[0] = least
}

// keysOf returns ints that order as the values do. A null gets the worst there is.
func (e *extremeWord) keysOf(v *vector.Vector) []int64 {
	if len(v.Nulls)+len(v.Floats) == 0 {
		return v.Ints
	}
	e.keys = kernels.Sized(e.keys, v.Len)
	copy(e.keys, v.Ints)
	for i, f := range v.Floats {
		e.keys[i] = types.FloatKey(f)
	}
	for i, null := range v.Nulls {
		if null {
			e.keys[i] = math.MaxInt64 ^ e.flip
		}
	}
	return e.keys
}

func (e *extremeWord) finish(out *vector.Vector, row, group int, _ int64) error {
	if key := e.best[group] ^ e.flip; out.Type.IsFloat() {
		out.Floats[row] = types.KeyFloat(key)
	} else {
		out.Ints[row] = key
	}
	return nil
}

func (e *extremeWord) size() int64 { return 8 * int64(len(e.best)) }

// extreme keeps each group's least or greatest text or 128-bit number.
type extreme struct {
	greatest bool
	best     []types.Value
	seen     []bool
	text     int64 // Bytes of text in best.

	long    map[vector.Extent]string // The batch's long values, so that groups share one copy of each.
	dict    *vector.Vector
	checked []uint32 // For each entry of dict, the last group that met it, plus one.
}

func (e *extreme) add(v *vector.Vector, groups []uint32, total int) {
	e.best, e.seen = extend(e.best, total), extend(e.seen, total)
	clear(e.long)
	if v.Dict == nil {
		for i := range v.Len {
			e.offer(v, i, groupOf(groups, i))
		}
		return
	}
	if e.dict != v.Dict {
		e.dict = v.Dict
		e.checked = extend(e.checked[:0], v.Dict.Len)
	}
	for i, code := range v.Codes {
		if group := groupOf(groups, i); e.checked[code] != group+1 {
			e.checked[code] = group + 1
			e.offer(v.Dict, int(code), group)
		}
	}
}

func (e *extreme) offer(v *vector.Vector, i int, group uint32) {
	if len(v.Nulls) > 0 && v.Nulls[i] {
		return
	}
	best := &e.best[group]
	isFirst := !e.seen[group]
	e.seen[group] = true
	if len(v.Wides) > 0 {
		if isFirst || v.Wides[i].Greater(best.Wide) == e.greatest {
			best.Wide = v.Wides[i]
		}
		return
	}
	text := v.Bytes(i)
	if isFirst || e.greatest && string(text) > best.Bytes || !e.greatest && string(text) < best.Bytes {
		e.text += int64(len(text) - len(best.Bytes))
		best.Bytes = e.copyOf(v, i)
	}
}

func (e *extreme) copyOf(v *vector.Vector, i int) string {
	const longValue = 1 << 10
	if len(v.Bytes(i)) < longValue {
		return string(v.Bytes(i))
	}
	text, copied := e.long[v.Extents[i]]
	if !copied {
		text = string(v.Bytes(i))
		e.long[v.Extents[i]] = text
	}
	return text
}

func (e *extreme) finish(out *vector.Vector, row, group int, _ int64) error {
	out.Set(row, e.best[group])
	return nil
}

func (e *extreme) size() int64 {
	const groupBytes = 57 // A types.Value and a bool.
	return groupBytes*int64(len(e.best)) + e.text
}
