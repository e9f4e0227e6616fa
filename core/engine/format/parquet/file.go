package parquet

import (
	"encoding/binary"

	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// file is an open file.
type file struct {
	bytes       *store.Reader
	footer      *meta.Footer
	footerRange store.Range
	root        *node
	schema      types.Schema
	fields      []*node // The fields of structs that Field has numbered, after the schema's columns.
	groups      []source.Group
	readAtOnce  int64 // maxReadAtOnce, except in a survey.
	writer      writerFaults

	// locations holds the offset indexes that were read for one group, by leaf.
	locations    map[int][]meta.Location
	locatedGroup int
	scratch      vector.Vector
}

func (format Format) open(r *store.Reader) (*file, error) {
	f := &file{bytes: r, readAtOnce: maxReadAtOnce}
	data, err := f.readFooter()
	if err != nil {
		return nil, err
	}
	if f.footer, err = meta.ReadFooter(data); err != nil {
		return nil, err
	}
	if f.root, err = newTree(f.footer.Schema); err != nil {
		return nil, err
	}
	f.interpret(format.settings())
	if f.schema, err = schemaOf(f.root); err != nil {
		return nil, err
	}
	f.addMetadata()
	f.writer = faultsOf(f.footer.CreatedBy)
	f.groups = make([]source.Group, len(f.footer.Groups))
	if err := f.checkCounts(); err != nil {
		return nil, err
	}
	for i, g := range f.footer.Groups {
		f.groups[i] = source.Group{Rows: g.Rows, Pages: g.Pages}
	}
	return f, nil
}

func (f *file) readFooter() ([]byte, error) {
	size := f.bytes.Size()
	if size < int64(len(magic)+tailBytes) {
		return nil, phrase.Errorf("the file is cut off: %s is too short for Parquet", phrase.Bytes(size))
	}
	tail, err := f.bytes.Read(store.Range{Offset: size - tailBytes, Length: tailBytes}, store.Metadata)
	if err != nil {
		return nil, err
	}
	length := int64(binary.LittleEndian.Uint32(tail))
	switch {
	case string(tail[4:]) == encryptedMagic:
		return nil, phrase.Errorf("this Parquet file is encrypted; decrypt it with a tool that has its keys, and open the copy")
	case string(tail[4:]) != magic:
		return nil, phrase.Errorf("the file does not end with PAR1, so it is cut off, still being written, or not Parquet")
	case length > size-tailBytes-int64(len(magic)):
		return nil, phrase.Errorf("the file is cut off or damaged: it has %s, but gives its footer as %s",
			phrase.Bytes(size), phrase.Bytes(length))
	case length > MaxFooterBytes:
		return nil, phrase.Errorf("the Parquet footer takes %s, and the limit is %s", phrase.Bytes(length), phrase.Bytes(MaxFooterBytes))
	}
	f.footerRange = store.Range{Offset: size - tailBytes - length, Length: length}
	return f.bytes.Read(f.footerRange, store.Metadata)
}

func (f *file) Schema() types.Schema { return f.schema }

// Writer names the program that wrote the file.
func (f *file) Writer() string { return f.footer.CreatedBy }

func (f *file) Groups() []source.Group { return f.groups }

// chunk returns a chunk's metadata, or why its pages can't be read.
func (f *file) chunk(group int, l *leaf) (meta.Chunk, error) {
	c := f.footer.Chunk(group, l.index)
	switch {
	case c.Encrypted:
		return c, phrase.Errorf("column %q is encrypted; leave it out of the query, or decrypt the file with a tool that has its keys", l)
	case len(c.FilePath) > 0:
		return c, phrase.Errorf("the pages of column %q are in another file, %q; open that file", l, c.FilePath)
	case c.Physical != l.Physical:
		return c, phrase.Errorf("the Parquet footer is damaged: column %q is %s, but row group %d stores it as %s",
			l, l.Physical, group+1, c.Physical)
	}
	return c, nil
}

// chunkRange is the bytes to read for all of a chunk's pages.
func (f *file) chunkRange(c *meta.Chunk) store.Range {
	const longestDictionaryHeader = 100
	r := c.Range()
	if f.writer.shortChunks {
		r.Length += max(0, min(longestDictionaryHeader, f.footerRange.Offset-r.End()))
	}
	return r
}
