package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/gate"
	"github.com/scanlab/scanlab/core/lesson/accidents"
)

const (
	mostGateBytes  = 10_000_000
	mostRejections = 200
)

// AccidentsRequest breaks one month of the meter readings in each of six ways.
type AccidentsRequest struct {
	// Period is the month that is hit; the default is 2026-07.
	Period string `json:"period,omitempty"`
	// Checks adds checks to the gate: "unique", "count" or "range".
	Checks []string `json:"checks,omitempty"`
}

// AccidentsResult follows each accident to the sum of m3. The first delivery is intact.
type AccidentsResult struct {
	Contract   string               `json:"contract"`
	Periods    []string             `json:"periods"`
	Period     string               `json:"period"`
	Deliveries []accidents.Delivery `json:"deliveries"`
	// Caught names the accidents that the gate, or an added check, notices.
	Caught  []string `json:"caught"`
	Summary string   `json:"summary"`
}

// GateRequest puts JSON Lines through the schema gate.
type GateRequest struct {
	Records string `json:"records"`
	// Contract is a line such as "id:text index:integer". The default is that of the first record.
	Contract string `json:"contract,omitempty"`
}

// GateResult is what the gate made of the records.
type GateResult struct {
	Contract    string `json:"contract"`
	Written     int    `json:"written"`
	Rejected    int    `json:"rejected"`
	Recoverable int    `json:"recoverable"`
	// Rejections holds the first 200.
	Rejections []gate.Rejection `json:"rejections"`
	Summary    string           `json:"summary"`
}

// GateOperations returns the operations of this lesson.
func GateOperations() []Operation {
	return []Operation{
		Define("accidents", "Put six faulty deliveries of meter readings through the schema gate", runAccidents),
		Define("gate", "Check JSON Lines against a contract", runGate),
	}
}

func runAccidents(c *Call, r AccidentsRequest) (AccidentsResult, error) {
	result := AccidentsResult{Contract: accidents.Contract.String(), Periods: sample.Periods, Period: cmp.Or(r.Period, "2026-07")}
	if !slices.Contains(result.Periods, result.Period) {
		return result, InField("period", phrase.Errorf("the period must be a month from %s to %s", slices.Min(result.Periods), slices.Max(result.Periods)))
	}
	for _, check := range r.Checks {
		if !slices.Contains(accidents.Checks, check) {
			return result, InField("checks", phrase.Errorf("there is no check %q; the checks are %s", check, strings.Join(accidents.Checks, ", ")))
		}
	}
	year, err := catalog.Cached(c.Job, "meter readings", func() (*accidents.Year, int64, error) {
		year, err := accidents.NewYear()
		return year, 0, err
	})
	if err != nil {
		return result, err
	}
	if result.Deliveries, err = year.Run(result.Period); err != nil {
		return result, err
	}
	result.Caught, result.Summary = accidents.Judge(result.Deliveries, r.Checks)
	return result, nil
}

func runGate(_ *Call, r GateRequest) (GateResult, error) {
	text := strings.TrimPrefix(r.Records, "\uFEFF")
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	switch {
	case first == "":
		return GateResult{}, InField("records", phrase.Errorf("there are no records; give one JSON object a line"))
	case len(text) > mostGateBytes:
		return GateResult{}, InField("records", phrase.Errorf("the gate takes at most %s at once; give it fewer lines", phrase.Bytes(mostGateBytes)))
	}
	contract, err := gate.ParseContract(r.Contract)
	err = InField("contract", err)
	if strings.TrimSpace(r.Contract) == "" {
		contract, err = gate.Infer([]byte(first))
	}
	if err != nil {
		return GateResult{}, InField("records", err)
	}
	o := contract.Admit([]byte(text), mostRejections)
	return GateResult{
		contract.String(), o.Written, o.Rejected, o.Recoverable, o.First,
		phrase.F("Of %s, the gate wrote %s and rejected %s; %s of those can be repaired.",
			phrase.N(o.Written+o.Rejected, "%s record", "%s records"), phrase.Count(o.Written), phrase.Count(o.Rejected), phrase.Count(o.Recoverable)),
	}, nil
}
