package parquet

import (
	"sync"

	"github.com/scanlab/scanlab/core/engine/encoding"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// chunkReader holds the pages that were read of one leaf in one group. It opens
// one at a time, and then yields that page's levels and values.
type chunkReader struct {
	leaf  *leaf
	group int
	codec meta.Codec
	bytes *store.Reader // Asked whether a page fits in memory; nil for no limit.

	pages          []page // Data pages, in order.
	dictionaryPage page
	pagesRead      int
	stream         *pageStream // Nil where every page was read at once.

	// Of the open page.
	repetitions, definitions encoding.Hybrid
	values                   pageValues

	// dictionary is nil until a page needs it. It ends with a null entry from the first null on.
	dictionary *vector.Vector
	entries    vector.Vector // The memory of dictionary.

	buffer, dictionaryBuffer []byte
	flatState
}

// chunkReaders keeps their buffers from group to group and from query to query.
var chunkReaders = sync.Pool{New: func() any { return new(chunkReader) }}

func newChunkReader(bytes *store.Reader, l *leaf, group int, c meta.Codec) *chunkReader {
	r, _ := chunkReaders.Get().(*chunkReader)
	r.leaf = l
	r.group = group
	r.codec = c
	r.bytes = bytes
	return r
}

// release returns the reader to the pool. It keeps its buffers, but drops every reference to the file's bytes.
func (r *chunkReader) release() {
	clear(r.pages)
	r.bytes = nil
	r.pages = r.pages[:0]
	r.dictionaryPage = page{}
	r.pagesRead = 0
	r.stream = nil
	r.current = 0
	r.opened = false
	r.repetitions = encoding.Hybrid{}
	r.definitions = encoding.Hybrid{}
	r.values.codes = encoding.Hybrid{}
	r.dictionary = nil
	r.values.plain = nil
	r.values.arrays.Data = nil
	for _, v := range []*vector.Vector{&r.entries, &r.dense, &r.part} {
		v.Reset(v.Type, 0)
	}
	chunkReaders.Put(r)
}

// pageError adds the page's place to an error. It returns nil for nil.
func (r *chunkReader) pageError(offset int64, err error) error {
	if err == nil {
		return nil
	}
	return phrase.Errorf("column %q, row group %d, page at offset %s: %w", r.leaf, r.group+1, phrase.Count(offset), err)
}

// pagePosition is where the next page starts, and the most entries that it and those after it may hold.
type pagePosition struct{ offset, row, entries int64 }

// addPages lists the whole pages at the start of data, moves on past them, and returns the bytes left.
func (r *chunkReader) addPages(data []byte, at *pagePosition) []byte {
	for at.entries > 0 && len(data) > 0 {
		p := page{offset: at.offset}
		size := p.Decode(data, nil)
		if size == 0 || p.Stored > len(data)-size {
			break
		}
		p.body = data[size : size+p.Stored]
		p.end = at.offset + int64(size+p.Stored)
		data = data[size+p.Stored:]
		at.offset = p.end
		if p.Type == meta.DictionaryPage {
			r.dictionaryPage = p
		} else if p.IsData() && p.Entries > 0 {
			p.rows = source.RowRange{Start: at.row, End: at.row + int64(p.Entries)}
			r.pages = append(r.pages, p)
			r.pagesRead++
			at.row = p.rows.End
			at.entries -= int64(p.Entries)
		}
	}
	return data
}

func (r *chunkReader) errDamagedHeader(offset int64) error {
	return r.pageError(offset, phrase.Errorf("its header is cut off or damaged"))
}

// openPage decompresses a data page, and puts the readers of its levels and values at their start.
func (r *chunkReader) openPage(p *page) error {
	if r.dictionary == nil && r.leaf.holdsCodes(p.Encoding) {
		if err := r.loadDictionary(); err != nil {
			return phrase.Errorf("in its dictionary: %w", err)
		}
	}
	s, err := r.decompress(p, &r.buffer)
	if err != nil {
		return err
	}
	r.repetitions = p.levels(s.repetitions, p.RepetitionEncoding, r.leaf.maxRepetition)
	r.definitions = p.levels(s.definitions, p.DefinitionEncoding, r.leaf.maxDefinition)
	return r.values.open(r.leaf, p.Encoding, s.values, p.Entries)
}

// decompress opens a page, unless it would pass the memory budget.
func (r *chunkReader) decompress(p *page, buffer *[]byte) (sections, error) {
	if r.bytes != nil && p.Uncompressed <= MaxPageBytes {
		if err := r.bytes.CheckLimit(int64(p.Uncompressed)); err != nil {
			return sections{}, err
		}
	}
	return p.open(r.leaf, r.codec, buffer)
}

func (r *chunkReader) loadDictionary() error {
	l, p := r.leaf, &r.dictionaryPage
	r.entries.Reset(l.typ, 0)
	switch {
	case l.Physical == meta.Boolean:
		r.entries.Append(types.Value{Int: 0})
		r.entries.Append(types.Value{Int: 1})
	case p.Encoding != meta.Plain && p.Encoding != meta.PlainDictionary:
		return l.errEncoding(p.Encoding)
	case p.Entries > 0:
		s, err := r.decompress(p, &r.dictionaryBuffer)
		if err == nil {
			err = r.values.open(l, meta.Plain, s.values, p.Entries)
		}
		if err == nil {
			err = r.values.read(p.Entries, nil, &r.entries)
		}
		if err != nil {
			return err
		}
	}
	// Callers cache by a dictionary's address, so each needs one of its own.
	dictionary := r.entries
	r.dictionary = &dictionary
	return nil
}

// nullCode returns the code of null, and adds that entry if the dictionary lacks it.
func (r *chunkReader) nullCode() uint32 {
	if !r.dictionary.MayHaveNulls() {
		r.entries.Append(types.Value{Null: true})
		dictionary := r.entries
		r.dictionary = &dictionary
	}
	return uint32(r.dictionary.Len - 1)
}

// readValues moves past the open page's next n values, not counting nulls.
// It sets dst to those at the ascending positions picks, or to all if picks is nil.
func (r *chunkReader) readValues(n int, picks []uint32, dst *vector.Vector) error {
	if !r.values.coded {
		return r.values.read(n, picks, dst)
	}
	entries := r.dictionary.Len
	if r.dictionary.MayHaveNulls() {
		entries-- // No stored code may point at the null entry.
	}
	return r.values.readCodes(n, picks, r.dictionary, entries, dst)
}
