package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

type countingWriter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (c countingWriter) Write(p []byte) (int, error) {
	c.sent.Add(int64(len(p)))
	return c.ResponseWriter.Write(p)
}

func TestTheMeterCountsWhatTheServerSent(t *testing.T) {
	for name, layout := range map[string]string{
		"t.parquet": "parquet rowgroup=500 page=256 bloom=m3",
		"download":  "parquet",
		"t.csv":     "csv",
		"t.orc":     "orc rowgroup=500",
	} {
		path := filepath.Join(t.TempDir(), name)
		succeeds(t, "write", "sample:meters", path, "--layout", layout)
		data, _ := os.ReadFile(path)
		for _, ranges := range []bool{true, false} {
			var sent atomic.Int64
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if !ranges {
					r.Header.Del("Range")
				}
				http.ServeContent(countingWriter{w, &sent}, r, name, time.Time{}, bytes.NewReader(data))
			}))
			s := queried(t, server.URL+"/"+name, "SELECT index FROM t WHERE subscriber = 'A007' AND m3 = 20").Scan
			server.Close()
			readsPart := ranges && layout != "csv"
			if readsPart {
				sent.Add(-1) // Byte 0 was asked for only to learn the size.
			}
			if s.Bytes != sent.Load() || strings.Contains(s.Summary, "ignores range") == ranges || (s.Bytes < s.StoredBytes) != readsPart {
				t.Errorf("%s, ranges %v: the server sent %d bytes. %s (%d)", layout, ranges, sent.Load(), s.Summary, s.Bytes)
			}
		}
	}
}

func TestAURLThatIsReplacedAtAnyRequestFailsWithItsCause(t *testing.T) {
	inTable(t)
	for _, layout := range []string{"parquet rowgroup=1", "orc", "csv", "segments"} {
		succeeds(t, "write", "cities.csv", "file", "--force", "--layout", layout)
		data := snapshot(t)["file"]
		var requests, replacedAt atomic.Int64
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("ETag", `"new"`)
			if requests.Add(1) < replacedAt.Load() {
				w.Header().Set("ETag", `"old"`)
			}
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(data))
		}))
		query := []string{"query", server.URL + "/file", "SELECT max(city), sum(k) FROM t"}
		succeeds(t, query...)
		for last := requests.Load(); last > 1; last-- {
			requests.Store(0)
			replacedAt.Store(last)
			fails(t, "changed while it was being read", query...)
		}
		server.Close()
	}
}

func TestAFileThatIsReplacedAfterItsListingIsNotRead(t *testing.T) {
	inTable(t)
	h := newHost(nil, nil, nil)
	defer h.cleanUp()
	files, err := h.open("cities.csv")
	must(t, err)
	must(t, os.Rename(save(t, "new.csv", strings.ToUpper(cities)), "cities.csv"))
	if _, err := files[0].Blob.ReadAt(make([]byte, 1), 0); err == nil {
		t.Error("the new file was read as the old one")
	}
}

func TestAFolderInsideADeltaTableIsRefusedByAnyPath(t *testing.T) {
	inTable(t)
	must(t, os.Mkdir("d/_delta_log", 0o777))
	save(t, "d/_delta_log/00000000000000000000.json", "{}")
	must(t, os.Symlink("d/k=1", "link"))
	for _, input := range []string{"d/k=1", "link", "link/../k=2"} {
		failsAndChangesNothing(t, "Delta Lake", "write", input, "copy", "--layout", "csv")
	}
	t.Chdir("d/k=1")
	fails(t, "Delta Lake", "query", ".", "SELECT * FROM t")
}

func TestAFolderOfManyFilesGivesEveryRowAndNamesItsFirstDamagedFile(t *testing.T) {
	t.Chdir(t.TempDir())
	const files = 10 * mostOpenFiles
	var rows strings.Builder
	rows.WriteString("n\n")
	for n := range files {
		rows.WriteString(strconv.Itoa(n) + "\n")
	}
	save(t, "a.csv", rows.String())
	succeeds(t, "write", "a.csv", "many", "--layout", "parquet filerows=1")
	const query = "SELECT n FROM t"
	if got := succeeds(t, "query", "many", query, "--format", "csv"); got != rows.String() {
		t.Errorf("got the rows %.200q", got)
	}
	paths, _ := filepath.Glob("many/*.parquet")
	if len(paths) != files {
		t.Fatalf("%d files were written", len(paths))
	}
	save(t, paths[301], "PAR1\x00cut off")
	save(t, paths[302], "PAR1\x00cut off")
	fails(t, filepath.Base(paths[301]), "query", "many", query)
}
