package keyvalue

import (
	"reflect"
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/parquet/arrowschema"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/types"
)

// arrowSchema returns the new file's Arrow schema, or nil where no old file had one and no column needs one.
// Arrow's readers take the key-value metadata from it, so it repeats the footer's pairs.
func (f *newFile) arrowSchema(pairs []types.KeyValue) *arrowschema.Schema {
	old := make([]*arrowschema.Schema, len(f.old))
	inner := make([][]types.KeyValue, len(f.old))
	needed := slices.ContainsFunc(f.schema, hasDuration)
	for i, file := range f.old {
		value, _ := lookUp(file.Pairs, arrowschema.Key)
		if schema := arrowschema.Decode(value); schema != nil && len(schema.Fields) == len(file.Schema) {
			old[i], inner[i] = schema, schema.Metadata
			needed = true
		}
	}
	if !needed {
		return nil
	}
	schema := &arrowschema.Schema{Metadata: slices.Clone(pairs)}
	for _, pair := range f.keep(inner) {
		if _, found := lookUp(pairs, pair.Key); !found {
			schema.Metadata = append(schema.Metadata, pair)
		}
	}
	agreed := f.commonArrowFields(old)
	for _, field := range f.schema {
		if kept := agreed[field.Name]; kept != nil && f.unchanged[field.Name] {
			kept.Nullable = field.Declared == nil || !field.Declared.Required
			schema.Fields = append(schema.Fields, *kept)
		} else {
			schema.Fields = append(schema.Fields, arrowField(field))
		}
	}
	numberDictionaries(schema.Fields, new(int64))
	return schema
}

func hasDuration(field types.Field) bool {
	return field.Type.Unit != types.NoUnit || field.Type.Shape != nil && slices.ContainsFunc(field.Type.Shape.Fields, hasDuration)
}

// commonArrowFields has the Arrow field of each column on which all the files that have it agree.
func (f *newFile) commonArrowFields(old []*arrowschema.Schema) map[string]*arrowschema.Field {
	agreed := map[string]*arrowschema.Field{}
	for i, file := range f.old {
		for column, field := range file.Schema {
			var own *arrowschema.Field
			if old[i] != nil && old[i].Fields[column].Name == field.Name {
				own = &old[i].Fields[column]
				own.Nullable = true
				dropStorageDetails(own, field.Type)
			}
			if earlier, seen := agreed[field.Name]; seen && !reflect.DeepEqual(earlier, own) {
				own = nil
			}
			agreed[field.Name] = own
		}
	}
	return agreed
}

// dropStorageDetails removes what was true only of the old file's bytes: the order of a dictionary page, and the unit of an INT96.
func dropStorageDetails(field *arrowschema.Field, t types.Type) {
	if field.Dictionary != nil {
		field.Dictionary.ID, field.Dictionary.Ordered = 0, false
	}
	if field.Type.Kind == arrowschema.Timestamp && t.Kind == types.Timestamp {
		field.Type.Parameters[0] = min(field.Type.Parameters[0], int32(t.Scale/3))
	}
	children := field.Children
	if field.Type.Kind == arrowschema.Map && len(children) == 1 {
		children = children[0].Children
	}
	for i := range children {
		if t.Shape != nil && i < len(t.Shape.Fields) {
			dropStorageDetails(&children[i], t.Shape.Fields[i].Type)
		}
	}
}

func numberDictionaries(fields []arrowschema.Field, next *int64) {
	for i := range fields {
		if fields[i].Dictionary != nil {
			fields[i].Dictionary.ID = *next
			*next++
		}
		numberDictionaries(fields[i].Children, next)
	}
}

// arrowField returns the field that Arrow would read from the column's Parquet type, except that a duration stays one.
func arrowField(field types.Field) arrowschema.Field {
	f := arrowschema.Field{Name: field.Name, Nullable: field.Declared == nil || !field.Declared.Required}
	shape := field.Type.Shape
	if shape == nil {
		f.Type = arrowType(field)
		if extension := extensions[field.Type.Kind]; extension != "" {
			f.Metadata = []types.KeyValue{{Key: "ARROW:extension:name", Value: extension}, {Key: "ARROW:extension:metadata"}}
		}
		return f
	}
	for _, inner := range shape.Fields {
		inner.Declared = field.Declared.Field(inner.Name)
		f.Children = append(f.Children, arrowField(inner))
	}
	f.Type.Kind = nestedKinds[shape.Form]
	if shape.Form == types.Map {
		f.Children[0].Nullable = false
		f.Children = []arrowschema.Field{{Name: "key_value", Type: arrowschema.Type{Kind: arrowschema.Struct}, Children: f.Children}}
	}
	return f
}

var nestedKinds = [...]arrowschema.Kind{types.Struct: arrowschema.Struct, types.List: arrowschema.List, types.Map: arrowschema.Map}

var extensions = map[types.Kind]string{types.UUID: "arrow.uuid", types.JSON: "arrow.json"}

func arrowType(field types.Field) arrowschema.Type {
	of := func(kind arrowschema.Kind, parameters ...int) arrowschema.Type {
		t := arrowschema.Type{Kind: kind}
		for i, p := range parameters {
			t.Parameters[i] = int32(p)
		}
		return t
	}
	const (
		half      = 0
		single    = 1
		double    = 2
		unsigned  = 0
		signed    = 1
		days      = 0
		uuidBytes = 16
	)
	var stored meta.Element
	t := field.Type
	if field.Declared != nil && field.Declared.Storage.Type == t {
		stored = meta.UnmarshalElement(field.Declared.Storage.Element)
	}
	unit := int(t.Scale / 3)
	switch {
	case t.Unit != types.NoUnit:
		return of(arrowschema.Duration, int(t.Unit-types.Seconds))
	case stored.Logical.Kind == meta.Decimal && t.Kind != types.Binary:
		return of(arrowschema.Decimal, stored.Logical.Precision, stored.Logical.Scale, 256)
	case stored.Logical.Kind == meta.Float16:
		return of(arrowschema.FloatingPoint, half)
	case stored.Logical.Kind == meta.Unknown:
		return of(arrowschema.Null)
	case t.Kind == types.Bool:
		return of(arrowschema.Bool)
	case t.IsInteger() && t.Kind < types.Uint8:
		return of(arrowschema.Int, 8*t.Width(), signed)
	case t.IsInteger():
		return of(arrowschema.Int, 8*t.Width(), unsigned)
	case t.Kind == types.Float32:
		return of(arrowschema.FloatingPoint, single)
	case t.Kind == types.Float64:
		return of(arrowschema.FloatingPoint, double)
	case t.Kind == types.Decimal:
		return of(arrowschema.Decimal, int(t.Precision), int(t.Scale), 128)
	case t.Kind == types.Date:
		return of(arrowschema.Date, days)
	case t.Kind == types.Time && t.Scale > 3:
		return of(arrowschema.Time, unit, 64)
	case t.Kind == types.Time:
		return of(arrowschema.Time, unit, 32)
	case t.Kind == types.Timestamp:
		stamp := of(arrowschema.Timestamp, unit)
		if t.UTC {
			stamp.Zone = "UTC"
		}
		return stamp
	case t.Kind == types.UUID:
		return of(arrowschema.FixedSizeBinary, uuidBytes)
	case stored.Physical == meta.FixedLenByteArray:
		return of(arrowschema.FixedSizeBinary, stored.Length)
	case t.Kind == types.Binary:
		return of(arrowschema.Binary)
	}
	return of(arrowschema.Utf8)
}
