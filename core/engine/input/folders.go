package input

import (
	"path"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/text/spell"
	"github.com/scanlab/scanlab/core/engine/hive"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// label is one folder on one file's path.
type label struct {
	file       *file
	name, text string
	null       bool
}

// addFolders turns names such as city=harbor into columns, and into bounds by which a scan skips files.
func (o *opener) addFolders(data *source.Dataset) error {
	keys, labels := o.labels()
	stored := data.Schema
	var added, bounding []string
	for _, key := range keys {
		if o.bound(stored, key, labels[key]) {
			bounding = append(bounding, key)
			if stored.Index(key) >= 0 || o.isOnlyPeriod(key, labels[key]) {
				continue
			}
		}
		column, unnamed := stored.Index(key), slices.DeleteFunc(slices.Clone(labels[key]), func(l label) bool { return l.file.schema.Index(key) >= 0 })
		// Beside a column a that holds other values, a folder A= is a column of its own.
		if column < 0 || stored[column].Name != key && len(unnamed) == 0 {
			unnamed = labels[key]
			column, added = len(data.Schema), append(added, key)
			data.Schema = append(data.Schema, table.Field{Name: key, Type: o.givenType(key, labelType(unnamed))})
		} else if len(unnamed) < len(labels[key]) {
			o.survey.Caution(phrase.F("Column %s", key), phrase.T("both folder names and files have it; a file's own values count"))
		}
		if err := o.fill(data.Schema[column], column, unnamed); err != nil {
			return err
		}
	}
	if added != nil {
		o.survey.Note(phrase.T("Columns from folder names"), spell.List(added))
	}
	if bounding != nil {
		o.survey.Note(phrase.T("Folders that bound a column of the files"), spell.List(bounding))
	}
	if len(data.Schema) == 0 {
		return phrase.Errorf("the files have no columns")
	}
	return nil
}

// labels returns the keys from the outermost in, and the folders that have each.
func (o *opener) labels() (keys []string, labels map[string][]label) {
	labels = map[string][]label{}
	for _, f := range o.files {
		for name := range strings.SplitSeq(path.Dir(f.Path), "/") {
			key, text, null, ok := hive.Split(name)
			if !ok || o.folders == "off" {
				continue
			}
			key, text = strings.ToValidUTF8(key, "\uFFFD"), strings.ToValidUTF8(text, "\uFFFD")
			// Keys that differ only in letter case are one, unless a path has both.
			if at := slices.IndexFunc(keys, func(k string) bool { return strings.EqualFold(k, key) }); labels[key] == nil && at >= 0 && labels[keys[at]][len(labels[keys[at]])-1].file != f {
				key = keys[at]
			}
			if labels[key] == nil {
				keys = append(keys, key)
			}
			// Of two folders with one key, the inner counts.
			if last := len(labels[key]) - 1; last >= 0 && labels[key][last].file == f {
				labels[key] = labels[key][:last]
			}
			labels[key] = append(labels[key], label{f, name, text, null})
		}
	}
	for key, list := range labels {
		o.findNulls(key, list)
	}
	return keys, labels
}

// findNulls decides what a folder k=NULL means. DuckDB has written null so, and Spark, Hive and pyarrow that text.
func (o *opener) findNulls(key string, labels []label) {
	if slices.ContainsFunc(labels, func(l label) bool { return l.null }) {
		return // A writer that uses Hive's word for null means the text.
	}
	for i, l := range labels {
		if !strings.HasSuffix(l.name, "=NULL") {
			continue
		}
		name := path.Base(l.file.Path)
		switch {
		case l.file.writer != nil:
			labels[i].null = strings.HasPrefix(*l.file.writer, "duckdb")
		case !strings.HasPrefix(name, "part-") && !strings.HasPrefix(name, "000"):
			labels[i].null = true
		}
		if labels[i].null {
			o.survey.Caution(phrase.F("Column %s", key), phrase.F("the folder %s is read as null", l.name))
		}
	}
}

// isOnlyPeriod reports whether Scanlab wrote these folders for a period of a column, as in partition=month(created).
// Any other writer's folder is a column of its table, even if it is named after another column's period.
func (o *opener) isOnlyPeriod(key string, labels []label) bool {
	return o.folders != "columns" && !slices.ContainsFunc(labels, func(l label) bool {
		foreign := l.file.writer != nil && !l.file.isOurs()
		return foreign || !hive.NamesPeriod(stem(l.file.Path), key)
	})
}

// value reads a label, which must be spelled just as its type writes it, so that 07 and 7 stay apart.
func (l label) value(t table.Type) (table.Value, bool) {
	if l.null {
		return table.Value{Null: true}, true
	}
	v, ok := t.Parse([]byte(l.text))
	return v, ok && (t.Format(v) == l.text || t.Kind == table.Timestamp && hive.IsStamp(l.name))
}

func labelType(labels []label) table.Type {
	first := slices.IndexFunc(labels, func(l label) bool { return !l.null })
	if first < 0 {
		return table.Of(table.Text)
	}
	_, fraction, _ := strings.Cut(labels[first].text, ".")
	types := []table.Type{table.Of(table.Int64), table.Of(table.Date), table.Of(table.Bool), table.Of(table.Float64), table.Of(table.Time), table.Of(table.Timestamp)}
	if len(fraction) > 6 {
		types[len(types)-1].Scale = 9
	}
	if len(fraction) <= 18 {
		types = append(types, table.DecimalOf(18, len(fraction)), table.DecimalOf(table.MaxPrecision, len(fraction)))
	}
	for _, t := range types {
		if !slices.ContainsFunc(labels, func(l label) bool { _, ok := l.value(t); return !ok }) {
			return t
		}
	}
	return table.Of(table.Text)
}

// fill gives a folder's value to the files that lack its column.
func (o *opener) fill(field table.Field, column int, labels []label) error {
	for _, l := range labels {
		v, ok := field.Type.Parse([]byte(l.text))
		if l.null {
			v = table.Value{Null: true}
		} else if !ok {
			return spell.Ask(phrase.F("the folder %s holds no %s, which is the type of column %q; name another with the read option types=, or set folders=off to take no values from folder names", l.name, field.Type, field.Name), "folders=off")
		}
		l.file.Folders = append(l.file.Folders, source.Folder{Name: l.name, Column: column, Min: v, Max: v})
	}
	return nil
}

// bound takes a key as a period of a stored column, or as its value, if the files bear that out.
// A folder created_day= may count its days in another time zone, and skipping by it would then lose rows.
func (o *opener) bound(stored table.Schema, key string, labels []label) bool {
	column, period, isPeriod := hive.PeriodOf(key, stored)
	if own := stored.Index(key); own >= 0 {
		column, isPeriod = own, false
	} else if !isPeriod {
		return false
	}
	field, folders := stored[column], make([]source.Folder, len(labels))
	for i, l := range labels {
		v, ok := l.value(field.Type)
		f := source.Folder{Name: l.name, Column: column, Min: v, Max: v, Hidden: true}
		if isPeriod && !l.null {
			v.Int, ok = hive.ParsePeriod(field.Type, period, l.text)
			f.Min.Int, f.Max.Int = hive.PeriodBounds(field.Type, period, v.Int)
		}
		folders[i] = f
		if !ok || !l.file.staysIn(field, f) {
			return false
		}
	}
	for i, l := range labels {
		l.file.Folders = append(l.file.Folders, folders[i])
	}
	return true
}

// staysIn reports whether a file's values of a column lie within a folder's bounds.
func (f *file) staysIn(field table.Field, folder source.Folder) bool {
	t := field.Type
	column := slices.IndexFunc(f.schema, func(own table.Field) bool { return own.Name == field.Name && own.Type == t })
	inside := func(v table.Value) bool { return t.Compare(v, folder.Min) >= 0 && t.Compare(v, folder.Max) <= 0 }
	return column >= 0 && holder{f, column}.all(func(s source.Stats) bool {
		return s.HasMin && s.HasMax && s.NoNulls && !t.IsFloat() && inside(s.Min) && inside(s.Max)
	}, inside)
}
