package wasmbuild

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestEveryHotCallIsInlined(t *testing.T) {
	flag, err := inliningFlag(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-trimpath", "-tags", Tags, flag+" -m", zstdLibrary+"zstd")
	build.Env = append(os.Environ(), Env...)
	decisions, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, decisions)
	}
	for _, call := range hotCalls {
		if _, callee, _ := strings.Cut(call[1], "."); !strings.Contains(string(decisions), "inlining call to "+callee+"\n") {
			t.Errorf("%s is not inlined; the library may have renamed it", call[1])
		}
	}
}
