//go:build lean

package api

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/lean"
)

type zipper struct{ create layout.Create }

func (z *zipper) add(path string) (io.WriteCloser, error) {
	if !layout.IsWhole(path) {
		panic(lean.Missing{})
	}
	return z.create(path)
}

func (*zipper) close() error { return nil }
