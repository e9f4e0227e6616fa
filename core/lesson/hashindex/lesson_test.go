package hashindex

import (
	"testing"

	"github.com/scanlab/scanlab/core/api/apitest"
)

func TestAHashIndexWinsALookupAndLosesARange(t *testing.T) {
	engine := apitest.NewEngine(Operations(), nil)
	one := apitest.Result[View](t, engine, "hash", `{"entries": 16, "actions": ["ascending 5000"], "find": "77"}`)
	if one.HashIndex.Action != 1 || one.Tree.Action != 4 {
		t.Errorf("a lookup: hash index %+v, tree %+v", one.HashIndex, one.Tree)
	}
	many := apitest.Result[View](t, engine, "hash", `{"entries": 16, "actions": ["ascending 5000"], "find": "77", "to": "80"}`)
	if many.HashIndex.Action != many.HashIndex.Pages || many.Tree.Action != 4 {
		t.Errorf("a range: hash index %+v, tree %+v", many.HashIndex, many.Tree)
	}
}
