package vector

import (
	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/types"
)

// AppendText appends the text of row i, which is not null.
func (v *Vector) AppendText(dst []byte, i int) []byte {
	if v.Dict != nil {
		v, i = v.Dict, int(v.Codes[i])
	}
	switch v.Type.Lane() {
	case types.IntLane:
		return v.Type.AppendInt(dst, v.Ints[i])
	case types.FloatLane:
		return v.Type.AppendFloat(dst, v.Floats[i])
	case types.WideLane:
		return v.Type.AppendWide(dst, v.Wides[i])
	}
	return v.Type.AppendBytes(dst, v.Bytes(i))
}

// AppendJSON appends row i as it is written inside a nested value.
func (v *Vector) AppendJSON(dst []byte, i int) []byte {
	if v.Dict != nil {
		v, i = v.Dict, int(v.Codes[i])
	}
	if v.IsNull(i) {
		return append(dst, "null"...)
	}
	switch v.Type.Lane() {
	case types.IntLane:
		return v.Type.AppendIntJSON(dst, v.Ints[i])
	case types.FloatLane:
		return v.Type.AppendFloatJSON(dst, v.Floats[i])
	case types.WideLane:
		return v.Type.AppendWide(dst, v.Wides[i])
	}
	return v.Type.AppendBytesJSON(dst, v.Bytes(i))
}

// SetJSON is the inverse of AppendJSON. As for SetBytes, v must not have borrowed Data. It reports whether the value suits the type.
func (v *Vector) SetJSON(i int, value []byte) bool {
	switch {
	case jsontext.IsNull(value):
		v.SetNull(i)
	case v.Type.Kind == types.JSON:
		v.SetBytes(i, value)
	case v.Type.Kind == types.Text:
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

// ExtractField makes dst, of type t, the field at a path in each row of a struct vector.
func ExtractField(dst *Vector, t types.Type, structs *Vector, path []string) error {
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
			return types.MismatchError(value, t)
		}
	}
	return nil
}
