package script

import (
	"maps"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/hive"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/types"
)

// holds reports whether a type, or any type inside it, passes a test. A list, a struct or a map is not itself tested.
func holds(t types.Type, test func(types.Type) bool) bool {
	if t.Shape == nil {
		return test(t)
	}
	return slices.ContainsFunc(t.Shape.Fields, func(f types.Field) bool { return holds(f.Type, test) })
}

// lacks reports whether the engine has no type that holds every value of a flat type.
func (d *draft) lacks(t types.Type) bool {
	switch d.engine {
	case duckdb:
		return t.Scale == 9 && (t.Kind == types.Time || t.UTC)
	case spark:
		return t.Kind == types.Time || t.Kind == types.UUID || t.Kind == types.Timestamp && t.Scale == 9
	}
	return false
}

// lacksStorage reports whether the engine would lose what a field's bytes mean. A converted copy stores them in the same way.
func (d *draft) lacksStorage(f types.Field) bool {
	el, _ := storage(f)
	switch {
	case el.Logical.Kind == meta.Float16:
		return d.engine != pyarrow
	case el.Logical.Precision > types.MaxPrecision:
		return d.engine != pyarrow || f.Type.Kind != types.Decimal
	}
	return el.Logical.IsOpaque() && el.Logical.Kind != meta.Unknown
}

// writtenType is the type that the engine gives a column. It may be wider than the table's.
func (d *draft) writtenType(t types.Type, isNested bool) types.Type {
	if t.Shape != nil {
		fields := slices.Clone(t.Shape.Fields)
		for i := range fields {
			fields[i].Type = d.writtenType(fields[i].Type, true)
		}
		switch t.Shape.Form {
		case types.List:
			return types.ListOf(fields[0].Type)
		case types.Map:
			return types.MapOf(fields[0].Type, fields[1].Type)
		}
		return types.StructOf(fields...)
	}
	isMillis := t.Scale == 3 && (t.Kind == types.Time || t.Kind == types.Timestamp)
	switch {
	case isMillis && d.engine == duckdb && (t.UTC || t.Kind == types.Time || isNested),
		isMillis && d.engine == spark && (!t.UTC || !d.instantsAreMillis()):
		t.Scale = 6
	case d.engine != spark:
	case t.Kind == types.Uint64:
		return types.DecimalOf(20, 0)
	case t.Kind >= types.Uint8 && t.Kind <= types.Uint32:
		return types.Of(t.Kind - types.Uint8 + types.Int16)
	case t.Kind == types.JSON:
		return types.Of(types.Text)
	case t.Unit != types.NoUnit:
		return types.Of(types.Int64)
	}
	return t
}

// instantsAreMillis reports whether no timestamp in UTC is finer than milliseconds. Spark has one unit for them all.
func (d *draft) instantsAreMillis() bool {
	finer := func(t types.Type) bool { return t.UTC && t.Scale > 3 }
	return !slices.ContainsFunc(d.Spec.Schema, func(f types.Field) bool { return holds(f.Type, finer) })
}

// refusal is the error for a table that an engine would change.
func (d *draft) refusal(reason string) error {
	if d.engine == pyarrow {
		return phrase.Errorf("there is no script for %s, because %s; use scanlab write", d.engine, reason)
	}
	return phrase.Errorf("there is no script for %s, because %s; use the script for pyarrow, or scanlab write", d.engine, reason)
}

// checkColumns refuses names, types and keys that the engine can't keep.
func (d *draft) checkColumns() error {
	s := d.Spec
	if name, found := d.unusableName(s.Schema); found {
		return d.refusal(phrase.F("it can't keep the name %q", name))
	}
	for _, f := range s.Schema {
		if f.Type.Kind == types.Timestamp && d.lacks(f.Type) {
			micros := types.Type{Kind: types.Timestamp, Scale: 6, UTC: f.Type.UTC}
			return phrase.Errorf("there is no script for %s, because it has no type for the nanoseconds of column %q; "+
				"if microseconds will do, set the read option types=%s:%s; or use the script for pyarrow, or scanlab write",
				d.engine, f.Name, sql.Name(f.Name), micros)
		}
		if holds(f.Type, d.lacks) {
			return d.refusal(phrase.F("it has no type for column %q, which is %s", f.Name, f.Type))
		}
		if anyField(types.Schema{f}, d.lacksStorage) {
			return phrase.Errorf("there is no script for %s, because %s; use scanlab write", d.engine,
				phrase.F("it reads column %q differently, or not at all", f.Name))
		}
	}
	for _, k := range s.Partition {
		f := s.Schema[k.Column]
		if f.Type.Kind > types.Text || f.Type.Kind == types.Time || f.Type.Unit != types.NoUnit {
			return phrase.Errorf("no script can name folders by column %q, which is %s; use scanlab write", f.Name, f.Type)
		}
	}
	for _, k := range s.Sort {
		for _, term := range append([]layout.Key{k}, k.Terms...) {
			f := s.Schema[term.Column]
			if term.Kind == layout.ByColumn && f.Type.Shape != nil && d.engine == pyarrow {
				return d.refusal(phrase.F("it can't sort by column %q, which is %s", f.Name, f.Type))
			}
		}
	}
	return nil
}

// unusableName finds a name that the engine would change. DuckDB ignores letter case.
func (d *draft) unusableName(fields types.Schema) (name string, found bool) {
	seen := map[string]bool{}
	for _, f := range fields {
		lower := strings.ToLower(f.Name)
		suitsDuckDB := f.Name != "" && !seen[lower] && !strings.Contains(f.Name, "\x00")
		if strings.ToValidUTF8(f.Name, "") != f.Name || d.engine == duckdb && !suitsDuckDB {
			return f.Name, true
		}
		seen[lower] = true
		if f.Type.Shape == nil {
			continue
		}
		if name, found := d.unusableName(f.Type.Shape.Fields); found {
			return name, true
		}
	}
	return "", false
}

// checkValues refuses values that the engine would change.
func (d *draft) checkValues() error {
	if d.groups != nil && d.totals.rows == 0 && len(d.Spec.Partition) > 0 {
		return phrase.Errorf("the table has no rows, so there are no folders to write")
	}
	if d.engine == pyarrow {
		return nil
	}
	for _, c := range d.totals.columns {
		name := d.name(c.column)
		for _, text := range slices.Sorted(maps.Keys(c.distinct)) {
			if text == hive.Null || d.engine == duckdb && strings.EqualFold(text, "null") || d.engine == spark && text == "" {
				return d.refusal(phrase.F("the text %q of column %q would become null as a folder's name", text, name))
			}
		}
		const mostMillis = tickLimit / 1000
		isFar := c.typ.Kind == types.Timestamp && c.typ.Scale == 3 && (c.least <= -mostMillis || c.greatest >= mostMillis)
		if isFar {
			return d.refusal(phrase.F("column %q has values outside the range of its types", name))
		}
	}
	return nil
}
