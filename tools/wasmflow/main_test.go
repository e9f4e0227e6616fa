package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func output(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	command.Env = env
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return string(out)
}

func TestAProgramThatSuspendsInLoopsRunsTheSame(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("running WebAssembly needs node")
	}
	if !strings.HasPrefix(runtime.Version(), compiler) {
		t.Skipf("wasmflow is written for %s, which make test uses", compiler)
	}
	binary := filepath.Join(t.TempDir(), "juggle.wasm")
	env := append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOEXPERIMENT=simd,nojsonv2")
	output(t, env, "go", "build", "-o", binary, "./testdata/juggle")
	host := filepath.Join(strings.TrimSpace(output(t, nil, "go", "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")
	// The host has little room for an environment.
	short := []string{"PATH=" + os.Getenv("PATH")}
	want := output(t, short, "node", host, binary)

	module, err := os.ReadFile(binary)
	if err != nil {
		t.Fatal(err)
	}
	if _, _, err := rewrite(bytes.ReplaceAll(module, []byte(compiler), []byte("go1.99.0")), true); err == nil {
		t.Error("another compiler's output was rewritten")
	}
	kernelName := []byte("engine/kernels.Index\x00")
	if named, _, err := rewrite(module, false); err != nil || !bytes.Contains(named, kernelName) {
		t.Errorf("the names of the module's functions were dropped unasked (%v)", err)
	}
	module, functions, err := rewrite(module, true)
	if err != nil || functions.changed < 1000 || functions.left > 0 {
		t.Fatalf("functions: %+v (%v), so the compiler's output may have another shape now", functions, err)
	}
	if bytes.Contains(module, []byte("juggle/main.go")) {
		t.Error("the names of source files were kept")
	}
	if bytes.Contains(module, kernelName) {
		t.Error("the names of the module's functions were kept")
	}
	if !bytes.Contains(module, []byte{opVector, vectorBitmask, opI32Const, 8, opI32ShrU}) {
		t.Error("the kernels' way to take the top bits of bytes did not become one instruction")
	}
	if err := os.WriteFile(binary, module, 0o600); err != nil {
		t.Fatal(err)
	}
	if got := output(t, short, "node", host, binary); got != want || strings.Count(got, "\n") < 30 {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for _, content := range []string{"", "#!/bin/sh\n", "\x00asm\x01\x00\x00\x00\x0a\x09\x01"} {
		if _, _, err := rewrite([]byte(content), true); err == nil {
			t.Errorf("%q was taken for a module", content)
		}
	}
}
