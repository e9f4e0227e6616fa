package orc

import (
	"fmt"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

// kind is an ORC type, numbered as in the footer.
type kind uint8

const (
	kindBoolean kind = iota
	kindByte
	kindShort
	kindInt
	kindLong
	kindFloat
	kindDouble
	kindString
	kindBinary
	kindTimestamp
	kindList
	kindMap
	kindStruct
	kindUnion
	kindDecimal
	kindDate
	kindVarchar
	kindChar
	kindInstant
	kinds
)

var kindNames = [kinds]string{
	"boolean", "tinyint", "smallint", "int", "bigint", "float", "double", "string", "binary", "timestamp",
	"array", "map", "struct", "uniontype", "decimal", "date", "varchar", "char", "timestamp with local time zone",
}

// tableKinds gives what each flat kind is read as, where the file doesn't name the type that it was written from.
var tableKinds = [kinds]table.Kind{
	kindBoolean: table.Bool, kindByte: table.Int8, kindShort: table.Int16, kindInt: table.Int32, kindLong: table.Int64,
	kindFloat: table.Float32, kindDouble: table.Float64, kindString: table.Text, kindVarchar: table.Text, kindChar: table.Text,
	kindBinary: table.Binary, kindTimestamp: table.Timestamp, kindInstant: table.Timestamp, kindDecimal: table.Decimal, kindDate: table.Date,
}

// widened gives the kind that holds each of the table's kinds that ORC lacks.
var widened = map[table.Kind]kind{
	table.Uint8: kindShort, table.Uint16: kindInt, table.Uint32: kindLong, table.Uint64: kindDecimal,
	table.Time: kindLong, table.UUID: kindString, table.JSON: kindString,
}

// column is a node of the type tree.
type column struct {
	table.Field
	id       int
	kind     kind
	children []*column
	narrowed bool // A struct that stands for its one child.

	mayLoseDigits bool // A timestamp that is read in microseconds, though its writer may have had nanoseconds.
	anyScale      bool // A decimal whose type gives no digits, so that each value has its own scale.
}

func kindOf(t table.Type) kind {
	if t.Shape != nil {
		return [...]kind{table.Struct: kindStruct, table.List: kindList, table.Map: kindMap}[t.Shape.Form]
	}
	if wider, ok := widened[t.Kind]; ok {
		return wider
	}
	if t.UTC {
		return kindInstant
	}
	return kind(slices.Index(tableKinds[:], t.Kind))
}

// columnsOf returns the tree of a schema, by id.
func columnsOf(schema table.Schema) []*column {
	all := []*column{{kind: kindStruct}}
	var add func(parent *column, fields table.Schema)
	add = func(parent *column, fields table.Schema) {
		for _, f := range fields {
			c := &column{Field: f, id: len(all), kind: kindOf(f.Type)}
			all, parent.children = append(all, c), append(parent.children, c)
			if f.Type.Shape != nil {
				add(c, f.Type.Shape.Fields)
			}
		}
	}
	add(all[0], schema)
	return all
}

// walk visits the column and all below it, in the order of their ids.
func (c *column) walk(visit func(*column)) {
	visit(c)
	for _, child := range c.children {
		child.walk(visit)
	}
}

func (c *column) isTimestamp() bool { return c.kind == kindTimestamp || c.kind == kindInstant }

// encode returns the column's Type message.
func (c *column) encode() message {
	m := message{}.uint(1, uint64(c.kind))
	var ids []int64
	for _, child := range c.children {
		ids = append(ids, int64(child.id))
	}
	if len(ids) > 0 {
		m = m.packed(2, ids...)
	}
	for i := 0; c.kind == kindStruct && i < len(c.children); i++ {
		m = m.text(3, c.children[i].Name)
	}
	if c.kind == kindDecimal {
		const uint64Digits = 20
		precision := table.Bit[uint8](c.Type.Kind == table.Uint64)*uint64Digits + c.Type.Precision
		m = m.uint(5, uint64(precision)).uint(6, uint64(c.Type.Scale))
	}
	return c.appendAttributes(m)
}

// typeEntry is a Type message.
type typeEntry struct {
	kind             uint64
	children         []int64
	names            []string
	precision, scale int64
	original         string
	sparkType        string
}

func (p *parser) typeEntry(m message) (e typeEntry) {
	for f := range p.fields(m) {
		switch f.number {
		case 1:
			e.kind = f.value
		case 2:
			e.children = f.appendCounts(e.children)
		case 3:
			e.names = append(e.names, string(f.data))
		case 5:
			e.precision = f.count()
		case 6:
			e.scale = f.count()
		case 7:
			var pair [3]string
			for part := range p.fields(f.data) {
				if part.number <= 2 {
					pair[part.number] = string(part.data)
				}
			}
			switch pair[1] {
			case typeAttribute:
				e.original = pair[2]
			case sparkAttribute:
				e.sparkType = pair[2]
			}
		}
	}
	return e
}

// readColumn adds the next column, and all below it, to the file's.
func (f *file) readColumn(entries []typeEntry, name string, depth int) (*column, error) {
	id := len(f.columns)
	switch {
	case id >= len(entries):
		return nil, damaged(phrase.T("its types do not form a tree"))
	case depth > table.MaxNesting+1:
		return nil, phrase.Errorf("the ORC file nests its types more than %d deep, the most that can be read", table.MaxNesting)
	case entries[id].kind >= uint64(kinds):
		return nil, phrase.Errorf("column %q has ORC type %d, which Scanlab can't read", name, entries[id].kind)
	}
	e := entries[id]
	c := &column{Field: table.Field{Name: name}, id: id, kind: kind(e.kind)}
	f.columns = append(f.columns, c)
	names := e.childNames()
	if len(names) != len(e.children) {
		return nil, damaged(phrase.T("its types do not form a tree"))
	}
	fields := make(table.Schema, len(names))
	for i, childID := range e.children {
		if childID != int64(len(f.columns)) {
			return nil, damaged(phrase.T("its types do not form a tree"))
		}
		child, err := f.readColumn(entries, names[i], depth+1)
		if err != nil {
			return nil, err
		}
		c.children, fields[i] = append(c.children, child), child.Field
	}
	switch {
	case tableKinds[c.kind] != table.Null:
		return c, f.setFlatType(c, e)
	case id == 0 && c.kind == kindStruct:
		// The root is no column of the table. Hive and Spark give it no fields in a file with no rows.
	case len(fields) == 0:
		return nil, phrase.Errorf("the ORC file has a struct with no fields, which can't be read")
	case c.kind == kindList:
		c.Type = table.ListOf(fields[0].Type)
	case c.kind == kindMap:
		c.Type = table.MapOf(fields[0].Type, fields[1].Type)
	default:
		c.Type = table.StructOf(fields...)
	}
	return c, nil
}

// childNames makes a struct's names distinct. A union is read as a struct in which one field is set.
func (e typeEntry) childNames() (names []string) {
	switch kind(e.kind) {
	case kindList:
		return []string{"element"}
	case kindMap:
		return []string{"key", "value"}
	case kindUnion:
		for i := range e.children {
			names = append(names, fmt.Sprint("field", i))
		}
	case kindStruct:
		taken := map[string]int{}
		for _, name := range e.names {
			for first := name; taken[name] > 0; taken[first]++ {
				name = fmt.Sprint(first, "_", taken[first])
			}
			names, taken[name] = append(names, name), 1
		}
	}
	return names
}

func (f *file) setFlatType(c *column, e typeEntry) error {
	if t, ok := e.namedType(); ok {
		c.Type = t
		return nil
	}
	c.Type = table.Of(tableKinds[c.kind])
	switch {
	case c.kind == kindDecimal && e.precision == 0:
		// Hive 0.11 gave a decimal no digits. These are the ones that ORC Java reads it with.
		c.Type, c.anyScale = table.DecimalOf(table.MaxPrecision, 10), true
	case c.kind == kindDecimal && (e.precision > table.MaxPrecision || e.scale > e.precision):
		return damaged(phrase.F("column %q is a decimal(%d,%d)", c.Name, e.precision, e.scale))
	case c.kind == kindDecimal:
		c.Type = table.DecimalOf(int(e.precision), int(e.scale))
	case c.isTimestamp():
		c.Type.UTC = c.kind == kindInstant
		fits, err := f.fitsNanoseconds(c)
		if fits {
			c.Type.Scale = 9
		}
		c.mayLoseDigits = !fits && e.sparkType == "" // Spark has only microseconds.
		return err
	}
	return nil
}
