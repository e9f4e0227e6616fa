package types_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
)

func typeNamed(t testing.TB, name string) types.Type {
	t.Helper()
	typ, ok := types.ParseType(name)
	if !ok {
		t.Fatalf("%s is not a type", name)
	}
	return typ
}

func TestEachValueIsShownInOneWay(t *testing.T) {
	for _, c := range [][3]string{
		{"bool", "TRUE", "true"},
		{"int8", "-128", "-128"},
		{"int32", "+007", "7"},
		{"uint64", "18446744073709551615", "18446744073709551615"},
		{"float64", "1", "1.0"},
		{"float64", "-0", "-0.0"},
		{"float64", "1e16", "1e+16"},
		{"float64", "0.00001", "1e-05"},
		{"float64", "nan", "NaN"},
		{"float64", "-Infinity", "-inf"},
		{"float32", "0.1", "0.1"},
		{"decimal(5,2)", "-.5", "-0.50"},
		{"decimal(5,2)", "1.005", "1.01"},
		{"decimal(5,2)", "-0.004", "0.00"},
		{"decimal(38,10)", "-9999999999999999999999999999.9999999999", "-9999999999999999999999999999.9999999999"},
		{"date", "2024-2-29", "2024-02-29"},
		{"date", "0001-01-01", "0001-01-01"},
		{"date", "290000-12-30", "290000-12-30"},
		{"time", "8:47", "08:47:00"},
		{"time_ms", "08:47:26.5", "08:47:26.500000"},
		{"time_ns", "00:00:00.000000001", "00:00:00.000000001"},
		{"timestamp", "2026-09-14", "2026-09-14 00:00:00"},
		{"timestamp", "1969-12-31T23:59:59.999999999Z", "1969-12-31 23:59:59.999999"},
		{"timestamp_utc", "2026-09-14T00:30:00+08:00", "2026-09-13 16:30:00"},
		{"timestamp", "2026-09-14 08:00:00 -0130", "2026-09-14 09:30:00"},
		{"binary", `a\x00\xff'`, `a\x00\xFF\x27`},
		{"uuid", "ABCDEF01-0000-0000-0000-00000000000A", "abcdef01-0000-0000-0000-00000000000a"},
		{"list<float64>", ` [1, null, "nan", 2.50] `, `[1.0,null,"NaN",2.5]`},
		{"struct<a: int8, b: text, c: json>", `{"c": [1, {"x": "]"}], "\u0062": "\u00e9\n"}`, `{"a":null,"b":"é\n","c":[1,{"x":"]"}]}`},
		{"map<date, list<bool>>", `{"2026-1-2": [], "2026-1-1": null}`, `{"2026-01-02":[],"2026-01-01":null}`},
	} {
		typ := typeNamed(t, c[0])
		if v, ok := typ.Parse([]byte(c[1])); !ok || typ.Format(v) != c[2] {
			t.Errorf("%s %s gives %s, %t; want %s", c[0], c[1], typ.Format(v), ok, c[2])
		}
	}
}

func TestTextThatDoesNotFitIsRefused(t *testing.T) {
	for name, texts := range map[string][]string{
		"bool":            {"", "yes"},
		"int8":            {"", "-", "128", "1.0", "1e2", " 1"},
		"uint64":          {"-1", "18446744073709551616"},
		"int64":           {"9223372036854775808", "340282366920938463463374607431768211457"},
		"float64":         {"", "0x10", "1_0", "1e999"},
		"decimal(3,2)":    {".", "10", "9.995", "1.2.3", "1.23x"},
		"date":            {"2026-02-29", "2026-13-01", "26-01-01", "2026-01-01x"},
		"time":            {"25:60", "12:60", "12", "12:5"},
		"timestamp_ns":    {"2263-01-01", "2026-01-01 00:00+99"},
		"uuid":            {"abc"},
		"text":            {"\xff"},
		"binary":          {`\q`, `\x1`},
		"list<int8>":      {"[300]", "{}", "[1", "null", "1"},
		"struct<a: int8>": {`{"b":1}`, "[]"},
		"map<int8, int8>": {`{"x":1}`},
	} {
		for _, text := range texts {
			if _, ok := typeNamed(t, name).Parse([]byte(text)); ok {
				t.Errorf("%q was read as %s", text, name)
			}
		}
	}
}

func anyType(t *rapid.T) types.Type {
	if rapid.Bool().Draw(t, "nested") {
		return tabletest.Nested(t, 3)
	}
	return rapid.SampledFrom(tabletest.Types).Draw(t, "type")
}

func TestValuesAndTypesReadBackFromTheirText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typ, r := anyType(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		if back, ok := types.ParseType(typ.String()); !ok || back != typ {
			t.Fatalf("%s reads back as %s", typ, back)
		}
		for range 50 {
			v := tabletest.Value(r, typ)
			back, ok := typ.Parse([]byte(typ.Format(v)))
			if !ok || typ.Compare(v, back) != 0 || math.Signbit(v.Float) != math.Signbit(back.Float) {
				t.Fatalf("%s %s reads back as %s", typ, typ.Format(v), typ.Format(back))
			}
		}
	})
}

func FuzzParseNeverPanics(f *testing.F) {
	f.Add(`struct<"a b": list<decimal(5,2)>, c: map<int8, timestamp_ms_utc>>`, `{"a b":[1.5],"c":{"1":"2026-01-01 10:00Z"}}`)
	f.Add("time_ns", "24:00:00")
	f.Fuzz(func(t *testing.T, name, text string) {
		typ, ok := types.ParseType(name)
		if !ok {
			return
		}
		if v, ok := typ.Parse([]byte(text)); ok {
			if back, ok := typ.Parse([]byte(typ.Format(v))); !ok || typ.Compare(v, back) != 0 {
				t.Fatalf("%s does not read back", typ.Format(v))
			}
		}
	})
}

func TestADecimalTypeNeedsValidDigits(t *testing.T) {
	for _, digits := range []string{"", "(5)", "(0,0)", "(39,0)", "(261,2)", "(5,6)", "(5,-1)", "(5, 2)", "(+5,2)", "(5,2"} {
		if typ, ok := types.ParseType("decimal" + digits); ok {
			t.Errorf("decimal%s was read as %s", digits, typ)
		}
	}
}
