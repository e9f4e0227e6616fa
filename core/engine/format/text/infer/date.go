package infer

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Order says whether the day or the month leads a date such as 03/04/2026.
type Order uint8

// The orders.
const (
	DayFirst Order = iota
	MonthFirst
)

var monthNames = []string{
	"january", "february", "march", "april", "may", "june",
	"july", "august", "september", "october", "november", "december",
}

// datePart is a run of digits or a month's name, with the separator that follows it.
type datePart struct {
	value, width int // The width of a name is 0.
	mark         string
}

func cutDatePart(text []byte) (p datePart, rest []byte, ok bool) {
	run, rest := digits(text)
	for _, c := range run {
		p.value = p.value*10 + int(c-'0')
	}
	p.width = len(run)
	if p.width > 0 {
		return p, rest, p.width <= 4 && p.width != 3
	}
	n := 0
	for n < len(text) && text[n]|0x20-'a' < 26 {
		n++
	}
	for i, name := range monthNames {
		if n >= 3 && n <= len(name) && text[0]|0x20 == name[0] && strings.EqualFold(name[:n], string(text[:n])) {
			return datePart{value: i + 1}, text[n:], true
		}
	}
	return p, nil, false
}

var dateMarks = []string{"/", "-", ". ", ".", ", ", " ", "年", "月"}

func cutDateParts(text []byte) (parts [3]datePart, rest []byte, ok bool) {
	for i := range parts {
		parts[i], text, ok = cutDatePart(text)
		if !ok || i == 2 {
			break
		}
		for _, mark := range dateMarks {
			text, ok = bytes.CutPrefix(text, []byte(mark))
			if ok {
				parts[i].mark = mark
				break
			}
		}
		if !ok {
			break
		}
	}
	return parts, bytes.TrimPrefix(text, []byte("日")), ok
}

// posixCentury is the first of the hundred years in which POSIX puts a two-digit year.
const posixCentury = 1969

// dateForm says what a date's text left open.
type dateForm struct {
	ordered   bool // The order of day and month.
	shortYear int  // The year that two digits were taken for, or 0.
}

// normalizeDate appends a date, and the time after it, in ISO 8601.
func (s Notation) normalizeDate(dst, text []byte) (_ []byte, form dateForm, ok bool) {
	parts, rest, ok := cutDateParts(text)
	if !ok {
		// Years before 0 or past 9999 are only written in ISO 8601.
		return append(dst, text...), form, len(text) > 10 && (text[0] == '-' || isDigit(text[4]))
	}
	day := parts[0]
	month := parts[1]
	year := parts[2]
	named := day.width == 0 || month.width == 0
	switch {
	case day.width == 4:
		ok = named || day.mark == month.mark || day.mark == "年"
		day, year = year, day
	case named:
		if day.width == 0 {
			day, month = month, day
		}
	default:
		// Nobody writes the month first with dots, and 1.2.10 is a version.
		dotted := day.mark[0] == '.'
		ok = day.mark == month.mark && (day.mark == "/" || year.width == 4 && (dotted || day.mark == "-"))
		form.ordered = !dotted
		if form.ordered && s.Order == MonthFirst {
			day, month = month, day
		}
	}
	if year.width == 2 {
		first := cmp.Or(s.Century, posixCentury)
		year.value = first + (year.value+100-first%100)%100
		form.shortYear = year.value
	}
	if !ok || year.width < 2 || day.width == 0 || day.width > 2 || month.width > 2 ||
		!calendar.ValidDate(year.value, month.value, day.value) {
		return dst, form, false
	}
	dst = types.Of(types.Date).AppendInt(dst, calendar.Days(year.value, month.value, day.value))
	rest = bytes.TrimPrefix(rest, []byte(","))
	if len(rest) == 0 {
		return dst, form, true
	}
	return normalizeTime(append(dst, ' '), trim(rest[1:])), form, rest[0] == ' ' || rest[0] == 'T'
}

// normalizeTime appends a time on the 24-hour clock.
func normalizeTime(dst, text []byte) []byte {
	hours, rest := digits(text)
	n := len(rest)
	if len(hours) == 0 || len(hours) > 2 || n < 5 || rest[n-1]|0x20 != 'm' || rest[n-2]|0x20 != 'a' && rest[n-2]|0x20 != 'p' {
		return append(dst, text...)
	}
	hour, _, _ := cutDatePart(hours)
	if hour.value > 12 {
		return append(dst, text...)
	}
	hour.value %= 12
	if rest[n-2]|0x20 == 'p' {
		hour.value += 12
	}
	return append(strconv.AppendInt(dst, int64(hour.value), 10), trim(rest[:n-2])...)
}

// addZone appends the notation's offset to an ISO timestamp that names no zone.
func (s Notation) addZone(iso []byte) []byte {
	at := bytes.IndexAny(iso, " Tt")
	if at < 0 {
		iso = append(iso, " 00:00:00"...)
	} else if zoned, _ := timeTraits(iso[at:]); zoned {
		return iso
	}
	sign, minutes := '+', s.ZoneOffset/60
	if minutes < 0 {
		sign, minutes = '-', -minutes
	}
	return fmt.Appendf(iso, "%c%02d:%02d", sign, minutes/60, minutes%60)
}

// timeTraits reports whether an ISO time names a zone, and whether it has digits past microseconds.
func timeTraits(clock []byte) (zoned, nanos bool) {
	if _, fraction, found := bytes.Cut(clock, []byte(".")); found {
		fraction, _ = digits(fraction)
		nanos = len(bytes.TrimRight(fraction, "0")) > 6
	}
	return bytes.ContainsAny(clock, "ZzU+-"), nanos
}

// isTime reports whether text is a time. One past 24 hours must have seconds, since 25:10 may be a score.
func isTime(text []byte) bool {
	t := types.Of(types.Time)
	v, ok := t.ParseInt(text)
	return ok && (text[0] != '-' && v <= t.PerDay() || bytes.Count(text, []byte(":")) == 2)
}

// isInfiniteDate reports whether a word is how PostgreSQL, DuckDB and Scanlab write a date without end. Among text it is text.
func isInfiniteDate(text []byte) bool {
	return string(text) == "infinity" || string(text) == "-infinity"
}
