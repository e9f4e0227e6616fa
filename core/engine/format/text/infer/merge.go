package infer

import "cmp"

// IsMergeable is false for a nested column whose evidence depends on the order of its cells, as where objects have become maps.
func (g *Evidence) IsMergeable() bool {
	return g.forms&Nested == 0 || g.forms&^Missing == Nested && !g.freeJSON && g.nested.isPlain()
}

// CanMerge reports whether Merge would give what the cells themselves would. A column is read only up to the cell
// that makes it text. The places inside nested values share a limit with other columns, so a merge must add none.
func (g *Evidence) CanMerge(next *Evidence) bool {
	both := Evidence{counts: g.counts, forms: g.forms | next.forms, freeJSON: g.freeJSON, nested: g.nested}
	for class, n := range next.counts {
		both.counts[class] += n
	}
	return both.IsMergeable() && next.IsMergeable() && g.nested.hasPlacesOf(&next.nested) && !next.freeJSON && g.IsText() == both.IsText()
}

// isPlain reports whether there is no map, and no value without a type, at this place or inside it.
func (g *nestedEvidence) isPlain() bool {
	for _, field := range g.fields {
		if !field.isPlain() {
			return false
		}
	}
	return g.values == nil && g.saw&sawOther == 0 && (g.element == nil || g.element.isPlain())
}

func (g *nestedEvidence) hasPlacesOf(other *nestedEvidence) bool {
	for key, field := range other.fields {
		if g.fields[key] == nil || !g.fields[key].hasPlacesOf(field) {
			return false
		}
	}
	return other.element == nil || g.element != nil && g.element.hasPlacesOf(other.element)
}

// noteKeys records that a file has all the keys of other, whose places g has too.
func (g *nestedEvidence) noteKeys(other *nestedEvidence, file int) {
	for key, field := range other.fields {
		g.fields[key].seenIn(file)
		g.fields[key].noteKeys(field, file)
	}
	if other.element != nil {
		g.element.noteKeys(other.element, file)
	}
}

// Merge takes in the evidence of the cells that come next in a file.
func (g *Evidence) Merge(next *Evidence, file int) {
	g.forms |= next.forms
	g.verbatim = g.verbatim || next.verbatim
	g.nested.merge(&next.nested)
	g.nested.noteKeys(&next.nested, file)
	if g.IsText() {
		return
	}
	for class, n := range next.counts {
		g.counts[class] += n
		g.first[class] = cmp.Or(g.first[class], next.first[class])
	}
	g.nullWords += next.nullWords
	g.firstNullWord = cmp.Or(g.firstNullWord, next.firstNullWord)
	g.malformed = cmp.Or(g.malformed, next.malformed)
	g.ambiguous = cmp.Or(g.ambiguous, next.ambiguous)
	g.padded = g.padded || next.padded
	g.needlessQuotes = g.needlessQuotes || next.needlessQuotes
	for k := range g.decimalMarks {
		g.decimalMarks[k].merge(&next.decimalMarks[k])
	}
	g.mergeDates(next)
}

func (n *numbers) merge(next *numbers) {
	n.counterexample = cmp.Or(n.counterexample, next.counterexample)
	n.wholeDigits |= next.wholeDigits
	n.scales |= next.scales
	n.longInteger = n.longInteger || next.longInteger
	n.pastInt64 = n.pastInt64 || next.pastInt64
	n.traits |= next.traits
}

func (g *Evidence) mergeDates(next *Evidence) {
	for k := range g.orders {
		g.orders[k].counterexample = cmp.Or(g.orders[k].counterexample, next.orders[k].counterexample)
	}
	g.hasTime = g.hasTime || next.hasTime
	g.nanos = g.nanos || next.nanos
	g.notISO = g.notISO || next.notISO
	g.withZone = cmp.Or(g.withZone, next.withZone)
	g.withoutZone = cmp.Or(g.withoutZone, next.withoutZone)
	g.beyondNanos = cmp.Or(g.beyondNanos, next.beyondNanos)
	g.firstNanos = cmp.Or(g.firstNanos, next.firstNanos)
	g.infinities += next.infinities
	if next.latestShortYear > g.latestShortYear {
		g.latestShortYear, g.latestShortDate = next.latestShortYear, next.latestShortDate
	}
}
