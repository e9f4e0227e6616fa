package tabletest

import (
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Nested draws a list, a struct or a map, at most this deep.
func Nested(t *rapid.T, depth int) types.Type {
	inner := func() types.Type {
		if depth > 1 && rapid.Bool().Draw(t, "deeper") {
			return Nested(t, depth-1)
		}
		return rapid.SampledFrom(Types).Draw(t, "leaf")
	}
	switch rapid.SampledFrom([]types.Form{types.Struct, types.List, types.Map}).Draw(t, "form") {
	case types.List:
		return types.ListOf(inner())
	case types.Map:
		return types.MapOf(rapid.SampledFrom(Types).Draw(t, "key"), inner())
	}
	var fields types.Schema
	for _, name := range []string{"a", `b."c"`, "list"}[:rapid.IntRange(1, 3).Draw(t, "fields")] {
		fields = append(fields, types.Field{Name: name, Type: inner()})
	}
	return types.StructOf(fields...)
}

func appendNested(dst []byte, r *rand.Rand, shape *types.Shape) []byte {
	value := func(dst []byte, t types.Type) []byte {
		if r.IntN(5) == 0 {
			return append(dst, "null"...)
		}
		return vector.Of(t, Value(r, t)).AppendJSON(dst, 0)
	}
	if shape.Form == types.List {
		dst = append(dst, '[')
		for range r.IntN(4) {
			dst = value(jsontext.AppendComma(dst), shape.Fields[0].Type)
		}
		return append(dst, ']')
	}
	dst = append(dst, '{')
	if shape.Form == types.Struct {
		for _, f := range shape.Fields {
			dst = value(jsontext.AppendKey(dst, f.Name), f.Type)
		}
	} else {
		for range r.IntN(3) {
			key := shape.Fields[0].Type
			dst = value(jsontext.AppendKey(dst, key.Format(Value(r, key))), shape.Fields[1].Type)
		}
	}
	return append(dst, '}')
}
