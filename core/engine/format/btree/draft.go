package btree

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/engine/bplustree"
	"github.com/scanlab/scanlab/core/engine/format/row"
	"github.com/scanlab/scanlab/core/engine/sorting"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// draft is a tree before it is written. The keys of its bplustree.Tree are places in
// its order, so that one tree serves every type of column.
type draft struct {
	*shape
	treeHeader
	rows     table.View // Every column, in the tree's order.
	order    []uint32   // For each entry, its row in the view that was sorted.
	sizes    []uint32   // The bytes of each entry's record.
	capacity int
	keys     *row.Encoder
}

// drafts sorts the table by each tree's key.
func drafts(shapes []shape, rows table.View, pageBytes int) ([]*draft, error) {
	all := make([]*draft, len(shapes))
	for i := range shapes {
		d := &draft{shape: &shapes[i], capacity: pageBytes - pageHeaderBytes, keys: row.NewEncoder(shapes[i].keySchema)}
		d.sort(rows)
		d.countDistinct()
		if err := d.measure(); err != nil {
			return nil, err
		}
		// An index is sorted from the table's order, which then breaks its ties.
		all[i] = d
		rows = all[0].rows
	}
	return all, nil
}

func (d *draft) sort(rows table.View) {
	sorter := sorting.NewSorter(rows.Len())
	var column vector.Vector
	for _, c := range slices.Backward(d.key[:d.declared]) {
		rows.Read(c, &column)
		sorter.By(&column, false, false)
	}
	d.order = sorter.Order
	d.rows = rows.Take(slices.Clone(sorter.Order))
}

// countDistinct sets FirstValues and UniqueAt, by counting the distinct values of ever longer prefixes of the key.
func (d *draft) countDistinct() {
	var column vector.Vector
	var ranks []uint64
	differs := make([]bool, d.rows.Len()) // Whether an entry's prefix differs from that of the entry before it.
	distinct := min(1, d.rows.Len())
	for i := 0; i < len(d.key) && d.UniqueAt == 0; i++ {
		d.rows.Read(d.key[i], &column)
		ranks = sorting.Ranks(ranks, &column)
		for at := 1; at < len(ranks); at++ {
			null := column.IsNull(at)
			if !differs[at] && (null != column.IsNull(at-1) || !null && ranks[at] != ranks[at-1]) {
				differs[at] = true
				distinct++
			}
		}
		if i == 0 {
			d.FirstValues = uint32(distinct)
		}
		if distinct == d.rows.Len() {
			d.UniqueAt = uint32(i + 1)
		}
	}
}

// measure encodes the records only to size them. Encoding them again to write them spares a second copy of the table.
func (d *draft) measure() error {
	encoder := row.NewEncoder(d.leafSchema)
	d.sizes = make([]uint32, 0, d.rows.Len())
	for batch := range d.rows.Project(d.columns).Batches(vector.BatchRows) {
		records, err := encoder.Encode(batch)
		if err != nil {
			return err
		}
		for _, e := range records.Extents {
			d.sizes = append(d.sizes, e.End-e.Start)
		}
	}
	return nil
}

// keyRecord encodes an entry's key. It is valid until the next call.
func (d *draft) keyRecord(entry int) []byte {
	if len(d.key) == 0 {
		return nil
	}
	// The key is part of the leaf's record, which measure has encoded without an error.
	records, _ := d.keys.Encode(d.rows.Slice(entry, entry+1).Project(d.key))
	return records.At(0)
}

func (d *draft) overflows(record int, leaf bool) bool {
	return record > pointerBytes && slotBytes+d.prefixBytes(leaf)+record > d.capacity/4
}

func (d *draft) weight(entry uint32, leaf bool) int {
	record := int(d.sizes[entry])
	if !leaf {
		record = len(d.keyRecord(int(entry)))
	}
	if d.overflows(record, leaf) {
		record = pointerBytes
	}
	return slotBytes + d.prefixBytes(leaf) + record
}

func (d *draft) config() bplustree.Config[uint32] {
	return bplustree.Config[uint32]{Compare: cmp.Compare[uint32], Capacity: d.capacity, Weight: d.weight, PackAscending: true}
}
