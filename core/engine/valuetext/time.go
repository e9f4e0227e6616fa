// Package valuetext writes and reads the text of single values: numbers, dates, times and binary strings.
// Package types chooses among these functions by a column's type.
package valuetext

import (
	"bytes"
	"strconv"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/kernels"
)

// AppendDate appends a day, counted from 1970-01-01, as YYYY-MM-DD.
func AppendDate(dst []byte, days int64) []byte {
	year, month, day := calendar.Civil(days)
	if year < 0 {
		dst, year = append(dst, '-'), -year
	}
	dst = appendTwoDigits(appendTwoDigits(dst, int64(year/100)), int64(year%100))
	return append(dst, '-', byte('0'+month/10), byte('0'+month%10), '-', byte('0'+day/10), byte('0'+day%10))
}

// AppendClock appends a count of 10^-scale seconds as HH:MM:SS, with 6 or 9 digits of fraction if there is any.
func AppendClock(dst []byte, v int64, scale uint8) []byte {
	seconds := v / kernels.Pow10[scale]
	nanos := (v - seconds*kernels.Pow10[scale]) * kernels.Pow10[9-scale]
	m, s := seconds/60%60, seconds%60
	dst = append(appendTwoDigits(dst, seconds/3600), ':', byte('0'+m/10), byte('0'+m%10), ':', byte('0'+s/10), byte('0'+s%10))
	if nanos == 0 {
		return dst
	}
	// The leading 1 keeps the fraction's leading zeros. The point then replaces it.
	point := len(dst)
	dst = strconv.AppendInt(dst, 1e9+nanos, 10)
	dst[point] = '.'
	if nanos%1000 == 0 {
		return dst[:len(dst)-3]
	}
	return dst
}

// appendTwoDigits appends a number with at least two digits.
func appendTwoDigits(dst []byte, n int64) []byte {
	if n > 99 {
		return strconv.AppendInt(dst, n, 10)
	}
	return append(dst, byte('0'+n/10), byte('0'+n%10))
}

// separatedNumber reads a separator and then one or two digits.
func separatedNumber(text []byte, separator byte) (v int64, rest []byte, ok bool) {
	if len(text) < 2 || text[0] != separator {
		return 0, text, false
	}
	v, rest = leadingNumber(text[1:], 2)
	return v, rest, len(rest) < len(text)-1
}

// ParseDate reads a date from the start of text, and returns its day number and the text after it.
func ParseDate(text []byte) (days int64, rest []byte, ok bool) {
	text, negative := bytes.CutPrefix(text, []byte("-"))
	year, rest := leadingNumber(text, 9)
	if len(text)-len(rest) < 4 {
		return 0, nil, false
	}
	if negative {
		year = -year
	}
	month, rest, hasMonth := separatedNumber(rest, '-')
	day, rest, hasDay := separatedNumber(rest, '-')
	return calendar.Days(int(year), int(month), int(day)), rest, hasMonth && hasDay && calendar.ValidDate(int(year), int(month), int(day))
}

// ParseClock reads a time of day: H:MM[:SS[.fraction]].
func ParseClock(text []byte, scale uint8) (v int64, rest []byte, ok bool) {
	hour, rest := leadingNumber(text, 2)
	if len(rest) == len(text) {
		return 0, nil, false
	}
	v, rest, ok = parsePastHour(rest, scale)
	v += hour * 3600 * kernels.Pow10[scale]
	return v, rest, ok && v <= 86400*kernels.Pow10[scale]
}

// parsePastHour reads :MM[:SS[.fraction]]. Digits past the scale are cut.
func parsePastHour(text []byte, scale uint8) (v int64, rest []byte, ok bool) {
	minute, rest, ok := separatedNumber(text, ':')
	if !ok || len(text)-len(rest) != len(":MM") {
		return 0, nil, false
	}
	second, after, hasSeconds := separatedNumber(rest, ':')
	if hasSeconds {
		rest = after
	}
	v = (minute*60 + second) * kernels.Pow10[scale]
	if hasSeconds && len(rest) > 1 && rest[0] == '.' {
		fraction, after := leadingNumber(rest[1:], int(scale))
		v += fraction * kernels.Pow10[int(scale)-(len(rest)-1-len(after))]
		_, rest = leadingNumber(after, 18)
	}
	return v, rest, minute < 60 && second < 60
}

// ParseZone reads Z, UTC or an offset such as +08:00, and returns its seconds ahead of UTC.
func ParseZone(text []byte) (seconds int64, ok bool) {
	if string(text) == "Z" || string(text) == "z" || string(text) == "UTC" {
		return 0, true
	}
	if len(text) < 3 || text[0] != '+' && text[0] != '-' {
		return 0, false
	}
	hours, rest := leadingNumber(text[1:], 2)
	if len(rest) != len(text)-3 {
		return 0, false
	}
	minutes, rest := leadingNumber(bytes.TrimPrefix(rest, []byte(":")), 2)
	seconds = hours*3600 + minutes*60
	if text[0] == '-' {
		seconds = -seconds
	}
	return seconds, len(rest) == 0 && hours < 24 && minutes < 60
}

// ParseElapsed reads [-]H:MM[:SS[.fraction]] as a count of 10^-scale seconds, at most limit in size. The hours may pass 24.
func ParseElapsed(text []byte, scale uint8, limit int64) (int64, bool) {
	const maxHourDigits = 10
	text, negative := bytes.CutPrefix(text, []byte("-"))
	hours, rest := leadingNumber(text, maxHourDigits)
	if len(rest) == len(text) {
		return 0, false
	}
	pastHour, rest, ok := parsePastHour(rest, scale)
	perHour := 3600 * kernels.Pow10[scale]
	if !ok || len(rest) > 0 || hours > (limit-pastHour)/perHour {
		return 0, false
	}
	if negative {
		return -(hours*perHour + pastHour), true
	}
	return hours*perHour + pastHour, true
}
