package orc

import (
	"github.com/scanlab/scanlab/core/engine/format/julian"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Spark compares a filter's value with statistics and Bloom filters in the form that Java gives it.
// For a float zero and for an early timestamp, that form differs from the one in the file, and Spark
// would skip rows that match. So the writer records both forms. The other form is called an alias here.

// firstDayOfYearOne is 0001-01-01, the first date of Spark.
const firstDayOfYearOne = -719_162

// aliasOf returns the other form in which Spark may look for a value, if there is one.
func aliasOf(c *column, v types.Value) (types.Value, bool) {
	if c.Type.IsFloat() && v.Float == 0 {
		return types.Value{Float: -v.Float}, true // SQL takes the two zeros for equal, and Java doesn't.
	}
	if !c.isTimestamp() {
		return v, false
	}
	perDay := c.Type.PerDay()
	day := kernels.FloorDiv(v.Int, perDay)
	if day >= julian.FirstGregorianDay || day < firstDayOfYearOne {
		return v, false
	}
	return types.Value{Int: v.Int + (toHybridDay(day)-day)*perDay}, true
}

// toHybridDay returns the hybrid calendar's count for a date from the year 1 to 1582. One that it skipped becomes 1582-10-15.
func toHybridDay(day int64) int64 {
	const maxDaysAhead = 10
	hybrid := min(day+maxDaysAhead, julian.FirstGregorianDay)
	for julian.Days(hybrid-1) >= day {
		hybrid--
	}
	// The count before 1 March may be a leap day that only the hybrid calendar has.
	if julian.Days(hybrid+1) == day {
		hybrid++
	}
	return hybrid
}

// boundsWithAliases returns bounds that cover the values' aliases too.
func boundsWithAliases(c *column, low, high types.Value) (types.Value, types.Value) {
	if alias, ok := aliasOf(c, low); ok {
		low = types.Value{Int: min(low.Int, alias.Int), Float: min(low.Float, alias.Float)}
	}
	if alias, ok := aliasOf(c, high); ok {
		high = types.Value{Int: max(high.Int, alias.Int), Float: max(high.Float, alias.Float)}
	}
	return low, high
}
