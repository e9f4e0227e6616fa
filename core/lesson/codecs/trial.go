package codecs

import (
	"bytes"
	"slices"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/lesson/internal/stopwatch"
)

// textBlock is the size of the blocks that a file without pages is cut into.
const textBlock = 1 << 20

// blocks is what a codec is given: each block is compressed alone.
type blocks [][]byte

// size is the bytes in all the blocks.
func (b blocks) size() (size int64) {
	for _, block := range b {
		size += int64(len(block))
	}
	return size
}

// blocksOf returns the pages of a file that has no codec, with their headers.
func blocksOf(f source.File) (blocks, error) {
	content, err := store.Unmetered(f.Blob).Read(store.Range{Length: f.Blob.Size()}, store.Metadata)
	if err != nil || f.Units.Pages == 0 {
		return slices.Collect(slices.Chunk(content, textBlock)), err
	}
	root, err := f.Format.Explain(f.Blob)
	if err != nil {
		return nil, err
	}
	pages, err := root.Find(source.SpanPage, source.SpanDictionary)
	list := make(blocks, len(pages))
	for i, page := range pages {
		list[i] = content[page.Offset:page.End()]
	}
	return list, err
}

// Trial is what one codec did with the blocks. Every figure is measured.
type Trial struct {
	Codec string `json:"codec"`
	Bytes int64  `json:"bytes"`
	// Ratio is the size before over the size after.
	Ratio float64 `json:"ratio"`
	// Write and Read are the milliseconds to compress and to decompress every block. With no codec there is no work.
	Write stopwatch.Timing `json:"write"`
	Read  stopwatch.Timing `json:"read"`
}

// impossible reports whether a trial of a request has figures that no measurement gives.
func (t Trial) impossible() bool {
	const longestMillis = 1e12
	return t.Bytes < 0 || min(t.Read.Median, t.Write.Median) < 0 || max(t.Read.Median, t.Write.Median) > longestMillis
}

// try compresses the blocks, and checks that they come back.
func (b blocks) try(spec codec.Spec, method stopwatch.Method) (t Trial, err error) {
	t = Trial{Codec: spec.String(), Bytes: b.size(), Ratio: 1}
	if spec.Kind == codec.None {
		return t, nil
	}
	stored := make(blocks, len(b))
	restored := make(blocks, len(b))
	for i, block := range b {
		restored[i] = make([]byte, len(block))
	}
	t.Write, err = method.Time(func() error {
		for i, block := range b {
			stored[i] = spec.Compress(stored[i][:0], block)
		}
		return nil
	})
	if err != nil {
		return t, err
	}
	t.Read, err = method.Time(func() (err error) {
		for i := 0; i < len(b) && err == nil; i++ {
			err = spec.Kind.Decompress(restored[i], stored[i])
		}
		return err
	})
	if err == nil && !slices.EqualFunc(b, restored, bytes.Equal) {
		err = phrase.Errorf("%s gave back other bytes than it was given", spec)
	}
	t.Bytes = stored.size()
	t.Ratio = float64(b.size()) / float64(t.Bytes)
	return t, err
}
