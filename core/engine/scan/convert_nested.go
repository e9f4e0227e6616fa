package scan

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// storedField returns the position in a file's struct of a field of the dataset's, or -1. Fields match as columns do.
func storedField(file, dataset types.Schema, field int) int {
	return slices.Index(MatchColumns(file, dataset), field)
}

// nestedRewriter returns the rewriter that converts a part of a nested value, as JSON text, from one type to another.
func nestedRewriter(from, to types.Type) rewriter {
	var rewrite rewriter
	switch {
	case from == to:
		rewrite = func(dst, value []byte) ([]byte, error) { return append(dst, value...), nil }
	case from.Shape == nil || to.Shape == nil || from.Shape.Form != to.Shape.Form:
		rewrite = leafRewriter(from, to, (*vector.Vector).SetJSON, (*vector.Vector).AppendJSON)
	case to.Shape.Form == types.List:
		rewrite = listRewriter(from.Shape.Fields[0].Type, to.Shape.Fields[0].Type)
	case to.Shape.Form == types.Map:
		rewrite = mapRewriter(from.Shape.Fields, to.Shape.Fields)
	default:
		rewrite = structRewriter(from.Shape, to.Shape.Fields)
	}
	return func(dst, value []byte) ([]byte, error) {
		if jsontext.IsNull(value) {
			return append(dst, "null"...), nil
		}
		return rewrite(dst, value)
	}
}

type (
	leafReader func(v *vector.Vector, i int, text []byte) bool
	leafWriter func(v *vector.Vector, dst []byte, i int) []byte
)

func leafRewriter(from, to types.Type, read leafReader, write leafWriter) rewriter {
	convert, leaf := newConverter(from, to), new(vector.Vector)
	return func(dst, value []byte) ([]byte, error) {
		leaf.Reset(from, 1)
		if !read(leaf, 0, value) {
			return nil, types.MismatchError(value, from)
		}
		converted, err := convert(leaf)
		if err != nil {
			return nil, err
		}
		return write(converted, dst, 0), nil
	}
}

func listRewriter(from, to types.Type) rewriter {
	rewrite := nestedRewriter(from, to)
	return func(dst, list []byte) (_ []byte, err error) {
		dst = append(dst, '[')
		for element := range jsontext.Elements(list) {
			if dst, err = rewrite(jsontext.AppendComma(dst), element); err != nil {
				return nil, err
			}
		}
		return append(dst, ']'), nil
	}
}

func mapRewriter(from, to types.Schema) rewriter {
	rewriteKey := leafRewriter(from[0].Type, to[0].Type, (*vector.Vector).SetKey, (*vector.Vector).AppendText)
	rewriteValue := nestedRewriter(from[1].Type, to[1].Type)
	var converted []byte
	return func(dst, entries []byte) (_ []byte, err error) {
		dst = append(dst, '{')
		for key, value := range jsontext.Members(entries) {
			if from[0].Type != to[0].Type {
				if converted, err = rewriteKey(converted[:0], key); err != nil {
					return nil, err
				}
				key = converted
			}
			if dst, err = rewriteValue(jsontext.AppendKey(dst, key), value); err != nil {
				return nil, err
			}
		}
		return append(dst, '}'), nil
	}
}

func structRewriter(from *types.Shape, to types.Schema) rewriter {
	targets := MatchColumns(from.Fields, to)
	rewriters, values := make([]rewriter, len(to)), make([][]byte, len(to))
	for i, f := range to {
		rewriters[i] = nestedRewriter(f.Type, f.Type)
	}
	for stored, target := range targets {
		if target >= 0 {
			rewriters[target] = nestedRewriter(from.Fields[stored].Type, to[target].Type)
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
			if dst, err = rewriters[i](jsontext.AppendKey(dst, f.Name), values[i]); err != nil {
				return nil, err
			}
		}
		return append(dst, '}'), nil
	}
}
