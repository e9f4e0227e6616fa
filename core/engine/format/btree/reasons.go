package btree

import (
	"math"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
)

func sentences(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return phrase.F("%s %s", first, second)
}

func (pl *planner) describe(chosen *path) *source.Plan {
	plan := &source.Plan{Method: chosen.Method, Summary: chosen.summary()}
	cheapest := pl.cheapest()
	if chosen.Cost > cheapest.Cost {
		plan.Summary = phrase.F("the %s was forced, though the %s costs less", chosen.Name, cheapest.Name)
	}
	for _, p := range pl.paths {
		if p.Method != source.Unusable {
			p.Reason = sentences(sentences(p.Reason, p.describeWork()), pl.verdict(p, chosen))
		}
	}
	for _, p := range pl.paths {
		p.Chosen = p == chosen
		p.Cost = math.Round(10*p.Cost) / 10
		if p.Key == nil {
			p.Key = []source.KeyPart{}
		}
		plan.Paths = append(plan.Paths, p.Path)
	}
	return plan
}

func (pl *planner) verdict(p, chosen *path) string {
	ofOneTree := p.Method != source.FullScan && p.parts == nil
	inMerge := ofOneTree && slices.ContainsFunc(chosen.parts, func(part *path) bool { return part.tree == p.tree })
	switch {
	case p == chosen && p.Cost > pl.cheapest().Cost:
		return phrase.T("It was forced, though another path costs less.")
	case p == chosen:
		return ""
	case inMerge:
		return phrase.T("It does better as part of the merge.")
	case p.Cost < chosen.Cost:
		return phrase.T("It costs less, but another path was forced.")
	case chosen.Method == source.FullScan && (p.Method == source.Lookup || p.Method == source.Pushdown):
		return phrase.T("So many trips to scattered pages cost more than reading the whole table in order.")
	}
	if p.Cost == chosen.Cost {
		return phrase.F("The %s costs the same.", chosen.Name)
	}
	return phrase.F("The %s costs less.", chosen.Name)
}

func (p *path) summary() string {
	switch p.Method {
	case source.FullScan:
		return phrase.T("no index does better than reading every leaf of the table")
	case source.KeyRange:
		return phrase.F("the %s leads straight to the leaves that hold the rows", p.Name)
	case source.Lookup:
		return phrase.F("the %s finds the rows, and each is then fetched from the table", p.Name)
	case source.Pushdown:
		return phrase.F("the %s finds entries and tests them, and only those that pass are fetched from the table", p.Name)
	case source.Covering:
		return phrase.F("the %s covers the query, so no row is fetched from the table", p.Name)
	case source.IndexScan:
		return phrase.F("the %s is read whole, since it covers the query and is smaller than the table", p.Name)
	case source.SkipScan:
		return phrase.F("the %s is searched once for each value of %s", p.Name, p.Key[0].Column)
	case source.Ordered:
		return phrase.F("only the first entries in the wanted order are read, from the %s", p.partNames())
	case source.Union:
		return phrase.F("each side of the OR is looked up separately, in %s, and the rows are merged", p.partNames())
	default:
		return phrase.F("only the rows found by both %s are fetched from the table", p.partNames())
	}
}

func (p *path) partNames() string {
	var names []string
	for _, part := range p.parts {
		if !slices.Contains(names, part.Name) {
			names = append(names, part.Name)
		}
	}
	return strings.Join(names, phrase.T(" and "))
}

func (p *path) withRole(roles ...string) string {
	var names []string
	for _, part := range p.Key {
		if slices.Contains(roles, part.Role) {
			names = append(names, part.Column)
		}
	}
	return strings.Join(names, phrase.T(", "))
}

// describeWork says what a path would do.
func (p *path) describeWork() string {
	count := phrase.N(p.Entries, "%s entry", "%s entries")
	leaves := phrase.N(int(p.tree.Leaves), "%s leaf", "%s leaves")
	switch p.Method {
	case source.FullScan:
		return phrase.F("It reads %s in order, and tests %s.", leaves, phrase.N(p.Entries, "%s row", "%s rows"))
	case source.IndexScan:
		return phrase.F("It holds every column of the query, so all its %s can be read in place of the table.", leaves)
	case source.Ordered:
		text := phrase.F("It has the wanted order, so it can stop after about %s.", count)
		if slices.ContainsFunc(p.walks, func(w *walk) bool { return w.Method == source.Lookup }) {
			return sentences(text, phrase.T("Their rows are fetched from the table."))
		}
		return text
	case source.Union:
		return phrase.F("It reads %s from %s, and fetches each row once.", count, p.partNames())
	case source.Intersection:
		return phrase.F("It reads %s from %s, and fetches the rows that are in both.", count, p.partNames())
	}
	share := phrase.Percent(float64(p.Entries) / float64(p.tree.Rows))
	text := phrase.F("It narrows by %s to %s, %s of the table.", p.withRole(roleEqual, roleRange), count, share)
	tested, ranged := p.withRole(roleFilter), p.withRole(roleRange)
	switch {
	case tested != "" && ranged != "":
		text = sentences(text, phrase.F("The range on %s ends the narrowing, so %s can only be tested entry by entry.", ranged, tested))
	case tested != "":
		text = sentences(text, phrase.F("The leftmost prefix ends before %s, which can only be tested entry by entry.", tested))
	}
	switch p.Method {
	case source.Lookup:
		return sentences(text, phrase.T("Each entry needs a trip back to the table."))
	case source.Pushdown:
		trips := phrase.N(int(math.Round(p.passing)), "%s trip", "%s trips")
		return sentences(text, phrase.F("That leaves about %s back to the table.", trips))
	case source.Covering:
		return sentences(text, phrase.T("It holds every column of the query, so it needs no trips."))
	case source.SkipScan:
		values := phrase.N(int(p.tree.FirstValues), "%s value", "%s values")
		return sentences(phrase.F("%s has only %s, so each can be tried in turn.", p.Key[0].Column, values), text)
	}
	return text
}

// whyNotNarrowed says what keeps the query from narrowing a tree by its first column.
func (pl *planner) whyNotNarrowed(p *path) string {
	if len(p.Key) == 0 {
		return phrase.T("The table has no key, so its rows lie in the order that they came in.")
	}
	first, column := p.Key[0].Column, p.tree.key[0]
	if c := findLeaf(pl.where, column, func(c *source.Predicate) bool { return c.Obstacle != source.NoObstacle }); c != nil {
		switch c.Obstacle {
		case source.FunctionApplied:
			return phrase.F("It is ordered by %[1]s, but %[2]s tests a function of %[1]s. Write the condition on the bare column.",
				first, c.Text)
		case source.TextAsNumber:
			return phrase.F("It orders %s as text, where '10' comes before '9', but %s compares numbers. Compare with text in quotes.",
				first, c.Text)
		case source.LeadingWildcard:
			return phrase.F("It orders %s by its first characters, but %s does not say what they are.", first, c.Text)
		default:
			return phrase.F("%s gives no range of %s to look up.", c.Text, first)
		}
	}
	if findLeaf(pl.where, column, func(*source.Predicate) bool { return true }) != nil {
		return phrase.F("Only one side of an OR limits %s, so alone it would miss the rows of the other side.", first)
	}
	later := p.withRole(roleFilter)
	if later != "" {
		return phrase.F("No condition limits %s, its first column, so the wanted values of %s are scattered all through it.", first, later)
	}
	return phrase.F("No condition limits %s.", first)
}
