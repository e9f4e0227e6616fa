package sql

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/types"
)

// keywords have a meaning in Scanlab's SQL, and can't be bare names.
var keywords = strings.Fields(`SELECT DISTINCT FROM WHERE GROUP HAVING ORDER LIMIT AS AND OR NOT IN IS LIKE BETWEEN
	NULL TRUE FALSE CAST ASC DESC`)

// unsupported words start SQL that Scanlab doesn't run. They can't be bare names either.
var unsupported = strings.Fields(`JOIN ON USING UNION INTERSECT EXCEPT WITH CASE WHEN THEN ELSE OFFSET FETCH
	WINDOW QUALIFY ILIKE SIMILAR GLOB COLLATE ALL ANY INTO`)

// unsupportedAfter words are bare names at the start of an expression. After an expression, they start SQL that Scanlab doesn't run.
var unsupportedAfter = strings.Fields(`INNER LEFT RIGHT FULL CROSS NATURAL OVER FILTER ESCAPE EXCLUDE REPLACE TABLESAMPLE`)

func reserved(upper string) bool {
	return slices.Contains(keywords, upper) || slices.Contains(unsupported, upper)
}

var typeNames = map[string]types.Type{
	"TIMESTAMPTZ":  {Kind: types.Timestamp, Scale: 6, UTC: true},
	"TIMESTAMP_MS": {Kind: types.Timestamp, Scale: 3},
	"TIMESTAMP_NS": {Kind: types.Timestamp, Scale: 9},
	"HUGEINT":      types.DecimalOf(types.MaxPrecision, 0),
	"DECIMAL":      types.DecimalOf(18, 3),
	"NUMERIC":      types.DecimalOf(18, 3),
}

func init() {
	// As in DuckDB, INT8 counts bytes and INT16 counts bits.
	for kind, names := range map[types.Kind]string{
		types.Bool:      "BOOLEAN BOOL",
		types.Int8:      "TINYINT INT1",
		types.Int16:     "SMALLINT INT2 INT16",
		types.Int32:     "INTEGER INT INT4 INT32",
		types.Int64:     "BIGINT INT8 INT64 LONG",
		types.Uint8:     "UTINYINT UINT8",
		types.Uint16:    "USMALLINT UINT16",
		types.Uint32:    "UINTEGER UINT32",
		types.Uint64:    "UBIGINT UINT64",
		types.Float32:   "FLOAT REAL FLOAT4 FLOAT32",
		types.Float64:   "DOUBLE FLOAT8 FLOAT64",
		types.Date:      "DATE",
		types.Time:      "TIME",
		types.Timestamp: "TIMESTAMP DATETIME",
		types.Text:      "VARCHAR TEXT STRING CHAR",
		types.Binary:    "BLOB BINARY BYTEA",
		types.UUID:      "UUID",
	} {
		for name := range strings.FieldsSeq(names) {
			typeNames[name] = types.Of(kind)
		}
	}
}

// Name writes a column's name for a query, and a path of fields in it, in double quotes where they need them.
func Name(name string, path ...string) string {
	if len(path) > 0 {
		return Name(name) + "." + Name(path[0], path[1:]...)
	}
	first, _ := utf8.DecodeRuneInString(name)
	if (first == '_' || unicode.IsLetter(first)) && wordLength(name) == len(name) && !reserved(strings.ToUpper(name)) {
		return name
	}
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}

// Literal writes a value for comparing with a column of its type.
func Literal(t types.Type, v types.Value) string {
	text := t.Format(v)
	quoted := "'" + strings.ReplaceAll(text, "'", "''") + "'"
	switch {
	case t.Kind == types.Float32 && strings.Contains(text, "e"):
		return quoted // Bare, it would be a float64.
	case v.Null, t.Kind == types.Bool, t.IsNumber() && isDigit(text, len(text)-1):
		return text
	case t.Kind == types.Date:
		return "DATE " + quoted
	case t.Kind == types.Timestamp && (t.Scale < 9 || v.Int%1000 == 0):
		return "TIMESTAMP " + quoted
	}
	return quoted
}
