package types

import (
	"slices"
	"sync"
)

// Declared is what a file says about a field besides its name and type. Queries don't use it.
// It stays with the field, so that a writer can keep the parts that are still true. It is never modified.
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
	// Type is the type that was read. Element does not apply once the field is cast to another type.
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

// Remember caches the result of work for the most recent schema.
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
