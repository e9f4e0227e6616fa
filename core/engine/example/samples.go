package example

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Lessons and saved links rely on the samples' examples, so they must not change.

// SalesQuery is the first example of sample:sales.
const SalesQuery = "SELECT sum(amount_cents) FROM t WHERE order_date = DATE '2027-01-15' AND product_code = 0"

// forSample returns the examples that were written for a built-in table, or nil.
func forSample(input string) []Example {
	switch input {
	case "sample:sales":
		return sales()
	case "sample:meters":
		return meters()
	case "sample:orders":
		return orders()
	}
	return nil
}

// measureOf is Measure, except that the examples for some days of the orders add up their items.
func measureOf(input string, head table.View) int {
	if strings.HasPrefix(input, "sample:orders/") {
		return head.Schema.Index("items")
	}
	return Measure(head)
}

func sales() []Example {
	const (
		sorted   = "parquet sort=order_date rowgroup=12000"
		shuffled = "parquet sort=shuffle rowgroup=12000"
	)
	return []Example{
		{
			Title:   phrase.T("One product on one day"),
			SQL:     SalesQuery,
			Layouts: []string{"csv", shuffled, sorted, "parquet partition=month(order_date)"},
		},
		{
			Title:   phrase.T("A total over every row"),
			SQL:     "SELECT sum(amount_cents) FROM t",
			Layouts: []string{"csv", "heap", shuffled, sorted},
		},
		{
			Title:   phrase.T("Look up one line"),
			SQL:     "SELECT * FROM t WHERE synthetic_id = 123456",
			Layouts: []string{"heap", shuffled, shuffled + " bloom=synthetic_id", "parquet sort=synthetic_id rowgroup=12000 page=2KB"},
		},
		{
			Title: phrase.T("Profit by channel in December"),
			SQL: "SELECT channel_code, sum(profit_cents) FROM t WHERE order_date BETWEEN DATE '2026-12-01' AND DATE '2026-12-31' " +
				"GROUP BY channel_code ORDER BY 1",
			Layouts: []string{"csv", "csv partition=month(order_date)", sorted, "parquet partition=order_date"},
		},
	}
}

func meters() []Example {
	layouts := []string{"csv", "parquet", "parquet partition=period", "parquet partition=type"}
	return []Example{
		{
			Title:   phrase.T("One period"),
			SQL:     "SELECT region, sum(m3) FROM t WHERE period = '2026-07' GROUP BY region ORDER BY region",
			Layouts: layouts,
		},
		{
			Title:   phrase.T("Commercial subscribers"),
			SQL:     "SELECT region, sum(m3) FROM t WHERE type = 'commercial' GROUP BY region ORDER BY region",
			Layouts: layouts,
		},
		{
			Title:   phrase.T("Too many small files"),
			SQL:     "SELECT sum(m3) FROM t",
			Layouts: []string{"csv", "parquet", "parquet partition=subscriber"},
		},
	}
}

func orders() []Example {
	const (
		oneFile = "parquet codec=zstd"
		folders = "parquet codec=zstd partition=dt,city"
	)
	return []Example{
		{
			Title:   phrase.T("Takings of one day"),
			SQL:     "SELECT sum(net_amount) FROM t WHERE dt = DATE '2026-09-14'",
			Layouts: []string{oneFile, oneFile + " rowgroup=12000", folders},
		},
		{
			Title:   phrase.T("Look up one order"),
			SQL:     "SELECT * FROM t WHERE order_id = 4158971",
			Layouts: []string{oneFile, oneFile + " page=8KB", folders},
		},
		{
			Title: phrase.T("Five columns, every day"),
			SQL: "SELECT date(created_at_local), platform, app_version, payment_method, status, count(*) FROM t " +
				"GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5",
			Layouts: []string{oneFile, folders},
		},
		{
			Title:   phrase.T("Rows against columns"),
			SQL:     "SELECT city, sum(net_amount) FROM t GROUP BY city ORDER BY city",
			Layouts: []string{"csv", oneFile},
		},
	}
}
