package parquet

import (
	"cmp"

	"github.com/scanlab/scanlab/core/engine/dremel"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/jsontext"
)

// nestedReader assembles a list, a struct or a map from the chunks of its leaves.
type nestedReader struct {
	root    *dremel.Node // Nil for a group with no leaf.
	typ     table.Type
	rows    int64 // In the group.
	streams []entryStream
	columns []dremel.Column

	assembler dremel.Assembler
	text      []byte
}

// newNestedReader is told whether the chunks hold only the pages that an offset index located.
func (f *file) newNestedReader(group int, n *node, chunks []*chunkReader, indexed bool) *nestedReader {
	r := &nestedReader{root: n.nested, typ: table.Of(table.JSON), columns: make([]dremel.Column, len(chunks))}
	r.rows = f.groups[group].Rows
	if n.nested != nil {
		r.typ = n.nested.ValueType()
	}
	for _, chunk := range chunks {
		r.streams = append(r.streams, entryStream{chunk: chunk, located: indexed && f.locations[chunk.leaf.index] != nil})
	}
	return r
}

// batchRows is how many rows of a nested column make a batch of modest size. A row may hold thousands of values.
func (f *file) batchRows(group int, chunks []*chunkReader) int64 {
	const batchBytes, entryBytes = 4 << 20, 16
	// Few batches repeat a dictionary's longest value throughout, so that case may take more.
	const worstCaseShare = 0.25
	size := 1.0
	for _, r := range chunks {
		c := f.footer.Chunk(group, r.leaf.index)
		size += max(0, float64(c.Uncompressed)+(entryBytes+worstCaseShare*float64(r.longestEntry()))*float64(c.Entries))
	}
	return int64(max(1, min(table.BatchRows, batchBytes*float64(f.groups[group].Rows)/size)))
}

// longestEntry is the most bytes of a value in the chunk's dictionary. A small dictionary counts as none.
func (r *chunkReader) longestEntry() (longest uint32) {
	const smallDictionary = 1 << 10
	// An error here comes again when a page needs the dictionary.
	if r.leaf.Physical < meta.ByteArray || r.dictionaryPage.Uncompressed <= smallDictionary || r.loadDictionary() != nil {
		return 0
	}
	for _, e := range r.dictionary.Extents {
		longest = max(longest, e.End-e.Start)
	}
	return longest
}

func (*nestedReader) rowsInPage(int64) int64 { return 0 }

func (r *nestedReader) read(start int64, n int, rows []uint32, dst *table.Vector) (err error) {
	room := int64(dremel.MaxText)
	for i := range r.streams {
		if err := r.streams[i].read(start, n, &r.columns[i], &room); err != nil {
			return err
		}
		if start+int64(n) == r.rows && len(r.streams[i].repetitions) > 0 {
			return r.streams[i].chunk.errPageCounts()
		}
	}
	dst.Reset(r.typ, wanted(n, rows))
	r.assembler.Start(r.root, r.columns)
	r.text = r.text[:0]
	for i, row := 0, uint32(0); i < dst.Len; i, row = i+1, row+1 {
		for ; rows != nil && row < rows[i]; row++ {
			r.assembler.Skip()
		}
		from := len(r.text)
		if r.root != nil {
			if r.text, err = r.assembler.Append(r.text); err != nil {
				return err
			}
		}
		dst.Extents[i] = (table.Extent{Start: uint32(from), End: uint32(len(r.text))})
		if jsontext.IsNull(r.text[from:]) {
			dst.SetNull(i)
		}
	}
	dst.Data = r.text
	return nil
}

// entryStream yields a leaf's entries by rows. Only repetition levels tell where
// a row starts, and without an offset index a row may run on into the next page.
type entryStream struct {
	chunk   *chunkReader
	located bool // Each page knows its first row.

	next        int      // The page to open next.
	passed      *page    // The open page, unless some of its entries were jumped over.
	left        int      // Entries of the open page whose repetition level is not yet decoded.
	row         int64    // The row that the next entry at level 0 starts.
	repetitions []uint32 // Decoded, and not yet passed.
	buffer      []uint32

	definitions []uint32
}

