package keyvalue

import (
	"reflect"

	"github.com/scanlab/scanlab/core/engine/table"
)

var sparkTypes = map[table.Type]string{
	table.Of(table.Bool):      "boolean",
	table.Of(table.Int8):      "byte",
	table.Of(table.Int16):     "short",
	table.Of(table.Int32):     "integer",
	table.Of(table.Int64):     "long",
	table.Of(table.Float32):   "float",
	table.Of(table.Float64):   "double",
	table.Of(table.Date):      "date",
	table.Of(table.Timestamp): "timestamp_ntz",
	table.Of(table.Text):      "string",
	table.Of(table.Binary):    "binary",

	{Kind: table.Timestamp, Scale: 6, UTC: true}: "timestamp",
}

// sparkSchema lists every column of the new file, because Spark reads just those that the key lists.
// Without the key, Spark goes by the Parquet schema.
func (f *newFile) sparkSchema(values []string) (value string, ok bool) {
	versions := parseAll(values)
	if versions == nil {
		return "", false
	}
	var entries []map[string]object
	for _, version := range versions {
		entries = append(entries, byName(version["fields"], "name"))
	}
	var fields []any
	for _, field := range f.schema {
		entry := agreedEntry(entries, field.Name)
		if entry == nil || !f.unchanged[field.Name] {
			entry = sparkField(field)
		}
		if entry == nil {
			return "", false
		}
		entry["nullable"] = field.Declared == nil || !field.Declared.Required
		fields = append(fields, entry)
	}
	versions[0]["fields"] = fields
	return format(versions[0], values[0]), true
}

// agreedEntry returns a column's entry, if the files that have one agree on its type and its metadata.
func agreedEntry(entries []map[string]object, name string) (agreed object) {
	for _, named := range entries {
		entry := named[name]
		if agreed == nil {
			agreed = entry
		}
		if entry == nil {
			continue
		}
		if !reflect.DeepEqual(entry["type"], agreed["type"]) || !reflect.DeepEqual(entry["metadata"], agreed["metadata"]) {
			return nil
		}
	}
	return agreed
}

// sparkField returns a new entry, or nil for a type that is not simple.
func sparkField(field table.Field) object {
	name := sparkTypes[field.Type]
	if field.Type.Kind == table.Decimal {
		name = field.Type.String()
	}
	if name == "" {
		return nil
	}
	return object{"name": field.Name, "type": name, "metadata": object{}}
}
