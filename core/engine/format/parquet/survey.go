package parquet

import (
	"maps"
	"slices"

	"github.com/scanlab/scanlab/core/engine/format/parquet/keyvalue"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
)

// digitsSeen is what decoding notes of a leaf's values, during a survey.
type digitsSeen struct {
	whole, fraction int  // The most digits of a long decimal, before and after its point.
	nanoseconds     bool // An INT96 is finer than a microsecond.
	farYear         bool // An INT96 lies outside the years that 64 bits of nanoseconds hold.
}

// Survey has the settings that read a file's values exactly, and names the columns for which no setting does.
type Survey struct {
	Format Format
	Schema types.Schema
	// CutTimes names the columns that have both nanoseconds and far years, and are cut to microseconds.
	CutTimes []string
	// LongDecimals names the columns that do need more than 38 digits, and stay text.
	LongDecimals []string
	// OldCalendar says that the file's early dates or timestamps are converted from the Julian calendar.
	OldCalendar bool
}

// NeedsSurvey reports whether Survey has anything to tell of the file.
func (f *file) NeedsSurvey() bool {
	return slices.ContainsFunc(f.root.leaves, func(l *leaf) bool { return f.hasUnknownScale(l) || l.rebase != nil })
}

// hasUnknownScale reports whether only a leaf's values tell the digits that they need. Spark has no nanoseconds.
func (f *file) hasUnknownScale(l *leaf) bool {
	if l.Physical != meta.Int96 {
		return l.isLongDecimal()
	}
	_, bySpark := f.footer.Lookup(keyvalue.SparkSchema)
	return !bySpark
}

// Survey finds the scale of each INT96 and each long decimal, by reading them. given has the types that the user chose.
func (format Format) Survey(blob store.Blob, given types.Schema) (*Survey, error) {
	meter := new(store.Meter)
	f, err := format.open(meter.Open(blob))
	if err != nil {
		return nil, err
	}
	settings := format.settings()
	settings.Scales = maps.Collect(maps.All(settings.Scales))
	survey := new(Survey)
	for column, n := range f.root.children {
		survey.OldCalendar = survey.OldCalendar || slices.ContainsFunc(n.leaves, (*leaf).isRebased)
		if at := given.Index(f.schema[column].Name); at >= 0 {
			setInt96Scales(n, given[at].Type, settings.Scales)
			continue
		}
		// A column of INT96 that can't be read is refused only by a query that needs it.
		err := f.surveyColumn(column, meter)
		if err != nil && slices.ContainsFunc(n.leaves, (*leaf).isLongDecimal) {
			return nil, err
		}
		survey.add(f.schema[column].Name, n, settings.Scales)
	}
	survey.Format, survey.Schema = Format{&settings}, f.schema
	if len(settings.Scales) == 0 {
		return survey, nil
	}
	if f, err = survey.Format.open(meter.Open(blob)); err != nil {
		return nil, err
	}
	survey.Schema = f.schema
	return survey, nil
}

// setInt96Scales reads a column's INT96 as finely as the user's type needs. A long decimal stays text, from which it is cast.
func setInt96Scales(column *node, given types.Type, scales map[int]uint8) {
	for _, l := range column.leaves {
		if l.Physical != meta.Int96 || given.Kind == types.Text {
			continue
		}
		scales[l.index] = 6
		if given.Kind == types.Timestamp && given.Scale == 9 {
			scales[l.index] = 9
		}
	}
}

func (s *Survey) add(name string, column *node, scales map[int]uint8) {
	for _, l := range column.leaves {
		switch seen := l.seen; {
		case seen == nil:
		case l.isLongDecimal() && seen.whole+seen.fraction > types.MaxPrecision:
			s.LongDecimals = append(s.LongDecimals, name)
		case l.isLongDecimal():
			// The file's own scale is kept where the values leave ample room for it.
			scales[l.index] = uint8(seen.fraction)
			if l.Logical.Scale <= types.MaxPrecision/2 && seen.whole+l.Logical.Scale <= types.MaxPrecision {
				scales[l.index] = uint8(l.Logical.Scale)
			}
		case seen.nanoseconds && seen.farYear:
			scales[l.index] = 6
			s.CutTimes = append(s.CutTimes, name)
		case seen.nanoseconds:
			scales[l.index] = 9
		}
	}
}

// surveyColumn sets seen for the leaves that need a survey.
// An INT96 whose first batch has no nanoseconds is read no further: a query refuses any that come later.
func (f *file) surveyColumn(column int, meter *store.Meter) error {
	var surveyed []*leaf
	for _, l := range f.root.children[column].leaves {
		if f.hasUnknownScale(l) {
			l.seen = new(digitsSeen)
			surveyed = append(surveyed, l)
		}
	}
	needsAll := func(l *leaf) bool { return l.isLongDecimal() || l.seen.nanoseconds }
	const surveyBytes = 1 << 20
	f.readAtOnce = surveyBytes
	for group := 0; group < len(f.groups) && surveyed != nil; group++ {
		meter.Recycle()
		cursor, err := f.Scan(source.Request{Group: group, Columns: []int{column}})
		for err == nil {
			var rows int
			rows, err = cursor.Next()
			if rows == 0 {
				break
			}
			err = cursor.Read(column, nil, &f.scratch)
			if err == nil && !slices.ContainsFunc(surveyed, needsAll) {
				return nil
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
