package keyvalue

import (
	"reflect"

	"github.com/scanlab/scanlab/core/engine/types"
)

var sparkTypes = map[types.Type]string{
	types.Of(types.Bool):      "boolean",
	types.Of(types.Int8):      "byte",
	types.Of(types.Int16):     "short",
	types.Of(types.Int32):     "integer",
	types.Of(types.Int64):     "long",
	types.Of(types.Float32):   "float",
	types.Of(types.Float64):   "double",
	types.Of(types.Date):      "date",
	types.Of(types.Timestamp): "timestamp_ntz",
	types.Of(types.Text):      "string",
	types.Of(types.Binary):    "binary",

	{Kind: types.Timestamp, Scale: 6, UTC: true}: "timestamp",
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
func sparkField(field types.Field) object {
	name := sparkTypes[field.Type]
	if field.Type.Kind == types.Decimal {
		name = field.Type.String()
	}
	if name == "" {
		return nil
	}
	return object{"name": field.Name, "type": name, "metadata": object{}}
}
