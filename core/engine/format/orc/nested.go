package orc

import (
	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// ORC has no levels. A struct's fields have a row for each struct that is not
// null, and a list or a map has a length for each, with all their items in one child column.

// maxItems bounds the items of one batch of lists or maps.
const maxItems = maxDecompressed / 16

// readNested sets the first n rows of dst to the JSON of the next n values.
func (d *decoder) readNested(n int, dst *vector.Vector) error {
	var shape []int64 // The length of each list or map, or the tag of each union.
	if d.kind != kindStruct {
		shape = d.next(&d.streams[1], n)
	}
	for i, child := range d.children {
		rows, err := d.childRows(i, n, shape)
		if err == nil {
			err = child.reserve(&child.heldItems, 2*bytesPerValue*rows)
		}
		if err == nil {
			err = child.read(rows, &child.whole)
		}
		if err != nil {
			return err
		}
		child.row = 0
	}
	text := d.text[:0]
	for i := range n {
		start := len(text)
		text = d.appendValue(text, i, shape)
		if len(text) > maxDecompressed {
			return errTooLarge()
		}
		if len(text) > d.heldText {
			if err := d.reserve(&d.heldText, cap(text)); err != nil {
				return err
			}
		}
		dst.Extents[i] = vector.Extent{Start: uint32(start), End: uint32(len(text))}
	}
	d.text, dst.Data = text, text
	return nil
}

// childRows counts the rows that a child has for n values.
func (d *decoder) childRows(child, n int, shape []int64) (rows int, err error) {
	if d.kind == kindStruct {
		return n, nil
	}
	for _, v := range shape {
		if d.kind == kindUnion {
			v = kernels.Bit[int64](int(byte(v)) == child)
		}
		if uint64(v) > uint64(maxItems-rows) {
			return 0, phrase.Errorf("the lists of one batch of rows have more than %s items, the most that can be read",
				phrase.Count(maxItems))
		}
		rows += int(v)
	}
	return rows, nil
}

func (d *decoder) appendValue(text []byte, i int, shape []int64) []byte {
	if d.kind == kindList {
		text = append(text, '[')
		for range shape[i] {
			text = d.children[0].appendNext(jsontext.AppendComma(text))
		}
		return append(text, ']')
	}
	text = append(text, '{')
	if d.kind == kindMap {
		keys, key := d.children[0], make([]byte, 0, 64)
		for range shape[i] {
			key = keys.whole.AppendText(key[:0], int(keys.row))
			keys.row++
			text = d.children[1].appendNext(jsontext.AppendKey(text, key))
		}
		return append(text, '}')
	}
	for tag, child := range d.children {
		text = jsontext.AppendKey(text, child.Name)
		if d.kind == kindUnion && int(byte(shape[i])) != tag {
			text = append(text, "null"...)
		} else {
			text = child.appendNext(text)
		}
	}
	return append(text, '}')
}

func (d *decoder) appendNext(text []byte) []byte {
	d.row++
	return d.whole.AppendJSON(text, int(d.row-1))
}

// shred takes nested values apart. It returns the rows of each child, and for a list or a map each value's length.
func shred(c *column, values *vector.Vector) (below []*vector.Vector, lengths []int64, err error) {
	for _, child := range c.children {
		below = append(below, vector.Of(child.Type))
	}
	add := func(to *vector.Vector, set func(*vector.Vector, int, []byte) bool, value []byte) {
		to.Extend(1)
		if !set(to, to.Len-1, value) && err == nil {
			err = types.MismatchError(value, to.Type)
		}
	}
	for i := 0; i < values.Len && err == nil; i++ {
		before := below[0].Len
		if c.kind == kindList {
			for element := range jsontext.Elements(values.Bytes(i)) {
				add(below[0], (*vector.Vector).SetJSON, element)
			}
		} else {
			field := 0
			for key, value := range jsontext.Members(values.Bytes(i)) {
				if c.kind == kindMap {
					add(below[0], (*vector.Vector).SetKey, key)
					field = 1
				}
				add(below[min(field, len(below)-1)], (*vector.Vector).SetJSON, value)
				field++
			}
			if c.kind == kindStruct && field != len(below) {
				err = types.MismatchError(values.Bytes(i), c.Type)
			}
		}
		lengths = append(lengths, int64(below[0].Len-before))
	}
	return below, lengths, err
}
