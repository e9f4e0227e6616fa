package table

import (
	"math"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table/jsontext"
)

// AppendJSON appends row i as it is spelled inside a nested value. What JSON
// has no word for, such as a date or NaN, is a string of its usual text.
func (v *Vector) AppendJSON(dst []byte, i int) []byte {
	if v.Dict != nil {
		v, i = v.Dict, int(v.Codes[i])
	}
	switch t := v.Type; {
	case v.IsNull(i):
		return append(dst, "null"...)
	case t.Shape != nil:
		return append(dst, v.Bytes(i)...)
	case t.Kind == JSON:
		return jsontext.AppendCompact(dst, v.Bytes(i))
	case t.Kind == Binary:
		return jsontext.AppendString(dst, v.AppendText(nil, i))
	case t.Lane() == BytesLane:
		return jsontext.AppendString(dst, v.Bytes(i))
	case t.Kind > Decimal, t.IsFloat() && !(math.Abs(v.Floats[i]) <= math.MaxFloat64):
		return append(v.AppendText(append(dst, '"'), i), '"')
	}
	return v.AppendText(dst, i)
}

// SetJSON is the inverse of AppendJSON, on the terms of Set. It reports whether the value suits the type.
func (v *Vector) SetJSON(i int, value []byte) bool {
	switch {
	case jsontext.IsNull(value):
		v.SetNull(i)
	case v.Type.Kind == JSON:
		v.SetBytes(i, value)
	case v.Type.Kind == Text:
		v.SetBytes(i, jsontext.Unquote(value))
		return value[0] != '{' && value[0] != '['
	default:
		parsed, ok := v.Type.Parse(jsontext.Unquote(value))
		v.Set(i, parsed)
		return ok
	}
	return true
}

// SetKey is SetJSON for the key of a map, which is its plain text.
func (v *Vector) SetKey(i int, key []byte) bool {
	parsed, ok := v.Type.Parse(key)
	v.Set(i, parsed)
	return ok
}

// Speller rewrites JSON in the one spelling that a nested type gives each value.
type Speller struct {
	// CanonicalFloats writes -0.0 as 0.0.
	CanonicalFloats bool
	// MostBytes, if set, bounds the text, which grows by each field that an object lacks.
	MostBytes int

	leaf    Vector
	members [][]byte // A stack of the values of the structs being written.
}

// Append appends a valid JSON value, which has no space around it, as a value of type t.
// A struct's fields are matched by name, and those that are missing are null.
func (s *Speller) Append(dst []byte, t Type, value []byte) (_ []byte, err error) {
	switch {
	case jsontext.IsNull(value):
		return append(dst, "null"...), nil
	case t.Shape == nil:
		s.leaf.Reset(t, 1)
		if !s.leaf.SetJSON(0, value) {
			break
		}
		if s.CanonicalFloats && t.IsFloat() {
			s.leaf.Floats[0] = CanonicalFloat(s.leaf.Floats[0])
		}
		return s.leaf.AppendJSON(dst, 0), nil
	case t.Shape.Form == List && value[0] == '[':
		dst = append(dst, '[')
		for element := range jsontext.Elements(value) {
			if dst, err = s.Append(jsontext.AppendComma(dst), t.Shape.Fields[0].Type, element); err != nil {
				return nil, err
			}
		}
		return append(dst, ']'), nil
	case t.Shape.Form == Map && value[0] == '{':
		return s.appendMap(dst, t.Shape, value)
	case t.Shape.Form == Struct && value[0] == '{':
		return s.appendStruct(dst, t.Shape, value)
	}
	return nil, Misfit(value, t)
}

// Misfit is the error for JSON that does not suit a type.
func Misfit(value []byte, t Type) error {
	return phrase.Errorf("%.60s can't be read as %.200s", value, t)
}

func (s *Speller) appendMap(dst []byte, shape *Shape, object []byte) (_ []byte, err error) {
	dst = append(dst, '{')
	for key, value := range jsontext.Members(object) {
		s.leaf.Reset(shape.Fields[0].Type, 1)
		if !s.leaf.SetKey(0, key) {
			return nil, Misfit(key, s.leaf.Type)
		}
		if dst, err = s.Append(jsontext.AppendKey(dst, s.leaf.AppendText(nil, 0)), shape.Fields[1].Type, value); err != nil {
			return nil, err
		}
	}
	return append(dst, '}'), nil
}

func (s *Speller) appendStruct(dst []byte, shape *Shape, object []byte) (_ []byte, err error) {
	if s.MostBytes > 0 && len(dst) > s.MostBytes {
		return nil, phrase.Errorf("the value is too large for the memory budget once the fields that its objects lack are filled in; " +
			"the read option types= can make the column text")
	}
	base := len(s.members)
	s.members = append(s.members, make([][]byte, len(shape.Fields))...)
	defer func() { s.members = s.members[:base] }()
	for key, value := range jsontext.Members(object) {
		at, known := shape.positions[string(key)]
		if !known {
			at = shape.Fields.Index(string(key)) // Another file may spell the name in another letter case.
		}
		if at < 0 {
			return nil, phrase.Errorf("%.200s has no field %q", shape.name, key)
		}
		s.members[base+at] = value
	}
	dst = append(dst, '{')
	for i, f := range shape.Fields {
		if dst, err = s.Append(jsontext.AppendKey(dst, f.Name), f.Type, s.members[base+i]); err != nil {
			return nil, err
		}
	}
	return append(dst, '}'), nil
}

// ExtractField makes dst, of type t, the field at a path in each row of a struct vector.
func ExtractField(dst *Vector, t Type, structs *Vector, path []string) error {
	dst.Reset(t, structs.Len)
	for i := range structs.Len {
		row := i
		if structs.Dict != nil {
			row = int(structs.Codes[i])
		}
		value := structs.Values().Bytes(row)
		for _, name := range path {
			value = jsontext.Member(value, name)
		}
		if !dst.SetJSON(i, value) {
			return Misfit(value, t)
		}
	}
	return nil
}
