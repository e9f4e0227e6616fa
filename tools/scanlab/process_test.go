//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

const runAsCommand = "SCANLAB_TEST_RUN_AS_COMMAND"

// TestMain lets a test run this binary as the command itself, in a process that it can kill.
func TestMain(m *testing.M) {
	if os.Getenv(runAsCommand) != "" {
		main()
	}
	os.Exit(m.Run())
}

func process(t *testing.T, words ...string) *exec.Cmd {
	t.Helper()
	binary, err := os.Executable()
	must(t, err)
	command := exec.CommandContext(t.Context(), binary, words...)
	command.Env = append(os.Environ(), runAsCommand+"=1")
	return command
}

func sizeOf(t *testing.T, path string) int64 {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	return info.Size()
}

func TestASignalLeavesNothingBehind(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		folder := t.TempDir()
		write := process(t, "write", "-", filepath.Join(folder, "new", "out"), "--layout", "csv")
		_, err := write.StdinPipe() // It stays open, so the command waits.
		must(t, err)
		must(t, write.Start())
		for entries(folder) == "" {
			time.Sleep(time.Millisecond)
		}
		must(t, write.Process.Signal(signal))
		_ = write.Wait()
		if write.ProcessState.ExitCode() != 128+int(signal) || entries(folder) != "" {
			t.Errorf("%v gives %v, and leaves %q", signal, write.ProcessState, entries(folder))
		}
	}
}

func TestAClosedPipeLeavesNothingBehind(t *testing.T) {
	folder := t.TempDir()
	reader, writer, err := os.Pipe()
	must(t, err)
	must(t, reader.Close())
	defer writer.Close()
	write := process(t, "write", "sample:meters", filepath.Join(folder, "out"), "--layout", "csv")
	write.Stdout = writer
	_ = write.Run()
	if entries(folder) != "out" {
		t.Errorf("the folder holds %q", entries(folder))
	}
}

// wideRows returns CSV that compresses badly in any format.
func wideRows(rows int) string {
	var text strings.Builder
	text.WriteString("n,text\n")
	for i := range rows {
		fmt.Fprintf(&text, "1,%s\n", strings.Repeat(fmt.Sprintf("x%09d", i), 100))
	}
	return text.String()
}

func TestAKilledAppendLosesNoEarlierRow(t *testing.T) {
	t.Chdir(t.TempDir())
	const added = 8000
	save(t, "many.csv", wideRows(added))
	succeeds(t, "write", save(t, "one.csv", wideRows(1)), "t.seg", "--layout", "segments")
	rows := 1
	for range 3 {
		before := sizeOf(t, "t.seg")
		killed := process(t, "append", "many.csv", "t.seg")
		must(t, killed.Start())
		for sizeOf(t, "t.seg") == before {
			runtime.Gosched()
		}
		_ = killed.Process.Kill() // It may have finished.
		_ = killed.Wait()
		result := queried(t, "t.seg", "SELECT sum(n) FROM t")
		if len(result.Cautions) == 0 {
			rows += added
		}
		if *result.Rows[0][0] != fmt.Sprint(rows) {
			t.Fatalf("there are %s rows, want %d; the cautions are %v", *result.Rows[0][0], rows, result.Cautions)
		}
		succeeds(t, "append", "one.csv", "t.seg")
		rows++
	}
	got := answer(t, "t.seg", "SELECT sum(n) FROM t")
	if got != fmt.Sprint(rows) {
		t.Errorf("there are %s rows, want %d", got, rows)
	}
}

func TestAppendsAtOnceAllAddTheirRows(t *testing.T) {
	t.Chdir(t.TempDir())
	succeeds(t, "write", save(t, "rows.csv", wideRows(500)), "t.seg", "--layout", "segments")
	var appends sync.WaitGroup
	for range 5 {
		command := process(t, "append", "rows.csv", "t.seg")
		appends.Go(func() {
			out, err := command.CombinedOutput()
			if err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	appends.Wait()
	got := answer(t, "t.seg", "SELECT sum(n) FROM t")
	if got != "3000" {
		t.Errorf("there are %s rows", got)
	}
}

func TestALargeStandardInputIsHeldOnDiskAndRemoved(t *testing.T) {
	folder := t.TempDir()
	query := process(t, "query", "-", "SELECT sum(n) FROM t", "--memory", "4MiB")
	query.Env = append(query.Env, "TMPDIR="+folder)
	query.Stdin = strings.NewReader(wideRows(3000))
	out, err := query.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "3000") || entries(folder) != "" {
		t.Errorf("%v: %s; the folder holds %q", err, out, entries(folder))
	}
}

func TestAReadPastTheBudgetIsRefusedOrLeftToOneWorker(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "rows.csv", wideRows(40_000))
	query := func(file, memory string) []string {
		return []string{"query", file, "SELECT count(*) FROM t WHERE text LIKE '%7%'", "--memory", memory, "--workers", "4"}
	}
	for _, layout := range []string{"orc codec=none", "btree key=text"} {
		succeeds(t, "write", "rows.csv", "large", "--force", "--layout", layout)
		fails(t, "raise --memory", query("large", "1MiB")...)
		succeeds(t, query("large", "128MiB")...)
	}
	for _, layout := range []string{"orc codec=none rowgroup=20000", "parquet codec=none"} {
		succeeds(t, "write", "rows.csv", "in-pieces", "--force", "--layout", layout)
		succeeds(t, query("in-pieces", "1MiB")...)
	}
}

func TestOnlyACommandThatFillsTheHeapCollectsGarbage(t *testing.T) {
	collections := func(words ...string) int {
		command := process(t, words...)
		command.Env = append(command.Env, "GODEBUG=gctrace=1")
		printed, err := command.CombinedOutput()
		must(t, err)
		return strings.Count(string(printed), " MB goal")
	}
	folder := t.TempDir()
	small, large := filepath.Join(folder, "small.csv"), filepath.Join(folder, "large.csv")
	must(t, os.WriteFile(small, []byte("a\n1\n2\n"), 0o600))
	if n := collections("query", small, "SELECT sum(a) FROM t"); n > 0 {
		t.Errorf("a query on two rows ran %d collections", n)
	}
	must(t, os.WriteFile(large, []byte("a\n"+strings.Repeat("some words to repeat\n", 50_000)), 0o600))
	if n := collections("query", large, "SELECT repeat(a, 50) AS long FROM t ORDER BY long", "--format", "csv"); n == 0 {
		t.Error("a query that holds 50 MB ran no collection")
	}
}
