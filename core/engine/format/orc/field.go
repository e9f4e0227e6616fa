package orc

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Field numbers one field of a struct. It is read as a copy of the struct that has only that field.
func (r *reader) Field(column int, path []string) (field int, ok bool) {
	narrowed := r.top[column].narrow(path)
	if narrowed == nil {
		return 0, false
	}
	r.top = append(r.top, narrowed)
	r.decoders = append(r.decoders, nil)
	return len(r.top) - 1, true
}

func (c *column) narrow(path []string) *column {
	if len(path) == 0 {
		return c
	}
	at := slices.IndexFunc(c.children, func(child *column) bool { return child.Name == path[0] })
	if c.kind != kindStruct || at < 0 {
		return nil
	}
	child := c.children[at].narrow(path[1:])
	if child == nil {
		return nil
	}
	return &column{Field: c.Field, id: c.id, kind: c.kind, children: []*column{child}, narrowed: true}
}

// target returns the field that a narrowed struct stands for, and any other column itself.
func (c *column) target() *column {
	for c.narrowed {
		c = c.children[0]
	}
	return c
}

// readField makes dst a narrowed struct's one field, which is null wherever the struct is.
func (d *decoder) readField(n, present int, dst *vector.Vector) error {
	field := d.children[0]
	if present == n {
		return field.read(n, dst)
	}
	if err := field.read(present, &field.whole); err != nil {
		return err
	}
	values := field.whole.Flat(new(vector.Vector))
	values.Append(types.Value{Null: true})
	rows := kernels.Sequence(nil, 0, n)
	spread(rows, d.nulls, present, uint32(present))
	dst.Take(values, rows)
	return nil
}
