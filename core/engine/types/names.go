package types

import (
	"slices"
	"strconv"
)

// UniqueNames adds a number to each repeated name: a, a, a becomes a, a_1, a_2.
// The first use of a name keeps it, so a number is skipped if a later column has that name.
func UniqueNames(written []string) []string {
	return uniqueNames(written, false)
}

// HeaderNames is UniqueNames for the header of a text file. As in DuckDB, an empty name becomes "column" and its position.
func HeaderNames(written []string) []string {
	return uniqueNames(written, true)
}

func uniqueNames(written []string, fillEmpty bool) []string {
	taken := make(map[string]bool, len(written))
	for _, name := range written {
		taken[name] = true
	}
	if len(taken) == len(written) && !taken[""] {
		return slices.Clone(written)
	}
	kept := make(map[string]bool, len(written))
	lastNumber := map[string]int{}
	names := make([]string, len(written))
	for i, base := range written {
		if base == "" && fillEmpty {
			base = "column" + strconv.Itoa(i)
		} else if !kept[base] {
			kept[base] = true
			names[i] = base
			continue
		}
		name := base
		for taken[name] {
			lastNumber[base]++
			name = base + "_" + strconv.Itoa(lastNumber[base])
		}
		taken[name] = true
		names[i] = name
	}
	return names
}
