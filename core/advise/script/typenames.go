package script

import (
	"fmt"
	"slices"

	"github.com/scanlab/scanlab/core/engine/types"
)

var duckTypes = map[types.Kind]string{
	types.Bool: "BOOLEAN", types.Int8: "TINYINT", types.Int16: "SMALLINT", types.Int32: "INTEGER", types.Int64: "BIGINT",
	types.Uint8: "UTINYINT", types.Uint16: "USMALLINT", types.Uint32: "UINTEGER", types.Uint64: "UBIGINT",
	types.Float32: "FLOAT", types.Float64: "DOUBLE", types.Date: "DATE", types.Time: "TIME",
	types.Text: "VARCHAR", types.Binary: "BLOB", types.UUID: "UUID", types.JSON: "JSON",
}

// duckType returns the code for a type as DuckDB reads it from Parquet, with milliseconds as microseconds.
func duckType(t types.Type) string {
	switch {
	case t.Kind == types.Decimal:
		return fmt.Sprintf("DECIMAL(%d,%d)", t.Precision, t.Scale)
	case t.UTC:
		return "TIMESTAMPTZ"
	case t.Kind == types.Timestamp && t.Scale == 9:
		return "TIMESTAMP_NS"
	case t.Kind == types.Timestamp:
		return "TIMESTAMP"
	case t.Shape == nil:
		return duckTypes[t.Kind]
	case t.Shape.Form == types.List:
		return duckType(t.Shape.Fields[0].Type) + "[]"
	case t.Shape.Form == types.Map:
		return "MAP(" + joinEach(t.Shape.Fields, func(f types.Field) string { return duckType(f.Type) }) + ")"
	}
	return "STRUCT(" + joinEach(t.Shape.Fields, func(f types.Field) string { return identifier(f.Name) + " " + duckType(f.Type) }) + ")"
}

var (
	arrowTypes = map[types.Kind]string{
		types.Bool: "bool_", types.Date: "date32", types.Text: "string", types.Binary: "binary", types.UUID: "uuid", types.JSON: "json_",
	}
	arrowUnits = map[uint8]string{0: "s", 3: "ms", 6: "us", 9: "ns"}
)

// arrowField returns the code for a field for pyarrow, with its id and whether it is required.
func arrowField(f types.Field) string {
	text := "pa.field(" + python(f.Name) + ", " + arrowType(f)
	if f.Declared != nil && f.Declared.Required {
		text += ", nullable=False"
	}
	if f.Declared != nil && f.Declared.ID.Valid {
		text += fmt.Sprintf(`, metadata={"PARQUET:field_id": "%d"}`, f.Declared.ID.Number)
	}
	return text + ")"
}

func arrowType(f types.Field) string {
	switch t := f.Type; {
	case t.Shape != nil:
		fields := innerFields(f)
		switch t.Shape.Form {
		case types.List:
			return "pa.list_(" + arrowField(fields[0]) + ")"
		case types.Map:
			key := types.Declared{Required: true}
			if fields[0].Declared != nil {
				key.ID = fields[0].Declared.ID
			}
			fields[0].Declared = &key
			return "pa.map_(" + joinEach(fields, arrowField) + ")"
		}
		return "pa.struct([" + joinEach(fields, arrowField) + "])"
	case fixedLength(f) > 0:
		return fmt.Sprintf("pa.binary(%d)", fixedLength(f))
	case t.Unit != types.NoUnit:
		return fmt.Sprintf("pa.duration(%q)", arrowUnits[t.Unit.Digits()])
	case t.Kind == types.Decimal:
		return fmt.Sprintf("pa.decimal128(%d, %d)", t.Precision, t.Scale)
	case t.Kind == types.Time && t.Scale == 3:
		return `pa.time32("ms")`
	case t.Kind == types.Time:
		return fmt.Sprintf("pa.time64(%q)", arrowUnits[t.Scale])
	case t.UTC:
		return fmt.Sprintf(`pa.timestamp(%q, "UTC")`, arrowUnits[t.Scale])
	case t.Kind == types.Timestamp:
		return fmt.Sprintf("pa.timestamp(%q)", arrowUnits[t.Scale])
	case t.IsNumber():
		return "pa." + t.String() + "()"
	}
	return "pa." + arrowTypes[f.Type.Kind] + "()"
}

var sparkTypes = map[types.Kind]string{
	types.Bool: "Boolean", types.Int8: "Byte", types.Int16: "Short", types.Int32: "Integer", types.Int64: "Long",
	types.Float32: "Float", types.Float64: "Double", types.Date: "Date", types.Timestamp: "TimestampNTZ",
	types.Text: "String", types.Binary: "Binary",
}

// sparkField returns the code for a field of a written type for Spark, with its id.
func sparkField(f types.Field) string {
	text := "T.StructField(" + python(f.Name) + ", " + sparkType(f)
	if f.Declared != nil && f.Declared.ID.Valid {
		text += fmt.Sprintf(`, metadata={"parquet.field.id": %d}`, f.Declared.ID.Number)
	}
	return text + ")"
}

func sparkType(f types.Field) string {
	switch t := f.Type; {
	case t.Kind == types.Decimal:
		return fmt.Sprintf("T.DecimalType(%d, %d)", t.Precision, t.Scale)
	case t.UTC:
		return "T.TimestampType()"
	case t.Shape == nil:
		return "T." + sparkTypes[t.Kind] + "Type()"
	case t.Shape.Form == types.List:
		return "T.ArrayType(" + joinEach(innerFields(f), sparkType) + ")"
	case t.Shape.Form == types.Map:
		return "T.MapType(" + joinEach(innerFields(f), sparkType) + ")"
	}
	return "T.StructType([" + joinEach(innerFields(f), sparkField) + "])"
}

// innerFields lists the fields of a list, a struct or a map, with what is declared of them.
func innerFields(f types.Field) types.Schema {
	if f.Type.Shape == nil {
		return nil
	}
	fields := slices.Clone(f.Type.Shape.Fields)
	for i := range fields {
		fields[i].Declared = f.Declared.Field(fields[i].Name)
	}
	return fields
}
