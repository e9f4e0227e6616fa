package scan

import (
	"fmt"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// converter turns a file's column into the type that its dataset has. Its result is valid until the next call.
type converter func(*vector.Vector) (*vector.Vector, error)

// newConverter differs from a cast where two types are two ways to store the same value:
// bytes may be text without its annotation, and a struct's field may be named in another letter case.
func newConverter(from, to types.Type) converter {
	switch {
	case from.Shape != nil && to.Shape != nil && from.Shape.Form == to.Shape.Form:
		return eachValue(to, nestedRewriter(from, to))
	case from.Kind == types.Binary && to.Kind == types.Text:
		return eachValue(to, appendBytesAsText)
	case from.Kind == types.Binary && to.Kind == types.UUID:
		return eachValue(to, appendBytesAsUUID)
	case from.Kind == types.Text && to.Kind == types.Binary:
		return eachValue(to, func(dst, text []byte) ([]byte, error) { return append(dst, text...), nil })
	case to.Kind == types.Binary && from.Kind != types.Binary:
		return chain(expr.Converter(from, types.Of(types.Text)), newConverter(types.Of(types.Text), to))
	case from.IsFloat() && to.Kind == types.Decimal:
		// A cast would give 0.1 the digits of the nearest binary fraction.
		return chain(floatDigits(), expr.Converter(types.Of(types.Text), to))
	}
	return expr.Converter(from, to)
}

func chain(first, second converter) converter {
	return func(in *vector.Vector) (*vector.Vector, error) {
		between, err := first(in)
		if err != nil {
			return nil, err
		}
		return second(between)
	}
}

func floatDigits() converter {
	out := new(vector.Vector)
	return func(in *vector.Vector) (*vector.Vector, error) {
		out.Reset(types.Of(types.Text), in.Len)
		for i := range in.Len {
			v := in.Value(i)
			out.Set(i, types.Value{Null: v.Null, Bytes: types.FloatDigits(v.Float, in.Type)})
		}
		return out, nil
	}
}

// rewriter appends another form of a value.
type rewriter func(dst, value []byte) ([]byte, error)

// eachValue returns a converter between two types that are held as bytes.
func eachValue(to types.Type, rewrite rewriter) converter {
	out := new(vector.Vector)
	var text []byte
	return func(in *vector.Vector) (_ *vector.Vector, err error) {
		out.Reset(to, in.Len)
		for i := range in.Len {
			if in.IsNull(i) {
				out.SetNull(i)
				continue
			}
			row := i
			if in.Dict != nil {
				row = int(in.Codes[i])
			}
			if text, err = rewrite(text[:0], in.Values().Bytes(row)); err != nil {
				return nil, err
			}
			out.SetBytes(i, text)
		}
		return out, nil
	}
}

// appendBytesAsText keeps UTF-8 as it is, and escapes anything else. That is only met where a user asked for the type text.
func appendBytesAsText(dst, value []byte) ([]byte, error) {
	if utf8.Valid(value) {
		return append(dst, value...), nil
	}
	return append(dst, types.Of(types.Binary).Format(types.Value{Bytes: string(value)})...), nil
}

func appendBytesAsUUID(dst, b []byte) ([]byte, error) {
	const uuidBytes = 16
	if len(b) != uuidBytes {
		return nil, types.MismatchError(b, types.Of(types.UUID))
	}
	return fmt.Appendf(dst, "%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:]), nil
}
