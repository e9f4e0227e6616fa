package gate

import (
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/api/apitest"
)

var engine = apitest.NewEngine(Operations(), nil)

func TestTheGateCatchesTwoOfSixAndMoreChecksCatchTheRest(t *testing.T) {
	r := apitest.Result[AccidentsResult](t, engine, "accidents", "{}")
	const want = "The gate catches 2 of 6 accidents. Of the 400 readings that it rejects, 400 still hold their measurement."
	if r.Summary != want || !slices.Equal(r.Caught, []string{"schema_changed", "type_drift"}) {
		t.Errorf("%q, with %v caught", r.Summary, r.Caught)
	}
	r = apitest.Result[AccidentsResult](t, engine, "accidents", `{"checks": ["unique", "count", "range"]}`)
	if len(r.Caught) != 6 {
		t.Errorf("every check together catches %v", r.Caught)
	}
}

func TestOwnRecordsTakeTheirContractFromTheFirst(t *testing.T) {
	r := apitest.Result[RecordsResult](t, engine, "gate", `{"records": "\ufeff{\"n\": 1}\r\n{\"n\": \"2\"}\n{}"}`)
	if r.Contract != "n:integer" || r.Written != 1 || r.Rejected != 2 || r.Recoverable != 1 {
		t.Errorf("%+v", r)
	}
}

func TestAnErrorNamesTheFieldAtFault(t *testing.T) {
	for _, c := range []struct{ operation, request, field, says string }{
		{"accidents", `{"period": "July"}`, "period", "2026-01 to 2026-12"},
		{"accidents", `{"checks": ["magic"]}`, "checks", "unique"},
		{"gate", `{"records": " "}`, "records", "no records"},
		{"gate", `{"records": "a,b"}`, "records", "not a JSON object"},
		{"gate", `{"records": "{}", "contract": "a:float"}`, "contract", "no type"},
	} {
		got := apitest.Failure(t, engine, c.operation, c.request)
		if got.Field != c.field || !strings.Contains(got.Message, c.says) {
			t.Errorf("%s %s: %+v", c.operation, c.request, got)
		}
	}
}

func BenchmarkAccidents(b *testing.B) {
	for b.Loop() {
		apitest.Result[AccidentsResult](b, engine, "accidents", "{}")
	}
}
