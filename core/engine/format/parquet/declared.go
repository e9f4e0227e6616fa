package parquet

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/parquet/keyvalue"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/types"
)

// This file carries what a schema says besides names and types, from a file that is read to one that is written.

// declared returns what an element says of itself, without the fields inside it. typ is the type that is read.
func (n *node) declared(typ types.Type) types.Declared {
	d := types.Declared{Required: n.Repetition == meta.Required, ID: types.FieldID{Number: n.ID, Valid: n.HasID}}
	if stored, unusual := n.storage(typ); unusual {
		d.Storage = types.Storage{Type: typ, Element: stored.Marshal()}
	}
	return d
}

// storage returns how to store the node's values again, and whether that differs from what their type implies.
func (n *node) storage(typ types.Type) (stored meta.Element, unusual bool) {
	stored = meta.Element{Physical: n.Physical, Logical: n.Logical}
	if len(n.children) > 0 {
		stored.Physical = meta.Absent
		return stored, n.Logical.Kind > meta.Float16 // Such as a variant.
	}
	if n.Physical == meta.FixedLenByteArray {
		stored.Length = n.Length
	}
	switch l := n.leaves[0]; {
	case l.isLongDecimal():
		stored.Physical, stored.Length = meta.FixedLenByteArray, max(stored.Length, decimalBytes(n.Logical.Precision))
		return stored, true
	case n.Physical == meta.Int96, typ.Kind == types.Decimal, typ.Kind == types.Text && n.Physical != meta.ByteArray:
		return stored, false // These mean the same in the usual form, which more programs read.
	case annotated(n.Element).Kind == types.Null && !n.Logical.IsOpaque():
		stored.Logical = meta.Logical{} // It does not suit the physical type.
	}
	usual := elementOf(types.Field{Type: typ})
	return stored, stored.Physical != usual.Physical || stored.Length != usual.Length || stored.Logical != usual.Logical
}

// applyStorage is the inverse of storage.
func applyStorage(el *meta.Element, storage types.Storage) {
	stored := meta.UnmarshalElement(storage.Element)
	el.Physical, el.Length = stored.Physical, stored.Length
	el.Logical = stored.Logical
}

// addMetadata lets each column carry the file's key-value metadata.
func (f *file) addMetadata() {
	if len(f.footer.KeyValues) == 0 {
		return
	}
	hasInt96 := slices.ContainsFunc(f.root.leaves, func(l *leaf) bool { return l.Physical == meta.Int96 })
	own := types.FileMetadata{Schema: f.schema, Rows: f.footer.Rows}
	for _, pair := range f.footer.KeyValues {
		// INT96 is written again as INT64, which a schema of Avro or Thrift would then misdescribe.
		if !hasInt96 || !keyvalue.DescribesStorage(string(pair.Key)) {
			own.Pairs = append(own.Pairs, types.KeyValue{Key: string(pair.Key), Value: string(pair.Value)})
		}
	}
	plain := &types.Declared{Metadata: &types.Metadata{Files: []types.FileMetadata{own}}}
	for i := range f.schema {
		if f.schema[i].Declared == nil {
			f.schema[i].Declared = plain
		} else {
			f.schema[i].Declared.Metadata = plain.Metadata
		}
	}
}
