package core_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the folders of core, lowest first. A folder may import its own packages, and those of a lower layer.
var layers = [][]string{
	{"phrase", "release", "lean"},
	{"typed"},
	{"table", "store", "codec", "bloom"},
	{"sql", "dremel", "hive", "encoding"},
	{"source", "btree", "lsm", "hashindex"},
	{"format", "scan", "sample", "gate", "example"},
	{"layout", "input", "cost", "bytemap"},
	{"catalog", "estimate", "script", "anatomy"},
	{"advise", "lesson"},
	{"api"},
}

func place(path string) (folder string, layer int, inCore bool) {
	_, rest, inCore := strings.Cut(path, "/scanlab/core/")
	folder, _, _ = strings.Cut(rest, "/")
	return folder, slices.IndexFunc(layers, func(names []string) bool { return slices.Contains(names, folder) }), inCore
}

func TestImportsPointDownAndNeverAtTheMachine(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		folder, layer, inCore := place(paths[0])
		if inCore && layer < 0 {
			t.Errorf("%s has no layer", paths[0])
		}
		for _, path := range paths[1:] {
			other, below, inCore := place(path)
			root, _, _ := strings.Cut(path, "/")
			if inCore && other != folder && below >= layer || root == "os" || root == "net" || root == "syscall" {
				t.Errorf("%s imports %s", paths[0], path)
			}
		}
	}
}
