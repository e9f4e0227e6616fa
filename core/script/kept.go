package script

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/layout"
	"github.com/scanlab/scanlab/core/phrase"
	"github.com/scanlab/scanlab/core/table"
)

// storedSchema is the columns that the written files hold.
func (d *draft) storedSchema() (schema table.Schema) {
	for _, column := range d.Spec.Stored() {
		schema = append(schema, d.Spec.Schema[column])
	}
	return schema
}

// keptMetadata is the key-value metadata that stays true of the written files.
func (d *draft) keptMetadata() []table.KeyValue {
	return nil
}

// declares reports whether any of some fields, or any inside them, passes a test.
func declares(fields table.Schema, test func(*table.Declared) bool) bool {
	return slices.ContainsFunc(fields, func(f table.Field) bool {
		return f.Declared != nil && test(f.Declared) || declares(inside(f), test)
	})
}

// noteLosses says what the written files will not say of the table, although every value is kept.
func (d *draft) noteLosses() {
	stored := d.storedSchema()
	add := func(applies bool, text string) {
		if applies {
			d.notes = append(d.notes, text)
		}
	}
	for _, f := range stored {
		written := d.writtenType(f.Type, false)
		add(written != f.Type, phrase.F("Column %q is %s. It is written as %s, with the same values.", f.Name, f.Type, written))
	}
	isRequired := func(f *table.Declared) bool { return f.Required }
	add(d.engine != pyarrow && declares(stored, isRequired), phrase.T("Required fields are written as optional."))
	isSpecial := func(f *table.Declared) bool { return f.Storage.Element != "" }
	add(declares(stored, isSpecial), phrase.T("Fixed lengths, and annotations such as ENUM, are not kept."))
	if d.engine == spark {
		var keys []string
		for _, pair := range d.keptMetadata() {
			keys = append(keys, pair.Key)
		}
		add(keys != nil, phrase.F("This key-value metadata is not kept: %s.", strings.Join(keys, ", ")))
		hasID := func(f *table.Declared) bool { return f.ID.Valid }
		hasInnerIDs := slices.ContainsFunc(stored, func(f table.Field) bool { return declares(inside(f), hasID) })
		add(hasInnerIDs, phrase.T("The field ids of a list's elements, and of a map's keys and values, are not kept."))
	}
	for _, k := range d.Spec.Partition {
		f := d.Spec.Schema[k.Column]
		note := phrase.F("Folder names state no type. Tell the table's readers that column %q is %s.", f.Name, f.Type)
		if k.Kind == layout.ByPeriod {
			note = phrase.F("The table's readers will see the folders %q as one more column.", d.folderName(k))
		}
		d.notes = append(d.notes, note)
	}
}
