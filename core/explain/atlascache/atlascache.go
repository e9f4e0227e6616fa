// Package atlascache keeps the atlas of a layout for as long as the catalog keeps the layout.
package atlascache

import (
	"github.com/scanlab/scanlab/core/engine/catalog"
	"github.com/scanlab/scanlab/core/explain/bytemap"
)

// maxFiles is the most files whose atlas is kept. With more, the spans could take more memory than the files.
const maxFiles = 500

// Of returns the spans of a layout's files.
func Of(built *catalog.Built) *bytemap.Atlas {
	if len(built.Data.Files) > maxFiles {
		return bytemap.NewAtlas(built.Data)
	}
	return catalog.Derived(built, func() *bytemap.Atlas { return bytemap.NewAtlas(built.Data) })
}