// read makes out the entries of n rows, and takes the bytes that they need from room.
func (s *entryStream) read(start int64, n int, out *dremel.Column, room *int64) error {
	r := s.chunk
	for page := s.next; s.located && page < len(r.pages) && r.pages[page].rows.Start <= start; page++ {
		s.next = page
		s.left = 0
		s.repetitions = nil
		s.passed = nil
	}
	out.Rep, out.Def = out.Rep[:0], out.Def[:0]
	out.Values.Reset(r.leaf.typ, 0)
	err := s.pass(start, s.skip)
	if err == nil {
		err = s.pass(start+int64(n), func(repetitions []uint32) error { return s.take(repetitions, out, room) })
	}
	if err != nil && s.next > 0 {
		return r.blame(r.pages[s.next-1].offset, err)
	}
	return err
}

// pass hands use the repetition levels of all entries before a row, some at a time.
func (s *entryStream) pass(until int64, use func(repetitions []uint32) error) error {
	for {
		if err := s.refill(); err != nil {
			return err
		}
		if len(s.repetitions) == 0 && s.row < until {
			return phrase.Errorf("column %q ends before row %s of its group, so the file is damaged", s.chunk.leaf, phrase.Count(s.row+1))
		}
		n := 0
		for ; n < len(s.repetitions) && (s.repetitions[n] != 0 || s.row < until); n++ {
			s.row += table.Bit[int64](s.repetitions[n] == 0)
		}
		if n == 0 {
			return nil
		}
		if err := use(s.repetitions[:n]); err != nil {
			return err
		}
		s.repetitions = s.repetitions[n:]
	}
}

// refill decodes more repetition levels if none is left, and leaves none at the chunk's end.
func (s *entryStream) refill() error {
	r := s.chunk
	if len(s.repetitions) > 0 || s.left == 0 && s.next == len(r.pages) {
		return nil
	}
	if s.left == 0 {
		p := &r.pages[s.next]
		follows := s.next > 0 && s.passed == &r.pages[s.next-1] && s.passed.end == p.offset
		if s.located && follows && s.row != p.rows.Start {
			return r.errLocatedPage()
		}
		s.next, s.left = s.next+1, p.Entries
		s.passed = p
		if s.located {
			s.row = p.rows.Start
		}
		if err := r.openPage(p); err != nil {
			return err
		}
	}
	s.buffer = table.Sized(s.buffer, min(s.left, table.BatchRows))
	s.repetitions, s.left = s.buffer, s.left-len(s.buffer)
	return r.repetitions.Read(s.buffer)
}

func (s *entryStream) skip(repetitions []uint32) error {
	r := s.chunk
	values, err := r.definitions.Count(len(repetitions), r.leaf.maxDefinition)
	if err != nil {
		return err
	}
	return r.values.skip(values)
}

func (s *entryStream) take(repetitions []uint32, out *dremel.Column, room *int64) error {
	const entryBytes = 12
	r, n := s.chunk, len(repetitions)
	s.definitions, r.present = table.Sized(s.definitions, n), table.Sized(r.present, n)
	again := r.definitions
	values, err := r.definitions.Find(r.present, r.leaf.maxDefinition)
	if err = cmp.Or(err, again.Read(s.definitions)); err != nil {
		return err
	}
	if err := r.readValues(values, nil, &r.dense); err != nil {
		return err
	}
	part := &r.dense
	if values < n {
		r.spread(&r.part, n, r.present[:values])
		part = &r.part
	}
	*room -= entryBytes*int64(n) + part.TextBytes()
	if *room < 0 {
		return phrase.Errorf("a few of its rows take more than %s in memory, which is the limit", phrase.Bytes(dremel.MaxText))
	}
	out.Rep, out.Def = table.Converted(out.Rep, repetitions), table.Converted(out.Def, s.definitions)
	out.Values.AppendVector(part)
	return nil
}
