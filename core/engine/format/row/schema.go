package row

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// AppendSchema appends a schema for a file's header: the number of columns as a
// varint, and then each one's name and type as text, after their lengths.
func AppendSchema(dst []byte, schema types.Schema) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(schema)))
	for _, f := range schema {
		for _, text := range []string{f.Name, f.Type.String()} {
			dst = append(binary.AppendUvarint(dst, uint64(len(text))), text...)
		}
	}
	return dst
}

// ReadSchema reads what AppendSchema wrote, and returns the bytes after it.
func ReadSchema(src []byte) (schema types.Schema, rest []byte, err error) {
	count, n := binary.Uvarint(src)
	at, ok := uint32(n), n > 0
	next := func() string {
		if !ok {
			return ""
		}
		var text vector.Extent
		text, ok = varyingAt(src, at)
		if !ok {
			return ""
		}
		at = text.End
		return string(src[text.Start:text.End])
	}
	for seen := map[string]bool{}; ok && count > 0; count-- {
		name := next()
		typ, known := types.ParseType(next())
		ok = ok && known && typ.Kind != types.Null && !seen[name] && utf8.ValidString(name)
		schema = append(schema, types.Field{Name: name, Type: typ})
		seen[name] = true
	}
	if !ok {
		return nil, nil, phrase.Errorf("the list of columns in the file's header is damaged")
	}
	return schema, src[at:], nil
}
