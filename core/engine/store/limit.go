package store

import "github.com/scanlab/scanlab/core/engine/phrase"

// ReadLimit bounds the bytes that readers bring into memory at once, such as the wanted chunks of one row group.
type ReadLimit struct{ Bytes int64 }

// Limited is a Blob outside memory whose host bounds its reads.
type Limited interface {
	// ReadLimit returns nil for no limit.
	ReadLimit() *ReadLimit
}

// CheckLimit refuses to hold this many bytes of the file at once, such as a decompressed page,
// if they pass the meter's part of the file's ReadLimit.
func (r *Reader) CheckLimit(bytes int64) error {
	blob := r.blob
	if whole, ok := blob.(SentWhole); ok {
		blob = whole.Blob
	}
	limited, ok := blob.(Limited)
	if !ok {
		return nil
	}
	limit := limited.ReadLimit()
	if limit == nil || bytes <= limit.Bytes/int64(max(1, r.meter.Sharers)) {
		return nil
	}
	return phrase.Errorf("at least %s of this file must be in memory at once, which passes the memory budget; raise --memory",
		phrase.Bytes(bytes))
}
