package types

import (
	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Normalizer rewrites JSON in the normal form of a nested type, which Shape describes.
type Normalizer struct {
	// CanonicalFloats writes -0.0 as 0.0.
	CanonicalFloats bool
	// MaxBytes, if set, limits the length of the text, which grows by each field that an object lacks.
	MaxBytes int

	members [][]byte // A stack of the values of the structs being written.
}

// Append appends a valid JSON value, which has no space around it, as a value of type t.
// A struct's fields are matched by name, and those that are missing are null.
func (n *Normalizer) Append(dst []byte, t Type, value []byte) ([]byte, error) {
	switch {
	case jsontext.IsNull(value):
		return append(dst, "null"...), nil
	case t.Shape == nil:
		return n.appendLeaf(dst, t, value)
	case t.Shape.Form == List && value[0] == '[':
		return n.appendList(dst, t.Shape, value)
	case t.Shape.Form == Map && value[0] == '{':
		return n.appendMap(dst, t.Shape, value)
	case t.Shape.Form == Struct && value[0] == '{':
		return n.appendStruct(dst, t.Shape, value)
	}
	return nil, MismatchError(value, t)
}

// MismatchError is the error for JSON that does not suit a type.
func MismatchError(value []byte, t Type) error {
	return phrase.Errorf("%.60s can't be read as %.200s", value, t)
}

func (n *Normalizer) appendLeaf(dst []byte, t Type, value []byte) ([]byte, error) {
	switch t.Kind {
	case JSON:
		return jsontext.AppendCompact(dst, value), nil
	case Text:
		if value[0] == '{' || value[0] == '[' {
			return nil, MismatchError(value, t)
		}
		return jsontext.AppendString(dst, jsontext.Unquote(value)), nil
	}
	parsed, ok := t.Parse(jsontext.Unquote(value))
	if !ok {
		return nil, MismatchError(value, t)
	}
	switch t.Lane() {
	case IntLane:
		return t.AppendIntJSON(dst, parsed.Int), nil
	case FloatLane:
		if n.CanonicalFloats {
			parsed.Float = CanonicalFloat(parsed.Float)
		}
		return t.AppendFloatJSON(dst, parsed.Float), nil
	case WideLane:
		return t.AppendWide(dst, parsed.Wide), nil
	}
	return t.AppendBytesJSON(dst, []byte(parsed.Bytes)), nil
}

func (n *Normalizer) appendList(dst []byte, shape *Shape, array []byte) (_ []byte, err error) {
	dst = append(dst, '[')
	for element := range jsontext.Elements(array) {
		dst, err = n.Append(jsontext.AppendComma(dst), shape.Fields[0].Type, element)
		if err != nil {
			return nil, err
		}
	}
	return append(dst, ']'), nil
}

func (n *Normalizer) appendMap(dst []byte, shape *Shape, object []byte) (_ []byte, err error) {
	keyType, valueType := shape.Fields[0].Type, shape.Fields[1].Type
	dst = append(dst, '{')
	for key, value := range jsontext.Members(object) {
		parsed, ok := keyType.Parse(key)
		if !ok {
			return nil, MismatchError(key, keyType)
		}
		dst, err = n.Append(jsontext.AppendKey(dst, keyType.Format(parsed)), valueType, value)
		if err != nil {
			return nil, err
		}
	}
	return append(dst, '}'), nil
}

func (n *Normalizer) appendStruct(dst []byte, shape *Shape, object []byte) (_ []byte, err error) {
	if n.MaxBytes > 0 && len(dst) > n.MaxBytes {
		return nil, phrase.Errorf("the value is too large for the memory budget once the fields that its objects lack are filled in; " +
			"the read option types= can make the column text")
	}
	base := len(n.members)
	n.members = append(n.members, make([][]byte, len(shape.Fields))...)
	defer func() { n.members = n.members[:base] }()
	for key, value := range jsontext.Members(object) {
		at, known := shape.positions[string(key)]
		if !known {
			at = shape.Fields.Index(string(key)) // Another file may write the name in another letter case.
		}
		if at < 0 {
			return nil, phrase.Errorf("%.200s has no field %q", shape.name, key)
		}
		n.members[base+at] = value
	}
	dst = append(dst, '{')
	for i, f := range shape.Fields {
		if dst, err = n.Append(jsontext.AppendKey(dst, f.Name), f.Type, n.members[base+i]); err != nil {
			return nil, err
		}
	}
	return append(dst, '}'), nil
}
