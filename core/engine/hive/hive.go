// Package hive spells values as folder names, the way Hive, Spark and DuckDB do.
//
//	city=harbor/            the column city, which the files leave out
//	created_month=2026-09/  a period of the column created, which the files keep
package hive

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/table"
)

// Null is the text of a null value.
const Null = "__HIVE_DEFAULT_PARTITION__"

// Escape makes text safe as part of a file name on any system.
func Escape(text string) string {
	var out strings.Builder
	for i := range len(text) {
		c := text[i]
		letter := c|0x20 >= 'a' && c|0x20 <= 'z' || c-'0' <= 9 || c >= 0x80
		// Windows drops a final dot, and other readers take these two words for null.
		special := c == '.' && i == len(text)-1 || i == 0 && (strings.EqualFold(text, Null) || strings.EqualFold(text, "null"))
		if (letter || c == '-' || c == '_' || c == '.') && !special {
			out.WriteByte(c)
		} else {
			fmt.Fprintf(&out, "%%%02X", c)
		}
	}
	return out.String()
}

// Unescape is the inverse of Escape. A percent sign that starts no escape stands for itself.
func Unescape(text string) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if c, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				out.WriteByte(byte(c))
				i += 2
				continue
			}
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// Folder names the folder of one value of a column.
func Folder(f table.Field, v table.Value) string {
	if v.Null {
		return Escape(f.Name) + "=" + Null
	}
	text := f.Type.Format(v)
	name := Escape(f.Name) + "=" + Escape(text)
	if f.Type.Kind == table.Text && IsStamp(name) {
		return fmt.Sprintf("%s=%%%02X%s", Escape(f.Name), text[0], Escape(text[1:]))
	}
	return name
}

// IsStamp reports whether a folder's value is a date and a time, in any of the ways that writers spell them.
// Reading it as one would change its spelling, so text that looks the same has its first digit escaped.
func IsStamp(folder string) bool {
	_, text, _ := strings.Cut(folder, "=")
	if len(text) < len("2026-09-14 08:00") || text[0] == '%' {
		return false
	}
	_, ok := table.Of(table.Timestamp).ParseInt([]byte(Unescape(text)))
	return ok
}

// Split returns the key and the text of a folder's name. ok is false for a name of another kind.
func Split(folder string) (key, text string, null, ok bool) {
	key, text, ok = strings.Cut(folder, "=")
	return Unescape(key), Unescape(text), text == Null, ok && key != ""
}

// Periods lists the periods that a folder can stand for.
var Periods = []table.Period{table.Year, table.Month, table.Week, table.Day, table.Hour}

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
		text = text[:len(text)-6]
	case table.Month:
		text = text[:len(text)-3]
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
	if _, hi := t.Bounds(); first > hi-step {
		return first, hi
	}
	return first, t.Truncate(first+step, p) - 1
}

// ParsePeriod reads the text of a PeriodFolder, and returns a value in that period.
func ParsePeriod(t table.Type, p table.Period, text string) (v int64, ok bool) {
	date, hour := text+map[table.Period]string{table.Year: "-01-01", table.Month: "-01"}[p], 0
	if cut := strings.LastIndexByte(text, '-'); p == table.Hour && cut > 0 {
		date = text[:cut]
		hour, _ = strconv.Atoi(text[cut+1:])
	}
	v, ok = t.ParseInt([]byte(date))
	v += int64(hour) * (t.PerDay() / 24)
	_, written, _ := strings.Cut(PeriodFolder(table.Field{Type: t}, p, table.Value{Int: v}), "=")
	return v, ok && written == text
}

// Respell returns a folder's name with every byte of its value escaped. It reads as the same value.
func Respell(folder string) string {
	key, text, _ := strings.Cut(folder, "=")
	if text == Null {
		return folder
	}
	key += "="
	for _, c := range []byte(Unescape(text)) {
		key += fmt.Sprintf("%%%02X", c)
	}
	return key
}
