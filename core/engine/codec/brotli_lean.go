//go:build lean

package codec

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/lean"
)

func newBrotliReader(io.Reader) io.Reader { panic(lean.Missing{}) }

func decompressBrotli(_, _ []byte) (int, error) { panic(lean.Missing{}) }
