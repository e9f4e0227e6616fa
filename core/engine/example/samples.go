package example

import "github.com/scanlab/scanlab/core/engine/phrase"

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

func sales() []Example {
	const sorted, shuffled = "parquet sort=order_date rowgroup=12000", "parquet sort=shuffle rowgroup=12000"
	return []Example{
		{
			phrase.T("One product on one day"), "SELECT sum(amount_cents) FROM t WHERE order_date = DATE '2027-01-15' AND product_code = 0",
			[]string{"csv", shuffled, sorted, "parquet partition=month(order_date)"},
		},
		{phrase.T("A total over every row"), "SELECT sum(amount_cents) FROM t", []string{"csv", "heap", shuffled, sorted}},
		{
			phrase.T("Look up one line"), "SELECT * FROM t WHERE synthetic_id = 123456",
			[]string{"heap", shuffled, shuffled + " bloom=synthetic_id", "parquet sort=synthetic_id rowgroup=12000 page=2KB"},
		},
		{
			phrase.T("Profit by channel in December"),
			"SELECT channel_code, sum(profit_cents) FROM t WHERE order_date BETWEEN DATE '2026-12-01' AND DATE '2026-12-31' GROUP BY channel_code ORDER BY 1",
			[]string{"csv", "csv partition=month(order_date)", sorted, "parquet partition=order_date"},
		},
	}
}

func meters() []Example {
	layouts := []string{"csv", "parquet", "parquet partition=period", "parquet partition=type"}
	return []Example{
		{phrase.T("One period"), "SELECT region, sum(m3) FROM t WHERE period = '2026-07' GROUP BY region ORDER BY region", layouts},
		{phrase.T("Commercial subscribers"), "SELECT region, sum(m3) FROM t WHERE type = 'commercial' GROUP BY region ORDER BY region", layouts},
		{phrase.T("Too many small files"), "SELECT sum(m3) FROM t", []string{"csv", "parquet", "parquet partition=subscriber"}},
	}
}

func orders() []Example {
	const one, days = "parquet codec=zstd", "parquet codec=zstd partition=dt,city"
	return []Example{
		{phrase.T("Takings of one day"), "SELECT sum(net_amount) FROM t WHERE dt = DATE '2026-09-14'", []string{one, one + " rowgroup=12000", days}},
		{phrase.T("Look up one order"), "SELECT * FROM t WHERE order_id = 4158971", []string{one, one + " page=8KB", days}},
		{
			phrase.T("Five columns, every day"),
			"SELECT date(created_at_local), platform, app_version, payment_method, status, count(*) FROM t GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5",
			[]string{one, days},
		},
		{phrase.T("Rows against columns"), "SELECT city, sum(net_amount) FROM t GROUP BY city ORDER BY city", []string{"csv", one}},
	}
}
