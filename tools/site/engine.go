package main

import (
	"path/filepath"
	"slices"

	"github.com/scanlab/scanlab/tools/internal/wasmbuild"
)

// buildEngine compiles the core and returns its asset's name. It is stored gzipped, since plain file servers compress nothing.
func buildEngine(stem, mainPackage string, method compressor) (string, error) {
	// This keeps the names of its functions, for profiles. wasmflow drops most.
	binary := filepath.Join(cacheDir, stem+".wasm")
	flags, err := wasmbuild.Flags(cacheDir)
	if err != nil {
		return "", err
	}
	if _, err := output(wasmbuild.Env, "go", slices.Concat([]string{"build", "-o", binary}, flags, []string{mainPackage})...); err != nil {
		return "", err
	}
	direct := filepath.Join(cacheDir, stem+".direct.wasm")
	if _, err := output(nil, "go", "run", "./tools/wasmflow", "-drop-names", binary, direct); err != nil {
		return "", err
	}
	packed, err := compressOnce(direct, method)
	if err != nil {
		return "", err
	}
	return writeAsset(stem, ".wasm.gz", packed)
}
