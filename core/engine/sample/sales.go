package sample

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// SaleLine is one paid line of an order. Money is in cents.
type SaleLine struct {
	Order, Line                int64
	Day                        int64 // Since 1970-01-01.
	Product, Customer, Channel string
	Quantity, Amount, Cost     int64
}

// SaleLines returns the nine lines that the sales sample repeats.
func SaleLines() []SaleLine {
	september := calendar.Days(2026, 9, 1) - 1
	return []SaleLine{
		{1001, 1, september + 18, "P100", "C001", "web", 2, 10000, 6000},
		{1001, 2, september + 18, "P200", "C001", "web", 1, 2500, 1500},
		{1002, 1, september + 18, "P300", "C002", "mobile", 1, 19000, 12000},
		{1003, 1, september + 19, "P400", "C001", "web", 1, 10000, 6500},
		{1005, 1, september + 20, "P100", "C004", "mobile", 1, 5000, 3000},
		{1005, 2, september + 20, "P400", "C004", "mobile", 1, 10000, 6500},
		{1007, 1, september + 21, "P300", "C003", "sales", 1, 7500, 4500},
		{1008, 1, september + 21, "P200", "C002", "mobile", 2, 5000, 2500},
		{1009, 1, september + 22, "P100", "C005", "web", 1, 5000, 2500},
	}
}

// Repeat r of the nine lines adds r mod salesCycle days, and 100·r to the order number.
const (
	SalesRepeats = 24_000
	salesCycle   = 180
)

var salesSchema = types.Schema{
	field("synthetic_id", types.Int64),
	field("order_date", types.Date),
	field("order_num", types.Int32),
	field("line_no", types.Int16),
	field("product_code", types.Uint8),
	field("customer_code", types.Uint8),
	field("channel_code", types.Uint8),
	field("quantity", types.Int16),
	field("amount_cents", types.Int32),
	field("cost_cents", types.Int32),
	field("profit_cents", types.Int32),
	field("status_code", types.Uint8),
}

// codes gives each line the position of its word among the sorted words.
func codes(lines []SaleLine, word func(SaleLine) string) []int64 {
	var sorted []string
	for _, line := range lines {
		sorted = append(sorted, word(line))
	}
	slices.Sort(sorted)
	sorted = slices.Compact(sorted)
	out := make([]int64, len(lines))
	for i, line := range lines {
		out[i] = int64(slices.Index(sorted, word(line)))
	}
	return out
}

// sales makes the rows a day at a time, in the order of their numbers, so it needs no sort.
func sales(progress func(float64)) (*table.Table, error) {
	lines := SaleLines()
	product := codes(lines, func(l SaleLine) string { return l.Product })
	customer := codes(lines, func(l SaleLine) string { return l.Customer })
	channel := codes(lines, func(l SaleLine) string { return l.Channel })
	first, last := lines[0].Day, lines[len(lines)-1].Day+salesCycle-1

	builder, batch := table.NewBuilder(salesSchema, SalesRepeats*len(lines)), vector.NewBatch(len(salesSchema))
	var made []int64
	for day := first; day <= last; day++ {
		made = rowsOn(made[:0], day, lines)
		for c, f := range salesSchema {
			batch[c].Reset(f.Type, len(made))
		}
		for row, number := range made {
			repeat, i := number/int64(len(lines)), number%int64(len(lines))
			l := &lines[i]
			values := [...]int64{
				number + 1, day, l.Order + 100*repeat, l.Line, product[i], customer[i], channel[i],
				l.Quantity, l.Amount, l.Cost, l.Amount - l.Cost, 0,
			}
			for c, v := range batch {
				v.Ints[row] = values[c]
			}
		}
		if err := builder.Append(batch); err != nil {
			return nil, err
		}
		progress(float64(day-first+1) / float64(last-first+1))
	}
	return builder.Table(), nil
}

// rowsOn appends the numbers, from 0 and ascending, of the rows that fall on a day.
func rowsOn(numbers []int64, day int64, lines []SaleLine) []int64 {
	for cycle := int64(0); cycle < SalesRepeats; cycle += salesCycle {
		start := len(numbers)
		for i := range lines {
			shift := day - lines[i].Day
			if shift >= 0 && shift < salesCycle && cycle+shift < SalesRepeats {
				numbers = append(numbers, (cycle+shift)*int64(len(lines))+int64(i))
			}
		}
		slices.Sort(numbers[start:])
	}
	return numbers
}
