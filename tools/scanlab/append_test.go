package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestAppendAddsRowsAndChangesNoByte(t *testing.T) {
	folder := t.TempDir()
	csv := func(text string) string { return save(t, filepath.Join(folder, "rows.csv"), text) }
	file := filepath.Join(folder, "t.seg")
	succeeds(t, "write", csv("city,price\nharbor,1.25\n"), file, "--layout", "segments")
	before, _ := os.ReadFile(file)
	fails(t, "the file's are city, price", "append", csv("city\nharbor\n"), file)
	fails(t, `column "price": cheap can't be read`, "append", csv("city,price\nharbor,cheap\n"), file)
	fails(t, "1.255 can't be read", "append", csv("city,price\nharbor,1.255\n"), file)
	fails(t, "segments file", "append", file, csv("city,price\nharbor,1.25\n"))
	succeeds(t, "append", csv("price,city\n2,oldtown\n,harbor\n"), file)
	after, _ := os.ReadFile(file)
	got := answer(t, file, "SELECT count(*), sum(price) FROM t")
	if got != "3 3.25" || !bytes.HasPrefix(after, before) {
		t.Errorf("the count and the sum are %s", got)
	}
}

func TestTwoWorkersReadWhatOneDoes(t *testing.T) {
	file := filepath.Join(t.TempDir(), "t.seg")
	succeeds(t, "write", "sample:sales", file, "--layout", "segments")
	succeeds(t, "append", file, file)
	succeeds(t, "append", "sample:sales", file)
	const sql = "SELECT sum(amount_cents) FROM t"
	one, two := queried(t, file, sql, "--workers", "1"), queried(t, file, sql, "--workers", "2")
	if *two.Rows[0][0] != "5328000000" || len(two.Scan.Workers) != 2 || len(one.Scan.Workers) != 0 || two.Scan.Bytes != one.Scan.Bytes {
		t.Errorf("two workers give %s with %+v; one reads %+v", *two.Rows[0][0], two.Scan, one.Scan)
	}
	fails(t, "--workers takes a number from 1 to 64", "query", file, sql, "--workers", "0")
}

func TestAnUnfinishedAppendGivesACautionUntilTheNextOne(t *testing.T) {
	inTable(t)
	for _, file := range []string{"t.seg", "no-extension"} {
		succeeds(t, "write", "cities.csv", file, "--layout", "segments")
		before := len(snapshot(t)[file])
		succeeds(t, "append", "cities.csv", file)
		whole := snapshot(t)[file]
		for size := before + 1; size < len(whole); size += 7 {
			save(t, file, whole[:size])
			torn := queried(t, file, "SELECT count(*) FROM t")
			succeeds(t, "append", "cities.csv", file)
			mended := queried(t, file, "SELECT count(*) FROM t")
			if *torn.Rows[0][0] != "3" || len(torn.Cautions) != 1 || *mended.Rows[0][0] != "6" || len(mended.Cautions) != 0 {
				t.Fatalf("%s of %d bytes has %s rows (%v), then %s (%v)",
					file, size, *torn.Rows[0][0], torn.Cautions, *mended.Rows[0][0], mended.Cautions)
			}
		}
	}
}
