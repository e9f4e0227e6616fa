package starter

import (
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/table"
)

func TestTheSamplesOpenOnTheirPublishedExperiments(t *testing.T) {
	for name, want := range map[string][3]string{
		"meters": {
			"period,region",
			"SELECT region, sum(m3) FROM t WHERE period = '2026-07' GROUP BY region",
			"SELECT region, sum(m3) FROM t WHERE type = 'commercial' GROUP BY region",
		},
		"orders/2026-09-07..2026-09-20": {
			"dt,city",
			"SELECT city, sum(net_amount) FROM t WHERE dt = DATE '2026-09-14' GROUP BY city",
			"SELECT city, sum(net_amount) FROM t WHERE status = 'cancelled' GROUP BY city",
		},
		"sales": {
			"month(order_date),line_no",
			"SELECT line_no, sum(profit_cents) FROM t WHERE order_date >= DATE '2026-12-01' AND order_date <= DATE '2026-12-31' GROUP BY line_no",
			"SELECT line_no, sum(profit_cents) FROM t WHERE line_no = 1 GROUP BY line_no",
		},
	} {
		rows, err := sample.Load(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		if s := For(rows); [3]string{s.Partition(), s.Narrow, s.Wide} != want {
			t.Errorf("%s: got %+v", name, s)
		}
	}
}

func TestAFilterBecomesSQLOrSaysWhyNot(t *testing.T) {
	schema := table.Schema{{Name: "paid at", Type: table.Of(table.Timestamp)}, {Name: "who", Type: table.Of(table.Text)}, {Name: "n", Type: table.Of(table.Int32)}}
	for f, want := range map[Filter]string{
		{0, "2026-09-14", "2026-09-14"}: ` WHERE "paid at" >= TIMESTAMP '2026-09-14 00:00:00' AND "paid at" < TIMESTAMP '2026-09-15 00:00:00'`,
		{0, "2026-09-15", "2026-09-14"}: "runs backwards",
		{0, "", "yesterday"}:            "is not a date",
		{1, "O'Hare", "O'Hare"}:         ` WHERE who = 'O''Hare'`,
		{2, "", "7"}:                    ` WHERE n <= 7`,
		{2, "1 OR true", ""}:            "whose type is int32",
	} {
		got, err := f.Where(schema)
		if err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %q, %v; want %q", f, got, err, want)
		}
	}
}
