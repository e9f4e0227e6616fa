package api_test

import (
	"encoding/json"
	"fmt"
	. "github.com/scanlab/scanlab/core/api"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/typed"
	"github.com/scanlab/scanlab/core/lesson/bloomlab"
	"github.com/scanlab/scanlab/core/lesson/explorer"
	"github.com/scanlab/scanlab/core/lesson/hashlab"
	"github.com/scanlab/scanlab/core/lesson/height"
	"github.com/scanlab/scanlab/core/lesson/indexlab"
	"github.com/scanlab/scanlab/core/lesson/lsmlab"
)

func mentions(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%q does not say %q", text, want)
	}
}

func outcome(t *testing.T, request string) (explorer.TreeView, string) {
	t.Helper()
	v := calculate[explorer.TreeView](t, "btree", request)
	return v, v.Steps[len(v.Steps)-1]
}

func TestTheExplorerGivesThePublishedReads(t *testing.T) {
	for request, want := range map[string]string{
		`{"find": "4158971"}`:                                                    "Found 4158971 among 5,711 keys by reading 5 pages.",
		`{"find": "4,158,971", "entries": 64}`:                                   "by reading 3 pages",
		`{"find": "4156200", "to": "4158199", "entries": 64}`:                    "Found 2,000 keys from 4156200 to 4158199 by reading 34 pages: 3 on the way down",
		`{"find": "A1024"}`:                                                      "A1024 is a pickup code, not an order id",
		`{"find": "7"}`:                                                          "7 is not one of these order ids",
		`{"start": "1000000", "find": "15"}`:                                     "15 is not in the tree. It could be in only one leaf, so reading 7 pages",
		`{"start": "empty", "actions": ["insert 1 2 2"]}`:                        "Already in the tree, and only rewritten: 1 key",
		`{"start": "empty", "actions": ["insert a/1 b/1 b/2 c/1"], "find": "b"}`: "Found 2 keys that start with b",
		`{"start": "9", "repeats": true, "actions": ["insert 20 20 20", "delete 20"], "find": "20"}`: "Found 3 keys",
		`{"start": "empty", "actions": ["random 500", "drop 499"]}`:                                  "The height went from 4 to 1.",
		`{"start": "1000", "pageBytes": 1080, "rowBytes": 100, "find": "10"}`:                        "by reading 3 pages",
	} {
		_, sentence := outcome(t, request)
		mentions(t, sentence, want)
	}
}

func TestAStepShowsThePageThatIsAboutToSplit(t *testing.T) {
	const request = `{"start": "empty", "entries": 3, "actions": ["insert 1 2 3", "insert 4"], "step": %d}`
	before, _ := outcome(t, fmt.Sprintf(request, 2))
	after, _ := outcome(t, fmt.Sprintf(request, 3))
	figure(t, "before", []any{len(before.Levels), len(before.Levels[0].Boxes[0].Cells), before.Levels[0].Boxes[0].Fill > 1}, []any{1, 4, true})
	figure(t, "after", []any{len(after.Levels), after.Levels[0].Boxes[0].Cells[1].Key, after.Levels[1].Boxes[1].State}, []any{2, "3", "new"})
}

func TestEveryPictureAccountsForEveryPageAndJoinsItsPath(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		action := rapid.Custom(func(rt *rapid.T) string {
			return fmt.Sprintf(rapid.SampledFrom([]string{"insert %d", "delete %d0", "random %d", "drop %d", "ascending %d", "range %d..900"}).Draw(rt, "verb"), rapid.IntRange(1, 70).Draw(rt, "n"))
		})
		r := TreeRequest{Start: rapid.SampledFrom([]string{"empty", "20", "400"}).Draw(rt, "start")}
		r.Entries = rapid.IntRange(3, 30).Draw(rt, "entries")
		r.Actions = rapid.SliceOfN(action, 0, 4).Draw(rt, "actions")
		r.Step = rapid.IntRange(0, 20).Draw(rt, "step")
		r.Width, r.Focus = rapid.IntRange(30, 150).Draw(rt, "width"), bplustree.PageID(rapid.IntRange(-200, 200).Draw(rt, "focus"))
		request, _ := json.Marshal(r)
		v, _ := outcome(t, string(request))
		var children []bplustree.PageID
		for depth, level := range v.Levels {
			pages, parents := 0, children
			children = nil
			for _, box := range level.Boxes {
				walked := depth == len(v.Levels)-1 && box.State == "read" && v.Action.Reads > len(v.Levels)
				pages += max(1, box.Folded)
				if depth > 0 && box.Open && !walked && !slices.Contains(parents, box.Page) {
					rt.Fatalf("%s: nothing points to page %d", request, box.Page)
				}
				for _, cell := range box.Cells {
					children = append(children, cell.Child)
				}
			}
			if pages != level.Pages || len(level.Boxes) > 12 && !v.Whole {
				rt.Fatalf("%s: level %d draws %d of %d pages in %d boxes", request, depth, pages, level.Pages, len(level.Boxes))
			}
		}
	})
}

