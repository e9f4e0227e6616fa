package sample

import (
	"slices"
	"sync"

	"github.com/scanlab/scanlab/core/engine/calendar"
)

// The first and last day of the orders sample, counted from 1970-01-01.
var (
	FirstOrderDay = calendar.Days(2026, 6, 1)
	LastOrderDay  = calendar.Days(2026, 9, 22)
)

// The lessons quote these totals, so the days are scaled to meet them.
const (
	ordersInAll  = 735_637
	ordersInWeek = 44_772 // The seven days before the example day.
	ordersOnDay  = 5_711
	exampleOrder = 4_158_971 // In the middle of the example day, so inside every city's range of ids.
)

var exampleDay = int(calendar.Days(2026, 9, 14) - FirstOrderDay)

// firstIDs holds each day's first order id, and then the id after the last.
// With it, any day can be made without the days before it.
var firstIDs = sync.OnceValue(func() []int64 {
	days := int(LastOrderDay-FirstOrderDay) + 1
	fromMonday := [7]int{90, 94, 96, 98, 106, 112, 104} // The first day is a Monday.
	draw := seeded(ordersSeed)
	counts := make([]int64, days)
	var week, rest []*int64
	for d := range counts {
		counts[d] = int64(fromMonday[d%7] * (960 + draw.below(80)))
		switch {
		case d == exampleDay:
			counts[d] = ordersOnDay
		case d >= exampleDay-7 && d < exampleDay:
			week = append(week, &counts[d])
		default:
			rest = append(rest, &counts[d])
		}
	}
	apportion(ordersInWeek, week)
	apportion(ordersInAll-ordersInWeek-ordersOnDay, rest)

	ids := make([]int64, days+1)
	for d, n := range counts {
		ids[d+1] = ids[d] + n
	}
	shift := exampleOrder - ordersOnDay/2 - ids[exampleDay]
	for d := range ids {
		ids[d] += shift
	}
	return ids
})

// apportion replaces each weight with its share of a total. The shares add up exactly.
func apportion(total int64, weights []*int64) {
	var left int64
	for _, w := range weights {
		left += *w
	}
	for _, w := range weights {
		share := total * *w / left
		total -= share
		left -= *w
		*w = share
	}
}

const openingHour = 7

// busyHours has a morning rush and a smaller one after lunch.
var busyHours = weighted(6, 14, 13, 8, 6, 9, 11, 9, 7, 5, 4, 3, 3, 2)

// arrivals fills seconds with times of day, ascending.
func arrivals(seconds []int32, draw *random) {
	for i := range seconds {
		seconds[i] = int32((openingHour+draw.pick(busyHours))*3600 + draw.below(3600))
	}
	slices.Sort(seconds)
}
