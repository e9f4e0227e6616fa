package store

import (
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

var sizeSyntax = phrase.Syntax(`^([0-9][0-9_]*(?:\.[0-9]+)?) ?(?:([kmgt])(i?))?b?$`)

// ParseSize reads a number of bytes, such as "512", "8KB" or "1.5MiB". 1 KB is 1,000 bytes and 1 KiB is 1,024.
func ParseSize(text string) (int64, error) {
	if parts := sizeSyntax().FindStringSubmatch(strings.ToLower(text)); parts != nil {
		size, err := strconv.ParseFloat(strings.ReplaceAll(parts[1], "_", ""), 64)
		step := 1000.0
		if parts[3] != "" {
			step = 1024
		}
		for range strings.Index(" kmgt", parts[2]) {
			size *= step
		}
		if err == nil && size < 1<<60 {
			return int64(size + 0.5), nil
		}
	}
	return 0, phrase.Errorf("%q is not a size; write a number of bytes, or one such as 8KB or 1MiB", text)
}

// FormatSize returns the shortest text that ParseSize reads as exactly this size.
func FormatSize(size int64) string {
	for _, unit := range []struct {
		bytes int64
		name  string
	}{{1e9, "GB"}, {1 << 30, "GiB"}, {1e6, "MB"}, {1 << 20, "MiB"}, {1e3, "KB"}, {1 << 10, "KiB"}} {
		if size > 0 && size%unit.bytes == 0 {
			return strconv.FormatInt(size/unit.bytes, 10) + unit.name
		}
	}
	return strconv.FormatInt(size, 10)
}
