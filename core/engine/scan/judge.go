package scan

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
)

// verdict says whether a unit may hold a matching row. Folders, files, row
// groups and pages are all judged by testing the evidence on their columns.
type verdict struct {
	skip bool
	all  bool // Every row is known to lie within the bounds, so a closer look can skip nothing.
	by   Mechanism
	// why is nil where nothing is known. It is a function because few reasons are ever shown.
	why func() string
}

// usable drops the parts of a predicate that can't rule out any unit. With none left, it gives an empty AND.
func usable(p source.Predicate) source.Predicate {
	always := func(p source.Predicate) bool { return p.Op == source.And && len(p.Terms) == 0 }
	terms := make([]source.Predicate, len(p.Terms))
	for i, term := range p.Terms {
		terms[i] = usable(term)
	}
	if p.Op == source.Opaque || p.Op == source.Or && slices.ContainsFunc(terms, always) {
		return source.Predicate{Op: source.And}
	}
	p.Terms = slices.DeleteFunc(terms, always)
	return p
}

// judge combines the verdicts of a predicate's leaves.
func judge(p *source.Predicate, leaf func(*source.Predicate) verdict) verdict {
	if p.Op != source.And && p.Op != source.Or {
		return leaf(p)
	}
	if p.Op == source.Or && len(p.Terms) == 0 {
		return verdict{skip: true, by: Statistics, why: func() string { return phrase.T("no row can meet the WHERE clause") }}
	}
	// One skip settles an AND, and one possible match settles an OR.
	result := verdict{skip: p.Op == source.Or, all: p.Op == source.And}
	var reasons []func() string
	for i := range p.Terms {
		v := judge(&p.Terms[i], leaf)
		if v.skip != result.skip {
			return v
		}
		result.all = result.all && v.all
		result.by = max(result.by, v.by)
		if v.why != nil {
			reasons = append(reasons, v.why)
		}
	}
	if len(reasons) > 0 {
		result.why = func() string { return joinReasons(reasons) }
	}
	return result
}

func joinReasons(reasons []func() string) string {
	const most = 3
	var texts []string
	for _, why := range reasons {
		if len(texts) == most {
			return strings.Join(texts, "; ") + "; …"
		}
		if text := why(); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "; ")
}
