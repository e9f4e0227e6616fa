package orc

import (
	"testing"

	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/lesson/internal/lessontest"
)

func TestThePartsOfBothFormatsAddUpToWhatIsStoredAndRead(t *testing.T) {
	r := apitest.Result[Result](t, apitest.NewEngine(Operations(), nil), "orc", `{"input": "sample:sales",
		"sql": "SELECT sum(quantity) FROM t WHERE order_num = 501001", "settings": "rowgroup=60000 bloom=order_num"}`)
	var parquet, orc Part
	for _, role := range r.Roles[values:] {
		parquet.Stored += role.Parquet.Stored
		parquet.Read += role.Parquet.Read
		orc.Stored += role.ORC.Stored
		orc.Read += role.ORC.Read
		if role.ORC.Stored == 0 {
			t.Errorf("ORC has no bytes to %q", role.Job)
		}
	}
	lessontest.Equal(t, "Parquet", parquet, Part{Stored: r.Parquet.Result.Scan.StoredBytes, Read: r.Parquet.Result.Scan.Bytes})
	lessontest.Equal(t, "ORC", orc, Part{Stored: r.ORC.Result.Scan.StoredBytes, Read: r.ORC.Result.Scan.Bytes})
	lessontest.Equal(t, "agreement", r.Agree, true)
}
