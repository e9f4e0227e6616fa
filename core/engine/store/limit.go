package store

import (
	"sync/atomic"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// ReadLimit bounds the bytes that a reader brings into memory at once, such as the wanted chunks of one row group.
type ReadLimit struct {
	Bytes int64
	// Passed is set once a read has been refused.
	Passed atomic.Bool
}

// Limited is a Blob outside memory whose host bounds its reads.
type Limited interface {
	// ReadLimit returns nil for no limit.
	ReadLimit() *ReadLimit
}

func checkLimit(blob Blob, bytes int64) error {
	if whole, ok := blob.(SentWhole); ok {
		blob = whole.Blob
	}
	limited, ok := blob.(Limited)
	if !ok {
		return nil
	}
	limit := limited.ReadLimit()
	if limit == nil || bytes <= limit.Bytes {
		return nil
	}
	limit.Passed.Store(true)
	return phrase.Errorf("at least %s of this file must be in memory at once, which passes the memory budget; raise --memory",
		phrase.Bytes(bytes))
}

// CheckLimit refuses to hold this many bytes of the file at once, such as a decompressed page, if they pass its ReadLimit.
func (r *Reader) CheckLimit(bytes int64) error { return checkLimit(r.blob, bytes) }
