package expr

import "github.com/scanlab/scanlab/core/engine/table"

// isExact reports whether a type's values are whole counts of a power of ten.
func isExact(t table.Type) bool {
	return t.Kind == table.Bool || t.IsInteger() || t.Kind == table.Decimal
}

func isTemporal(t table.Type) bool { return t.HasDate() || t.Kind == table.Time }

// wholeDigits is the most digits that an exact type has before the point.
func wholeDigits(t table.Type) int {
	switch t.Kind {
	case table.Decimal:
		return int(t.Precision - t.Scale)
	case table.Uint64:
		return 20
	}
	return map[int]int{1: 3, 2: 5, 4: 10, 8: 19}[t.Width()]
}

func decimalFor(whole, scale int) table.Type {
	return table.DecimalOf(min(table.MaxPrecision, whole+scale), scale)
}

// commonType returns the type in which a and b are compared. Text is read as a number when it is compared with one,
// which folders such as month=08 need. As in DuckDB, it is cast to any other type only in a test of equality.
func commonType(a, b table.Type, equality bool) (table.Type, bool) {
	if a.Kind > b.Kind {
		a, b = b, a
	}
	switch {
	case a == b, a.Kind == table.Null:
		return b, true
	case isExact(a) && isExact(b):
		if a.Lane() == table.IntLane && b.Lane() == table.IntLane && a.Scale == 0 && b.Scale == 0 {
			return table.Of(table.Int64), true
		}
		return decimalFor(max(wholeDigits(a), wholeDigits(b)), int(max(a.Scale, b.Scale))), true
	case a.Kind == table.Float64 && b.IsNumber(), a.IsFloat() && b.Kind == table.Decimal:
		return a, true
	case b.IsFloat():
		return b, true
	case a.HasDate() && b.HasDate(), a.Kind == table.Time && b.Kind == table.Time:
		b.Scale = max(a.Scale, b.Scale)
		return b, true
	case a.Kind == table.Text:
		return a, b.Kind != table.Binary
	case b.Kind == table.Text && a.IsNumber() && !equality:
		return widerType(a), true
	case b.Kind == table.Text && a.IsInteger():
		return table.Of(table.Int64), true
	}
	return a, b.Kind == table.Text && equality
}

// widerType holds a number's values, and those of the text that it is compared with: "8.6" must not be rounded to 9.
func widerType(number table.Type) table.Type {
	const scale = 18
	if number.IsFloat() || wholeDigits(number) > table.MaxPrecision-scale || number.Scale > scale {
		return table.Of(table.Float64)
	}
	return table.DecimalOf(table.MaxPrecision, scale)
}
