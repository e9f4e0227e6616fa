package infer

import (
	"bytes"
	"strconv"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/types"
)

// jsonKinds is a set of the kinds of JSON value seen in one place.
type jsonKinds uint16

func kindOf(value []byte, before jsonKinds) jsonKinds {
	fits := func(t types.Type, text []byte) bool {
		_, ok := t.Parse(text)
		return ok
	}
	switch {
	case value[0] == 't' || value[0] == 'f':
		return sawBool
	case string(value) == `"NaN"`, string(value) == `"inf"`, string(value) == `"-inf"`:
		return sawFloatWord
	case string(value) == `"infinity"`, string(value) == `"-infinity"`:
		return sawInfinity
	case value[0] == '"' && (before&sawString != 0 || len(value) < len(`"2026-09-14"`) || value[5] != '-'):
		return sawString
	case value[0] == '"':
		return kindOfString(jsontext.Unquote(value))
	case bytes.ContainsAny(value, ".eE"):
		return kindOfFloat(value, before)
	case len(value) <= 15:
		return sawInt
	case fits(types.Of(types.Int64), value):
		return sawLongInt
	case fits(types.DecimalOf(types.MaxPrecision, 0), value):
		return sawWideInt
	}
	return sawOther
}

func kindOfFloat(value []byte, before jsonKinds) jsonKinds {
	const alwaysKept = 16 // The length of a number of 15 digits and a point.
	f, ok := types.Of(types.Float64).ParseFloat(value)
	switch {
	case !ok:
		return sawOther
	case bytes.ContainsAny(value, "eE"):
		return sawExponent
	case len(value) <= alwaysKept, before&sawLongFraction != 0:
		return sawFloat
	}
	var room [32]byte
	written := bytes.TrimSuffix(bytes.TrimRight(value, "0"), []byte("."))
	if bytes.Equal(strconv.AppendFloat(room[:0], f, 'f', -1, 64), written) {
		return sawFloat
	}
	return sawLongFraction
}

// kindOfString classifies a string. It is a date or a timestamp only in ISO 8601, with no digits past microseconds.
func kindOfString(text []byte) jsonKinds {
	const dateBytes = len("2026-09-14")
	if _, ok := types.Of(types.Timestamp).ParseInt(text); !ok || len(text) < dateBytes || !isDigit(text[dateBytes-1]) || text[7] != '-' {
		return sawString
	}
	if len(text) == dateBytes {
		return sawDate
	}
	zoned, nanos := timeTraits(text[dateBytes:])
	switch {
	case nanos:
		return sawString
	case zoned:
		return sawZone
	}
	return sawTimestamp
}

var leafTypes = []struct {
	holds jsonKinds
	typ   types.Type
}{
	{sawBool, types.Of(types.Bool)},
	{sawInt | sawLongInt, types.Of(types.Int64)},
	{sawInt | sawLongInt | sawWideInt, types.DecimalOf(types.MaxPrecision, 0)},
	{sawFloatWord | sawInfinity | sawString, types.Of(types.Text)},
	{sawInt | sawFloat | sawLongFraction | sawExponent | sawFloatWord, types.Of(types.Float64)},
	{sawDate | sawInfinity, types.Of(types.Date)},
	{sawDate | sawTimestamp | sawInfinity, types.Of(types.Timestamp)},
	{sawZone | sawInfinity, types.Type{Kind: types.Timestamp, Scale: 6, UTC: true}},
	{sawDate | sawTimestamp | sawZone | sawString | sawFloatWord | sawInfinity, types.Of(types.Text)},
}
