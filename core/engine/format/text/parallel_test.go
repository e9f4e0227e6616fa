package text_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/scanlab/scanlab/core/engine/format/csv"
	"github.com/scanlab/scanlab/core/engine/format/jsonl"
	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

type surveyFunc func(*text.Survey, store.File, text.Wrapping) (text.Draft, error)

// describe surveys and scans a file. It returns all that a user would see of it, and how many workers shared the scan.
func describe(survey surveyFunc, content string, o text.Options, workers int) (seen string, shared int) {
	s := &text.Survey{Options: o, Workers: workers, PartBytes: 2048}
	file := source.File{File: store.File{Path: "t", Blob: store.Bytes(content)}}
	draft, err := survey(s, file.File, text.Wrapping{})
	if err == nil {
		err = s.Resolve()
	}
	if err != nil {
		return err.Error(), 0
	}
	format, units, err := draft()
	if err != nil {
		return err.Error(), 0
	}
	file.Format, file.Units = format, units
	data := &source.Dataset{Schema: format.Schema, Files: []source.File{file}}
	result, err := tabletest.Must(scan.Prepare("SELECT * FROM t", data.Schema)).RunParallel(data, scan.Options{}, workers, 1)
	if err != nil {
		return err.Error(), 0
	}
	return fmt.Sprint(format.Schema, units, s.Notes, result.Checksum, result.Cost), len(result.Workers)
}

// checkWorkers puts odd lines among many usual ones, and reads them with and without workers.
func checkWorkers(t *testing.T, survey surveyFunc, header string, usual, odd *rapid.Generator[string]) {
	t.Helper()
	mostShared := 0
	rapid.Check(t, func(t *rapid.T) {
		kinds := rapid.SliceOfN(usual, 1, 3).Draw(t, "usual")
		lines := make([]string, 900)
		for i := range lines {
			lines[i] = kinds[i%len(kinds)]
		}
		for _, line := range rapid.SliceOfN(odd, 0, 3).Draw(t, "odd") {
			at := 899 - 100*rapid.IntRange(0, 7).Draw(t, "hundreds") - rapid.IntRange(0, 99).Draw(t, "at")
			copies := rapid.IntRange(1, 20).Draw(t, "copies")
			for i := range copies {
				lines[min(at+17*i, len(lines)-1)] = line
			}
		}
		lineBreak := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "break")
		content := header + strings.Join(lines, lineBreak) + rapid.SampledFrom([]string{lineBreak, ""}).Draw(t, "end")
		o := text.Options{Ragged: rapid.SampledFrom([]string{"", "pad", "skip"}).Draw(t, "ragged")}
		want, _ := describe(survey, content, o, 1)
		got, shared := describe(survey, content, o, 3)
		if got != want {
			t.Fatalf("workers give\n%s\nand one gives\n%s", got, want)
		}
		mostShared = max(mostShared, shared)
	})
	if mostShared < 3 && runtime.GOARCH != "wasm" {
		t.Errorf("at most %d workers shared a scan", mostShared)
	}
}

func TestWorkersReadACSVFileAsOneDoes(t *testing.T) {
	usual := rapid.StringMatching(`[1-9][0-9]{0,3},2026-09-1[0-9],(word|"a,b"|"two\n1,2026-01-01,x"|"""\n\n")`)
	const number = `7|1\.5|NA|007|x|"1,5"|1e3|12345678901234567890|| 7|Total`
	const date = `2026-09-14( 08:00:00(Z|\.123456789)?)?|13/01/2026|01/13/26|01/02/2026|infinity|1500-01-01|`
	odd := rapid.StringMatching(`(` + number + `),(` + date + `),(a|5" nail|"open|a,b|"a"b)|,,||1,2`)
	checkWorkers(t, csv.Survey, "id,day,note\n", usual, odd)
}

func TestWorkersReadAJSONFileAsOneDoes(t *testing.T) {
	usual := rapid.StringMatching(`\{"id":[1-9][0-9]{0,3},\n?"day":"2026-09-1[0-9]"\},?|\{"note":"a\\nb","id":null\}`)
	odd := rapid.StringMatching(`\{"(id|day|note|late)":` +
		`(1\.5|"x"|true|01|1x|nul|\[\n\{"id":1\}\n\]|"\\q"|"2026-09-14 08:00:00Z")\}|\[|\]|\{|`)
	checkWorkers(t, jsonl.Survey, "", usual, odd)
}

func TestWorkersReadNestedJSONAsOneDoes(t *testing.T) {
	usual := rapid.StringMatching(`\{"id":[1-9],"user":(\{"age":[1-9](,"since":"2026-09-14")?\}|null),"tags":\[(\{"n":1\})?\]\}`)
	const value = `1\.5|0\.12345678901234567891|"x"|"2026-09-14 08:00:00Z"|true|1e999|\[\]|\[1\]|\{\}|\{"deep":1\}|null|nul`
	odd := rapid.StringMatching(`\{"user":\{"(age|since|Age|late)":(` + value + `)\}\}|\{"tags":\[(\{"n":(` + value + `)\}|1)\]\}|` +
		`\{"(id|user|tags)":(` + value + `)\}`)
	checkWorkers(t, jsonl.Survey, "", usual, odd)
}

func TestWorkersSeeThatALaterFileHasAKeyInTwoLetterCases(t *testing.T) {
	lower, upper := `{"user":{"age":1}}`+"\n", `{"user":{"Age":2}}`+"\n"
	for _, workers := range []int{1, 3} {
		s := &text.Survey{Workers: workers, PartBytes: 2048, Several: true}
		tabletest.Must(jsonl.Survey(s, store.File{Path: "a", Blob: store.Bytes(lower)}, text.Wrapping{}))
		later := strings.Repeat(upper, 500) + lower + strings.Repeat(upper, 500)
		tabletest.Must(jsonl.Survey(s, store.File{Path: "b", Blob: store.Bytes(later)}, text.Wrapping{}))
		if err := s.Resolve(); err != nil {
			t.Fatal(err)
		}
		if got := s.Column("user").Type; len(got.Fields()) != 2 {
			t.Errorf("%d workers give %s, want a field for each case", workers, got)
		}
	}
}
