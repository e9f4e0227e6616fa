package keyvalue

import (
	"reflect"
	"slices"
)

// pandas keeps the entries of the columns that are unchanged, and the index if the new file still has it.
func (f *newFile) pandas(values []string) (value string, ok bool) {
	versions := parseAll(values)
	if versions == nil {
		return "", false
	}
	kept, described := versions[0], map[string]bool{}
	var entries []map[string]object
	for _, version := range versions {
		for _, entry := range as[[]any](version["columns"]) {
			f.forgetCategories(as[object](entry))
		}
		entries = append(entries, byName(version["columns"], "field_name", "name"))
	}
	kept["columns"] = slices.DeleteFunc(append([]any{}, as[[]any](kept["columns"])...), func(entry any) bool {
		name := nameOf(as[object](entry), "field_name", "name")
		differs := func(named map[string]object) bool { return !reflect.DeepEqual(named[name], entry) }
		described[name] = f.unchanged[name] && !slices.ContainsFunc(entries, differs)
		return !described[name]
	})
	hasOtherIndex := func(v object) bool { return !reflect.DeepEqual(v["index_columns"], kept["index_columns"]) }
	sameIndex := !slices.ContainsFunc(versions, hasOtherIndex)
	kept["index_columns"] = slices.DeleteFunc(append([]any{}, as[[]any](kept["index_columns"])...), func(level any) bool {
		if name, stored := level.(string); stored {
			return !sameIndex || !described[name]
		}
		// A RangeIndex labels rows by their position.
		return !f.allRows || !f.sameOrder
	})
	return format(kept, values[0]), true
}

// forgetCategories removes what a column's entry says of its dictionary page, which is built anew.
// The order of an ordered category is only in that page.
func (f *newFile) forgetCategories(entry object) {
	categories := as[object](entry["metadata"])
	if entry["pandas_type"] != "categorical" || categories == nil {
		return
	}
	categories["ordered"] = false
	if !f.allRows {
		categories["num_categories"] = nil
	}
}
