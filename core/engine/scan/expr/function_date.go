package expr

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// dateOrTimestamp returns an argument as a date or a timestamp.
func (c call) dateOrTimestamp(arg *Node) (*Node, error) {
	switch {
	case arg.isTextLiteral() || arg.isNull():
		return c.cast(arg, types.Of(types.Timestamp), true)
	case arg.Type.HasDate():
		return arg, nil
	}
	return c.fail(phrase.F("%s needs a date or a timestamp, but this is of type %s", c.name, arg.Type))
}

func bindDate(c call) (*Node, error) { return c.cast(c.args[0], types.Of(types.Date), false) }

func dateTruncUsage() string {
	return phrase.T("date_trunc takes a period and a date, as in date_trunc('month', column)")
}

// bindDateTrunc gives a timestamp even for a date, as DuckDB does.
func bindDateTrunc(c call) (*Node, error) {
	period, err := c.period(c.args[0])
	if err != nil {
		return nil, err
	}
	arg, err := c.dateOrTimestamp(c.args[1])
	if err == nil && arg.Type.Kind == types.Date {
		arg, err = c.cast(arg, types.Of(types.Timestamp), true)
	}
	if err != nil {
		return nil, err
	}
	t := arg.Type
	// The result is constant for a day, or for one period where that is shorter. The last period of day 0 gives that length.
	step := t.PerDay() - t.Truncate(t.PerDay()-1, max(calendar.Day, period))
	k := stepwise(step, func(x int64) int64 { return t.Truncate(x, period) }, staysInfinite)
	return c.finish(&Node{Type: t, op: opFunction, name: calendar.PeriodNames[period] + " start", kernel: k, monotone: true}, arg)
}

// period reads a literal such as 'month' or 'months'.
func (c call) period(arg *Node) (calendar.Period, error) {
	if arg.isTextLiteral() {
		name := strings.TrimSuffix(strings.ToLower(arg.values[0].Bytes), "s")
		if at := slices.Index(calendar.PeriodNames, name); at >= 0 {
			return calendar.Period(at), nil
		}
	}
	return 0, c.query.Mistake(arg.Place, phrase.F("the period must be one of '%s'", strings.Join(calendar.PeriodNames, "', '")))
}

// datePart is a function that depends only on the day.
type datePart struct {
	ofDay    func(day int64) int64 // Days count from 1970.
	monotone bool
}

func yearOf(day int64) int64 {
	year, _, _ := calendar.Civil(day)
	return int64(year)
}

func monthOf(day int64) int64 {
	_, month, _ := calendar.Civil(day)
	return int64(month)
}

func dayOfMonth(day int64) int64 {
	_, _, inMonth := calendar.Civil(day)
	return int64(inMonth)
}

func (p datePart) bind(c call) (*Node, error) {
	arg, err := c.dateOrTimestamp(c.args[0])
	if err != nil {
		return nil, err
	}
	perDay := arg.Type.PerDay()
	n := c.partNode(perDay, func(x int64) int64 { return p.ofDay(kernels.FloorDiv(x, perDay)) })
	n.monotone = p.monotone
	return c.finish(n, arg)
}

func bindHour(c call) (*Node, error) {
	const hoursPerDay = 24
	arg := c.args[0]
	if arg.Type.Kind == types.Time && !arg.isNull() { // An elapsed time may pass 24 hours.
		perHour := arg.Type.PerDay() / hoursPerDay
		k := mapInts(func(x int64) int64 { return x / perHour })
		return c.finish(&Node{Type: int64Type, op: opFunction, name: c.name, kernel: k}, arg)
	}
	arg, err := c.dateOrTimestamp(arg)
	if err != nil {
		return nil, err
	}
	perDay := arg.Type.PerDay()
	perHour := max(1, perDay/hoursPerDay)
	return c.finish(c.partNode(perHour, func(x int64) int64 { return (x - kernels.FloorDiv(x, perDay)*perDay) / perHour }), arg)
}

// partNode returns the node that takes a part of a date or a timestamp. The part is constant on each step.
func (c call) partNode(step int64, part func(int64) int64) *Node {
	return &Node{Type: int64Type, op: opFunction, name: c.name, kernel: stepwise(step, part, becomesNull), finite: true}
}
