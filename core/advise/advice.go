package advise

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/advise/cost"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
)

// Advice is the advisor's result, or while it works its result so far.
type Advice struct {
	// Stage is "estimating", "proving" or "done".
	Stage       string    `json:"stage"`
	Summary     string    `json:"summary"`
	Recommended Candidate `json:"recommended"`
	// Keep says that the recommended layout is the present one.
	Keep bool `json:"keep"`
	// Candidates is in order of cost.
	Candidates []Candidate `json:"candidates"`
	// Estimates counts the layouts that were estimated.
	Estimates int        `json:"estimates"`
	Objective cost.Scale `json:"objective"`
	Reader    string     `json:"reader"`
	Queries   []Query    `json:"queries"`
	// Rows is the rows that were built. The figures are for TableRows, and extrapolated where that is more.
	Rows      int64 `json:"rows"`
	TableRows int64 `json:"tableRows"`

	// The rest is set when Stage is "done".

	Contributions []Contribution `json:"contributions"`
	Holds         *Holds         `json:"holds,omitempty"`
	// ProjectionError is how far off the recommended layout's cost is, as a fraction, when projected from a tenth of Rows to all of them.
	ProjectionError *float64 `json:"projectionError,omitempty"`
	// Checksum is that of the rows built.
	Checksum string `json:"checksum"`
	// Totals are those of the whole input, even where a sample of it was built. There are none if the input is itself a sample.
	Totals []source.Fact `json:"totals"`
	Record *Record       `json:"record,omitempty"`
}

// Candidate is a layout and what the workload costs on it.
type Candidate struct {
	Layout string `json:"layout"`
	// Roles holds "present", "default" (Parquet as most engines write it), "thumb" (the rule of thumb) and "finalist".
	Roles []string `json:"roles"`
	// Basis is "measured", "modelled" or "extrapolated".
	Basis string `json:"basis"`
	// Cost is in the objective's unit. It and Bytes are sums over the queries, each times its weight.
	Cost  float64 `json:"cost"`
	Bytes float64 `json:"bytes"`
	// StoredBytes is 0 for an estimate.
	StoredBytes int64 `json:"storedBytes"`
	Files       int   `json:"files"`
	// Frontier marks a best trade-off: no other candidate is both smaller and cheaper to query.
	Frontier bool `json:"frontier"`
	// Checksum is that of its rows, read back. A layout that fails to reproduce the input's is an error.
	Checksum string    `json:"checksum"`
	Queries  []Reading `json:"queries"`
}

// Role says in words what a candidate is to the user.
func (a *Advice) Role(c Candidate) string {
	var words []string
	if c.Layout == a.Recommended.Layout {
		words = append(words, phrase.T("Recommended"))
	}
	names := map[string]string{rolePresent: phrase.T("Present"), roleDefault: phrase.T("Default"), roleThumb: phrase.T("Rule of thumb")}
	for _, role := range c.Roles {
		if role != roleFinalist {
			words = append(words, names[role])
		}
	}
	return strings.Join(words, ", ")
}

// Reading is one run of one query on one layout.
type Reading struct {
	Cost          float64 `json:"cost"`
	Bytes         int64   `json:"bytes"`
	MetadataBytes int64   `json:"metadataBytes"`
	Requests      int64   `json:"requests"`
	FilesOpened   int     `json:"filesOpened"`
	GroupsRead    int     `json:"groupsRead"`
	Groups        int     `json:"groups"`
	RowsExamined  int64   `json:"rowsExamined"`
	Millis        float64 `json:"millis"`
	// Change is Cost over that on the present layout, and Worse says that it is more than 2% above it.
	Change float64 `json:"change"`
	Worse  bool    `json:"worse"`
	// Answer is the checksum of the answer.
	Answer string `json:"answer"`
}

// Contribution is what one setting of the recommended layout is worth.
type Contribution struct {
	Setting string `json:"setting"`
	// Without is the workload's cost with that setting alone back at its default, and Factor that over the cost with it.
	Without float64 `json:"without"`
	Factor  float64 `json:"factor"`
	Basis   string  `json:"basis"`

	spec *layout.Spec // The layout without it.
}

