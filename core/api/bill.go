package api

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/scanlab/scanlab/core/advise/cost"
	"github.com/scanlab/scanlab/core/advise/estimate"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
)

// BillOperations returns the operations of this lesson.
func BillOperations() []Operation {
	return []Operation{
		Define("bill", "Price a query on several layouts, on Athena, BigQuery and S3", bill),
	}
}

// BillRequest asks what a query would cost in dollars.
type BillRequest struct {
	Question
	Layouts []string `json:"layouts"`
	// Prices changes the list prices of late 2026.
	Prices cost.Changes `json:"prices,omitzero"`
	// Runs is how often the query runs; the default is once.
	Runs float64 `json:"runs,omitempty"`
	// TableRows is the rows of the real table, where the input is a random sample of it.
	TableRows int64 `json:"tableRows,omitempty"`
}

// Bills holds a bill for each layout.
type Bills struct {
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

func bill(c *Call, r BillRequest) (*Bills, error) {
	p, err := c.Prepare(r.Question)
	if err != nil {
		return nil, err
	}
	prices, field, err := r.Prices.Prices()
	if err != nil {
		return nil, InField(field, err)
	}
	bills := &Bills{Prices: prices}
	if r.Runs < 0 || r.Runs > 1e12 {
		return nil, InField("runs", phrase.Errorf("a query runs from 1 to 10^12 times"))
	}
	if len(r.Layouts) == 0 || len(r.Layouts) > MaxLayouts {
		return nil, InField("layouts", phrase.Errorf("name from 1 to %d layouts", MaxLayouts))
	}
	if err := c.CheckTableRows(r.Input, r.TableRows); err != nil {
		return nil, err
	}
	for i, line := range r.Layouts {
		one, err := p.billOne(r, bills, line, "layouts."+strconv.Itoa(i))
		if err != nil {
			return nil, err
		}
		bills.Layouts = append(bills.Layouts, one)
	}
	bills.Summary = bills.summarize(float64(r.Runs))
	return bills, nil
}

func (p *Prepared) billOne(r BillRequest, bills *Bills, line, field string) (one LayoutBill, err error) {
	built, err := p.BuildLayout(r.Input, line, field)
	if err != nil {
		return one, err
	}
	result, err := p.Plan.Run(built.Data, scan.Options{Profile: p.Options.Profile, MaxRows: 1, Budget: p.Budget()})
	if err != nil {
		return one, BlameScan(err)
	}
	logical, err := cost.LogicalBytes(p.Plan, built.Data, p.Step(phrase.F("Scanning %s", built.Line)))
	if err != nil {
		return one, BlameScan(err)
	}
	_, rows, err := p.Shape(p.Recipe)
	figures := estimate.Measure(built.Data, result.Cost)
	growth := 1.0
	rows = max(rows, r.TableRows)
	if err == nil && rows > figures.Rows {
		bills.Extrapolated, growth = true, float64(rows)/float64(max(1, figures.Rows))
		figures, err = p.Project(built, figures, rows)
	}
	if err != nil {
		return one, InField(field, err)
	}
	b := bills.Prices.Bill(figures.Costs[0], float64(logical)*growth, cmp.Or(r.Runs, 1))
	return LayoutBill{built.Line, b}, nil
}

func (b *Bills) summarize(runs float64) string {
	byTotal := func(a, b LayoutBill) int { return cmp.Compare(a.Total, b.Total) }
	least, most := slices.MinFunc(b.Layouts, byTotal), slices.MaxFunc(b.Layouts, byTotal)
	text := phrase.F("On Athena with S3, “%s” costs least: %s, against %s for “%s”.", least.Layout, cost.Dollars(least.Total), cost.Dollars(most.Total), most.Layout)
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
