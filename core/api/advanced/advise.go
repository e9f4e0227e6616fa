package advanced

import (
	"cmp"

	"github.com/scanlab/scanlab/core/advise"
	"github.com/scanlab/scanlab/core/advise/cost"
	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
)

// AdviseRequest asks how to lay a table out.
type AdviseRequest struct {
	api.Input
	// Workload holds SQL statements, each with an optional "-- weight: 5" line above it.
	Workload  string         `json:"workload"`
	Objective cost.Objective `json:"objective,omitzero"`
	Reader    string         `json:"reader,omitempty"`
	// Pin holds settings that the advice must keep, as in a layout line: "codec=snappy partition=city".
	Pin string `json:"pin,omitempty"`
	// Forbid lists what it must not use: "partition, zorder, gzip, user_id".
	Forbid string `json:"forbid,omitempty"`
	// Present is the layout in use. The default is the input's own files.
	Present string `json:"present,omitempty"`
	// TableRows is the rows of the real table, where the input is a random sample of it.
	TableRows int64 `json:"tableRows,omitempty"`
	// Effort is "quick", "usual" (the default) or "thorough".
	Effort string `json:"effort,omitempty"`
}

func runAdvisor(c *api.Call, r AdviseRequest) (*advise.Advice, error) {
	p, err := parseProblem(c, r)
	if err != nil {
		return nil, err
	}
	advice, err := advise.Advise(c.Job, p)
	return advice, api.InField("input", c.OfferSample(r.Input, err))
}

func parseProblem(c *api.Call, r AdviseRequest) (p advise.Problem, err error) {
	schema, err := c.InputSchema(r.Input)
	if err != nil {
		return p, err
	}
	p.Recipe, p.Rows = r.Recipe(), r.TableRows
	if p.Queries, err = advise.ParseWorkload(r.Workload, schema); err != nil {
		return p, api.InField("workload", err)
	}
	var field string
	if p.Scale, field, err = r.Objective.Scale(); err != nil {
		return p, api.InField(field, err)
	}
	if p.Profile, err = scan.ParseProfile(r.Reader); err != nil {
		return p, api.InField("reader", err)
	}
	if p.Choices, err = advise.ParsePins(r.Pin, schema); err != nil {
		return p, api.InField("pin", err)
	}
	if err = p.Choices.Forbid(r.Forbid); err != nil {
		return p, api.InField("forbid", err)
	}
	if p.Present, err = c.Parse(p.Recipe, r.Present); err != nil {
		return p, api.InField("present", err)
	}
	var known bool
	p.Effort, known = advise.Efforts[cmp.Or(r.Effort, "usual")]
	if !known {
		return p, api.InField("effort", phrase.Errorf("the effort is quick, usual or thorough"))
	}
	return p, c.CheckTableRows(r.Input, r.TableRows)
}
