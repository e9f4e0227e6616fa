package jsonl

import (
	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// marker returns the function that writes a column's first values with the marks that keep its type, or nil if it needs none.
func marker(t types.Type) func(dst []byte, v *vector.Vector, i int) (_ []byte, done bool) {
	switch {
	case t.Kind == types.Text:
		return func(dst []byte, v *vector.Vector, i int) ([]byte, bool) { return appendFirstText(dst, v, i), true }
	case t.Kind != types.JSON:
		return nil
	case t.Shape == nil:
		return func(dst []byte, v *vector.Vector, i int) ([]byte, bool) {
			return append(appendFreeJSON(dst, v, i), infer.FreeJSONMark...), true
		}
	}
	root := newPlace(t)
	return func(dst []byte, v *vector.Vector, i int) ([]byte, bool) {
		m := marking{out: dst, rest: v.Bytes(i)}
		m.visit(root, m.rest)
		return append(m.out, m.rest...), root.isSettled()
	}
}

// place is a field, an element or a map's value. It is open until its first value is written.
type place struct {
	t     types.Type
	open  bool
	inner []*place
}

func newPlace(t types.Type) *place {
	p := &place{t: t, open: t.Lane() == types.BytesLane}
	if t.Shape != nil {
		for _, f := range t.Shape.Fields {
			p.inner = append(p.inner, newPlace(f.Type))
		}
		if t.Shape.Form == types.Map {
			p.inner = p.inner[1:]
		}
	}
	return p
}

func (p *place) isSettled() bool {
	for _, inner := range p.inner {
		if !inner.isSettled() {
			return false
		}
	}
	return !p.open
}

// markFor returns the mark that the first value of a place needs, if any.
func (p *place) markFor(value []byte) string {
	switch {
	case p.t.Shape != nil && p.t.Shape.Form != types.Map:
		return ""
	case p.t.Shape == nil && p.t.Kind == types.JSON:
		return infer.FreeJSONMark
	case p.t.Shape == nil && infer.IsPlainText(value):
		return ""
	}
	return infer.AsWrittenMark
}

// marking copies a nested value from rest to out, and adds marks on the way.
type marking struct{ out, rest []byte }

// visit copies up to the end of value, which is a slice of rest, and adds the marks of the places that are still open.
func (m *marking) visit(p *place, value []byte) {
	if jsontext.IsNull(value) || p.isSettled() {
		return
	}
	switch {
	case p.t.Shape == nil:
	case p.t.Shape.Form == types.List:
		for element := range jsontext.Elements(value) {
			m.visit(p.inner[0], element)
		}
	case p.t.Shape.Form == types.Map:
		for _, member := range jsontext.Members(value) {
			m.visit(p.inner[0], member)
		}
	default:
		for key, member := range jsontext.Members(value) {
			field, _ := p.t.Shape.Position(string(key))
			m.visit(p.inner[field], member)
		}
	}
	if p.open {
		p.open = false
		end := cap(m.rest) - cap(value) + len(value)
		m.out = append(append(m.out, m.rest[:end]...), p.markFor(value)...)
		m.rest = m.rest[end:]
	}
}
