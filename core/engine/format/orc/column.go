package orc

import (
	"slices"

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
	kindBoolean:   table.Bool,
	kindByte:      table.Int8,
	kindShort:     table.Int16,
	kindInt:       table.Int32,
	kindLong:      table.Int64,
	kindFloat:     table.Float32,
	kindDouble:    table.Float64,
	kindString:    table.Text,
	kindVarchar:   table.Text,
	kindChar:      table.Text,
	kindBinary:    table.Binary,
	kindTimestamp: table.Timestamp,
	kindInstant:   table.Timestamp,
	kindDecimal:   table.Decimal,
	kindDate:      table.Date,
}

// widened gives the kind that holds each of the table's kinds that ORC lacks.
var widened = map[table.Kind]kind{
	table.Uint8:  kindShort,
	table.Uint16: kindInt,
	table.Uint32: kindLong,
	table.Uint64: kindDecimal,
	table.Time:   kindLong,
	table.UUID:   kindString,
	table.JSON:   kindString,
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
