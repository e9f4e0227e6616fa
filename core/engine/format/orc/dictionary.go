package orc

import (
	"cmp"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/sorting"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func (d *decoder) readCodes(n, present int, dst *vector.Vector) error {
	if d.dictionary == nil {
		if err := d.readDictionary(); err != nil {
			return err
		}
	}
	dst.ResetCoded(d.dictionary, n)
	// A code outside the dictionary makes one of these two negative.
	last, outside := d.stripe.encodings[d.id].entries-1, int64(0)
	for i, code := range d.next(&d.streams[1], present) {
		dst.Codes[i], outside = uint32(code), outside|code|(last-code)
	}
	if outside < 0 {
		return damaged(phrase.T("a code lies outside its dictionary"))
	}
	return nil
}

func (d *decoder) readDictionary() (err error) {
	e := d.stripe.encodings[d.id]
	if e.entries > maxDecompressed/8 {
		return errTooLarge()
	}
	s := &d.streams[2] // A column with a dictionary has no other use for it.
	s.coding, s.version2 = unsignedRuns, e.version2
	s.seek(&d.stripe.compression, d.dictionaryLengths, position{})
	// It grows as its lengths arrive, so that a false count of entries takes no memory.
	dictionary, size := &vector.Vector{Type: d.Type}, 0
	for int64(dictionary.Len) < e.entries && s.err == nil {
		at := dictionary.Len
		lengths := d.next(s, int(min(e.entries-int64(dictionary.Len), vector.BatchRows)))
		dictionary.Extend(len(lengths))
		size, err = setExtents(dictionary.Extents[at:], lengths, size)
		if err := cmp.Or(err, d.reserve(&d.heldDictionary, size+bytesPerValue*dictionary.Len)); err != nil {
			return err
		}
	}
	if s.err != nil {
		return s.err
	}
	s.reset(&d.stripe.compression, d.dictionaryData)
	dictionary.Data = s.take(size)
	if d.nullable {
		dictionary.Append(types.Value{Null: true})
	}
	d.dictionary = dictionary
	return s.err
}

// addText uses a dictionary unless over 80% of the values are distinct, as ORC's own writers do. "auto" tries both ways.
func (e *encoder) addText(out *chunk, v, flat *vector.Vector, cuts []int, name string) {
	var coded chunk
	if name != "plain" {
		e.interner.Reset(v.Type)
		e.ids = e.interner.Intern(v, e.ids)
		if v.Len > 0 && (name == "auto" || 5*e.interner.Len() <= 4*v.Len) {
			coded.outputs = e.dictionary(out.column, e.ids, cuts)
		}
	}
	// Long values that repeat are not written out just to find that a dictionary is smaller.
	if coded.outputs == nil || name == "auto" && !repeatsLongText(v, &e.interner.Values) {
		plain := chunk{outputs: e.values(out.column, flat, cuts)}
		if coded.outputs == nil || plain.size() <= coded.size() {
			out.outputs = append(out.outputs, plain.outputs...)
			return
		}
	}
	out.outputs = append(out.outputs, coded.outputs...)
	out.dictionary = true
	out.entries = int64(e.interner.Len())
}

// dictionary returns the streams of the values just interned. ORC keeps a dictionary sorted.
func (e *encoder) dictionary(c *column, ids []uint32, cuts []int) []output {
	values := &e.interner.Values
	// The values are distinct, so their ranks are their places.
	e.ranks, e.rows = sorting.Ranks(e.ranks, values), kernels.Sized(e.rows, values.Len)
	order := e.rows
	for id, rank := range e.ranks {
		order[rank] = uint32(id)
	}
	var sorted vector.Vector
	sorted.Take(values, order)
	entries := e.values(c, &sorted, []int{0, sorted.Len})
	entries[0].kind = dictionaryStream
	entries[0].positions = nil
	entries[1].positions = nil
	e.numbers = kernels.Sized(e.numbers, len(ids))
	codes := e.numbers
	for i, id := range ids {
		codes[i] = int64(e.ranks[id])
	}
	return append(entries, e.ints(part{dataStream, unsignedRuns}, codes, cuts))
}
