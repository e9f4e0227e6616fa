package csv

import (
	"slices"
	"strconv"

	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// yearsRole says whether a first row whose numbers may all be years, as in "country,2026,2025", is data or a header.
type yearsRole int

const (
	yearsData yearsRole = iota
	yearsHeader
	yearsUnclear
)

const (
	firstYear, lastYear = 1800, 2100
	longestStep         = 10 // Between the years of neighbouring columns.
)

func (f field) year() (int, bool) {
	year, err := strconv.Atoi(f.text)
	return year, err == nil && year >= firstYear && year <= lastYear
}

// years returns a row's years and their columns, or nil if it has another number or repeats a year.
func (r *row) years() (years, columns []int) {
	for column, f := range r.fields {
		if f.class == infer.Words || f.class == infer.Empty {
			continue
		}
		year, ok := f.year()
		if !ok || slices.Contains(years, year) {
			return nil, nil
		}
		years, columns = append(years, year), append(columns, column)
	}
	return years, columns
}

// isSeries reports whether several years rise or fall in short steps.
func isSeries(years []int) bool {
	for i := 1; i < len(years); i++ {
		step := years[i] - years[i-1]
		if step > longestStep || step < -longestStep || step > 0 != (years[1] > years[0]) {
			return false
		}
	}
	return len(years) > 1
}

// yearsAt judges a row by its years, and by whether the values below them could be years too.
func (s *sample) yearsAt(top int) yearsRole {
	years, columns := s.rows[top].years()
	if years == nil {
		return yearsData
	}
	values, alike := 0, 0
	for _, r := range s.rows[top+1:] {
		for _, column := range columns {
			if column >= len(r.fields) || r.fields[column].class == infer.Empty {
				continue
			}
			values++
			if _, ok := r.fields[column].year(); ok {
				alike++
			}
		}
	}
	const enough = 5 // A single year stands out above this many values that are not years.
	onlyYearsBelow := values > 0 && alike == values
	switch {
	case isSeries(years) && onlyYearsBelow:
		return yearsUnclear
	case isSeries(years), len(years) > 1 && values > 0 && alike == 0:
		return yearsHeader
	case values >= enough && alike == 0:
		return yearsUnclear
	}
	return yearsData
}

func (s *surveyor) askAboutYears(first row) error {
	_, columns := first.years()
	return infer.Ask(phrase.F("%s: %q may be a year that names a column, or a value; set the read option header=on or header=off",
		s.where(first.start), first.fields[columns[0]].text), "header=on", "header=off")
}
