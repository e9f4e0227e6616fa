package codecs

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/api/apitest"
	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/sample"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/lesson/internal/lessontest"
	"github.com/scanlab/scanlab/core/lesson/internal/stopwatch"
)

func trial(name string, bytes int64, write, read float64) Trial {
	return Trial{Codec: name, Bytes: bytes, Write: stopwatch.Timing{Median: write}, Read: stopwatch.Timing{Median: read}}
}

func TestTheWinnerChangesWhereSavedBytesPayForTheWork(t *testing.T) {
	trials := []Trial{trial("none", 1e6, 0, 0), trial("snappy", 5e5, 4, 1), trial("gzip", 4e5, 50, 9), trial("zstd", 3e5, 14, 3)}
	for job, want := range map[string][]WinningRange{
		"read":  {{"zstd", 0, 100e6}, {"snappy", 100e6, 500e6}, {"none", 500e6, 0}},
		"write": {{"zstd", 0, 20e6}, {"snappy", 20e6, 125e6}, {"none", 125e6, 0}},
		"both":  {{"zstd", 0, 400e6 / 12}, {"snappy", 400e6 / 12, 200e6}, {"none", 200e6, 0}},
	} {
		got := rank(trials, jobs[job], 1e6).Ranges
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", job, got, want)
		}
	}
	got := rank(trials, jobs["read"], 125e6).Summary
	if got != "At 125 MB/s the quickest is snappy. From 500 MB/s up, it is no codec at all." {
		t.Error(got)
	}
}

func TestTheWinnerHasTheLeastTotal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var trials []Trial
		for i := range rapid.IntRange(1, 8).Draw(t, "codecs") {
			bytes := 1e5 * rapid.Int64Range(1, 9).Draw(t, "bytes")
			read := float64(rapid.IntRange(0, 9).Draw(t, "read"))
			trials = append(trials, trial(fmt.Sprint(i), bytes, 0, read))
		}
		r := rank(trials, jobs["read"], rapid.Float64Range(minBandwidth, maxBandwidth).Draw(t, "bandwidth"))
		least := slices.MinFunc(r.Totals, func(a, b Total) int { return cmp.Compare(a.Total, b.Total) })
		winner := r.Totals[slices.IndexFunc(r.Totals, func(c Total) bool { return c.Codec == r.Winner })]
		if winner.Total > least.Total*(1+1e-9) {
			t.Fatalf("%+v won, but %s takes %v", winner, least.Codec, least.Total)
		}
	})
}

func TestATrialsSizeIsThatOfTheRealFileLessItsMetadata(t *testing.T) {
	day := tabletest.Must(sample.Load("orders/2026-09-14", nil))
	build := func(line string) source.File {
		return tabletest.Must(layout.Build(day.View(), tabletest.Must(layout.Parse(line, day.Schema)), 1<<30, nil)).Files[0]
	}
	for _, format := range []string{"parquet", "heap", "csv"} {
		pages := tabletest.Must(blocksOf(build(format + " codec=none")))
		got := tabletest.Must(pages.try(codec.Spec{Kind: codec.Zstd}, tabletest.Must(stopwatch.WithRuns(1))))
		file := build(format + " codec=zstd").Blob.Size()
		if got.Bytes > file*101/100 || got.Bytes < file*95/100 {
			t.Errorf("%s: the blocks take %d bytes, and the file %d", format, got.Bytes, file)
		}
	}
}

func TestTheLessonOpensOnOneDayOfOrdersAndTriesEachCodecOnce(t *testing.T) {
	const request = `{"runs": 1, "codecs": ["none", "snappy", "zstd", "zstd"]}`
	r := apitest.Result[Result](t, apitest.NewEngine(Operations(), nil), "codecs", request)
	if r.Rows != 2000 || len(r.Trials) != 3 || r.Trials[0].Bytes <= r.Trials[1].Bytes || r.Trials[1].Bytes <= r.Trials[2].Bytes {
		t.Errorf("got %+v", r)
	}
}

func TestAMistakeIsBlamedOnItsField(t *testing.T) {
	engine := apitest.NewEngine(Operations(), nil)
	lessontest.Blames(t, engine, "codecs", `{"codecs": ["zstd:99"]}`, "codecs", "22")
	lessontest.Blames(t, engine, "codecs", `{"codecs": []}`, "codecs", "from 1 to 16")
	lessontest.Blames(t, engine, "codecs", `{"rows": -1}`, "rows", "from 1 to")
	lessontest.Blames(t, engine, "codecs", `{"content": "pdf"}`, "content", "heap or csv")
	lessontest.Blames(t, engine, "bandwidth", `{"bandwidth": 1}`, "trials", "give the trials")
	lessontest.Blames(t, engine, "bandwidth", `{"trials": [{"codec": "none"}]}`, "bandwidth", "from 0.1")
}

func TestOddFilesWorkOrSayWhatTheyLack(t *testing.T) {
	lessontest.TakesOddFiles(t, Operations(), "codecs", `"runs": 1, "codecs": ["lz4"]`)
}
