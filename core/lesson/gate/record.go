package gate

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/scanlab/scanlab/core/engine/jsontext"
)

// record is a JSON object with its fields in the order written.
type record []field

type field struct {
	name  string
	value []byte
}

// parseRecord keeps the last value of a repeated name, as JSON readers do.
func parseRecord(line []byte) (r record, ok bool) {
	line = bytes.TrimSpace(line)
	if !json.Valid(line) || line[0] != '{' {
		return nil, false
	}
	for name, value := range jsontext.Members(line) {
		f := field{string(name), value}
		at := r.index(f.name)
		switch {
		case at >= 0:
			r[at] = f
		case len(r) == maxFields:
			return nil, false
		default:
			r = append(r, f)
		}
	}
	return r, true
}

// maxFields bounds the searches by name, which are quadratic in a record's width.
const maxFields = 1000

func (r record) index(name string) int {
	return slices.IndexFunc(r, func(f field) bool { return f.name == name })
}

func (r record) json() []byte {
	out := []byte{'{'}
	for _, f := range r {
		out = append(jsontext.AppendKey(out, f.name), f.value...)
	}
	return append(out, '}')
}

// typeOf classifies a valid JSON value. A number is an integer if it is written as one.
func typeOf(value []byte) Type {
	switch value[0] {
	case '"':
		return Text
	case 't', 'f':
		return Bool
	case 'n':
		return Null
	case '[':
		return List
	case '{':
		return Object
	}
	if bytes.ContainsAny(value, ".eE") {
		return Number
	}
	return Integer
}
