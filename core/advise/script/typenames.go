package script

import (
	"fmt"
	"slices"

	"github.com/scanlab/scanlab/core/engine/table"
)

var duckTypes = map[table.Kind]string{
	table.Bool: "BOOLEAN", table.Int8: "TINYINT", table.Int16: "SMALLINT", table.Int32: "INTEGER", table.Int64: "BIGINT",
	table.Uint8: "UTINYINT", table.Uint16: "USMALLINT", table.Uint32: "UINTEGER", table.Uint64: "UBIGINT",
	table.Float32: "FLOAT", table.Float64: "DOUBLE", table.Date: "DATE", table.Time: "TIME",
	table.Text: "VARCHAR", table.Binary: "BLOB", table.UUID: "UUID", table.JSON: "JSON",
}

// duckType returns the code for a type as DuckDB reads it from Parquet, with milliseconds as microseconds.
func duckType(t table.Type) string {
	switch {
	case t.Kind == table.Decimal:
		return fmt.Sprintf("DECIMAL(%d,%d)", t.Precision, t.Scale)
	case t.UTC:
		return "TIMESTAMPTZ"
	case t.Kind == table.Timestamp && t.Scale == 9:
		return "TIMESTAMP_NS"
	case t.Kind == table.Timestamp:
		return "TIMESTAMP"
	case t.Shape == nil:
		return duckTypes[t.Kind]
	case t.Shape.Form == table.List:
		return duckType(t.Shape.Fields[0].Type) + "[]"
	case t.Shape.Form == table.Map:
		return "MAP(" + joinEach(t.Shape.Fields, func(f table.Field) string { return duckType(f.Type) }) + ")"
	}
	return "STRUCT(" + joinEach(t.Shape.Fields, func(f table.Field) string { return identifier(f.Name) + " " + duckType(f.Type) }) + ")"
}

var (
	arrowTypes = map[table.Kind]string{
		table.Bool: "bool_", table.Date: "date32", table.Text: "string", table.Binary: "binary", table.UUID: "uuid", table.JSON: "json_",
	}
	arrowUnits = map[uint8]string{0: "s", 3: "ms", 6: "us", 9: "ns"}
)

// arrowField returns the code for a field for pyarrow, with its id and whether it is required.
func arrowField(f table.Field) string {
	text := "pa.field(" + python(f.Name) + ", " + arrowType(f)
	if f.Declared != nil && f.Declared.Required {
		text += ", nullable=False"
	}
	if f.Declared != nil && f.Declared.ID.Valid {
		text += fmt.Sprintf(`, metadata={"PARQUET:field_id": "%d"}`, f.Declared.ID.Number)
	}
	return text + ")"
}

func arrowType(f table.Field) string {
	switch t := f.Type; {
	case t.Shape != nil:
		fields := innerFields(f)
		switch t.Shape.Form {
		case table.List:
			return "pa.list_(" + arrowField(fields[0]) + ")"
		case table.Map:
			key := table.Declared{Required: true}
			if fields[0].Declared != nil {
				key.ID = fields[0].Declared.ID
			}
			fields[0].Declared = &key
			return "pa.map_(" + joinEach(fields, arrowField) + ")"
		}
		return "pa.struct([" + joinEach(fields, arrowField) + "])"
	case fixedLength(f) > 0:
		return fmt.Sprintf("pa.binary(%d)", fixedLength(f))
	case t.Unit != table.NoUnit:
		return fmt.Sprintf("pa.duration(%q)", arrowUnits[t.Unit.Digits()])
	case t.Kind == table.Decimal:
		return fmt.Sprintf("pa.decimal128(%d, %d)", t.Precision, t.Scale)
	case t.Kind == table.Time && t.Scale == 3:
		return `pa.time32("ms")`
	case t.Kind == table.Time:
		return fmt.Sprintf("pa.time64(%q)", arrowUnits[t.Scale])
	case t.UTC:
		return fmt.Sprintf(`pa.timestamp(%q, "UTC")`, arrowUnits[t.Scale])
	case t.Kind == table.Timestamp:
		return fmt.Sprintf("pa.timestamp(%q)", arrowUnits[t.Scale])
	case t.IsNumber():
		return "pa." + t.String() + "()"
	}
	return "pa." + arrowTypes[f.Type.Kind] + "()"
}

var sparkTypes = map[table.Kind]string{
	table.Bool: "Boolean", table.Int8: "Byte", table.Int16: "Short", table.Int32: "Integer", table.Int64: "Long",
	table.Float32: "Float", table.Float64: "Double", table.Date: "Date", table.Timestamp: "TimestampNTZ",
	table.Text: "String", table.Binary: "Binary",
}

// sparkField returns the code for a field of a written type for Spark, with its id.
func sparkField(f table.Field) string {
	text := "T.StructField(" + python(f.Name) + ", " + sparkType(f)
	if f.Declared != nil && f.Declared.ID.Valid {
		text += fmt.Sprintf(`, metadata={"parquet.field.id": %d}`, f.Declared.ID.Number)
	}
	return text + ")"
}

func sparkType(f table.Field) string {
	switch t := f.Type; {
	case t.Kind == table.Decimal:
		return fmt.Sprintf("T.DecimalType(%d, %d)", t.Precision, t.Scale)
	case t.UTC:
		return "T.TimestampType()"
	case t.Shape == nil:
		return "T." + sparkTypes[t.Kind] + "Type()"
	case t.Shape.Form == table.List:
		return "T.ArrayType(" + joinEach(innerFields(f), sparkType) + ")"
	case t.Shape.Form == table.Map:
		return "T.MapType(" + joinEach(innerFields(f), sparkType) + ")"
	}
	return "T.StructType([" + joinEach(innerFields(f), sparkField) + "])"
}

// innerFields lists the fields of a list, a struct or a map, with what is declared of them.
func innerFields(f table.Field) table.Schema {
	if f.Type.Shape == nil {
		return nil
	}
	fields := slices.Clone(f.Type.Shape.Fields)
	for i := range fields {
		fields[i].Declared = f.Declared.Field(fields[i].Name)
	}
	return fields
}
