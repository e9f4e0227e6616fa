// Package bill is the lesson on the bill: what one query costs in dollars on each of several layouts.
package bill

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/scanlab/scanlab/core/advise/cost"
	"github.com/scanlab/scanlab/core/advise/estimate"
	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/api/extrapolation"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
)

const maxRuns = 1e12

// Operations returns the operations of this lesson.
func Operations() []api.Operation {
	return []api.Operation{
		api.Define("bill", "Price a query on several layouts, on Athena, BigQuery and S3", priceLayouts),
	}
}

// Request asks what a query would cost in dollars.
type Request struct {
	api.Question
	Layouts []string `json:"layouts"`
	// Prices changes the list prices of late 2026.
	Prices cost.Changes `json:"prices,omitzero"`
	// Runs is how often the query runs; the default is once.
	Runs float64 `json:"runs,omitempty"`
	// TableRows is the rows of the real table, where the input is a random sample of it.
	TableRows int64 `json:"tableRows,omitempty"`
}

// Result holds a bill for each layout.
type Result struct {
	Summary string      `json:"summary"`
	Prices  cost.Prices `json:"prices"`
	// Extrapolated says that the bytes were not measured on the whole table.
	Extrapolated bool         `json:"extrapolated"`
	Layouts      []LayoutBill `json:"layouts"`
}

// LayoutBill is one layout's bill.
type LayoutBill struct {
	Layout string `json:"layout"`
	cost.Bill
}

func priceLayouts(c *api.Call, r Request) (*Result, error) {
	query, err := c.Prepare(r.Question)
	if err != nil {
		return nil, err
	}
	prices, field, err := r.Prices.Prices()
	if err != nil {
		return nil, api.InField(field, err)
	}
	if err := r.check(c); err != nil {
		return nil, err
	}
	result := &Result{Prices: prices}
	for i, line := range r.Layouts {
		used, err := r.measure(query, line, "layouts."+strconv.Itoa(i))
		if err != nil {
			return nil, err
		}
		result.Extrapolated = result.Extrapolated || used.extrapolated
		result.Layouts = append(result.Layouts, LayoutBill{used.layout, prices.Bill(used.scan, used.logicalBytes, cmp.Or(r.Runs, 1))})
	}
	result.Summary = summary(result.Layouts, r.Runs)
	return result, nil
}

func (r Request) check(c *api.Call) error {
	if r.Runs < 0 || r.Runs > maxRuns {
		return api.InField("runs", phrase.Errorf("a query runs from 1 to 10^12 times"))
	}
	if len(r.Layouts) == 0 || len(r.Layouts) > api.MaxLayouts {
		return api.InField("layouts", phrase.Errorf("name from 1 to %d layouts", api.MaxLayouts))
	}
	return c.CheckTableRows(r.Input, r.TableRows)
}

// usage is what one run of the query takes from a layout of the real table.
type usage struct {
	layout       string
	scan         scan.Cost
	logicalBytes float64
	extrapolated bool
}

// measure runs the query on a layout. It blames field for an error of that layout.
func (r Request) measure(query *api.Prepared, line, field string) (*usage, error) {
	built, err := query.BuildLayout(r.Input, line, field)
	if err != nil {
		return nil, err
	}
	result, err := query.Plan.Run(built.Data, scan.Options{Profile: query.Options.Profile, MaxRows: 1, Budget: query.Budget()})
	if err != nil {
		return nil, api.BlameScan(err)
	}
	logicalBytes, err := cost.LogicalBytes(query.Plan, built.Data, query.Step(phrase.F("Scanning %s", built.Line)))
	if err != nil {
		return nil, api.BlameScan(err)
	}
	_, inputRows, err := query.Shape(query.Recipe)
	if err != nil {
		return nil, api.InField(field, err)
	}
	measured := estimate.Measure(built.Data, result.Cost)
	used := &usage{layout: built.Line, scan: measured.Costs[0], logicalBytes: float64(logicalBytes)}
	realRows := max(inputRows, r.TableRows)
	if realRows <= measured.Rows {
		return used, nil
	}
	projected, err := extrapolation.Project(query, built, measured, realRows)
	if err != nil {
		return nil, api.InField(field, err)
	}
	used.scan = projected.Costs[0]
	used.logicalBytes *= float64(realRows) / float64(max(1, measured.Rows))
	used.extrapolated = true
	return used, nil
}

func summary(bills []LayoutBill, runs float64) string {
	byTotal := func(a, b LayoutBill) int { return cmp.Compare(a.Total, b.Total) }
	least := slices.MinFunc(bills, byTotal)
	most := slices.MaxFunc(bills, byTotal)
	text := phrase.F("On Athena with S3, “%s” costs least: %s, against %s for “%s”.",
		least.Layout, cost.Dollars(least.Total), cost.Dollars(most.Total), most.Layout)
	if least.Total == most.Total {
		text = phrase.F("On Athena with S3 the query costs %s.", cost.Dollars(least.Total))
	}
	if runs > 1 {
		text = phrase.F("%s That is for %s runs.", text, phrase.Count(int64(runs)))
	}
	if least.Athena.Minimum {
		return phrase.F("%s Each run reads %s but pays for the 10 MB minimum.", text, phrase.Bytes(int64(least.Athena.Bytes)))
	}
	return text
}
