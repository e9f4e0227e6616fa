package btree

import (
	"io"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/format/row"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// writer holds its rows until Close, because a tree is loaded in key order.
type writer struct {
	out       io.Writer
	schema    types.Schema
	shapes    []shape
	pageBytes int
	views     []table.View
	overflow  []byte
}

func newWriter(w io.Writer, schema types.Schema, o source.Options) (source.Writer, error) {
	if o.PageBytes < minPageBytes || o.PageBytes > maxPageBytes {
		return nil, phrase.Errorf("a page of a tree takes from %d bytes to 1 GiB; try page=16KiB", minPageBytes)
	}
	return &writer{out: w, schema: schema, shapes: shapesOf(schema, o), pageBytes: o.PageBytes}, nil
}

func (w *writer) Write(rows table.View) error {
	w.views = append(w.views, rows)
	return nil
}

func (w *writer) rows() (table.View, error) {
	if len(w.views) == 1 {
		return w.views[0], nil
	}
	if joined, ok := table.Join(w.views); ok {
		return joined, nil
	}
	b, batch := table.NewBuilder(w.schema, 0), vector.NewBatch(len(w.schema))
	for _, view := range w.views {
		for part := range view.Batches(vector.BatchRows) {
			part.ReadAll(batch)
			if err := b.Append(batch); err != nil {
				return table.View{}, err
			}
		}
	}
	return b.Table().View(), nil
}

func (w *writer) Close() (units source.Units, err error) {
	rows, err := w.rows()
	if err != nil {
		return units, err
	}
	all, err := drafts(w.shapes, rows, w.pageBytes)
	if err != nil {
		return units, err
	}
	headerPages := (len(encodeHeader(fileHeader{}, all)) + w.pageBytes - 1) / w.pageBytes
	next, entries := headerPages, kernels.Sequence(nil, 0, rows.Len())
	trees := make([]*bplustree.Tree[uint32], len(all))
	for i, d := range all {
		trees[i] = bplustree.Load(d.config(), entries, Fill)
		levels := trees[i].Levels()
		d.FirstLeaf = uint32(next)
		d.Leaves = uint32(len(levels[len(levels)-1]))
		d.Height = uint32(len(levels))
		next += trees[i].Pages()
		d.Root = uint32(next - 1)
	}
	header := encodeHeader(fileHeader{PageBytes: uint32(w.pageBytes), Rows: uint32(rows.Len()), Pages: uint32(next)}, all)
	if _, err := w.out.Write(append(header, make([]byte, headerPages*w.pageBytes-len(header))...)); err != nil {
		return units, err
	}
	for i, d := range all {
		if err := w.writeTree(d, trees[i]); err != nil {
			return units, err
		}
	}
	_, err = w.out.Write(w.overflow)
	return source.Units{Rows: int64(rows.Len()), Groups: 1, Pages: next - headerPages}, err
}

// pageNumber returns the number in the file of one of the tree's pages, or 0 for none.
func (d *draft) pageNumber(id bplustree.PageID) int {
	if id == 0 {
		return 0
	}
	return int(d.FirstLeaf) + int(id) - 1
}

// writeTree writes the leaves, and then each level above them.
func (w *writer) writeTree(d *draft, tree *bplustree.Tree[uint32]) error {
	data := make([]byte, w.pageBytes)
	levels := tree.Levels()
	encoder := row.NewEncoder(d.leafSchema)
	stored := d.rows.Project(d.columns)
	for level := range levels {
		for _, id := range levels[len(levels)-1-level] {
			p := tree.Page(id)
			header := pageHeader{level: level, count: len(p.Keys), prev: d.pageNumber(p.Prev), next: d.pageNumber(p.Next)}
			if len(p.Keys) > 0 {
				header.before = int(p.Keys[0])
			}
			var records row.Rows
			if level == 0 {
				var err error
				if records, err = encoder.Encode(stored.Slice(header.before, header.before+header.count)); err != nil {
					return err
				}
			}
			clear(data)
			header.put(data)
			w.putCells(data[pageHeaderBytes:], d, p, records)
			if _, err := w.out.Write(data); err != nil {
				return err
			}
		}
	}
	return nil
}

// putCells writes a page's slots and cells into body. records holds the records of a leaf.
func (w *writer) putCells(body []byte, d *draft, p *bplustree.Page[uint32], records row.Rows) {
	cells := body[slotBytes*len(p.Keys):][:0]
	for i, entry := range p.Keys {
		var record []byte
		if p.IsLeaf() {
			if !d.primary {
				cells = le.AppendUint32(cells, d.order[entry])
			}
			record = records.At(i)
		} else {
			cells = le.AppendUint32(cells, uint32(d.pageNumber(p.Children[i])))
			cells = le.AppendUint32(cells, entry)
			record = d.keyRecord(int(entry))
		}
		var slot uint32
		cells, slot = w.appendRecord(cells, record, d.overflows(len(record), p.IsLeaf()))
		le.PutUint32(body[slotBytes*i:], slot)
	}
}

// appendRecord completes a cell, and returns its slot.
func (w *writer) appendRecord(cells, record []byte, overflows bool) ([]byte, uint32) {
	if !overflows {
		return append(cells, record...), uint32(len(cells) + len(record))
	}
	cells = le.AppendUint32(le.AppendUint64(cells, uint64(len(w.overflow))), uint32(len(record)))
	w.overflow = append(w.overflow, record...)
	return cells, uint32(len(cells)) | overflowBit
}
