package example

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Words in a column's name that say whether its numbers can be added up. Each has a space on both sides.
const (
	// These rule a sum out wherever they stand: places, identifiers and averages.
	neverSummed = " lat lon lng latitude longitude coord coordinate geo easting northing altitude elevation id uuid zip zipcode" +
		" postcode postal fips phone temp temperature avg average mean median per pct percent percentage ratio "
	// These rule it out as the last word: trip_number is no quantity, but number_of_trips is one.
	notSummedAtEnd = " no nr num number code key index idx rank version type status flag x y z long age rate rating" +
		" year month week weekday day hour date timestamp ts epoch at "
	// These mark a quantity.
	quantities = " amount total sales revenue profit cost price fare quantity qty count units bytes "
)

// joinedNotSummed finds the same in names that have no mark between their words.
var joinedNotSummed = phrase.Syntax(`(?i)itude|(user|order|object|item|row)id|经度|纬度|邮编|(号|码|年|月)份?$`)

// Measure returns the column that it makes most sense to add up, or -1 if there is none. Of equals, it takes the last.
func Measure(rows table.View) int {
	head := rows.Slice(0, Rows)
	best := -1
	bestScore := 1
	for column := range min(len(head.Schema), mostColumns) {
		score := measureScore(head, column)
		if score >= bestScore {
			best = column
			bestScore = score
		}
	}
	return best
}

// measureScore is 0 for a column that must not be added up. Each sign of a quantity outweighs all the later ones.
func measureScore(head table.View, column int) int {
	field := head.Schema[column]
	words := wordsOf(field.Name)
	if !field.Type.IsNumber() || joinedNotSummed().MatchString(field.Name) || hasAny(words, neverSummed) {
		return 0
	}
	if hasAny(words[max(0, len(words)-1):], notSummedAtEnd) {
		return 0
	}
	c := profileOf(head, column)
	if c.present == 0 {
		return 0
	}
	hasFractions := !c.Type.IsInteger()
	score := 1
	for _, sign := range []bool{hasAny(words, quantities), c.distinct > 2, hasFractions, hasFractions || !c.mostlyUnique()} {
		score *= 2
		if sign {
			score++
		}
	}
	return score
}

// wordsOf cuts a name into its words of ASCII letters, in lower case. PULocationID has the words pu, location and id.
func wordsOf(name string) []string {
	isSmall := func(at int) bool { return at >= 0 && at < len(name) && 'a' <= name[at] && name[at] <= 'z' }
	var spaced []byte
	for at, letter := range []byte(name) {
		isCapital := 'A' <= letter && letter <= 'Z'
		if isCapital && (isSmall(at-1) || isSmall(at+1)) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, letter)
	}
	return strings.FieldsFunc(strings.ToLower(string(spaced)), func(r rune) bool { return r < 'a' || r > 'z' })
}

func hasAny(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(list, " "+word+" ") })
}

// totalOf returns the SQL that adds up a column, or that counts the rows if the column is -1.
func totalOf(schema types.Schema, column int) string {
	if column < 0 {
		return "count(*)"
	}
	return "sum(" + sql.Name(schema[column].Name) + ")"
}