func TestTheHeightCalculatorGivesThePublishedFigures(t *testing.T) {
	h := calculate[height.Heights](t, "height", `{}`)
	figure(t, "figures", fmt.Sprint(h.RowsPerLeaf, h.FanOut, h.BPlus, len(h.Classic), len(h.Binary)), "76 960 [1 58 55485] 4 23")
	figure(t, "bytes", []float64{h.LeafBytes, h.UpperBytes, h.Holds[2]}, []float64{55485 * 16384, 59 * 16384, 76 * 960 * 960})
	figure(t, "the largest table", len(calculate[height.Heights](t, "height", `{"rows": 1000000000000000}`).BPlus), 6)
}

func TestThePlannerPutsEqualityBeforeARangeAndGuessesItsTrips(t *testing.T) {
	plan := func(where string, force *int, indexes ...string) *source.Plan {
		sql := "SELECT sum(net_amount) FROM t WHERE " + where
		request, _ := json.Marshal(IndexLabRequest{IndexedOrders: IndexedOrders{Indexes: indexes}, SQL: sql, Force: force})
		return calculate[IndexLabResult](t, "indexes", string(request)).Scan.Plan
	}
	for _, store := range []string{"101", "201", "305", "412"} {
		for _, day := range []string{"08", "12"} {
			where := "store_id = " + store + " AND dt >= DATE '2026-09-" + day + "'"
			if both := plan(where, nil, "dt, store_id", "store_id, dt").Paths; both[3].Cost >= both[2].Cost {
				t.Errorf("%s: %+v", where, both)
			}
			alone := plan(where, new(2), "dt, store_id")
			digits := regexp.MustCompile(`about ([\d,]+) trip`).FindStringSubmatch(alone.Paths[2].Reason)[1]
			guess, _ := typed.Number(digits)
			if math.Abs(guess/float64(alone.Trips)-1) > 0.2 {
				t.Errorf("%s: guessed %v trips, and made %d", where, guess, alone.Trips)
			}
		}
	}
}

func TestEachPresetShowsItsRule(t *testing.T) {
	rules := map[string]struct {
		method source.Method
		reason string
	}{
		"lookup": {source.Lookup, "trip back"}, "key": {source.KeyRange, "No condition limits user_id"}, "covering": {source.Covering, "no trips"},
		"prefix": {source.Lookup, "narrows by store_id, dt"}, "range": {source.Pushdown, "The range on dt ends"}, "pushdown": {source.Pushdown, "ends before pickup_code"},
		"skip": {source.SkipScan, "city has only 4 values"}, "order": {source.Ordered, "can stop after about 6 entries"},
		"merge": {source.Union, "Only one side of an OR"}, "function": {source.FullScan, "a function of created_at_local"},
		"wildcard": {source.FullScan, "first characters"}, "cast": {source.FullScan, "as text"}, "first": {source.FullScan, "its first column"},
		"or": {source.FullScan, "Only one side of an OR"}, "share": {source.FullScan, "So many trips"},
	}
	for _, preset := range indexlab.Presets() {
		request, _ := json.Marshal(IndexLabRequest{IndexedOrders: IndexedOrders{Indexes: preset.Indexes}, SQL: preset.SQL})
		r := calculate[IndexLabResult](t, "indexes", string(request))
		plan := r.Scan.Plan
		figure(t, preset.Name, []any{plan.Method, r.Scan.Bytes < r.FullScan.Bytes, r.Rows[0][0] != nil}, []any{rules[preset.Name].method, preset.Helps, true})
		mentions(t, plan.Paths[1+len(preset.Indexes)].Reason, rules[preset.Name].reason)
	}
}

