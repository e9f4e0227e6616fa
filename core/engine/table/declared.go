package table

import (
	"slices"
	"strings"
	"sync"
)

// Declared is what a file says of a field besides its name and type. Queries don't use it.
// It travels with the field, so that a writer can keep what stays true. It never changes.
type Declared struct {
	Required bool // The field is never null where its parent is present.
	ID       FieldID
	Storage  Storage
	// Fields describes the inside of a nested field, by the names of its Shape's fields.
	Fields map[string]*Declared
	// Metadata is that of the whole table. A nested field has none.
	Metadata *Metadata
}

// FieldID is the number by which a table format, such as Iceberg, knows a field.
type FieldID struct {
	Number int32
	Valid  bool
}

// Storage is a way to store a field that its type does not imply, such as bytes of a fixed length.
type Storage struct {
	// Type is the type that was read. The rest is not true of a field that was cast to another.
	Type Type
	// Element is the description, in the encoding of the format that wrote it.
	Element string
}

// Metadata holds the key-value metadata of each of a table's files.
type Metadata struct {
	Files []FileMetadata

	mutex      sync.Mutex
	schema     Schema
	remembered any
}

// Remember returns what work gives for a schema, and calls it only if the last call had another schema.
func (m *Metadata) Remember(schema Schema, work func() any) any {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.remembered == nil || !slices.Equal(m.schema, schema) {
		m.schema, m.remembered = slices.Clone(schema), work()
	}
	return m.remembered
}

// FileMetadata is the key-value metadata of one file, and what it describes.
type FileMetadata struct {
	Pairs  []KeyValue
	Schema Schema
	Rows   int64
}

// KeyValue is one entry of a file's metadata.
type KeyValue struct{ Key, Value string }

// Field returns what is declared of a nested field, or nil. d may be nil.
func (d *Declared) Field(name string) *Declared {
	if d == nil {
		return nil
	}
	return d.Fields[name]
}

// Metadata returns the key-value metadata of the files that the columns came from, or nil.
func (s Schema) Metadata() *Metadata {
	for _, f := range s {
		if f.Declared != nil && f.Declared.Metadata != nil {
			return f.Declared.Metadata
		}
	}
	return nil
}

// MergeDeclared returns the common schema of some files, with what is true of them all as each
// field's Declared. A field is required if every file has it and requires it. It keeps an id, or a
// way of storage, on which the files that have it agree. An id that two fields would share is dropped.
func MergeDeclared(common Schema, files []Schema) Schema {
	merged := slices.Clone(common)
	var metadata Metadata
	for _, file := range files {
		if own := file.Metadata(); own != nil {
			metadata.Files = append(metadata.Files, own.Files...)
		} else {
			metadata.Files = append(metadata.Files, FileMetadata{Schema: file})
		}
	}
	hasPairs := slices.ContainsFunc(metadata.Files, func(f FileMetadata) bool { return len(f.Pairs) > 0 })
	for i, declared := range mergeFields(common, files) {
		if hasPairs {
			declared.Metadata = &metadata
		}
		merged[i].Declared = declared.OrNil()
	}
	return merged
}

// mergeFields returns a new Declared for each field of common.
func mergeFields(common Schema, files []Schema) []*Declared {
	merged := make([]*Declared, len(common))
	idUses := map[FieldID]int{}
	for i, versions := range versionsOf(common, files) {
		merged[i] = mergeField(common[i].Type, versions)
		merged[i].Required = merged[i].Required && len(versions) == len(files)
		idUses[merged[i].ID]++
	}
	for _, d := range merged {
		if idUses[d.ID] > 1 {
			d.ID = FieldID{}
		}
	}
	return merged
}

// versionsOf lists the files' fields for each field of common. As in a scan, an exact name comes before one in another case.
func versionsOf(common Schema, files []Schema) [][]Field {
	exact, folded := map[string]int{}, map[string]int{}
	for i, f := range slices.Backward(common) {
		exact[f.Name], folded[strings.ToLower(f.Name)] = i, i
	}
	versions := make([][]Field, len(common))
	for _, file := range files {
		for _, f := range file {
			at, found := exact[f.Name]
			if !found {
				at, found = folded[strings.ToLower(f.Name)]
			}
			if found {
				versions[at] = append(versions[at], f)
			}
		}
	}
	return versions
}

func mergeField(common Type, versions []Field) *Declared {
	merged := new(Declared)
	var insides []Schema
	for i, f := range versions {
		var own Declared
		if f.Declared != nil {
			own = *f.Declared
		}
		if i == 0 {
			*merged = Declared{Required: own.Required, ID: own.ID, Storage: own.Storage}
		}
		merged.Required = merged.Required && own.Required
		if merged.ID != own.ID {
			merged.ID = FieldID{}
		}
		if merged.Storage != own.Storage {
			merged.Storage = Storage{}
		}
		if common.Shape != nil {
			insides = append(insides, f.inside(common.Shape.Form))
		}
	}
	if common.Shape == nil {
		return merged
	}
	for i, inner := range mergeFields(common.Shape.Fields, insides) {
		merged.SetField(common.Shape.Fields[i].Name, inner.OrNil())
	}
	return merged
}

// inside returns the fields of a nested field with what is declared of them, or nil if it has another form.
func (f Field) inside(form Form) Schema {
	if f.Type.Shape == nil || f.Type.Shape.Form != form {
		return nil
	}
	fields := slices.Clone(f.Type.Shape.Fields)
	for i := range fields {
		fields[i].Declared = f.Declared.Field(fields[i].Name)
	}
	return fields
}

// SetField records what is declared of a nested field, while d is being built. inner may be nil.
func (d *Declared) SetField(name string, inner *Declared) {
	if inner == nil {
		return
	}
	if d.Fields == nil {
		d.Fields = map[string]*Declared{}
	}
	d.Fields[name] = inner
}

// OrNil returns a copy of d, or nil if it declares nothing.
func (d *Declared) OrNil() *Declared {
	if !d.Required && !d.ID.Valid && d.Storage == (Storage{}) && d.Fields == nil && d.Metadata == nil {
		return nil
	}
	declared := *d
	return &declared
}
