package script

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/types"
)

func isJSONArray(start []byte) bool {
	inner, found := bytes.CutPrefix(start, []byte("["))
	return found && bytes.HasPrefix(bytes.TrimSpace(inner), []byte("{"))
}

// setJSONTypes gives each column the type that the engine's parser is told.
func (d *draft) setJSONTypes(g *group) {
	for i, c := range g.columns {
		g.columns[i].typ = parsedType(d.Spec.Schema[c.column].Type)
	}
}

// parsedType is a type with text in place of dates and times, which are cast afterwards.
func parsedType(t types.Type) types.Type {
	switch {
	case t.HasDate(), t.Kind == types.Time:
		return types.Of(types.Text)
	case t.Shape == nil, t.Shape.Form == types.Map:
		return t
	case t.Shape.Form == types.List:
		return types.ListOf(parsedType(t.Shape.Fields[0].Type))
	}
	fields := slices.Clone(t.Shape.Fields)
	for i := range fields {
		fields[i].Type = parsedType(fields[i].Type)
	}
	return types.StructOf(fields...)
}

// jsonRows reads one object from each line, or the objects of one array.
func (*draft) jsonRows(g *group, in *bufio.Reader) plainRows {
	next := func() ([]byte, error) { return nextLine(in) }
	if g.dialect.isArray {
		next = arrayElements(in)
	}
	positions := map[string]int{}
	for i, c := range g.columns {
		positions[c.name] = i
	}
	return func(row []cell) error {
		object, err := next()
		if err != nil {
			return err
		}
		for i := range row {
			row[i] = cell{null: true}
		}
		isPlain := json.Valid(object) && eachMember(object, func(key string, value []byte) (ok bool) {
			i, known := positions[key]
			if known {
				row[i], ok = jsonCell(g.columns[i].typ, value)
			}
			return ok
		})
		if !isPlain {
			return errNotPlain
		}
		return nil
	}
}

func nextLine(in *bufio.Reader) ([]byte, error) {
	for {
		line, err := in.ReadSlice('\n')
		line = bytes.TrimSpace(line)
		if len(line) > 0 && errors.Is(err, io.EOF) {
			return line, nil
		}
		if len(line) > 0 || err != nil {
			return line, err
		}
	}
}

func arrayElements(in io.Reader) func() ([]byte, error) {
	decoder := json.NewDecoder(in)
	opening, _ := decoder.Token()
	return func() ([]byte, error) {
		var element json.RawMessage
		if opening != json.Delim('[') {
			return nil, errNotPlain
		}
		if !decoder.More() {
			return nil, io.EOF
		}
		err := decoder.Decode(&element)
		return element, err
	}
}

// eachMember reports whether valid JSON is an object that repeats no key, and whose members all pass.
func eachMember(object []byte, passes func(key string, value []byte) bool) bool {
	if object[0] != '{' {
		return false
	}
	seen := make(map[string]bool, 32)
	for key, value := range jsontext.Members(object) {
		name := string(key)
		if seen[name] || !passes(name, value) {
			return false
		}
		seen[name] = true
	}
	return true
}

// jsonCell returns a value's text, if it is of the kind that a parser takes for the type.
func jsonCell(parsed types.Type, value []byte) (c cell, ok bool) {
	switch {
	case string(value) == "null":
		return cell{null: true}, parsed.Kind <= types.Text || parsed.Shape != nil
	case parsed.Kind != types.Text:
		return cell{text: string(value)}, value[0] != '"'
	}
	// The replacement character may stand for half a surrogate pair.
	c.text = string(jsontext.Unquote(value))
	return c, value[0] == '"' && !strings.ContainsRune(c.text, utf8.RuneError)
}

// matchesNested reports whether every engine reads a list or an object as the value that Scanlab read.
func matchesNested(t types.Type, value []byte, want types.Value) bool {
	var speller types.Normalizer
	got, err := speller.Append(nil, t, value)
	return err == nil && string(got) == want.Bytes && isPlainJSON(t, value)
}

func isPlainJSON(t types.Type, value []byte) bool {
	switch {
	case string(value) == "null":
		return true
	case t.Shape == nil:
		c, ok := jsonCell(parsedType(t), value)
		return ok && t.Kind != types.Time && isCastable(t, c.text)
	case t.Shape.Form == types.List:
		misfits := func(element []byte) bool { return !isPlainJSON(t.Shape.Fields[0].Type, element) }
		return value[0] == '[' && !slices.ContainsFunc(slices.Collect(jsontext.Elements(value)), misfits)
	}
	return t.Shape.Form == types.Struct && eachMember(value, func(key string, member []byte) bool {
		at, known := t.Shape.Position(key)
		return known && isPlainJSON(t.Shape.Fields[at].Type, member)
	})
}
