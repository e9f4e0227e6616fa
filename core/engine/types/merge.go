package types

import (
	"slices"
	"strings"
)

// MergeDeclared returns the common schema of some files, in which each field declares only
// what holds for every file. A field is required if every file has it and requires it. It keeps an id, or a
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
