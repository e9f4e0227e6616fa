package bloomfilter

import (
	"fmt"
	"math"
	"testing"

	"github.com/scanlab/scanlab/core/api/apitest"
)

var engine = apitest.NewEngine(Operations(), nil)

func TestAFilterErrsAsOftenAsPredicted(t *testing.T) {
	v := apitest.Result[View](t, engine, "bloom", `{"keys": 20000, "probe": 5}`)
	for _, r := range v.Curve {
		if math.Abs(r.Measured-r.Predicted) > 0.1*r.Predicted+0.0003 {
			t.Errorf("%+v", r)
		}
	}
	wrong := apitest.Result[View](t, engine, "bloom", fmt.Sprintf(`{"keys": 20000, "probe": %d}`, v.FalsePositive))
	if v.Verdict != "present" || wrong.Verdict != "false positive" {
		t.Errorf("the verdicts are %q and %q", v.Verdict, wrong.Verdict)
	}
}

func TestAFilterNeedsAKey(t *testing.T) {
	if got := apitest.Failure(t, engine, "bloom", `{"keys": 0}`); got.Field != "keys" {
		t.Errorf("%+v", got)
	}
}
