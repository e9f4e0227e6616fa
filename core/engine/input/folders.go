package input

import (
	"path"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/hive"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

// folderName is one folder on one file's path.
type folderName struct {
	file       *file
	name, text string
	null       bool
}

// addFolders turns names such as city=harbor into columns, and into bounds by which a scan skips files.
func (o *opener) addFolders(data *source.Dataset) error {
	keys, folderNames := o.folderNames()
	stored := data.Schema
	var added, bounding []string
	for _, key := range keys {
		if o.bound(stored, key, folderNames[key]) {
			bounding = append(bounding, key)
			if stored.Index(key) >= 0 {
				continue
			}
			if o.isOnlyPeriod(key, folderNames[key]) {
				o.cautionAboutPeriod(key, stored)
				continue
			}
		}
		column := stored.Index(key)
		unnamed := slices.DeleteFunc(slices.Clone(folderNames[key]), func(l folderName) bool { return l.file.schema.Index(key) >= 0 })
		// A folder A= is a column of its own if the files have a column a with other values.
		if column < 0 || stored[column].Name != key && len(unnamed) == 0 {
			unnamed = folderNames[key]
			column, added = len(data.Schema), append(added, key)
			data.Schema = append(data.Schema, types.Field{Name: key, Type: o.givenType(key, folderType(unnamed))})
		} else if len(unnamed) < len(folderNames[key]) {
			o.survey.Caution(phrase.F("Column %s", key), phrase.T("both folder names and files have it; a file's own values count"))
		}
		if err := o.fill(data.Schema[column], column, unnamed); err != nil {
			return err
		}
	}
	if added != nil {
		o.survey.Note(phrase.T("Columns from folder names"), infer.List(added))
	}
	if bounding != nil {
		o.survey.Note(phrase.T("Folders that bound a column of the files"), infer.List(bounding))
	}
	if len(data.Schema) == 0 {
		return phrase.Errorf("the files have no columns")
	}
	return nil
}

// folderNames returns the keys from the outermost in, and the folders that have each.
func (o *opener) folderNames() (keys []string, folderNames map[string][]folderName) {
	folderNames = map[string][]folderName{}
	for _, f := range o.files {
		for name := range strings.SplitSeq(path.Dir(f.Path), "/") {
			key, text, null, ok := hive.Split(name)
			if !ok || o.folders == "off" {
				continue
			}
			key, text = strings.ToValidUTF8(key, "\uFFFD"), strings.ToValidUTF8(text, "\uFFFD")
			// Keys that differ only in letter case are one, unless a path has both.
			at := slices.IndexFunc(keys, func(k string) bool { return strings.EqualFold(k, key) })
			if folderNames[key] == nil && at >= 0 {
				if earlier := folderNames[keys[at]]; earlier[len(earlier)-1].file != f {
					key = keys[at]
				}
			}
			if folderNames[key] == nil {
				keys = append(keys, key)
			}
			// Of two folders with one key, the inner counts.
			if last := len(folderNames[key]) - 1; last >= 0 && folderNames[key][last].file == f {
				folderNames[key] = folderNames[key][:last]
			}
			folderNames[key] = append(folderNames[key], folderName{f, name, text, null})
		}
	}
	for key, list := range folderNames {
		o.findNulls(key, list)
	}
	return keys, folderNames
}

// findNulls decides what a folder k=NULL means. DuckDB has written it for null; Spark, Hive and pyarrow write it for the text NULL.
func (o *opener) findNulls(key string, folderNames []folderName) {
	if slices.ContainsFunc(folderNames, func(l folderName) bool { return l.null }) {
		return // A writer that uses Hive's word for null means the text.
	}
	for i, l := range folderNames {
		if !strings.HasSuffix(l.name, "=NULL") {
			continue
		}
		name := path.Base(l.file.Path)
		switch {
		case l.file.writer != nil:
			folderNames[i].null = strings.HasPrefix(*l.file.writer, "duckdb")
		case !strings.HasPrefix(name, "part-") && !strings.HasPrefix(name, "000"):
			folderNames[i].null = true
		}
		if folderNames[i].null {
			o.survey.Caution(phrase.F("Column %s", key), phrase.F("the folder %s is read as null", l.name))
		}
	}
}

// isOnlyPeriod reports whether Scanlab wrote these folders for a period of a column, as in partition=month(created).
// Any other writer's folder is a column of its table, even if it is named after another column's period.
func (o *opener) isOnlyPeriod(key string, folderNames []folderName) bool {
	return o.folders != "columns" && !slices.ContainsFunc(folderNames, func(l folderName) bool {
		foreign := l.file.writer != nil && !l.file.isOurs()
		return foreign || !hive.NamesPeriod(stem(l.file.Path), key)
	})
}

// cautionAboutPeriod says that some folders add no column. Scanlab's first release wrote the same files for
// partition=year(shipped) as for a column shipped_year, so only the user knows. Setting folders= either way ends the caution.
// Tables often have a year as a column of their own. Other periods nearly always come from a layout, and get only a note.
func (o *opener) cautionAboutPeriod(key string, stored types.Schema) {
	if o.folders != "" {
		return
	}
	column, period, _ := hive.PeriodOf(key, stored)
	report := o.survey.Note
	if period == calendar.Year {
		report = o.survey.Caution
	}
	report(phrase.F("Folders %s", key), phrase.F("they are read as periods of column %q, and add no column; "+
		"if %q was a column of the table, set the read option folders=columns, and if not, folders=on", stored[column].Name, key))
}

// value parses a label. Its text must be exactly what the type prints, so that 07 and 7 stay different.
func (l folderName) value(t types.Type) (types.Value, bool) {
	if l.null {
		return types.Value{Null: true}, true
	}
	v, ok := t.Parse([]byte(l.text))
	return v, ok && (t.Format(v) == l.text || t.Kind == types.Timestamp && hive.IsTimestamp(l.name))
}

// folderType returns the first type that holds every label.
func folderType(folderNames []folderName) types.Type {
	first := slices.IndexFunc(folderNames, func(l folderName) bool { return !l.null })
	if first < 0 {
		return types.Of(types.Text)
	}
	_, fraction, _ := strings.Cut(folderNames[first].text, ".")
	columnTypes := []types.Type{
		types.Of(types.Int64), types.Of(types.Date), types.Of(types.Bool), types.Of(types.Float64), types.Of(types.Time),
		types.Of(types.Timestamp),
	}
	if len(fraction) > 6 {
		columnTypes[len(columnTypes)-1].Scale = 9
	}
	if len(fraction) <= 18 {
		columnTypes = append(columnTypes, types.DecimalOf(18, len(fraction)), types.DecimalOf(types.MaxPrecision, len(fraction)))
	}
	for _, t := range columnTypes {
		if !slices.ContainsFunc(folderNames, func(l folderName) bool { _, ok := l.value(t); return !ok }) {
			return t
		}
	}
	return types.Of(types.Text)
}

// fill gives a folder's value to the files that lack its column.
func (o *opener) fill(field types.Field, column int, folderNames []folderName) error {
	for _, l := range folderNames {
		v, ok := field.Type.Parse([]byte(l.text))
		if l.null {
			v = types.Value{Null: true}
		} else if !ok {
			return infer.Ask(phrase.F("the folder %s holds no %s, which is the type of column %q; "+
				"name another with the read option types=, or set folders=off to take no values from folder names",
				l.name, field.Type, field.Name),
				"folders=off")
		}
		l.file.Folders = append(l.file.Folders, source.Folder{Name: l.name, Column: column, Min: v, Max: v})
	}
	return nil
}

// bound reports whether a key is a stored column or a period of one, and every file's values agree with its folder.
// If so, scans may skip by the folders. The check matters: a folder created_day= may count days in another time zone.
func (o *opener) bound(stored types.Schema, key string, folderNames []folderName) bool {
	column, period, isPeriod := hive.PeriodOf(key, stored)
	if own := stored.Index(key); own >= 0 {
		column, isPeriod = own, false
	} else if !isPeriod {
		return false
	}
	field, folders := stored[column], make([]source.Folder, len(folderNames))
	for i, l := range folderNames {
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
	for i, l := range folderNames {
		l.file.Folders = append(l.file.Folders, folders[i])
	}
	return true
}

// staysIn reports whether a file's values of a column lie within a folder's bounds.
func (f *file) staysIn(field types.Field, folder source.Folder) bool {
	t := field.Type
	column := slices.IndexFunc(f.schema, func(own types.Field) bool { return own.Name == field.Name && own.Type == t })
	inside := func(v types.Value) bool { return t.Compare(v, folder.Min) >= 0 && t.Compare(v, folder.Max) <= 0 }
	return column >= 0 && fileColumn{f, column}.all(func(s source.Stats) bool {
		return s.HasMin && s.HasMax && s.NoNulls && !t.IsFloat() && inside(s.Min) && inside(s.Max)
	}, inside)
}