// Holds is the range of the objective's constant over which the best of the candidates stays the best.
type Holds struct {
	// Constant is "file" or "request" (in bytes), or "latency" (in milliseconds).
	Constant string  `json:"constant"`
	From     float64 `json:"from"`
	// To is absent where there is no upper end.
	To *float64 `json:"to,omitempty"`
	// Below and Above are the layouts that win beyond each end.
	Below    string `json:"below,omitempty"`
	Above    string `json:"above,omitempty"`
	Sentence string `json:"sentence"`
}

// worthMoving is the least gain for which a table is worth rewriting.
const worthMoving = 0.05

func (a *advisor) candidate(g guess, line, basis string) Candidate {
	c := Candidate{Layout: line, Roles: []string{roleFinalist}, Basis: basis, Cost: g.cost, Files: g.figures.Costs[0].Files.Total}
	for i, read := range g.figures.Costs {
		c.Bytes += a.queries[i].Weight * float64(read.Bytes())
		c.Queries = append(c.Queries, Reading{
			Cost: a.problem.Scale.Query(read), Bytes: read.Bytes(), MetadataBytes: read.MetadataBytes, Requests: read.Requests, Change: 1,
			FilesOpened: read.FilesOpened, GroupsRead: read.Groups.Read, Groups: read.Groups.Total, RowsExamined: read.RowsExamined,
		})
	}
	return c
}

func (a *advisor) adviceOf(stage string, candidates []Candidate) *Advice {
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(a.Cost, b.Cost) })
	return &Advice{
		Stage: stage, Recommended: candidates[0], Candidates: candidates, Estimates: len(a.estimated), Objective: a.problem.Scale, Reader: a.profile.String(),
		Queries: a.queries, Rows: int64(a.table.Len()), TableRows: a.realRows, Contributions: []Contribution{}, Totals: []source.Fact{},
	}
}

func (a *advisor) showEstimates(guesses []guess, done float64) error {
	var candidates []Candidate
	for _, g := range guesses {
		candidates = append(candidates, a.candidate(g, g.spec.String(), "modelled"))
	}
	advice := a.adviceOf("estimating", candidates)
	advice.Summary = phrase.F("The best of %s estimated so far should cost about %s. It has yet to be built.", phrase.N(advice.Estimates, "%s layout", "%s layouts"), a.problem.Scale.Format(advice.Recommended.Cost))
	return a.host.Show(phrase.T("Estimating layouts"), done, advice)
}

func (a *advisor) showTrials(built string) error {
	if len(a.trials) < 2 {
		return nil
	}
	return a.host.Show(phrase.F("Built %s", built), 0.5+0.45*min(1, a.spent/a.effort.buildCells), a.judge("proving"))
}

// winner returns the cheapest trial that keeps to the user's choices, and whether the present layout should stay all the same.
func (a *advisor) winner() (best *trial, keep bool) {
	present := a.trials[0]
	for _, t := range a.trials[1:] {
		if allowed := slices.Contains(t.roles, roleFinalist) || a.choices.open(); allowed && (best == nil || t.cost < best.cost) {
			best = t
		}
	}
	best = cmp.Or(best, present)
	return best, best.cost >= present.cost*(1-worthMoving)
}

// judge sets the trials so far side by side.
func (a *advisor) judge(stage string) *Advice {
	var candidates []Candidate
	for _, t := range a.trials {
		c := a.candidate(t.guess, t.line, a.basis(t))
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
	advice := a.adviceOf(stage, candidates)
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

func (a *advisor) dominates(t, other *trial) bool {
	querying := func(t *trial) float64 { return t.cost - a.problem.Scale.Stored(t.figures.Stored) }
	return t.figures.Stored <= other.figures.Stored && querying(t) <= querying(other) && (t.figures.Stored < other.figures.Stored || querying(t) < querying(other))
}

func (a *advisor) summary(present, best Candidate, keep bool) string {
	format := a.problem.Scale.Format
	if keep {
		return phrase.F("Keep what you have. The workload costs %s on it, and no layout tried saves %.0f%% of that.", format(present.Cost), 100*worthMoving)
	}
	text := phrase.F("On the recommended layout the workload costs %s, against %s now: %.0f%% less.", format(best.Cost), format(present.Cost), 100-100*best.Cost/present.Cost)
	if best.Cost > 0 && 2*best.Cost <= present.Cost {
		text = phrase.F("On the recommended layout the workload costs %s, against %s now: %s times less.", format(best.Cost), format(present.Cost), phrase.Ratio(present.Cost/best.Cost))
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
