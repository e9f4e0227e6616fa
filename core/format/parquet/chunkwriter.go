package parquet

import (
	"cmp"
	"hash/crc32"

	"github.com/scanlab/scanlab/core/codec"
	"github.com/scanlab/scanlab/core/encoding"
	"github.com/scanlab/scanlab/core/format/parquet/meta"
	"github.com/scanlab/scanlab/core/store"
	"github.com/scanlab/scanlab/core/table"
)

const (
	defaultPageBytes = 1 << 20
	// maxPageRows keeps the page index useful for columns that encode to almost
	// nothing. Arrow and parquet-java have the same limit.
	maxPageRows = 20_000
)

// encodedChunk is the pages of a chunk. Its offsets count from the chunk's start.
type encodedChunk struct {
	meta.Chunk
	bytes []byte
	pages []writtenPage // Data pages.
}

type writtenPage struct {
	store.Range
	from, to position
}

// chunkWriter encodes and compresses one chunk after another.
type chunkWriter struct {
	codec           codec.Spec
	pageBytes       int
	dictionaryBytes int // As in source.Options.

	best, trial encodedChunk
	dictionary  dictionary
	encoder     valueEncoder
	flat        table.Vector
	body        []byte
	compressed  []byte
}

// encode returns the smallest chunk that any of these encodings gives. It is valid until the next call.
func (w *chunkWriter) encode(l *leaf, data *leafData, encodings []string) *encodedChunk {
	for i, name := range encodings {
		e, insisted := encodingIDs[name], w.dictionaryBytes > 0
		coded := e == meta.RLEDictionary && (insisted || !w.dictionary.hopeless(data.values))
		if coded {
			w.dictionary.build(l, data.values, cmp.Or(w.dictionaryBytes, maxDictionaryBytes))
			// Among several encodings the trial decides, with the codec's help.
			coded = len(w.dictionary.codes) > 0 && (insisted || len(encodings) > 1 || w.dictionary.pays(l))
		}
		if e == meta.RLEDictionary {
			e = meta.Plain
		}
		w.writePages(l, data, coded, e)
		if i == 0 || len(w.trial.bytes) < len(w.best.bytes) {
			w.best, w.trial = w.trial, w.best
		}
	}
	return &w.best
}

// writePages fills w.trial. Values that the dictionary doesn't cover get the encoding e.
func (w *chunkWriter) writePages(l *leaf, data *leafData, coded bool, e meta.Encoding) {
	c, codes := &w.trial, []uint32(nil)
	c.bytes, c.pages = c.bytes[:0], c.pages[:0]
	c.Chunk = meta.Chunk{Physical: l.Physical, Entries: int64(data.entries), ValueEncoding: e, Encodings: meta.EncodingSet(0).With(meta.RLE)}
	if coded {
		codes, w.body = w.dictionary.codes, l.appendPlain(w.body[:0], &w.dictionary.entries)
		w.addPage(meta.PageHeader{Type: meta.DictionaryPage, Entries: w.dictionary.entries.Len, Encoding: meta.Plain})
	}
	c.DataOffset = int64(len(c.bytes))
	values, budget := data.values, 0
	if !coded || len(codes) < values.Len {
		values = values.Flat(&w.flat)
		budget = w.plainBudget(l, e, values)
	}
	for from, to := (position{}), (position{}); from.entry < data.entries; from = to {
		header := meta.PageHeader{Type: meta.DataPage, Encoding: meta.RLEDictionary, DefinitionEncoding: meta.RLE, RepetitionEncoding: meta.RLE}
		if coded {
			room := max(1, 8*w.pageBytes/w.dictionary.width())
			if len(codes) < values.Len {
				room = min(room, len(codes)-from.value)
			}
			to = data.advance(from, room, maxPageRows, l.maxDefinition)
			coded = room > 0 && to.value <= len(codes)
		}
		if !coded {
			header.Encoding, to = e, data.advance(from, l.valuesWithin(values, from.value, budget), maxPageRows, l.maxDefinition)
		}
		header.Entries = to.entry - from.entry
		w.body = appendLevels(w.body[:0], between(data.repetitions, from.entry, to.entry), header.Entries, l.maxRepetition)
		w.body = appendLevels(w.body, between(data.definitions, from.entry, to.entry), header.Entries, l.maxDefinition)
		if coded {
			w.body, c.CodedPages = encoding.AppendCodes(w.body, codes[from.value:to.value]), c.CodedPages+1
		} else {
			w.body = w.encoder.append(w.body, l, e, sliced(values, from.value, to.value))
		}
		c.pages = append(c.pages, writtenPage{w.addPage(header), from, to})
	}
	c.DataPages, c.Stored = len(c.pages), int64(len(c.bytes))
}

// plainBudget returns the plain size of the values that fill a page in this encoding, judged by the first of them.
func (w *chunkWriter) plainBudget(l *leaf, e meta.Encoding, values *table.Vector) int {
	if e == meta.Plain && l.Physical != meta.Boolean || values.Len == 0 {
		return w.pageBytes
	}
	first := sliced(values, 0, min(values.Len, 1024))
	w.body = w.encoder.append(w.body[:0], l, e, first)
	return min(MaxPageBytes/8, w.pageBytes*l.plainBytes(first)/len(w.body))
}

// valuesWithin returns how many values from this one on fit in so many plain bytes: at least one.
func (l *leaf) valuesWithin(values *table.Vector, from, budget int) int {
	if l.size() > 0 {
		return max(1, budget/l.size())
	}
	for i, e := range values.Extents[from:] {
		if budget -= 4 + int(e.End-e.Start); budget < 0 || i > maxPageRows && l.maxRepetition == 0 {
			return max(1, i)
		}
	}
	return values.Len + 1
}

// addPage compresses w.body, and adds it to w.trial after its header.
func (w *chunkWriter) addPage(header meta.PageHeader) store.Range {
	c, stored := &w.trial, w.body
	if w.codec.Kind != codec.None {
		w.compressed = w.codec.Compress(w.compressed[:0], w.body)
		stored = w.compressed
	}
	start := len(c.bytes)
	header.Uncompressed, header.Stored = len(w.body), len(stored)
	header.Checksum, header.HasChecksum = crc32.ChecksumIEEE(stored), true
	c.bytes = header.Append(c.bytes)
	c.Uncompressed += int64(len(c.bytes) - start + len(w.body))
	c.bytes, c.Encodings = append(table.Grown(c.bytes, len(stored)), stored...), c.Encodings.With(header.Encoding)
	return store.Range{Offset: int64(start), Length: int64(len(c.bytes) - start)}
}
