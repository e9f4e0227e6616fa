package scan

import (
	"errors"
	"fmt"
	"sync"

	"github.com/scanlab/scanlab/core/engine/source"
)

// LeastShare is the fewest rows that are worth a worker of their own.
const LeastShare = 250_000

// RunParallel is Run on up to so many goroutines, each with at least about leastRows to read.
func (p *Plan) RunParallel(data *source.Dataset, o Options, workers int, leastRows int64) (*Result, error) {
	if workers < 2 || o.Explain || data.Rows() < 2*leastRows {
		return p.Run(data, o)
	}
	division, err := p.Divide(data, o, workers, leastRows)
	if err != nil {
		return nil, err
	}
	if division == nil || len(division.Shares) < 2 {
		return p.Run(data, o)
	}
	partials, err := p.runShares(data, division.Shares, o)
	if err != nil {
		// The workers split the memory budget, and race to a fault. One worker alone may get by, or will meet the first fault.
		return p.Run(data, o)
	}
	return p.Merge(division.Survey, partials, o)
}

func (p *Plan) runShares(data *source.Dataset, shares []Share, o Options) ([]*Partial, error) {
	partials, faults := make([]*Partial, len(shares)), make([]error, len(shares))
	run := func(i int, o Options) {
		// A panic in a goroutine would end the whole process.
		defer func() {
			switch fault := recover().(type) {
			case nil:
			case error:
				faults[i] = fault
			default:
				faults[i] = fmt.Errorf("%v", fault)
			}
		}()
		var own *Plan // A plan holds buffers.
		own, faults[i] = Prepare(p.query.Text, data.Schema)
		if faults[i] == nil {
			partials[i], faults[i] = own.RunShare(data, shares[i], o)
		}
	}
	if o.Budget > 0 {
		o.Budget = max(1, o.Budget/int64(len(shares)))
	}
	var others sync.WaitGroup
	for i := 1; i < len(shares); i++ {
		others.Go(func() { run(i, Options{Profile: o.Profile, MaxRows: o.MaxRows, Budget: o.Budget}) })
	}
	run(0, o) // Shares are about equal, so this one's progress stands for all.
	others.Wait()
	return partials, errors.Join(faults...)
}
