package indexes

import (
	"encoding/json"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/typed"
)

var engine = apitest.NewEngine(Operations(), nil)

func query(t *testing.T, sql string, force *int, indexes ...string) QueryResult {
	t.Helper()
	request, _ := json.Marshal(QueryRequest{IndexedOrders: IndexedOrders{Indexes: indexes}, SQL: sql, Force: force})
	return apitest.Result[QueryResult](t, engine, "indexes", string(request))
}

func TestThePlannerPutsEqualityBeforeARangeAndGuessesItsTrips(t *testing.T) {
	for _, store := range []string{"101", "201", "305", "412"} {
		for _, day := range []string{"08", "12"} {
			sql := "SELECT sum(net_amount) FROM t WHERE store_id = " + store + " AND dt >= DATE '2026-09-" + day + "'"
			both := query(t, sql, nil, "dt, store_id", "store_id, dt").Scan.Plan.Paths
			if both[3].Cost >= both[2].Cost {
				t.Errorf("%s: %+v", sql, both)
			}
			alone := query(t, sql, new(2), "dt, store_id").Scan.Plan
			digits := regexp.MustCompile(`about ([\d,]+) trip`).FindStringSubmatch(alone.Paths[2].Reason)[1]
			guess, _ := typed.Number(digits)
			if math.Abs(guess/float64(alone.Trips)-1) > 0.2 {
				t.Errorf("%s: guessed %v trips, and made %d", sql, guess, alone.Trips)
			}
		}
	}
}

func TestEachPresetShowsItsRule(t *testing.T) {
	rules := map[string]struct {
		method source.Method
		reason string
	}{
		"lookup":   {source.Lookup, "trip back"},
		"key":      {source.KeyRange, "No condition limits user_id"},
		"covering": {source.Covering, "no trips"},
		"prefix":   {source.Lookup, "narrows by store_id, dt"},
		"range":    {source.Pushdown, "The range on dt ends"},
		"pushdown": {source.Pushdown, "ends before pickup_code"},
		"skip":     {source.SkipScan, "city has only 4 values"},
		"order":    {source.Ordered, "can stop after about 6 entries"},
		"merge":    {source.Union, "Only one side of an OR"},
		"function": {source.FullScan, "a function of created_at_local"},
		"wildcard": {source.FullScan, "first characters"},
		"cast":     {source.FullScan, "as text"},
		"first":    {source.FullScan, "its first column"},
		"or":       {source.FullScan, "Only one side of an OR"},
		"share":    {source.FullScan, "So many trips"},
	}
	for _, preset := range presets() {
		rule := rules[preset.Name]
		r := query(t, preset.SQL, nil, preset.Indexes...)
		plan := r.Scan.Plan
		helped := r.Scan.Bytes < r.FullScan.Bytes
		if plan.Method != rule.method || helped != preset.Helps || r.Rows[0][0] == nil {
			t.Errorf("%s: method %s, helped %v, rows %v", preset.Name, plan.Method, helped, r.Rows)
		}
		lastIndex := plan.Paths[1+len(preset.Indexes)]
		if !strings.Contains(lastIndex.Reason, rule.reason) {
			t.Errorf("%s: %q does not say %q", preset.Name, lastIndex.Reason, rule.reason)
		}
	}
}

func TestAnIndexInTheTablesOrderWinsForLonger(t *testing.T) {
	lastWin := func(column string) (share float64) {
		for _, p := range apitest.Result[Selectivity](t, engine, "indexSweep", `{"column": "`+column+`"}`).Points {
			if p.Index.Cost < p.Scan.Cost {
				share = p.Share
			}
		}
		return share
	}
	scattered, ordered := lastWin("user_id"), lastWin("created_at_local")
	if scattered < 0.001 || scattered > 0.02 || ordered < 0.09 || ordered > 0.3 {
		t.Errorf("the index on user_id wins up to %v, and that on the time up to %v", scattered, ordered)
	}
}

func TestColumnsMayHaveABracketAtEitherEnd(t *testing.T) {
	for _, list := range []string{"city, dt", "(city, dt)", "(city, dt", " city,dt ) ", "city、dt"} {
		paths := query(t, "SELECT count(*) FROM t WHERE city = 'harbor'", nil, list).Scan.Plan.Paths
		if paths[2].Name != "index (city, dt)" {
			t.Errorf("%q gives the %s", list, paths[2].Name)
		}
	}
}

func TestAnErrorNamesTheFieldAtFault(t *testing.T) {
	for _, c := range []struct{ operation, request, field string }{
		{"indexes", `{"indexes": ["cty"]}`, "indexes"},
		{"indexes", `{"sql": "SELECT nothing FROM t"}`, "sql"},
		{"indexSweep", `{"column": "x"}`, "column"},
		{"indexUpkeep", `{"updated": "x"}`, "updated"},
	} {
		if got := apitest.Failure(t, engine, c.operation, c.request); got.Field != c.field {
			t.Errorf("%s %s: %+v", c.operation, c.request, got)
		}
	}
}
