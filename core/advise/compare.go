package advise

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
)

// leastGainToRewrite is the least gain for which a table is worth rewriting.
const leastGainToRewrite = 0.05

func (a *advisor) candidate(g pricedLayout, line, basis string) Candidate {
	c := Candidate{Layout: line, Roles: []string{roleFinalist}, Basis: basis, Cost: g.cost, Files: g.figures.Costs[0].Files.Total}
	for i, read := range g.figures.Costs {
		c.Bytes += a.queries[i].Weight * float64(read.Bytes())
		c.Queries = append(c.Queries, Reading{
			Cost:          a.problem.Scale.Query(read),
			Bytes:         read.Bytes(),
			MetadataBytes: read.MetadataBytes,
			Requests:      read.Requests,
			FilesOpened:   read.FilesOpened,
			GroupsRead:    read.Groups.Read,
			Groups:        read.Groups.Total,
			RowsExamined:  read.RowsExamined,
			Change:        1,
		})
	}
	return c
}

func (a *advisor) newAdvice(stage string, candidates []Candidate) *Advice {
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(a.Cost, b.Cost) })
	return &Advice{
		Stage:         stage,
		Recommended:   candidates[0],
		Candidates:    candidates,
		Estimates:     len(a.estimated),
		Objective:     a.problem.Scale,
		Reader:        a.profile.String(),
		Queries:       a.queries,
		Rows:          int64(a.table.Len()),
		TableRows:     a.realRows,
		Contributions: []Contribution{},
		Totals:        []source.Fact{},
	}
}

func (a *advisor) showEstimates(layouts []pricedLayout, done float64) error {
	var candidates []Candidate
	for _, g := range layouts {
		candidates = append(candidates, a.candidate(g, g.spec.String(), "modelled"))
	}
	advice := a.newAdvice("estimating", candidates)
	advice.Summary = phrase.F("The best of %s estimated so far should cost about %s. It has yet to be built.",
		phrase.N(advice.Estimates, "%s layout", "%s layouts"), a.problem.Scale.Format(advice.Recommended.Cost))
	return a.job.Show(phrase.T("Estimating layouts"), done, advice)
}

func (a *advisor) showTrials(built string) error {
	if len(a.trials) < 2 {
		return nil
	}
	return a.job.Show(phrase.F("Built %s", built), 0.5+0.45*min(1, a.spent/a.effort.buildCells), a.compareTrials("proving"))
}

// winner returns the cheapest trial that obeys the user's choices, and whether it gains too little to leave the present layout.
func (a *advisor) winner() (best *trial, keep bool) {
	present := a.trials[0]
	for _, t := range a.trials[1:] {
		if allowed := slices.Contains(t.roles, roleFinalist) || a.choices.isOpen(); allowed && (best == nil || t.cost < best.cost) {
			best = t
		}
	}
	best = cmp.Or(best, present)
	return best, best.cost >= present.cost*(1-leastGainToRewrite)
}

// compareTrials compares the trials so far, and returns the advice that follows from them.
func (a *advisor) compareTrials(stage string) *Advice {
	var candidates []Candidate
	for _, t := range a.trials {
		c := a.candidate(t.pricedLayout, t.line, a.basis(t))
		c.Roles = t.roles
		c.StoredBytes = t.figures.Stored
		c.Checksum = t.checksum
		c.Frontier = !slices.ContainsFunc(a.trials, func(other *trial) bool { return a.dominates(other, t) })
		for i := range c.Queries {
			r := &c.Queries[i]
			r.Change = ratio(r.Cost, a.problem.Scale.Query(a.trials[0].figures.Costs[i]))
			r.Millis = t.millis[i]
			r.Answer = t.answers[i].Checksum
			r.Worse = r.Change > 1.02
		}
		candidates = append(candidates, c)
	}
	present := candidates[0]
	best, keep := a.winner()
	recommended := candidates[slices.Index(a.trials, best)]
	advice := a.newAdvice(stage, candidates)
	advice.Recommended = recommended
	advice.Keep = keep
	advice.Summary = a.summary(present, recommended, keep)
	if keep {
		advice.Recommended = present
	}
	// Only the end of the search can show that nothing is better.
	if keep && stage != "done" {
		advice.Summary = phrase.T("No layout built so far beats the present one.")
	}
	return advice
}

func (a *advisor) basis(t *trial) string {
	if a.projected() && (t.spec != nil || t.rows < a.realRows) {
		return "extrapolated"
	}
	return "measured"
}

// dominates reports whether t is smaller or cheaper to query than other, and worse in neither way.
func (a *advisor) dominates(t, other *trial) bool {
	querying := func(t *trial) float64 { return t.cost - a.problem.Scale.Stored(t.figures.Stored) }
	noWorse := t.figures.Stored <= other.figures.Stored && querying(t) <= querying(other)
	return noWorse && (t.figures.Stored < other.figures.Stored || querying(t) < querying(other))
}

func (a *advisor) summary(present, best Candidate, keep bool) string {
	format := a.problem.Scale.Format
	if keep {
		return phrase.F("Keep what you have. The workload costs %s on it, and no layout tried saves %.0f%% of that.",
			format(present.Cost), 100*leastGainToRewrite)
	}
	text := phrase.F("On the recommended layout the workload costs %s, against %s now: %.0f%% less.",
		format(best.Cost), format(present.Cost), 100-100*best.Cost/present.Cost)
	if best.Cost > 0 && 2*best.Cost <= present.Cost {
		text = phrase.F("On the recommended layout the workload costs %s, against %s now: %s times less.",
			format(best.Cost), format(present.Cost), phrase.Ratio(present.Cost/best.Cost))
	}
	worse := 0
	for _, r := range best.Queries {
		if r.Worse {
			worse++
		}
	}
	if worse == 0 {
		return phrase.F("%s No query gets worse.", text)
	}
	return phrase.F("%s But %s worse.", text, phrase.N(worse, "%s query gets", "%s queries get"))
}
