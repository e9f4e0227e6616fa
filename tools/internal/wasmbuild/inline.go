package wasmbuild

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
)

const zstdLibrary = "github.com/klauspost/compress/"

// hotCalls lists the calls in zstd's innermost loops. Natively the compiler inlines
// them. For WebAssembly it rates encoding/binary as costly, they just miss its budget,
// and the codec takes up to half as long again. A name that goes stale does no other harm.
var hotCalls = [][2]string{
	{"zstd.(*sequenceDecs).decodeSync", "zstd.bitReadState.fill"},
	{"zstd.(*blockEnc).encode", "zstd.bitState.flush"},
	{"zstd.(*fastEncoder).Encode", "zstd.matchLen"},
	{"huff0.(*Scratch).compress1xDo", "huff0.bitState.flush"},
	{"huff0.(*Decoder).Decompress4X", "huff0.shiftedState.refill"},
	{"huff0.(*Decoder).decompress4X8bit", "huff0.(*bitReaderBytes).fillFast"},
	{"huff0.(*Decoder).decompress4X8bitExactly", "huff0.(*bitReaderBytes).fillFast"},
}

// inliningFlag returns the flag of go build that inlines hotCalls. The compiler takes
// such hints only as a profile, which places a call by its line in the caller, so every line is listed.
func inliningFlag(cacheDir string) (string, error) {
	const longestFunction = 400
	profile := []byte("GO PREPROFILE V1\n")
	for _, call := range hotCalls {
		for line := range longestFunction {
			profile = fmt.Appendf(profile, "%s%s\n%s%s\n%d 1\n", zstdLibrary, call[0], zstdLibrary, call[1], line)
		}
	}
	// Go's build cache knows the profile only by its name.
	path := filepath.Join(cacheDir, fmt.Sprintf("inline-%.5x.txt", sha256.Sum256(profile)))
	if err := os.MkdirAll(cacheDir, 0o755); err != nil {
		return "", err
	}
	return "-gcflags=" + zstdLibrary + "...=-d=pgoinlinecdfthreshold=100 -pgoprofile=" + path, os.WriteFile(path, profile, 0o644)
}
