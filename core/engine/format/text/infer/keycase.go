package infer

import (
	"slices"
	"strings"
)

// keyCase links keys that differ only in letter case. They are one field, unless some file has both.
type keyCase struct {
	first *nestedEvidence // The earlier key that this one is a variant of, or nil.
	// These are set in the first variant: the last file that had any variant, which one it had, and whether a file had two.
	file     int
	usedBy   *nestedEvidence
	distinct bool
}

// linkCase links a key that was just added to an earlier variant of it. Keys of the first file are all distinct.
func (g *nestedEvidence) linkCase(field *nestedEvidence, file int) {
	if file == 0 || g.values != nil {
		return
	}
	added := g.keys[len(g.keys)-1]
	at := slices.IndexFunc(g.keys, func(key string) bool { return strings.EqualFold(key, added) })
	if g.keys[at] != added {
		field.keyCase.first = g.fields[g.keys[at]]
	}
}

// seenIn records that a file has this key.
func (g *nestedEvidence) seenIn(file int) {
	shared := &g.keyCase
	if shared.first != nil {
		shared = &shared.first.keyCase
	}
	if shared.usedBy != nil && shared.usedBy != g && shared.file == file {
		shared.distinct = true
	}
	shared.file, shared.usedBy = file, g
}

// mergeCases merges the variants of a key into one field, unless a file has two of them.
func (g *nestedEvidence) mergeCases() {
	g.keys = slices.DeleteFunc(g.keys, func(key string) bool {
		first := g.fields[key].keyCase.first
		if first == nil || first.keyCase.distinct {
			return false
		}
		first.merge(g.fields[key])
		return true
	})
}
