// Package codec compresses blocks and streams.
//
// A block is what a page of Parquet holds: its size is kept elsewhere. A stream
// is a whole file, such as orders.csv.gz, in the codec's own framing.
//
//	kind     block              stream
//	Snappy   raw, with length   framed (.sz)
//	Gzip     a gzip member      the same (.gz)
//	Zstd     a frame            the same, with a checksum (.zst)
//	LZ4      raw                frames (.lz4)
//	Deflate  raw, as in ORC
//
// Every binary can read the usual blocks, and write Snappy. Package extra holds the rest, which Install adds.
//
// All else here is safe to call from several goroutines, and starts none.
package codec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Kind is a compression method.
type Kind uint8

// The kinds. Users choose among those up to LZ4.
const (
	None Kind = iota
	Snappy
	Gzip
	Zstd
	LZ4
	Brotli  // Only read.
	Deflate // Gzip without its header and checksum, which ORC calls ZLIB.

	kindCount
)

// Names holds the name of each kind that users can choose.
var Names = []string{"none", "snappy", "gzip", "zstd", "lz4"}

// String returns the kind's name.
func (k Kind) String() string {
	switch k {
	case Brotli:
		return "brotli"
	case Deflate:
		return "deflate"
	}
	return Names[k]
}

// MaxLevel is the highest level that the kind takes, or 0 where it takes none. The lowest is 1.
func (k Kind) MaxLevel() int { return [...]int{Gzip: 9, Zstd: 22, LZ4: 9, Deflate: 9}[k] }

// Extension is what a stream adds to a file's name.
func (k Kind) Extension() string { return [...]string{"", ".sz", ".gz", ".zst", ".lz4", ".br", ""}[k] }

// Spec is a kind at a level. Level 0 is the kind's default.
type Spec struct {
	Kind  Kind
	Level int
}

// Parse reads a name with an optional level, such as "zstd:9".
func Parse(text string) (Spec, error) {
	name, level, hasLevel := strings.Cut(strings.ToLower(text), ":")
	at := slices.Index(Names, name)
	if at < 0 {
		return Spec{}, phrase.Errorf("there is no codec %q; the codecs are %s", name, strings.Join(Names, ", "))
	}
	s := Spec{Kind: Kind(at)}
	if !hasLevel {
		return s, nil
	}
	if s.Kind.MaxLevel() == 0 {
		return s, phrase.Errorf("%s has no levels", name)
	}
	s.Level, _ = strconv.Atoi(level)
	if s.Level < 1 || s.Level > s.Kind.MaxLevel() {
		return s, phrase.Errorf("the levels of %s run from 1 to %d", name, s.Kind.MaxLevel())
	}
	return s, nil
}

// String returns the text that Parse reads as s.
func (s Spec) String() string {
	if s.Level == 0 {
		return s.Kind.String()
	}
	return s.Kind.String() + ":" + strconv.Itoa(s.Level)
}
