package table

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"github.com/scanlab/scanlab/core/engine/table/jsontext"
)

// Parse reads the text that Format writes, and the ISO 8601 spellings of it.
func (t Type) Parse(text []byte) (v Value, ok bool) {
	switch t.Lane() {
	case IntLane:
		v.Int, ok = t.ParseInt(text)
	case FloatLane:
		v.Float, ok = t.ParseFloat(text)
	case WideLane:
		v.Wide, ok = t.parseExact(text)
	case BytesLane:
		v.Bytes, ok = t.parseBytes(text)
	}
	return v, ok
}

// ParseInt is Parse for a type in the int lane.
func (t Type) ParseInt(text []byte) (int64, bool) {
	switch t.Kind {
	case Bool:
		yes := bytes.EqualFold(text, []byte("true"))
		return Bit[int64](yes), yes || bytes.EqualFold(text, []byte("false"))
	case Date:
		days, rest, ok := parseDate(text)
		if !ok {
			return t.parseInfinity(text)
		}
		return days, len(rest) == 0 && days == int64(int32(days))
	case Time:
		return t.parseTime(text)
	case Timestamp:
		return t.parseTimestamp(text)
	}
	w, ok := t.parseExact(text)
	return int64(w.LowBits()), ok
}

// ParseFloat is Parse for a float type.
func (t Type) ParseFloat(text []byte) (float64, bool) {
	// strconv also takes hexadecimal, which in a data file is a code and not a number.
	for _, c := range text[:min(3, len(text))] {
		if c|0x20 == 'x' {
			return 0, false
		}
	}
	if bytes.IndexByte(text, '_') >= 0 {
		return 0, false
	}
	f, err := strconv.ParseFloat(unsafe.String(unsafe.SliceData(text), len(text)), 8*t.Width())
	return f, err == nil
}

// parseExact reads an integer or a decimal. Fraction digits past the scale round half away from zero.
func (t Type) parseExact(text []byte) (Wide, bool) {
	negative := len(text) > 0 && text[0] == '-'
	if negative || len(text) > 0 && text[0] == '+' {
		text = text[1:]
	}
	whole, fraction, pointed := bytes.Cut(text, []byte("."))
	if len(whole)+len(fraction) == 0 || pointed && t.Kind != Decimal {
		return Wide{}, false
	}
	whole = bytes.TrimLeft(whole, "0")
	scale := int(t.Scale)
	if len(whole)+scale > MaxPrecision {
		return Wide{}, false
	}
	kept := min(scale, len(fraction))
	w, ok1 := appendDigits(Wide{}, whole)
	w, ok2 := appendDigits(w, fraction[:kept])
	_, ok3 := appendDigits(Wide{}, fraction[kept:])
	if kept < scale {
		w = w.IncreaseScaleBy(int32(scale - kept))
	} else if kept < len(fraction) && fraction[kept] >= '5' {
		w = w.Add(decimal128.FromI64(1))
	}
	if negative {
		w = w.Negate()
	}
	return w, ok1 && ok2 && ok3 && t.Holds(w)
}

func appendDigits(w Wide, digits []byte) (Wide, bool) {
	for len(digits) > 0 {
		v, rest := leadingNumber(digits, 18)
		if len(rest) == len(digits) {
			return w, false
		}
		if w != (Wide{}) {
			w = MulWide(w, uint64(Pow10[len(digits)-len(rest)]))
		}
		w, digits = w.Add(decimal128.FromI64(v)), rest
	}
	return w, true
}

// leadingNumber reads up to most digits.
func leadingNumber(text []byte, most int) (v int64, rest []byte) {
	i := 0
	for ; i < len(text) && i < most && text[i]-'0' <= 9; i++ {
		v = v*10 + int64(text[i]-'0')
	}
	return v, text[i:]
}

// part reads a separator and then one or two digits.
func part(text []byte, separator byte) (v int64, rest []byte, ok bool) {
	if len(text) < 2 || text[0] != separator {
		return 0, text, false
	}
	v, rest = leadingNumber(text[1:], 2)
	return v, rest, len(rest) < len(text)-1
}

func parseDate(text []byte) (days int64, rest []byte, ok bool) {
	text, negative := bytes.CutPrefix(text, []byte("-"))
	year, rest := leadingNumber(text, 9)
	if len(text)-len(rest) < 4 {
		return 0, nil, false
	}
	if negative {
		year = -year
	}
	month, rest, ok1 := part(rest, '-')
	day, rest, ok2 := part(rest, '-')
	return Days(int(year), int(month), int(day)), rest, ok1 && ok2 && ValidDate(int(year), int(month), int(day))
}

