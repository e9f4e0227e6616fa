package hive

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Periods lists the periods that a folder can stand for.
var Periods = []calendar.Period{calendar.Year, calendar.Month, calendar.Week, calendar.Day, calendar.Hour}

// PeriodsOf lists the Periods by which a column of this type can be sorted or partitioned.
func PeriodsOf(t types.Type) []calendar.Period {
	switch t.Kind {
	case types.Timestamp:
		return Periods
	case types.Date:
		return slices.DeleteFunc(slices.Clone(Periods), func(p calendar.Period) bool { return p == calendar.Hour })
	}
	return nil
}

// PeriodNamesOf is PeriodsOf, by name.
func PeriodNamesOf(t types.Type) []string {
	var names []string
	for _, p := range PeriodsOf(t) {
		names = append(names, calendar.PeriodNames[p])
	}
	return names
}

// PeriodFolder names the folder of the period that holds v: 2026, 2026-09,
// 2026-09-14 for a day or for the week that starts on it, or 2026-09-14-08.
func PeriodFolder(f types.Field, p calendar.Period, v types.Value) string {
	key := Escape(f.Name) + "_" + calendar.PeriodNames[p] + "="
	if v.Null {
		return key + Null
	}
	start, perDay := f.Type.Truncate(v.Int, p), f.Type.PerDay()
	days := kernels.FloorDiv(start, perDay)
	text := string(types.Of(types.Date).AppendInt(nil, days))
	switch p {
	case calendar.Year:
		text = text[:len(text)-len("-MM-DD")]
	case calendar.Month:
		text = text[:len(text)-len("-DD")]
	case calendar.Hour:
		text += fmt.Sprintf("-%02d", (start-days*perDay)/max(1, perDay/24))
	}
	return key + text
}

// PeriodOf returns the column and the period that a key such as created_month stands for.
func PeriodOf(key string, schema types.Schema) (column int, p calendar.Period, ok bool) {
	for _, p := range Periods {
		if name, found := strings.CutSuffix(key, "_"+calendar.PeriodNames[p]); found {
			column = slices.IndexFunc(schema, func(f types.Field) bool { return f.Name == name })
			return column, p, column >= 0 && schema[column].Type.HasDate()
		}
	}
	return 0, 0, false
}

// PeriodBounds returns the first and last value of the period that holds v.
func PeriodBounds(t types.Type, p calendar.Period, v int64) (first, last int64) {
	first = t.Truncate(v, p)
	// A step of this length from a period's start always lands in the next one.
	step := map[calendar.Period]int64{calendar.Year: 366, calendar.Month: 31, calendar.Week: 7, calendar.Day: 1}[p] * t.PerDay()
	if p == calendar.Hour {
		step = max(1, t.PerDay()/24)
	}
	_, hi := t.Bounds()
	if first > hi-step {
		return first, hi
	}
	return first, t.Truncate(first+step, p) - 1
}

// ParsePeriod reads the text of a PeriodFolder, and returns a value in that period.
func ParsePeriod(t types.Type, p calendar.Period, text string) (v int64, ok bool) {
	date, hour := text, 0
	lastDash := strings.LastIndexByte(text, '-')
	switch {
	case p == calendar.Year:
		date += "-01-01"
	case p == calendar.Month:
		date += "-01"
	case p == calendar.Hour && lastDash > 0:
		date = text[:lastDash]
		hour, _ = strconv.Atoi(text[lastDash+1:])
	}
	v, ok = t.ParseInt([]byte(date))
	v += int64(hour) * (t.PerDay() / 24)
	// Only the exact text that PeriodFolder writes is accepted.
	_, written, _ := strings.Cut(PeriodFolder(types.Field{Type: t}, p, types.Value{Int: v}), "=")
	return v, ok && written == text
}
