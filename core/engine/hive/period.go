package hive

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/table"
)

// Periods lists the periods that a folder can stand for.
var Periods = []table.Period{table.Year, table.Month, table.Week, table.Day, table.Hour}

// PeriodsOf lists the Periods by which a column of this type can be sorted or partitioned.
func PeriodsOf(t table.Type) []table.Period {
	switch t.Kind {
	case table.Timestamp:
		return Periods
	case table.Date:
		return slices.DeleteFunc(slices.Clone(Periods), func(p table.Period) bool { return p == table.Hour })
	}
	return nil
}

// PeriodNamesOf is PeriodsOf, by name.
func PeriodNamesOf(t table.Type) []string {
	var names []string
	for _, p := range PeriodsOf(t) {
		names = append(names, table.PeriodNames[p])
	}
	return names
}

// PeriodFolder names the folder of the period that holds v: 2026, 2026-09,
// 2026-09-14 for a day or for the week that starts on it, or 2026-09-14-08.
func PeriodFolder(f table.Field, p table.Period, v table.Value) string {
	key := Escape(f.Name) + "_" + table.PeriodNames[p] + "="
	if v.Null {
		return key + Null
	}
	start, perDay := f.Type.Truncate(v.Int, p), f.Type.PerDay()
	days := table.FloorDiv(start, perDay)
	text := string(table.Of(table.Date).AppendInt(nil, days))
	switch p {
	case table.Year:
		text = text[:len(text)-len("-MM-DD")]
	case table.Month:
		text = text[:len(text)-len("-DD")]
	case table.Hour:
		text += fmt.Sprintf("-%02d", (start-days*perDay)/max(1, perDay/24))
	}
	return key + text
}

// PeriodOf returns the column and the period that a key such as created_month stands for.
func PeriodOf(key string, schema table.Schema) (column int, p table.Period, ok bool) {
	for _, p := range Periods {
		if name, found := strings.CutSuffix(key, "_"+table.PeriodNames[p]); found {
			column = slices.IndexFunc(schema, func(f table.Field) bool { return f.Name == name })
			return column, p, column >= 0 && schema[column].Type.HasDate()
		}
	}
	return 0, 0, false
}

// PeriodBounds returns the first and last value of the period that holds v.
func PeriodBounds(t table.Type, p table.Period, v int64) (first, last int64) {
	first = t.Truncate(v, p)
	// A step of this length from a period's start always lands in the next one.
	step := map[table.Period]int64{table.Year: 366, table.Month: 31, table.Week: 7, table.Day: 1}[p] * t.PerDay()
	if p == table.Hour {
		step = max(1, t.PerDay()/24)
	}
	_, hi := t.Bounds()
	if first > hi-step {
		return first, hi
	}
	return first, t.Truncate(first+step, p) - 1
}

// ParsePeriod reads the text of a PeriodFolder, and returns a value in that period.
func ParsePeriod(t table.Type, p table.Period, text string) (v int64, ok bool) {
	date, hour := text, 0
	lastDash := strings.LastIndexByte(text, '-')
	switch {
	case p == table.Year:
		date += "-01-01"
	case p == table.Month:
		date += "-01"
	case p == table.Hour && lastDash > 0:
		date = text[:lastDash]
		hour, _ = strconv.Atoi(text[lastDash+1:])
	}
	v, ok = t.ParseInt([]byte(date))
	v += int64(hour) * (t.PerDay() / 24)
	// Only the exact text that PeriodFolder writes is accepted.
	_, written, _ := strings.Cut(PeriodFolder(table.Field{Type: t}, p, table.Value{Int: v}), "=")
	return v, ok && written == text
}