// parseTime reads a time of day, or an elapsed time, which may be negative or pass 24 hours.
func (t Type) parseTime(text []byte) (int64, bool) {
	const mostHourDigits = 10
	text, negative := bytes.CutPrefix(text, []byte("-"))
	hours, rest := leadingNumber(text, mostHourDigits)
	if len(rest) == len(text) {
		return 0, false
	}
	pastHour, rest, ok := parsePastHour(rest, t.Scale)
	perHour := 3600 * Pow10[t.Scale]
	_, most := t.Bounds()
	if !ok || len(rest) > 0 || hours > (most-pastHour)/perHour {
		return 0, false
	}
	if negative {
		return -(hours*perHour + pastHour), true
	}
	return hours*perHour + pastHour, true
}

// parseClock reads a time of day: H:MM[:SS[.fraction]].
func parseClock(text []byte, scale uint8) (v int64, rest []byte, ok bool) {
	hour, rest := leadingNumber(text, 2)
	if len(rest) == len(text) {
		return 0, nil, false
	}
	v, rest, ok = parsePastHour(rest, scale)
	v += hour * 3600 * Pow10[scale]
	return v, rest, ok && v <= 86400*Pow10[scale]
}

// parsePastHour reads :MM[:SS[.fraction]]. Digits past the scale are cut.
func parsePastHour(text []byte, scale uint8) (v int64, rest []byte, ok bool) {
	minute, rest, ok := part(text, ':')
	if !ok || len(text)-len(rest) != len(":MM") {
		return 0, nil, false
	}
	second, after, hasSeconds := part(rest, ':')
	if hasSeconds {
		rest = after
	}
	v = (minute*60 + second) * Pow10[scale]
	if hasSeconds && len(rest) > 1 && rest[0] == '.' {
		fraction, after := leadingNumber(rest[1:], int(scale))
		v += fraction * Pow10[int(scale)-(len(rest)-1-len(after))]
		_, rest = leadingNumber(after, 18)
	}
	return v, rest, minute < 60 && second < 60
}

// parseTimestamp reads a date, then maybe a time, then maybe a zone, which it converts to UTC.
func (t Type) parseTimestamp(text []byte) (int64, bool) {
	days, rest, ok := parseDate(text)
	if !ok {
		return t.parseInfinity(text)
	}
	var clock, offset int64
	if len(rest) > 0 {
		if rest[0] != ' ' && rest[0]|0x20 != 't' {
			return 0, false
		}
		clock, rest, ok = parseClock(rest[1:], t.Scale)
		if ok && len(rest) > 0 {
			offset, ok = parseZone(bytes.TrimPrefix(rest, []byte(" ")))
		}
	}
	clock -= offset * Pow10[t.Scale]
	v := days*t.PerDay() + clock
	// A result that wrapped around is far from the same sum in floating point.
	return v, ok && math.Abs(float64(days)*float64(t.PerDay())+float64(clock)-float64(v)) < 1e18
}

func parseZone(text []byte) (seconds int64, ok bool) {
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

func (t Type) parseBytes(text []byte) (string, bool) {
	if t.Shape != nil {
		if !json.Valid(text) {
			return "", false
		}
		spelled, err := new(Speller).Append(nil, t, bytes.TrimSpace(text))
		return string(spelled), err == nil && !jsontext.IsNull(spelled)
	}
	switch t.Kind {
	case Binary:
		return parseBinary(text)
	case UUID:
		lower := strings.ToLower(string(text))
		for i, c := range lower {
			if dash := i == 8 || i == 13 || i == 18 || i == 23; dash != (c == '-') || !strings.ContainsRune("0123456789abcdef-", c) {
				return "", false
			}
		}
		return lower, len(lower) == 36
	}
	return string(text), utf8.Valid(text)
}

func parseBinary(text []byte) (string, bool) {
	out := make([]byte, 0, len(text))
	for len(text) > 0 {
		if text[0] != '\\' {
			out, text = append(out, text[0]), text[1:]
			continue
		}
		if len(text) < 4 || text[1] != 'x' {
			return "", false
		}
		c, err := strconv.ParseUint(string(text[2:4]), 16, 8)
		if err != nil {
			return "", false
		}
		out, text = append(out, byte(c)), text[4:]
	}
	return string(out), true
}
