package api_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/explain/bytemap"
)

var sampleEngine = apitest.NewEngine(nil, nil)

func comparing(t *testing.T, input, sql, reader string, layouts ...string) api.Comparison {
	t.Helper()
	question := api.Question{Input: api.Input{Input: input}, SQL: sql, Reader: reader}
	request := api.CompareRequest{Question: question, Layouts: layouts, Maps: true}
	c, failure := apitest.Ask[api.Comparison](t, sampleEngine, "compare", request)
	if failure != nil || !c.Agree {
		t.Fatalf("%s on %v: agree %v, %v", sql, layouts, c.Agree, failure)
	}
	return c
}

const oneProductOneDay = "SELECT sum(amount_cents) FROM t WHERE order_date = DATE '2027-01-15' AND product_code = 0"

func TestEveryLayoutOfTheSalesGivesTheSameSum(t *testing.T) {
	layouts := append([]string{"parquet sort=order_date rowgroup=12000", "parquet sort=shuffle rowgroup=12000"}, format.Names()...)
	c := comparing(t, "sample:sales", oneProductOneDay, "", layouts...)
	for _, l := range c.Layouts {
		if got := *l.Result.Rows[0][0]; got != "2660000" {
			t.Errorf("%s gives %s", l.Layout, got)
		}
	}
	sorted, shuffled := c.Layouts[0].Result.Scan.Groups, c.Layouts[1].Result.Scan.Groups
	if sorted != (api.Tally{Read: 1, Total: 18}) || shuffled != (api.Tally{Read: 18, Total: 18}) {
		t.Errorf("sorted reads %v, and shuffled %v", sorted, shuffled)
	}
	if map0, _ := json.Marshal(c.Layouts[0].Map); !strings.Contains(string(map0), "order_date: max 2026-09-29 is below 2027-01-15") {
		t.Errorf("no reason can be checked in %.600s", map0)
	}
}

func addUp(t *testing.T, parts []bytemap.Part, states map[string]int64) {
	t.Helper()
	for _, p := range parts {
		var length int64
		for _, s := range p.Shares {
			states[s.State], length = states[s.State]+s.Bytes, length+s.Bytes
		}
		for _, child := range p.Parts {
			length += child.Length
		}
		addUp(t, p.Parts, states)
		if length != p.Length {
			t.Errorf("%s has %d bytes, but its parts have %d", p.Label, p.Length, length)
		}
	}
}

func TestAMapLightsExactlyTheBytesThatTheMeterCounted(t *testing.T) {
	layouts := append(format.Names(),
		"csv codec=gzip partition=city",
		"parquet sort=user_id rowgroup=900 page=512 bloom=user_id",
		"parquet partition=store_id,hour(created_at_utc)",
		"orc rowgroup=2000")
	for _, sql := range []string{"SELECT sum(items) FROM t WHERE order_id = 4158971 AND city <> 'harbor'", "SELECT * FROM t LIMIT 3"} {
		for _, reader := range []string{"", "gap=2KB stats=off"} {
			for _, l := range comparing(t, "sample:orders/2026-09-14", sql, reader, layouts...).Layouts {
				states, s := map[string]int64{}, l.Result.Scan
				addUp(t, l.Map.Parts, states)
				lit := states[bytemap.Needed] + states[bytemap.Unneeded] + states[bytemap.Metadata]
				if lit != s.Bytes || states[bytemap.Metadata] != s.MetadataBytes || lit+states[bytemap.Skipped] != s.StoredBytes {
					t.Errorf("%s, %s, %q: the map has %v, and the meter %d + %d of %d",
						l.Layout, sql, reader, states, s.DataBytes, s.MetadataBytes, s.StoredBytes)
				}
			}
		}
	}
}

func TestALimitThatFixesNoRowsIsNoDisagreement(t *testing.T) {
	c := comparing(t, "sample:meters", "SELECT subscriber FROM t LIMIT 2", "", "csv", "csv sort=shuffle")
	if !c.DependsOnOrder || c.Layouts[0].Result.Checksum == c.Layouts[1].Result.Checksum {
		t.Errorf("got %+v", c)
	}
}

func TestEveryExampleRuns(t *testing.T) {
	for _, input := range []string{"sample:meters", "sample:orders/2026-09-14", "sample:sales"} {
		request := api.DescribeRequest{Input: api.Input{Input: input}, Rows: 3}
		d, failure := apitest.Ask[api.Description](t, sampleEngine, "describe", request)
		if failure != nil || len(d.Rows) != 3 || len(d.Examples) < 3 {
			t.Fatalf("%s: %v, %+v", input, failure, d)
		}
		for _, e := range d.Examples {
			if c := comparing(t, input, e.SQL, "", e.Layouts...); c.Layouts[0].Result.RowCount == 0 {
				t.Errorf("%s finds nothing", e.SQL)
			}
		}
	}
}

func TestAnErrorNamesItsField(t *testing.T) {
	for field, change := range map[string]map[string]any{
		"input": {"input": "sample:sale"}, "sql": {"sql": "SELECT m4 FROM t"}, "reader": {"reader": "stat=off"},
		"layouts.1": {"layouts": []string{"csv", "csv sort=m4"}}, "maxRows": {"maxRows": "all"},
	} {
		request := map[string]any{"input": "sample:meters", "sql": "SELECT m3 FROM t"}
		for key, value := range change {
			request[key] = value
		}
		if _, failure := apitest.Ask[any](t, sampleEngine, "compare", request); failure == nil || !strings.HasSuffix(failure.Field, field) {
			t.Errorf("%v: got %+v", change, failure)
		}
	}
}

func TestPastTheBudgetASampleIsOfferedAndExtrapolated(t *testing.T) {
	request := api.QueryRequest{Question: api.Question{Input: api.Input{Input: "sample:sales"}, SQL: oneProductOneDay}, Layout: "jsonl"}
	small := api.NewEngine(api.BasicOperations(), nil, 20<<20)
	_, failure := apitest.Ask[any](t, small, "query", request)
	if failure == nil || failure.Sample == 0 {
		t.Fatalf("got %+v", failure)
	}
	whole, _ := apitest.Ask[api.QueryResult](t, sampleEngine, "query", request)
	request.Sample = failure.Sample
	sampled, failure := apitest.Ask[api.QueryResult](t, small, "query", request)
	if failure != nil || sampled.Extrapolated == nil || whole.Extrapolated != nil {
		t.Fatalf("got %v, %+v", failure, sampled)
	}
	if ratio := float64(sampled.Extrapolated.Bytes) / float64(whole.Scan.Bytes); ratio < 0.98 || ratio > 1.02 {
		t.Errorf("the extrapolation is %g of the truth", ratio)
	}
}
