// Command wasmtest runs Go tests as the site runs the core: compiled to WebAssembly with the
// site's flags, and rewritten by wasmflow. Node is the host. Run it from the repository's root.
//
//	go run ./tools/wasmtest                          every package of the core that has property tests
//	go run ./tools/wasmtest -run Skip ./core/api     arguments for go test
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/tools/internal/wasmbuild"
)

const propertyLibrary = "pgregory.net/rapid"

// runner rewrites a test binary in place and runs it. Go's WebAssembly has little room for an environment.
const runner = `#!/bin/sh
set -eu
"$(dirname "$0")/wasmflow" "$1" "$1"
exec env -i PATH="$PATH" TMPDIR="${TMPDIR:-/tmp}" RAPID_SEED="${RAPID_SEED:-1}" "$GO_WASM_EXEC" "$@"
`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "wasmtest:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	folder, err := filepath.Abs(".cache/wasmtest")
	if err != nil {
		return err
	}
	if _, err := goOutput("build", "-o", filepath.Join(folder, "wasmflow"), "./tools/wasmflow"); err != nil {
		return err
	}
	script := filepath.Join(folder, "run.sh")
	if err := os.WriteFile(script, []byte(runner), 0o755); err != nil {
		return err
	}
	root, err := goOutput("env", "GOROOT")
	if err != nil {
		return err
	}
	flags, err := wasmbuild.Flags(folder)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		if args, err = packagesWithProperties(); err != nil {
			return err
		}
	}
	command := exec.Command("go", slices.Concat([]string{"test", "-vet=off", "-exec", `"` + script + `"`}, flags, args)...)
	command.Env = slices.Concat(os.Environ(), wasmbuild.Env, []string{"GO_WASM_EXEC=" + filepath.Join(root, "lib/wasm/go_js_wasm_exec")})
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	return command.Run()
}

func packagesWithProperties() (packages []string, err error) {
	listing, err := goOutput("list", "-f", `{{.ImportPath}} {{join .TestImports " "}} {{join .XTestImports " "}}`, "./core/...")
	for line := range strings.Lines(listing) {
		if paths := strings.Fields(line); slices.Contains(paths, propertyLibrary) {
			packages = append(packages, paths[0])
		}
	}
	return packages, err
}

func goOutput(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Stderr = os.Stderr
	printed, err := command.Output()
	return strings.TrimSpace(string(printed)), err
}
