package orc

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/types"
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
var tableKinds = [kinds]types.Kind{
	kindBoolean:   types.Bool,
	kindByte:      types.Int8,
	kindShort:     types.Int16,
	kindInt:       types.Int32,
	kindLong:      types.Int64,
	kindFloat:     types.Float32,
	kindDouble:    types.Float64,
	kindString:    types.Text,
	kindVarchar:   types.Text,
	kindChar:      types.Text,
	kindBinary:    types.Binary,
	kindTimestamp: types.Timestamp,
	kindInstant:   types.Timestamp,
	kindDecimal:   types.Decimal,
	kindDate:      types.Date,
}

// widened gives the kind that holds each of the table's kinds that ORC lacks.
var widened = map[types.Kind]kind{
	types.Uint8:  kindShort,
	types.Uint16: kindInt,
	types.Uint32: kindLong,
	types.Uint64: kindDecimal,
	types.Time:   kindLong,
	types.UUID:   kindString,
	types.JSON:   kindString,
}

// column is a node of the type tree.
type column struct {
	types.Field
	id       int
	kind     kind
	children []*column
	narrowed bool // A struct that stands for its one child.

	mayLoseDigits bool // A timestamp that is read in microseconds, though its writer may have had nanoseconds.
	anyScale      bool // A decimal whose type gives no digits, so that each value has its own scale.
}

func kindOf(t types.Type) kind {
	if t.Shape != nil {
		return [...]kind{types.Struct: kindStruct, types.List: kindList, types.Map: kindMap}[t.Shape.Form]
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
func columnsOf(schema types.Schema) []*column {
	all := []*column{{kind: kindStruct}}
	var add func(parent *column, fields types.Schema)
	add = func(parent *column, fields types.Schema) {
		for _, f := range fields {
			c := &column{Field: f, id: len(all), kind: kindOf(f.Type)}
			all = append(all, c)
			parent.children = append(parent.children, c)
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
