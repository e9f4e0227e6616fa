package treeexplorer

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/api"
	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/engine/bplustree"
)

var engine = apitest.NewEngine(Operations(), nil)

func viewOf(t *testing.T, request string) View {
	t.Helper()
	return apitest.Result[View](t, engine, "btree", request)
}

func TestTheOutcomesGiveThePublishedReads(t *testing.T) {
	for _, c := range []struct{ request, want string }{
		{`{"find": "4158971"}`, "Found 4158971 among 5,711 keys by reading 5 pages."},
		{`{"find": "4,158,971", "entries": 64}`, "by reading 3 pages"},
		{`{"find": "4156200", "to": "4158199", "entries": 64}`, "2,000 keys from 4156200 to 4158199 by reading 34 pages: 3 on the way"},
		{`{"find": "A1024"}`, "A1024 is a pickup code, not an order id"},
		{`{"find": "7"}`, "7 is not one of these order ids"},
		{`{"start": "1000000", "find": "15"}`, "15 is not in the tree. Only one leaf could hold it, so the search read just 7 pages"},
		{`{"start": "empty", "actions": ["insert 1 2 2"]}`, "The tree rewrote 1 key that it already held"},
		{`{"start": "empty", "actions": ["insert a/1 b/1 b/2 c/1"], "find": "b"}`, "Found 2 keys that start with b"},
		{`{"start": "9", "repeats": true, "actions": ["insert 20 20 20", "delete 20"], "find": "20"}`, "Found 3 keys"},
		{`{"start": "empty", "actions": ["random 500", "drop 499"]}`, "The height went from 4 to 1."},
		{`{"start": "1000", "pageBytes": 1080, "rowBytes": 100, "find": "10"}`, "by reading 3 pages"},
	} {
		steps := viewOf(t, c.request).Steps
		outcome := steps[len(steps)-1]
		if !strings.Contains(outcome, c.want) {
			t.Errorf("%s: %q does not say %q", c.request, outcome, c.want)
		}
	}
}

func TestAStepShowsThePageThatIsAboutToSplit(t *testing.T) {
	const request = `{"start": "empty", "entries": 3, "actions": ["insert 1 2 3", "insert 4"], "step": %d}`
	before := viewOf(t, fmt.Sprintf(request, 2)).Levels
	if len(before) != 1 || len(before[0].Boxes[0].Cells) != 4 || before[0].Boxes[0].Fill <= 1 {
		t.Errorf("before the split: %+v", before)
	}
	after := viewOf(t, fmt.Sprintf(request, 3)).Levels
	if len(after) != 2 || after[0].Boxes[0].Cells[1].Key != "3" || after[1].Boxes[1].State != "new" {
		t.Errorf("after the split: %+v", after)
	}
}

func drawRequest(t *rapid.T) Request {
	action := rapid.Custom(func(t *rapid.T) string {
		forms := []string{"insert %d", "delete %d0", "random %d", "drop %d", "ascending %d", "range %d..900"}
		return fmt.Sprintf(rapid.SampledFrom(forms).Draw(t, "verb"), rapid.IntRange(1, 70).Draw(t, "n"))
	})
	r := Request{Start: rapid.SampledFrom([]string{"empty", "20", "400"}).Draw(t, "start")}
	r.Entries = rapid.IntRange(3, 30).Draw(t, "entries")
	r.Actions = rapid.SliceOfN(action, 0, 4).Draw(t, "actions")
	r.Step = rapid.IntRange(0, 20).Draw(t, "step")
	r.Width = rapid.IntRange(30, 150).Draw(t, "width")
	r.Focus = bplustree.PageID(rapid.IntRange(-200, 200).Draw(t, "focus"))
	return r
}

func TestEveryPictureAccountsForEveryPageAndJoinsItsPath(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		request, _ := json.Marshal(drawRequest(rt))
		v := viewOf(t, string(request))
		var children []bplustree.PageID
		for depth, level := range v.Levels {
			pages := 0
			pointedTo := children
			children = nil
			for _, box := range level.Boxes {
				walked := depth == len(v.Levels)-1 && box.State == "read" && v.Action.Reads > len(v.Levels)
				pages += max(1, box.Folded)
				if depth > 0 && box.Open && !walked && !slices.Contains(pointedTo, box.Page) {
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

func TestAnErrorNamesTheFieldAtFault(t *testing.T) {
	for field, request := range map[string]string{
		"entries":   `{"entries": 2}`,
		"start":     `{"start": "many"}`,
		"to":        `{"find": "9", "to": "1"}`,
		"actions":   `{"actions": ["random -1"]}`,
		"pageBytes": `{"pageBytes": 200, "rowBytes": 100}`,
	} {
		if got := apitest.Failure(t, engine, "btree", request); got.Field != field {
			t.Errorf("%s: %+v", request, got)
		}
	}
}

func BenchmarkInsertAmongAMillionKeys(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		request := fmt.Appendf(nil, `{"start": "1000000", "actions": ["insert %d5"]}`, i)
		if _, failure := engine.Call("btree", request, api.Hooks{}); failure != nil {
			b.Fatal(failure)
		}
	}
}
