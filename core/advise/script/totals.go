package script

import (
	"math"
	"slices"
	"strconv"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// A measure turns each value into an exact number, so that every engine gets the same sum in any order.
type measure string

const (
	noMeasure     measure = ""
	measureValue  measure = "value"  // An integer or a decimal.
	measureTrue   measure = "true"   // 1 for true.
	measureFloat  measure = "float"  // floor(x * 1024), of values below floatLimit.
	measureTicks  measure = "ticks"  // The stored count of a date or a time, if it is below tickLimit, which infinity is not.
	measureLength measure = "length" // The bytes of text.

	// These figures are counts, not sums.
	figureRows     measure = "rows"
	figureCount    measure = "count"
	figureDistinct measure = "distinct"
	figureZeros    measure = "negative zeros"
)

const (
	floatLimit = 1e15
	floatScale = 1024
	tickLimit  = 9e18
	// summedDigits is the most digits of a decimal whose sum is sure to fit in 38.
	summedDigits = 28
)

// total is the control totals of a column, or of a struct's field.
type total struct {
	column  int
	path    []string // Of fields, from the column down.
	typ     types.Type
	measure measure
	count   int64 // Of values that are not null.
	sum     types.Wide
	// tooLarge is set if the sum might not fit in an engine's decimal.
	tooLarge bool
	// distinct holds the values of a text column that names folders. A file system may merge two that differ only in case.
	distinct map[string]bool
	// least and greatest bound the values in the int lane.
	least, greatest int64
	// negativeZeros counts the values that are -0.0, or the lists and maps that may hold it.
	negativeZeros int64
}

// totals is what a script checks its output against.
type totals struct {
	rows    int64
	columns []*total
}

// fileFacts is what reading one file showed.
type fileFacts struct {
	rows int64
	// hasValues is false for a column that is null throughout.
	hasValues []bool
	// firstYear and lastYear bound its dates and timestamps.
	firstYear, lastYear int
}

func newTotals(s *layout.Spec) *totals {
	t := new(totals)
	stored := s.Stored()
	for column, f := range s.Schema {
		t.list(column, nil, f.Type)
		if f.Type.Kind == types.Text && !slices.Contains(stored, column) {
			t.columns[len(t.columns)-1].distinct = map[string]bool{}
		}
	}
	return t
}

func (t *totals) list(column int, path []string, typ types.Type) {
	t.columns = append(t.columns, &total{column: column, path: path, typ: typ, measure: measureOf(typ)})
	for _, f := range typ.Fields() {
		t.list(column, append(slices.Clone(path), f.Name), f.Type)
	}
}

func measureOf(t types.Type) measure {
	switch {
	case t.Kind == types.Bool:
		return measureTrue
	case t.IsFloat():
		return measureFloat
	case t.IsNumber():
		return measureValue
	case t.HasDate(), t.Kind == types.Time:
		return measureTicks
	case t.Kind == types.Text, t.Kind == types.Binary:
		return measureLength
	}
	return noMeasure
}

// addFile reads a dataset of one file.
func (t *totals) addFile(one *source.Dataset, progress func(float64)) (fileFacts, error) {
	seen := fileFacts{hasValues: make([]bool, len(one.Schema)), firstYear: math.MaxInt}
	var field vector.Vector
	err := scan.Batches(one, progress, func(batch []*vector.Vector) (bool, error) {
		seen.rows += int64(batch[0].Len)
		for _, c := range t.columns {
			values, before := batch[c.column], c.count
			if c.path != nil {
				if err := vector.ExtractField(&field, c.typ, values, c.path); err != nil {
					return false, err
				}
				values = &field
			}
			c.add(values)
			seen.hasValues[c.column] = seen.hasValues[c.column] || c.count > before
			seen.addYears(values)
		}
		return false, nil
	})
	t.rows += seen.rows
	return seen, err
}

func (c *total) add(v *vector.Vector) {
	values, lane := v.Values(), c.typ.Lane()
	for row := range v.Len {
		if v.IsNull(row) {
			continue
		}
		c.count++
		i := row
		if v.Dict != nil {
			i = int(v.Codes[row])
		}
		switch lane {
		case types.IntLane:
			c.addInt(values.Ints[i])
		case types.FloatLane:
			c.addFloat(values.Floats[i])
		case types.WideLane:
			c.sum = c.sum.Add(values.Wides[i])
			c.tooLarge = c.tooLarge || !types.DecimalOf(summedDigits, 0).Holds(values.Wides[i])
		case types.BytesLane:
			c.addBytes(values.Bytes(i))
		}
	}
}

func (c *total) addFloat(x float64) {
	if math.Abs(x) < floatLimit {
		c.sum = c.sum.Add(types.WideOf(int64(math.Floor(x * floatScale))))
	}
	if x == 0 && math.Signbit(x) {
		c.negativeZeros++
	}
}

var negativeZeroInJSON = phrase.Syntax(`-0\.0[,\]}]`)

func (c *total) addBytes(text []byte) {
	c.sum = c.sum.Add(types.WideOf(int64(len(text))))
	if c.distinct != nil && !c.distinct[string(text)] {
		c.distinct[string(text)] = true
	}
	if holds(c.typ, types.Type.IsFloat) && negativeZeroInJSON().Match(text) {
		c.negativeZeros++
	}
}

func (c *total) addInt(n int64) {
	c.least, c.greatest = min(c.least, n), max(c.greatest, n)
	if limit := ticksBelow(c.typ); c.measure != measureTicks || -limit < n && n < limit {
		c.sum = c.sum.Add(types.WideOf(n))
	}
}

// ticksBelow bounds the dates or times that are summed.
func ticksBelow(t types.Type) int64 {
	if t.Kind == types.Date {
		return math.MaxInt32
	}
	return tickLimit
}

var yearInJSON = phrase.Syntax(`"([-+]?\d{4,})-\d\d-\d\d`)

// addYears widens the range of years by those of a batch, to within one year.
func (f *fileFacts) addYears(v *vector.Vector) {
	if !holds(v.Type, types.Type.HasDate) || v.Type.Fields() != nil {
		return
	}
	add := func(year int) { f.firstYear, f.lastYear = min(f.firstYear, year), max(f.lastYear, year) }
	for i := range v.Len {
		switch {
		case v.IsNull(i):
		case v.Type.HasDate():
			days := kernels.FloorDiv(v.Value(i).Int, v.Type.PerDay())
			add(1970 + int(math.Floor(float64(days)/365.2425)))
		default:
			for _, match := range yearInJSON().FindAllStringSubmatch(v.Value(i).Bytes, -1) {
				year, _ := strconv.Atoi(match[1])
				add(year)
			}
		}
	}
}

// check is one figure that a script compares.
type check struct {
	label string
	kind  measure
	of    *total
	want  string
}

// checks lists the control totals.
func (d *draft) checks() []check {
	list := []check{{label: "rows", kind: figureRows, want: strconv.FormatInt(d.totals.rows, 10)}}
	for _, c := range d.totals.columns {
		name := d.name(c.column)
		for _, field := range c.path {
			name += "." + field
		}
		name = phrase.Visible(name)
		list = append(list, check{"count of " + name, figureCount, c, strconv.FormatInt(c.count, 10)})
		if c.distinct != nil {
			list = append(list, check{"distinct values of " + name, figureDistinct, c, strconv.Itoa(len(c.distinct))})
		}
		if d.engine == duckdb && c.typ.IsFloat() {
			list = append(list, check{"negative zeros of " + name, figureZeros, c, strconv.FormatInt(c.negativeZeros, 10)})
		}
		mayOverflow := c.tooLarge || d.groups == nil && c.typ.Precision > summedDigits
		if c.measure != noMeasure && !mayOverflow {
			list = append(list, check{"sum of " + name, c.measure, c, c.sumText()})
		}
	}
	return list
}

func (c *total) sumText() string {
	scale := 0
	if c.typ.Kind == types.Decimal {
		scale = int(c.typ.Scale)
	}
	return types.DecimalOf(types.MaxPrecision, scale).Format(types.Value{Wide: c.sum})
}
