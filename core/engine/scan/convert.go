package scan

import (
	"fmt"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/table"
)

// converter turns a file's column into the type that its dataset has. Its result is valid until the next call.
type converter func(*table.Vector) (*table.Vector, error)

// newConverter differs from a cast where two types are two ways to store the same value:
// bytes may be text without its annotation, and a struct's field may be named in another letter case.
func newConverter(from, to table.Type) converter {
	switch {
	case from.Shape != nil && to.Shape != nil && from.Shape.Form == to.Shape.Form:
		return eachValue(to, nestedRewriter(from, to))
	case from.Kind == table.Binary && to.Kind == table.Text:
		return eachValue(to, appendBytesAsText)
	case from.Kind == table.Binary && to.Kind == table.UUID:
		return eachValue(to, appendBytesAsUUID)
	case from.Kind == table.Text && to.Kind == table.Binary:
		return eachValue(to, func(dst, text []byte) ([]byte, error) { return append(dst, text...), nil })
	case to.Kind == table.Binary && from.Kind != table.Binary:
		return chain(expr.Converter(from, table.Of(table.Text)), newConverter(table.Of(table.Text), to))
	case from.IsFloat() && to.Kind == table.Decimal:
		// A cast would give 0.1 the digits of the nearest binary fraction.
		return chain(floatDigits(), expr.Converter(table.Of(table.Text), to))
	}
	return expr.Converter(from, to)
}

func chain(first, second converter) converter {
	return func(in *table.Vector) (*table.Vector, error) {
		between, err := first(in)
		if err != nil {
			return nil, err
		}
		return second(between)
	}
}

func floatDigits() converter {
	out := new(table.Vector)
	return func(in *table.Vector) (*table.Vector, error) {
		out.Reset(table.Of(table.Text), in.Len)
		for i := range in.Len {
			v := in.Value(i)
			out.Set(i, table.Value{Null: v.Null, Bytes: table.FloatDigits(v.Float, in.Type)})
		}
		return out, nil
	}
}

// rewriter appends another form of a value.
type rewriter func(dst, value []byte) ([]byte, error)

// eachValue returns a converter between two types that are held as bytes.
func eachValue(to table.Type, rewrite rewriter) converter {
	out := new(table.Vector)
	var text []byte
	return func(in *table.Vector) (_ *table.Vector, err error) {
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
	return append(dst, table.Of(table.Binary).Format(table.Value{Bytes: string(value)})...), nil
}

func appendBytesAsUUID(dst, b []byte) ([]byte, error) {
	const uuidBytes = 16
	if len(b) != uuidBytes {
		return nil, table.Misfit(b, table.Of(table.UUID))
	}
	return fmt.Appendf(dst, "%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:]), nil
}
