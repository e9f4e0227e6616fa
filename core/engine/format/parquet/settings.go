package parquet

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/parquet/arrowschema"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Settings holds what a footer does not say about reading its file.
type Settings struct {
	// Calendar is Julian, Gregorian, or "" to go by the footer.
	Calendar string
	// Scales gives the fraction digits at which to read some leaves, by their index.
	// An INT96 that has none is read in microseconds, and refused if it is finer.
	// A decimal of more than 38 digits that has none is read as text.
	Scales map[int]uint8
}

// interpret gives each leaf the type and the conversion that the footer's metadata and the settings call for.
func (f *file) interpret(s Settings) {
	f.findDurations()
	calendars := calendarsOf(f.footer, s.Calendar)
	for _, l := range f.root.leaves {
		scale, chosen := s.Scales[l.index]
		switch {
		case chosen && l.Physical == meta.Int96 && (scale == 6 || scale == 9):
			l.typ.Scale, l.mayDropNanos = scale, true
		case chosen && l.isLongDecimal() && scale <= types.MaxPrecision:
			l.typ = types.DecimalOf(types.MaxPrecision, int(scale))
		}
		l.rebase = calendars.rebaseOf(l)
	}
}

// findDurations gives a unit to each int64 that the footer's Arrow schema calls a duration.
func (f *file) findDurations() {
	isPlain := func(l *leaf) bool { return l.typ == types.Of(types.Int64) }
	if !slices.ContainsFunc(f.root.leaves, isPlain) {
		return
	}
	value, found := f.footer.Lookup(arrowschema.Key)
	if !found || !arrowschema.HasDuration(value) {
		return
	}
	schema := arrowschema.Decode(value)
	sameName := func(field arrowschema.Field, n *node) bool { return field.Name == n.Name }
	if schema == nil || !slices.EqualFunc(schema.Fields, f.root.children, sameName) {
		return
	}
	fields := arrowschema.Leaves(schema.Fields)
	if len(fields) != len(f.root.leaves) {
		return
	}
	for i, l := range f.root.leaves {
		if isPlain(l) {
			l.typ.Unit = fields[i].Type.DurationUnit()
		}
	}
}
