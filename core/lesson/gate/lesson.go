// Package gate is the lesson on checking records against a schema as they are written.
//
//	JSON Lines ──▶ Contract.Check ──▶ written
//	                     └──────────▶ rejected, with a reason, and a repair where one is certain
//
// A contract sees one record at a time and only its shape. It cannot notice a record that is
// absent, repeated, or wrong in a value of the right type. To show that, the lesson breaks one
// month of the meter readings in six ways, and follows each delivery to the sum of m3.
package gate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sample"
)

const (
	maxRecordsBytes = 10_000_000
	maxRejections   = 200
)

// Operations returns the operations of this lesson.
func Operations() []api.Operation {
	return []api.Operation{
		api.Define("accidents", "Put six faulty deliveries of meter readings through the schema gate", runAccidents),
		api.Define("gate", "Check JSON Lines against a contract", checkRecords),
	}
}

// AccidentsRequest breaks one month of the meter readings in each of six ways.
type AccidentsRequest struct {
	// Period is the month that is hit; the default is 2026-07.
	Period string `json:"period,omitempty"`
	// Checks adds checks to the gate: "unique", "count" or "range".
	Checks []string `json:"checks,omitempty"`
}

// AccidentsResult follows each accident to the sum of m3. The first delivery is intact.
type AccidentsResult struct {
	Contract   string     `json:"contract"`
	Periods    []string   `json:"periods"`
	Period     string     `json:"period"`
	Deliveries []Delivery `json:"deliveries"`
	// Caught names the accidents that the gate, or an added check, notices.
	Caught  []string `json:"caught"`
	Summary string   `json:"summary"`
}

func runAccidents(c *api.Call, r AccidentsRequest) (*AccidentsResult, error) {
	period := cmp.Or(r.Period, "2026-07")
	if !slices.Contains(sample.Periods, period) {
		first, last := slices.Min(sample.Periods), slices.Max(sample.Periods)
		return nil, api.InField("period", phrase.Errorf("the period must be a month from %s to %s", first, last))
	}
	for _, check := range r.Checks {
		if !slices.Contains(checkNames, check) {
			known := strings.Join(checkNames, ", ")
			return nil, api.InField("checks", phrase.Errorf("there is no check %q; the checks are %s", check, known))
		}
	}
	readings, err := catalog.Cached(c.Job, "meter readings", func() (*year, int64, error) {
		readings, err := newYear()
		return readings, 0, err
	})
	if err != nil {
		return nil, err
	}
	deliveries, err := readings.deliverAll(period)
	if err != nil {
		return nil, err
	}
	result := &AccidentsResult{Contract: readingContract.String(), Periods: sample.Periods, Period: period, Deliveries: deliveries}
	result.Caught, result.Summary = caughtAccidents(deliveries, r.Checks)
	return result, nil
}

// RecordsRequest puts the reader's own JSON Lines through the gate.
type RecordsRequest struct {
	Records string `json:"records"`
	// Contract is a line such as "id:text index:integer". The default is that of the first record.
	Contract string `json:"contract,omitempty"`
}

// RecordsResult is what the gate made of the records.
type RecordsResult struct {
	Contract    string `json:"contract"`
	Written     int    `json:"written"`
	Rejected    int    `json:"rejected"`
	Recoverable int    `json:"recoverable"`
	// Rejections holds the first 200.
	Rejections []Rejection `json:"rejections"`
	Summary    string      `json:"summary"`
}

func checkRecords(_ *api.Call, r RecordsRequest) (*RecordsResult, error) {
	text := strings.TrimPrefix(r.Records, "\uFEFF")
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	switch {
	case first == "":
		return nil, api.InField("records", phrase.Errorf("there are no records; give one JSON object per line"))
	case len(text) > maxRecordsBytes:
		limit := phrase.Bytes(maxRecordsBytes)
		return nil, api.InField("records", phrase.Errorf("the gate takes at most %s at once; give it fewer lines", limit))
	}
	contract, err := chooseContract(r.Contract, first)
	if err != nil {
		return nil, err
	}
	o := contract.Admit([]byte(text), maxRejections)
	return &RecordsResult{
		Contract:    contract.String(),
		Written:     o.Written,
		Rejected:    o.Rejected,
		Recoverable: o.Recoverable,
		Rejections:  o.First,
		Summary: phrase.F("Of %s, the gate wrote %s and rejected %s; %s of those can be repaired.",
			phrase.N(o.Written+o.Rejected, "%s record", "%s records"),
			phrase.Count(o.Written), phrase.Count(o.Rejected), phrase.Count(o.Recoverable)),
	}, nil
}

func chooseContract(line, firstRecord string) (Contract, error) {
	if strings.TrimSpace(line) == "" {
		contract, err := Infer([]byte(firstRecord))
		return contract, api.InField("records", err)
	}
	contract, err := ParseContract(line)
	return contract, api.InField("contract", err)
}
