package input

import (
	"errors"
	"slices"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// fileColumn is one column of one file.
type fileColumn struct {
	*file
	column int
}

func (h fileColumn) typ() types.Type { return h.schema[h.column].Type }

var errFound = errors.New("a value fails the test")

// all reports whether every value is known to pass a test. It reads only the groups whose statistics don't prove that.
func (h fileColumn) all(proven func(source.Stats) bool, passes func(types.Value) bool) bool {
	meter := new(store.Meter)
	r, err := h.Format.Open(meter.Open(h.Blob))
	var values vector.Vector
	for group := 0; err == nil && group < len(r.Groups()); group++ {
		if summary, ok := r.(source.Summarizer); ok && proven(summary.Stats(group, h.column)) {
			continue
		}
		meter.Recycle()
		err = eachBatch(r, source.Request{Group: group, Columns: []int{h.column}}, func(c source.Cursor, rows int) error {
			err := c.Read(h.column, nil, &values)
			for i := 0; i < rows && err == nil; i++ {
				if !passes(values.Value(i)) {
					err = errFound
				}
			}
			return err
		})
	}
	return err == nil
}

// part is a column of one file, or a field, an element, a key or a value somewhere inside it.
type part struct {
	fileColumn
	path []int // Positions in the Fields of each Shape on the way.
	t    types.Type
}

// inner returns the part for one of the fields of a nested part.
func (p part) inner(field int) part {
	return part{p.fileColumn, append(slices.Clone(p.path), field), p.t.Shape.Fields[field].Type}
}

// isEmpty reports whether the part has no value but null.
func (p part) isEmpty() bool { return p.every(func(types.Value) bool { return false }) }

// every reports whether each value that is not null passes a test.
func (p part) every(passes func(types.Value) bool) bool {
	return p.everyUnless(func(source.Stats) bool { return false }, passes)
}

// everyInRange is every for a test that all values between two passing ones pass too, so that statistics can prove it.
func (p part) everyInRange(passes func(types.Value) bool) bool {
	return p.everyUnless(func(s source.Stats) bool {
		finite := !p.t.HasDate() || p.t.InfinitySign(s.Min.Int) == 0 && p.t.InfinitySign(s.Max.Int) == 0
		return len(p.path) == 0 && s.HasMin && s.HasMax && finite && passes(s.Min) && passes(s.Max)
	}, passes)
}

func (p part) everyUnless(proven func(source.Stats) bool, passes func(types.Value) bool) bool {
	w := walker{passes: passes}
	return p.all(func(s source.Stats) bool { return s.AllNulls && p.typ().Shape == nil || proven(s) }, func(v types.Value) bool {
		if v.Null || len(p.path) == 0 {
			return v.Null || passes(v)
		}
		return w.walk([]byte(v.Bytes), p.typ(), p.path)
	})
}

// walker tests the values at one place inside nested values.
type walker struct {
	passes func(types.Value) bool
	leaf   vector.Vector
}

func (w *walker) walk(value []byte, t types.Type, path []int) bool {
	if jsontext.IsNull(value) {
		return true
	}
	if len(path) == 0 {
		w.leaf.Reset(t, 1)
		return w.leaf.SetJSON(0, value) && w.passes(w.leaf.Value(0))
	}
	field := t.Shape.Fields[path[0]]
	switch t.Shape.Form {
	case types.List:
		for element := range jsontext.Elements(value) {
			if !w.walk(element, field.Type, path[1:]) {
				return false
			}
		}
	case types.Map:
		for key, member := range jsontext.Members(value) {
			if path[0] == 0 {
				member = mapKeyJSON(key, field.Type)
			}
			if !w.walk(member, field.Type, path[1:]) {
				return false
			}
		}
	default:
		return w.walk(jsontext.Member(value, field.Name), field.Type, path[1:])
	}
	return true
}

// mapKeyJSON turns a map's key, which is plain text, into a JSON value.
func mapKeyJSON(key []byte, t types.Type) []byte {
	if t.Shape != nil {
		return key
	}
	return jsontext.AppendString(nil, key)
}