func TestAnIndexInTheTablesOrderWinsForLonger(t *testing.T) {
	lastWin := func(column string) (share float64) {
		for _, p := range calculate[indexlab.Selectivity](t, "indexSweep", `{"column": "`+column+`"}`).Points {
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

func TestAnLsmTreeTradesReadsForWrites(t *testing.T) {
	costs := calculate[lsmlab.LsmView](t, "lsm", `{"memtable": 128, "entries": 32, "ratio": 4, "bloom": 0, "actions": ["random 15000", "update 5000"]}`).Costs
	levelled := costs[0]
	tiered := costs[1]
	bplus := costs[2]
	if *tiered.Write >= *levelled.Write || *levelled.Write >= *bplus.Write || *bplus.Miss != 1 || *levelled.Miss <= 1 || *tiered.Miss <= *levelled.Miss {
		text, _ := json.Marshal(costs)
		t.Error(string(text))
	}
	v := calculate[lsmlab.LsmView](t, "lsm", `{"actions": ["insert 1 2 3 4", "delete 2"], "find": "2"}`)
	mentions(t, v.Steps[len(v.Steps)-1], "tombstone")
	figure(t, "the hidden version", v.Levels[0].Runs[0][0].Keys[1], lsmlab.LsmEntry{Key: 2, Stale: true, Marked: true})
}

func TestAHashIndexWinsALookupAndLosesARange(t *testing.T) {
	one := calculate[hashlab.HashView](t, "hash", `{"entries": 16, "actions": ["ascending 5000"], "find": "77"}`)
	many := calculate[hashlab.HashView](t, "hash", `{"entries": 16, "actions": ["ascending 5000"], "find": "77", "to": "80"}`)
	figure(t, "reads", []int{one.HashIndex.Action, one.Tree.Action, many.HashIndex.Action, many.Tree.Action}, []int{1, 4, many.HashIndex.Pages, 4})
}

func TestABloomFilterErrsAsOftenAsPredicted(t *testing.T) {
	v := calculate[bloomlab.BloomView](t, "bloom", `{"keys": 20000, "probe": 5}`)
	for _, r := range v.Curve {
		if math.Abs(r.Measured-r.Predicted) > 0.1*r.Predicted+0.0003 {
			t.Errorf("%+v", r)
		}
	}
	wrong := calculate[bloomlab.BloomView](t, "bloom", fmt.Sprintf(`{"keys": 20000, "probe": %d}`, v.Impostor))
	figure(t, "verdicts", []string{v.Verdict, wrong.Verdict}, []string{"present", "false positive"})
}

func TestTheIndexLessonsBlameTheFieldAtFault(t *testing.T) {
	for _, c := range [][3]string{
		{"btree", `{"entries": 2}`, "entries"}, {"btree", `{"start": "many"}`, "start"}, {"btree", `{"find": "9", "to": "1"}`, "to"}, {"btree", `{"actions": ["random -1"]}`, "actions"},
		{"btree", `{"pageBytes": 200, "rowBytes": 100}`, "pageBytes"}, {"height", `{"rowBytes": 20000}`, "rowBytes"}, {"height", `{"keyBytes": 9000}`, "keyBytes"}, {"height", `{"fill": 0}`, "fill"},
		{"lsm", `{"find": "pear"}`, "find"}, {"lsm", `{"actions": ["random 20000"]}`, "actions"}, {"bloom", `{"keys": 0}`, "keys"},
		{"indexes", `{"indexes": ["cty"]}`, "indexes"}, {"indexes", `{"sql": "SELECT nothing FROM t"}`, "sql"}, {"indexSweep", `{"column": "x"}`, "column"}, {"indexUpkeep", `{"updated": "x"}`, "updated"},
	} {
		if _, failure := lessonEngine.Call(c[0], []byte(c[1]), Hooks{}); failure == nil || failure.Field != c[2] {
			t.Errorf("%s %s: %+v", c[0], c[1], failure)
		}
	}
}

func BenchmarkExplorerOnAMillionKeys(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		if _, failure := lessonEngine.Call("btree", fmt.Appendf(nil, `{"start": "1000000", "actions": ["insert %d5"]}`, i), Hooks{}); failure != nil {
			b.Fatal(failure)
		}
	}
}
