package catalog

import "github.com/scanlab/scanlab/core/explain/bytemap"

// Atlas is atlascache.Of, until its callers have switched.
func (b *Built) Atlas() *bytemap.Atlas {
	if len(b.Data.Files) > 500 {
		return bytemap.NewAtlas(b.Data)
	}
	return Derived(b, func() *bytemap.Atlas { return bytemap.NewAtlas(b.Data) })
}
