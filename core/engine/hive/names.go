package hive

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/types"
)

// A folder shipped_year=2026 may be a period of the column shipped, or the value of a column of its own.
// The names of the files that Scanlab writes tell which:
//
//	shipped_year=2026/part-00000.parquet               partition=year(shipped)
//	shipped_year=2026/part-00000~shipped_year.parquet  partition=shipped_year

const (
	filePrefix   = "part-"
	fileDigits   = 5
	keySeparator = "~" // Escape leaves none in a key.
)

// FileName names file n of a layout, without its extension. plainKeys are the
// columns that folders give by value, and stored are the columns in the files.
func FileName(n int, plainKeys []string, stored types.Schema) string {
	name := fmt.Sprintf("%s%0*d", filePrefix, fileDigits, n)
	for _, key := range plainKeys {
		if _, _, clashes := PeriodOf(key, stored); clashes {
			name += keySeparator + Escape(key)
		}
	}
	return name
}

// NamesPeriod reports whether a file's name, without its extension, is one that FileName gives where key is a period.
func NamesPeriod(name, key string) bool {
	parts := strings.Split(name, keySeparator)
	number, found := strings.CutPrefix(parts[0], filePrefix)
	numbered := len(number) >= fileDigits && strings.Trim(number, "0123456789") == ""
	return found && numbered && !slices.Contains(parts[1:], Escape(key))
}
