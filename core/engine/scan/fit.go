package scan

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/jsontext"
)

// fitter turns a file's column into the type that its dataset has. Its result is valid until the next call.
type fitter func(*table.Vector) (*table.Vector, error)

// newFitter differs from a cast where two types are two ways to store the same value:
// bytes may be text without its annotation, and a struct's field may be named in another letter case.
func newFitter(from, to table.Type) fitter {
	switch {
	case from.Shape != nil && to.Shape != nil && from.Shape.Form == to.Shape.Form:
		return eachValue(to, newRespeller(from, to))
	case from.Kind == table.Binary && to.Kind == table.Text:
		return eachValue(to, appendBytesAsText)
	case from.Kind == table.Binary && to.Kind == table.UUID:
		return eachValue(to, appendBytesAsUUID)
	case from.Kind == table.Text && to.Kind == table.Binary:
		return eachValue(to, func(dst, text []byte) ([]byte, error) { return append(dst, text...), nil })
	case to.Kind == table.Binary && from.Kind != table.Binary:
		return chain(expr.Converter(from, table.Of(table.Text)), newFitter(table.Of(table.Text), to))
	case from.IsFloat() && to.Kind == table.Decimal:
		// A cast would give 0.1 the digits of the nearest binary fraction.
		return chain(floatDigits(), expr.Converter(table.Of(table.Text), to))
	}
	return expr.Converter(from, to)
}

func chain(first, second fitter) fitter {
	return func(in *table.Vector) (*table.Vector, error) {
		between, err := first(in)
		if err != nil {
			return nil, err
		}
		return second(between)
	}
}

func floatDigits() fitter {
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

// eachValue returns a fitter between two types that are held as bytes.
func eachValue(to table.Type, rewrite rewriter) fitter {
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

// appendBytesAsText escapes only bytes that are no text, which are met where a user asked for that type.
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

// storedField returns the position in a file's struct of a field of the dataset's, or -1. Fields match as columns do.
func storedField(file, dataset table.Schema, field int) int {
	return slices.Index(MatchColumns(file, dataset), field)
}

// newRespeller returns the rewriter from a value's spelling inside a nested value of one type to that of another.
func newRespeller(from, to table.Type) rewriter {
	var rewrite rewriter
	switch {
	case from == to:
		rewrite = func(dst, value []byte) ([]byte, error) { return append(dst, value...), nil }
	case from.Shape == nil || to.Shape == nil || from.Shape.Form != to.Shape.Form:
		rewrite = leafRespeller(from, to, (*table.Vector).SetJSON, (*table.Vector).AppendJSON)
	case to.Shape.Form == table.List:
		rewrite = listRespeller(from.Shape.Fields[0].Type, to.Shape.Fields[0].Type)
	case to.Shape.Form == table.Map:
		rewrite = mapRespeller(from.Shape.Fields, to.Shape.Fields)
	default:
		rewrite = structRespeller(from.Shape, to.Shape.Fields)
	}
	return func(dst, value []byte) ([]byte, error) {
		if jsontext.IsNull(value) {
			return append(dst, "null"...), nil
		}
		return rewrite(dst, value)
	}
}

type (
	leafReader func(v *table.Vector, i int, text []byte) bool
	leafWriter func(v *table.Vector, dst []byte, i int) []byte
)

func leafRespeller(from, to table.Type, read leafReader, write leafWriter) rewriter {
	fit, leaf := newFitter(from, to), new(table.Vector)
	return func(dst, value []byte) ([]byte, error) {
		leaf.Reset(from, 1)
		if !read(leaf, 0, value) {
			return nil, table.Misfit(value, from)
		}
		fitted, err := fit(leaf)
		if err != nil {
			return nil, err
		}
		return write(fitted, dst, 0), nil
	}
}

func listRespeller(from, to table.Type) rewriter {
	respell := newRespeller(from, to)
	return func(dst, list []byte) (_ []byte, err error) {
		dst = append(dst, '[')
		for element := range jsontext.Elements(list) {
			if dst, err = respell(jsontext.AppendComma(dst), element); err != nil {
				return nil, err
			}
		}
		return append(dst, ']'), nil
	}
}

func mapRespeller(from, to table.Schema) rewriter {
	respellKey := leafRespeller(from[0].Type, to[0].Type, (*table.Vector).SetKey, (*table.Vector).AppendText)
	respellValue := newRespeller(from[1].Type, to[1].Type)
	var fitted []byte
	return func(dst, entries []byte) (_ []byte, err error) {
		dst = append(dst, '{')
		for key, value := range jsontext.Members(entries) {
			if from[0].Type != to[0].Type {
				if fitted, err = respellKey(fitted[:0], key); err != nil {
					return nil, err
				}
				key = fitted
			}
			if dst, err = respellValue(jsontext.AppendKey(dst, key), value); err != nil {
				return nil, err
			}
		}
		return append(dst, '}'), nil
	}
}

func structRespeller(from *table.Shape, to table.Schema) rewriter {
	targets := MatchColumns(from.Fields, to)
	respellers, values := make([]rewriter, len(to)), make([][]byte, len(to))
	for i, f := range to {
		respellers[i] = newRespeller(f.Type, f.Type)
	}
	for stored, target := range targets {
		if target >= 0 {
			respellers[target] = newRespeller(from.Fields[stored].Type, to[target].Type)
		}
	}
	return func(dst, object []byte) (_ []byte, err error) {
		clear(values)
		for key, value := range jsontext.Members(object) {
			if stored, known := from.Position(string(key)); known && targets[stored] >= 0 {
				values[targets[stored]] = value
			}
		}
		dst = append(dst, '{')
		for i, f := range to {
			if dst, err = respellers[i](jsontext.AppendKey(dst, f.Name), values[i]); err != nil {
				return nil, err
			}
		}
		return append(dst, '}'), nil
	}
}
