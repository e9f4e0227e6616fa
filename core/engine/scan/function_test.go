package scan_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/scan/expr"
)

// calls has a call of each function, and its answer. No two have the same answer, so none can pass with another's code.
var calls = map[string]struct{ arguments, want string }{
	"count":      {"n", "3"},
	"sum":        {"n", "21"},
	"min":        {"n", "2"},
	"max":        {"n", "15"},
	"avg":        {"n", "7.0"},
	"date_trunc": {"'month', ts", "2026-09-01 00:00:00"},
	"date":       {"ts", "2026-09-14"},
	"year":       {"ts", "2026"},
	"month":      {"ts", "9"},
	"day":        {"ts", "14"},
	"hour":       {"ts", "8"},
	"lower":      {"s", "élan zoo"},
	"upper":      {"s", "ÉLAN ZOO"},
}

func TestEveryFunctionGivesItsOwnAnswerAndChecksItsArguments(t *testing.T) {
	view := tableOf("n int64 = 4 | 2 | NULL | 15", "ts timestamp = 2026-09-14 08:47:26 |  |  | ", "s text = Élan zOo |  |  | ")
	data := memory{View: view, group: 9, page: 9}.dataset()
	names := expr.FunctionNames()
	if tested := slices.Sorted(maps.Keys(calls)); !slices.Equal(tested, slices.Sorted(slices.Values(names))) {
		t.Fatalf("the functions are %v, but the test has calls of %v", names, tested)
	}
	for name, c := range calls {
		call := func(arguments string) string { return answer(data, "SELECT "+name+"("+arguments+") FROM t LIMIT 1") }
		if got := call(c.arguments); got != c.want {
			t.Errorf("%s(%s) gives %s, want %s", name, c.arguments, got, c.want)
		}
		if got := call(c.arguments + ", 1"); !strings.HasPrefix(got, name+" takes ") {
			t.Errorf("%s with an extra argument gives %s", name, got)
		}
		onNull := "NULL"
		if name == "count" {
			onNull = "0"
		} else if got := call(""); !strings.HasPrefix(got, name+" takes ") {
			t.Errorf("%s with no argument gives %s", name, got)
		}
		last := strings.LastIndex(c.arguments, " ") + 1
		if got := call(c.arguments[:last] + "NULL"); got != onNull {
			t.Errorf("%s of null gives %s, want %s", name, got, onNull)
		}
	}
}
