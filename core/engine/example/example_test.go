package example

import (
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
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
			"SELECT line_no, sum(profit_cents) FROM t WHERE order_date >= DATE '2026-12-01' " +
				"AND order_date <= DATE '2026-12-31' GROUP BY line_no",
			"SELECT line_no, sum(profit_cents) FROM t WHERE line_no = 1 GROUP BY line_no",
		},
	} {
		rows, err := sample.Load(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		d := DefaultsFor(rows)
		if [3]string{d.Partition(), d.Narrow, d.Wide} != want {
			t.Errorf("%s: got %+v", name, d)
		}
	}
}

func TestAFilterBecomesSQLOrSaysWhyNot(t *testing.T) {
	schema := types.Schema{
		{Name: "paid at", Type: types.Of(types.Timestamp)},
		{Name: "who", Type: types.Of(types.Text)},
		{Name: "n", Type: types.Of(types.Int32)},
	}
	for f, want := range map[Filter]string{
		{0, "2026-09-14", "2026-09-14"}: ` WHERE "paid at" >= TIMESTAMP '2026-09-14 00:00:00' ` +
			`AND "paid at" < TIMESTAMP '2026-09-15 00:00:00'`,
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

func TestSomeDaysOfOrdersKeepTheirFirstExample(t *testing.T) {
	day := tabletest.Must(sample.Load("orders/2026-09-14", nil))
	got := For("sample:orders/2026-09-14", day.View().Slice(0, Rows), int64(day.Len()))[0].SQL
	if got != "SELECT sum(items) FROM t WHERE city = 'harbor'" {
		t.Error(got)
	}
}

// numbers returns a table with these columns. All hold the same varied numbers, so only their names differ.
func numbers(names []string) *table.Table {
	var schema types.Schema
	var columns []*vector.Vector
	for _, name := range names {
		v := vector.Of(types.Of(types.Float64))
		for row := range 40 {
			v.Append(types.Value{Float: float64(row%7) + 0.5})
		}
		schema = append(schema, types.Field{Name: name, Type: v.Type})
		columns = append(columns, v)
	}
	return tabletest.Must(table.New(schema, columns...))
}

func TestExamplesAndDefaultsAddUpTheSameQuantityOrNothing(t *testing.T) {
	for names, want := range map[string]string{
		"zip_code,latitude,longitude":                            "",
		"LAT,LONG,start_lng,decimalLongitude,Latitude (deg),x,y": "",
		"PULocationID,userid,Year,trip_number,created_at,经度,编号":  "",
		"temp_max,avg_price,tax_rate,cost_per_unit":              "",
		"lat,passengers,lon":                                     "passengers",
		"number_of_trips,station_id":                             "number_of_trips",
		"year_total,year":                                        "year_total",
		"trip_distance,total_amount,airport_fee,longitude":       "total_amount",
		"delay,distance":                                         "distance",
		"valid,id":                                               "valid",
	} {
		rows := numbers(strings.Split(names, ","))
		d := DefaultsFor(rows)
		queries := []string{d.Total, d.Narrow, d.Wide}
		for _, example := range For("own.csv", rows.View(), int64(rows.Len())) {
			queries = append(queries, example.SQL)
		}
		for _, query := range queries {
			_, rest, _ := strings.Cut(query, "sum(")
			summed, _, _ := strings.Cut(rest, ")")
			if summed != want {
				t.Errorf("%s: %s, want the sum of %q", names, query, want)
			}
		}
	}
}
