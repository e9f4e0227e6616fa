package orc

import (
	"io"
	"slices"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// writer writes a stripe for each call of Write, or several where one would take too much memory.
type writer struct {
	file
	options source.Options
	encoder encoder
	values  vector.Vector
	out     io.Writer
	written int64
	err     error

	byStripe   message          // The Metadata message so far.
	totals     []statsCollector // By id.
	pages      int
	unportable string
}

func newWriter(out io.Writer, schema types.Schema, o source.Options, stride int64) (*writer, error) {
	if o.PageBytes > maxBlockBytes {
		return nil, phrase.Errorf("a compression block of ORC holds at most %s bytes; set a smaller page", phrase.Count(maxBlockBytes))
	}
	w := &writer{options: o, out: out}
	w.columns = columnsOf(schema)
	w.Spec = o.Codec
	w.blockSize = o.PageBytes
	if w.Kind == codec.Gzip {
		w.Kind = codec.Deflate
	}
	if w.blockSize <= 0 {
		w.blockSize = defaultBlockBytes
	}
	if !o.NoPageIndex {
		w.stride = stride
	}
	w.encoder = encoder{compression: &w.compression, interner: intern.New(types.Of(types.Text))}
	w.totals = make([]statsCollector, len(w.columns))
	w.put([]byte(magic))
	return w, w.err
}

// put writes some bytes, and returns how many.
func (w *writer) put(data []byte) int64 {
	if w.err == nil {
		_, w.err = w.out.Write(data)
	}
	w.written += int64(len(data))
	return int64(len(data))
}

func (w *writer) putMessage(m message) int64 { return w.put(w.appendBlocks(nil, m)) }

// indexed reports whether stripes have row indexes. Bloom filters need them, even if with one entry each.
func (w *writer) indexed() bool { return !w.options.NoPageIndex || len(w.options.Bloom) > 0 }

func (w *writer) Write(rows table.View) error {
	if rows.Len() == 0 {
		return w.err
	}
	if rows.Len() > 1 && w.copiesTooMuch(rows) {
		half := rows.Len() / 2
		if err := w.Write(rows.Slice(0, half)); err != nil {
			return err
		}
		return w.Write(rows.Slice(half, rows.Len()))
	}
	root := &chunk{column: w.columns[0]}
	cuts := []int{0}
	for at := 0; at < rows.Len(); cuts = append(cuts, at) {
		n := rows.Len() - at
		if !w.options.NoPageIndex {
			n = min(n, int(w.stride))
		}
		root.strides = append(root.strides, statsCollector{values: int64(n)})
		at += n
	}
	chunks, err := w.encodeColumns(root, rows, cuts)
	if err != nil {
		return err
	}
	w.putStripe(chunks, int64(rows.Len()))
	w.addStatistics(chunks)
	w.rows += int64(rows.Len())
	w.pages += len(root.strides) * len(root.children)
	return w.err
}

// encodeColumns returns the chunks of a stripe, by id.
func (w *writer) encodeColumns(root *chunk, rows table.View, cuts []int) (chunks []*chunk, err error) {
	chunks = []*chunk{root}
	for i, c := range root.children {
		chosen := columnOptions{bloom: slices.Contains(w.options.Bloom, i)}
		if w.options.Encodings != nil {
			chosen.encoding = w.options.Encodings[i]
		}
		rows.Read(i, &w.values)
		chunks, err = w.encoder.appendChunks(chunks, c, &w.values, cuts, chosen)
		if err != nil {
			return nil, phrase.Errorf("column %q: %w", c.Name, err)
		}
		if w.encoder.wroteNegativeFraction && w.unportable == "" {
			w.unportable = unreadByJava(c.Name)
		}
	}
	return chunks, nil
}

func (w *writer) putStripe(chunks []*chunk, rows int64) {
	info := stripeInfo{offset: w.written, rows: rows}
	var footer message
	list := func(c *chunk, kind streamKind, length int64) {
		m := message{}.count(streamFieldKind, int64(kind)).count(streamFieldColumn, int64(c.id)).count(streamFieldLength, length)
		footer = footer.bytes(stripeFooterStreams, m)
	}
	for i := 0; i < len(chunks) && w.indexed(); i++ {
		c := chunks[i]
		list(c, rowIndexStream, w.putMessage(w.encodeIndex(c)))
		if c.filters != nil {
			list(c, bloomStream, w.putMessage(c.filters))
		}
	}
	info.index = w.written - info.offset
	for _, c := range chunks {
		for _, o := range c.outputs {
			list(c, o.kind, w.put(o.stored))
		}
	}
	info.data = w.written - info.offset - info.index
	for _, c := range chunks {
		m := message{}.count(encodingKind, c.code())
		if c.dictionary {
			m = m.count(encodingDictionarySize, c.entries)
		}
		if c.filters != nil {
			const utcBloomEncoding = 1
			m = m.count(encodingBloomEncoding, utcBloomEncoding)
		}
		footer = footer.bytes(stripeFooterColumns, m)
	}
	info.footer = w.putMessage(footer.text(stripeFooterTimezone, "GMT"))
	w.stripes = append(w.stripes, info)
	if w.options.NoPageIndex && w.indexed() {
		w.stride = max(w.stride, rows)
	}
}

func (w *writer) encodeIndex(c *chunk) (index message) {
	for k := range c.strides {
		var numbers []int64
		for _, o := range c.outputs {
			if o.positions == nil {
				continue
			}
			for _, number := range o.positions[k].numbers(o.coding, w.compressed()) {
				numbers = append(numbers, *number)
			}
		}
		var entry message
		if len(numbers) > 0 {
			entry = entry.packed(entryPositions, numbers...)
		}
		if !w.options.NoStats {
			entry = entry.bytes(entryStatistics, c.strides[k].encode(c.column))
		}
		index = index.bytes(rowIndexEntries, entry)
	}
	return index
}

func (w *writer) addStatistics(chunks []*chunk) {
	if w.options.NoStats {
		return
	}
	var stripe message
	for id, c := range chunks {
		var total statsCollector
		for _, t := range c.strides {
			total.add(t, c.Type)
		}
		w.totals[id].add(total, c.Type)
		stripe = stripe.bytes(stripeStatsColumns, total.encode(c.column))
	}
	w.byStripe = w.byStripe.bytes(metadataStripeStats, stripe)
}

func (w *writer) Close() (source.Units, error) {
	for id := 0; id < len(w.totals) && !w.options.NoStats; id++ {
		w.statistics = append(w.statistics, w.totals[id].encode(w.columns[id]))
	}
	w.metadata.Offset = w.written
	metadataLength := w.putMessage(w.byStripe)
	footerLength := w.putMessage(w.encodeFooter())
	postscript := message{}.
		count(postscriptFooterLength, footerLength).
		count(postscriptCompression, int64(slices.Index(codecs, w.Kind))).
		count(postscriptBlockSize, int64(w.blockSize)).
		packed(postscriptVersion, 0, 12).
		count(postscriptMetadataLength, metadataLength).
		count(postscriptWriterVersion, utcTimestamps).
		text(postscriptMagic, magic)
	w.put(append(postscript, byte(len(postscript))))
	return source.Units{Rows: w.rows, Groups: len(w.stripes), Pages: w.pages, Unportable: w.unportable}, w.err
}
