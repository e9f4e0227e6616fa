package scan_test

import (
	"testing"

	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

func BenchmarkQuery(b *testing.B) {
	orders := tabletest.Must(sample.Load("orders", nil)).View()
	data := tabletest.Must(layout.Build(orders, tabletest.Must(layout.Parse("parquet", orders.Schema)), 1<<30, nil))
	for _, c := range [][2]string{
		{"sum", "SELECT sum(net_amount) FROM t"},
		{"floatsum", "SELECT city, avg(net_amount::DOUBLE) FROM t GROUP BY 1"},
		{"arithmetic", "SELECT sum(gross_amount * items - discount) FROM t"},
		{"filter", "SELECT count(*) FROM t WHERE net_amount > 60 AND status = 'refunded'"},
		{"floatfilter", "SELECT count(*) FROM t WHERE net_amount / items > 20"},
		{"either", "SELECT count(*) FROM t WHERE items IN (3, 5) OR city = 'harbor'"},
		{"fewkeys", "SELECT city, status, count(*), sum(net_amount) FROM t GROUP BY 1, 2"},
		{"extremes", "SELECT city, min(net_amount), max(updated_at) FROM t GROUP BY 1"},
		{"manykeys", "SELECT user_id, count(*), sum(net_amount) FROM t GROUP BY 1 ORDER BY 3 DESC, 1 LIMIT 10"},
		{"manypairs", "SELECT user_id, dt, count(*) FROM t GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10"},
		{"uniquekeys", "SELECT order_id, sum(items) FROM t GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10"},
		{"distinct", "SELECT count(DISTINCT user_id) FROM t"},
		{"distinctints", "SELECT count(DISTINCT updated_at) FROM t"},
		{"distinctbykey", "SELECT city, count(DISTINCT user_id) FROM t GROUP BY 1"},
		{"like", "SELECT count(*) FROM t WHERE user_id LIKE '%12%'"},
		{"top", "SELECT * FROM t ORDER BY net_amount DESC, order_id LIMIT 10"},
		{"latest", "SELECT * FROM t ORDER BY updated_at DESC LIMIT 10"},
		{"byday", "SELECT date(created_at_local), platform, app_version, payment_method, status, count(*) FROM t GROUP BY 1, 2, 3, 4, 5"},
		{"sort", "SELECT order_id, user_id FROM t ORDER BY user_id, net_amount"},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				tabletest.Must(run(data, c[1], scan.Options{MaxRows: 1000}))
			}
		})
	}
}
