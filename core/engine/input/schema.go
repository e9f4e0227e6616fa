package input

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// commonSchema has every column of every file, in a type that holds all its values.
func (o *opener) commonSchema() (types.Schema, error) {
	schemas := make([]types.Schema, len(o.files))
	for i, f := range o.files {
		schemas[i] = f.schema
	}
	if !slices.ContainsFunc(schemas, func(s types.Schema) bool { return !s.Equal(schemas[0]) }) {
		return types.MergeDeclared(schemas[0], schemas), nil
	}
	var schema types.Schema
	var copies [][]fileColumn
	described := 0
	for _, f := range o.files {
		var at []int
		schema, at = withColumns(schema, f.schema)
		copies = append(copies, make([][]fileColumn, len(schema)-len(copies))...)
		for i := range f.schema {
			copies[at[i]] = append(copies[at[i]], fileColumn{f, i})
		}
		if len(f.schema) > 0 {
			described++
		}
	}
	var widened, partial []string
	for i, field := range schema {
		if len(copies[i]) < described {
			partial = append(partial, field.Name)
		}
		if o.Types.Index(field.Name) >= 0 {
			continue
		}
		m := merger{opener: o, column: field.Name}
		t, err := m.mergeColumn(copies[i])
		if err != nil {
			return nil, err
		}
		schema[i].Type = t
		if m.differ {
			widened = append(widened, phrase.F("%s as %s", field.Name, t))
		}
	}
	if partial != nil {
		o.survey.Note(phrase.T("Null where a file lacks them"), infer.List(partial))
	}
	if widened != nil {
		o.survey.Caution(phrase.T("Types that differ between files"), infer.List(widened))
	}
	return types.MergeDeclared(schema, schemas), nil
}

// typeChoice returns the read option that gives a column a type, and keeps the types that the user has given.
func (o *opener) typeChoice(column string, t types.Type) string {
	var items []string
	for _, f := range append(slices.Clone(o.Types), types.Field{Name: column, Type: t}) {
		name := f.Name
		if strings.ContainsAny(name, " \t\",:()=") {
			name = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
		}
		items = append(items, name+":"+f.Type.String())
	}
	return "types=" + strings.Join(items, ",")
}

// givenType returns the type that the read option types= names for a column, or else the one it has.
func (o *opener) givenType(name string, otherwise types.Type) types.Type {
	if at := o.Types.Index(name); at >= 0 {
		return o.Types[at].Type
	}
	return otherwise
}

// applyTypes gives columns the types that the user named. A scan casts the values of files that have another.
func (o *opener) applyTypes(schema types.Schema) types.Schema {
	for _, given := range o.Types {
		if at := schema.Index(given.Name); at >= 0 {
			schema[at].Type = given.Type
		}
	}
	return schema
}

func (o *opener) checkTypeNames(schema types.Schema) error {
	for _, given := range o.Types {
		if _, err := schema.Find(given.Name); err != nil && given.Name != "*" {
			return err
		}
	}
	return nil
}

// withColumns adds the columns that a schema lacks, and returns where each of them is.
// As in a scan, names that differ only in letter case are one column, unless a file has both.
func withColumns(schema, columns types.Schema) (_ types.Schema, at []int) {
	exact := map[string]int{}
	folded := map[string]int{}
	own := map[string]int{}
	for i, f := range slices.Backward(schema) {
		exact[f.Name], folded[strings.ToLower(f.Name)] = i, i
	}
	for _, f := range columns {
		own[strings.ToLower(f.Name)]++
	}
	for _, f := range columns {
		i, found := exact[f.Name]
		if lower := strings.ToLower(f.Name); !found && own[lower] == 1 {
			i, found = folded[lower]
		}
		if !found {
			i, schema = len(schema), append(schema, f)
		}
		at = append(at, i)
	}
	return schema, at
}
