package advise

import (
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
	// Frontier is set if no other candidate is both smaller and cheaper to query.
	Frontier bool `json:"frontier"`
	// Checksum is the checksum of its rows, as read back. It is an error if that differs from the input's.
	Checksum string    `json:"checksum"`
	Queries  []Reading `json:"queries"`
}

// Role says in words what a candidate is to the user.
func (a *Advice) Role(c Candidate) string {
	var words []string
	if c.Layout == a.Recommended.Layout {
		words = append(words, phrase.T("Recommended"))
	}
	names := map[string]string{
		rolePresent:     phrase.T("Present"),
		roleDefault:     phrase.T("Default"),
		roleRuleOfThumb: phrase.T("Rule of thumb"),
	}
	for _, role := range c.Roles {
		if role != roleFinalist {
			words = append(words, names[role])
		}
	}
	return strings.Join(words, ", ")
}

// Reading is what one run of one query reads on one layout.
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
	// Change is Cost divided by the cost on the present layout. Worse is set if Cost is more than 2% higher.
	Change float64 `json:"change"`
	Worse  bool    `json:"worse"`
	// Answer is the checksum of the answer.
	Answer string `json:"answer"`
}

// Contribution is what one setting of the recommended layout is worth.
type Contribution struct {
	Setting string `json:"setting"`
	// Without is the workload's cost with only this setting back at its default. Factor is Without divided by the cost with it.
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
