package scan

import (
	"errors"
	"fmt"
	"sync"

	"github.com/scanlab/scanlab/core/engine/jobs"
	"github.com/scanlab/scanlab/core/engine/scan/aggregate"
	"github.com/scanlab/scanlab/core/engine/source"
)

// RunParallel is Run on up to so many goroutines, each with at least about leastRows to read.
func (p *Plan) RunParallel(data *source.Dataset, o Options, workers int, leastRows int64) (*Result, error) {
	if p.compound != nil {
		return p.compound.run(&runner{data: data, options: o, workers: workers, leastRows: leastRows})
	}
	// Workers would have to hold all the rows that are to be handed on, and to sort them twice.
	if o.Explain || o.Emit != nil && !p.reducesRows() {
		return p.Run(data, o)
	}
	// Shares number the files of a table as this plan lists them.
	data, err := p.Narrow(data, o)
	if err != nil {
		return nil, err
	}
	division, err := p.DivideIfWorthwhile(data, o, workers, leastRows)
	if err != nil {
		return nil, err
	}
	if division == nil {
		return p.Run(data, o)
	}
	division.kept.handTo(division.Shares)
	if len(division.Shares) == 1 {
		return p.runOnlyShare(data, division, o)
	}
	partials, err := p.runShares(data, division.Shares, o)
	if err != nil {
		// Each worker has only part of the memory budget, and which of them fails first is a matter of chance.
		// One worker alone may succeed, and otherwise reports the first error in the table.
		return p.Run(data, o)
	}
	if jobs.HasThreads && partials[0].stage != nil {
		return p.unite(data, division.Survey, partials, o)
	}
	return p.Merge(division.Survey, partials, o)
}

// reducesRows reports whether the query turns its rows into groups, or keeps only the first few of an order.
func (p *Plan) reducesRows() bool {
	isTopN := len(p.order) > 0 && p.limit != noLimit && p.limit <= mostTopRows
	return isTopN || firstOf(p.grouping, p.distinct) != nil
}

// runOnlyShare reads the little that a survey has left, without judging every file and group again.
func (p *Plan) runOnlyShare(data *source.Dataset, division *Division, o Options) (*Result, error) {
	first, last := p.pipeline(o)
	partial, err := p.feedShare(first, data, division.Shares[0], o)
	if err != nil {
		return nil, err
	}
	if err := first.finish(); err != nil {
		return nil, err
	}
	result := sharedResult(last.answer, division.Survey, []Partial{partial})
	result.Workers = nil
	return result, nil
}

// unite is Merge for partials that still hold their groups.
func (p *Plan) unite(data *source.Dataset, survey Account, partials []Partial, o Options) (*Result, error) {
	var workers []*grouper
	var tables []aggregate.Table
	for _, partial := range partials {
		g, _ := partial.stage.(*grouper)
		workers = append(workers, g)
		tables = append(tables, aggregate.Table{Groups: g.groups, Aggregates: g.aggregates})
	}
	blocks, rows, err := aggregate.Unite(tables)
	if err != nil {
		return p.Run(data, o)
	}
	// The workers' later stages have only part of the budget, and no Emit.
	first, last := p.pipeline(o)
	own, _ := mergeStage(first).(*grouper)
	workers[0].next = own.next
	if err := workers[0].handOn(blocks, rows); err != nil {
		return nil, err
	}
	for _, g := range workers {
		g.recycle()
	}
	if err := own.next.finish(); err != nil {
		return nil, err
	}
	return sharedResult(last.answer, survey, partials), nil
}

// DivideIfWorthwhile is Divide, but returns nil at once where even the whole table is too small for two workers.
func (p *Plan) DivideIfWorthwhile(data *source.Dataset, o Options, workers int, leastRows int64) (*Division, error) {
	if workers < 2 || data.Rows() < 2*leastRows {
		return nil, nil
	}
	return p.Divide(data, o, workers, leastRows)
}

func (p *Plan) runShares(data *source.Dataset, shares []Share, o Options) ([]Partial, error) {
	if o.Budget > 0 {
		o.Budget = max(1, o.Budget/int64(len(shares)))
	}
	if o.Emit != nil {
		o.MaxRows = 0
	}
	o.Emit = nil
	o.sharers = len(shares)
	partials := make([]Partial, len(shares))
	failures := make([]error, len(shares))
	var others sync.WaitGroup
	for i := 1; i < len(shares); i++ {
		quiet := Options{Profile: o.Profile, MaxRows: o.MaxRows, Budget: o.Budget, sharers: o.sharers}
		others.Go(func() { partials[i], failures[i] = p.runShareApart(data, shares[i], quiet) })
	}
	// Shares are about equal, so this one's progress stands for all.
	partials[0], failures[0] = p.runShareApart(data, shares[0], o)
	others.Wait()
	return partials, errors.Join(failures...)
}

// runShareApart is RunShare on a copy of the plan, since a plan holds buffers.
func (p *Plan) runShareApart(data *source.Dataset, share Share, o Options) (_ Partial, err error) {
	// A panic in a goroutine would end the whole process.
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	own, err := p.again()
	if err != nil {
		return Partial{}, err
	}
	if jobs.HasThreads && firstOf(p.grouping, p.distinct) != nil {
		return own.readShare(data, share, o)
	}
	return own.RunShare(data, share, o)
}
