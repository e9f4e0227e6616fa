package height

import (
	"fmt"
	"testing"

	"github.com/scanlab/scanlab/core/api/apitest"
)

var engine = apitest.NewEngine(Operations(), nil)

func TestTheDefaultsGiveThePublishedFigures(t *testing.T) {
	h := apitest.Result[Heights](t, engine, "height", `{}`)
	if got := fmt.Sprint(h.RowsPerLeaf, h.FanOut, h.BPlus, len(h.Classic), len(h.Binary)); got != "76 960 [1 58 55485] 4 23" {
		t.Error(got)
	}
	if h.LeafBytes != 55485*16384 || h.UpperBytes != 59*16384 || h.Holds[2] != 76*960*960 {
		t.Errorf("%+v", h)
	}
}

func TestTheLargestTableHasSixLevels(t *testing.T) {
	h := apitest.Result[Heights](t, engine, "height", `{"rows": 1000000000000000}`)
	if len(h.BPlus) != 6 {
		t.Error(h.BPlus)
	}
}

func TestAnErrorNamesTheFieldAtFault(t *testing.T) {
	for field, value := range map[string]int{"rowBytes": 20000, "keyBytes": 9000, "fill": 0} {
		if got := apitest.Failure(t, engine, "height", fmt.Sprintf("{%q: %d}", field, value)); got.Field != field {
			t.Errorf("%s: %+v", field, got)
		}
	}
}
