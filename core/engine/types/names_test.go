package types_test

import (
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/types"
)

func TestRepeatedNamesAreNumberedAndWrittenOnesAreKept(t *testing.T) {
	for _, c := range []struct{ written, unique, header string }{
		{"a,b", "a,b", "a,b"},
		{"a,a,a", "a,a_1,a_2", "a,a_1,a_2"},
		{"a,a,a_1,a", "a,a_2,a_1,a_3", "a,a_2,a_1,a_3"},
		{"a,A", "a,A", "a,A"},
		{",x,", ",x,_1", "column0,x,column2"},
		{",column0", ",column0", "column0_1,column0"},
	} {
		written := strings.Split(c.written, ",")
		if got := strings.Join(types.UniqueNames(written), ","); got != c.unique {
			t.Errorf("UniqueNames(%s) = %s, want %s", c.written, got, c.unique)
		}
		if got := strings.Join(types.HeaderNames(written), ","); got != c.header {
			t.Errorf("HeaderNames(%s) = %s, want %s", c.written, got, c.header)
		}
	}
}
