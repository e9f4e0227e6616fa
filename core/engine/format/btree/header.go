package btree

import (
	"encoding/binary"

	"github.com/scanlab/scanlab/core/engine/format/optional"
	"github.com/scanlab/scanlab/core/engine/format/row"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
)

const (
	magic = optional.BTreeMagic
	// maxTrees and maxKeyColumns bound what a damaged header can ask for.
	maxTrees      = 256
	maxKeyColumns = 256
)

// fileHeader follows the magic. After it comes the catalogue: the schema, and for
// each tree a treeHeader and the positions of its own columns, in four bytes each.
type fileHeader struct {
	PageBytes, Rows uint32
	Pages           uint32 // Those of the header included. The overflow area starts after them.
	CatalogueBytes  uint32
}

var catalogueOffset = len(magic) + binary.Size(fileHeader{})

// treeHeader describes a tree. Its pages run from FirstLeaf to Root.
type treeHeader struct {
	FirstLeaf, Leaves, Root, Height uint32
	// FirstValues counts the distinct values of the key's first column.
	FirstValues uint32
	// UniqueAt is the fewest columns of the key that no two entries share, or 0.
	UniqueAt   uint32
	KeyColumns uint32
}

// fitsIn reports whether the tree's page numbers make sense in a file of so many pages.
func (t treeHeader) fitsIn(pages uint32) bool {
	return t.Leaves > 0 && t.Height > 0 && t.Root < pages && int64(t.FirstLeaf)+int64(t.Leaves) <= int64(t.Root)+1
}

// encodeHeader returns the start of a file. Its length does not depend on the numbers, so it can be measured before they are known.
func encodeHeader(h fileHeader, trees []*draft) []byte {
	catalogue := row.AppendSchema(nil, trees[0].leafSchema)
	for _, d := range trees {
		d.KeyColumns = uint32(d.declared)
		// Appending a struct of fixed size can't fail.
		catalogue, _ = binary.Append(catalogue, le, d.treeHeader)
		for _, column := range d.key[:d.declared] {
			catalogue = le.AppendUint32(catalogue, uint32(column))
		}
	}
	h.CatalogueBytes = uint32(len(catalogue))
	header, _ := binary.Append([]byte(magic), le, h)
	return append(header, catalogue...)
}

func damagedHeader() error { return phrase.Errorf("the header of the tree's file is damaged") }

func readHeader(file *store.Reader) (h fileHeader, trees []treeHeader, shapes []shape, err error) {
	data, err := file.Read(store.Range{Length: int64(catalogueOffset)}, store.Metadata)
	if err != nil {
		return h, nil, nil, err
	}
	_, err = binary.Decode(data[len(magic):], le, &h)
	if err != nil || string(data[:len(magic)]) != magic ||
		h.PageBytes < minPageBytes || h.PageBytes > maxPageBytes || int64(h.Rows) > file.Size() {
		return h, nil, nil, damagedHeader()
	}
	size := int64(h.Pages) * int64(h.PageBytes)
	if size > file.Size() {
		return h, nil, nil, phrase.Errorf("the file is cut off: it has %s bytes, but its pages take %s",
			phrase.Count(file.Size()), phrase.Count(size))
	}
	if data, err = file.Read(store.Range{Offset: int64(catalogueOffset), Length: int64(h.CatalogueBytes)}, store.Metadata); err != nil {
		return h, nil, nil, err
	}
	schema, data, err := row.ReadSchema(data)
	if err != nil {
		return h, nil, nil, err
	}
	trees, keys, ok := parseTrees(data, h, schema)
	if !ok {
		return h, nil, nil, damagedHeader()
	}
	return h, trees, shapesOf(schema, source.Options{Key: keys[0], Indexes: keys[1:]}), nil
}

func parseTrees(data []byte, h fileHeader, schema types.Schema) (trees []treeHeader, keys [][]int, ok bool) {
	for len(data) > 0 && len(trees) < maxTrees {
		var t treeHeader
		n, err := binary.Decode(data, le, &t)
		if err != nil || !t.fitsIn(h.Pages) {
			return nil, nil, false
		}
		indexWithoutKey := t.KeyColumns == 0 && trees != nil
		if indexWithoutKey || t.KeyColumns > maxKeyColumns || int(t.KeyColumns) > (len(data)-n)/4 {
			return nil, nil, false
		}
		key := make([]int, t.KeyColumns)
		for i := range key {
			key[i] = int(le.Uint32(data[n+4*i:]))
			if key[i] >= len(schema) {
				return nil, nil, false
			}
		}
		trees = append(trees, t)
		keys = append(keys, key)
		data = data[n+4*len(key):]
	}
	return trees, keys, len(data) == 0 && trees != nil
}
