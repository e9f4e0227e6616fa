package spell

import (
	"slices"
	"strings"
)

// keySpelling ties together keys that differ only in letter case. They are one field, unless some file has both.
type keySpelling struct {
	first *nestedGuess // The earlier key that this one is another spelling of, or nil.
	// These are set in the first: the last file that had any spelling, and which it had.
	file     int
	usedBy   *nestedGuess
	distinct bool
}

// linkSpelling ties a key that was just added to an earlier one. Keys of the first file are all distinct.
func (g *nestedGuess) linkSpelling(field *nestedGuess, file int) {
	if file == 0 || g.values != nil {
		return
	}
	added := g.keys[len(g.keys)-1]
	at := slices.IndexFunc(g.keys, func(key string) bool { return strings.EqualFold(key, added) })
	if g.keys[at] != added {
		field.spelling.first = g.fields[g.keys[at]]
	}
}

// seenIn records that a file has this key.
func (g *nestedGuess) seenIn(file int) {
	shared := &g.spelling
	if shared.first != nil {
		shared = &shared.first.spelling
	}
	if shared.usedBy != nil && shared.usedBy != g && shared.file == file {
		shared.distinct = true
	}
	shared.file, shared.usedBy = file, g
}

// joinSpellings makes one field of the spellings that no file has together.
func (g *nestedGuess) joinSpellings() {
	g.keys = slices.DeleteFunc(g.keys, func(key string) bool {
		first := g.fields[key].spelling.first
		if first == nil || first.spelling.distinct {
			return false
		}
		first.merge(g.fields[key])
		return true
	})
}
