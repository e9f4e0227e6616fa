package orc

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
)

// The writers that the footer can name. Scanlab has no registered number, so it
// takes one far from theirs: other readers then assume none of their past faults.
const (
	javaWriter = 0
	cppWriter  = 1
	ourWriter  = 0x5CA
)

// The writer versions from which on something can be trusted.
const (
	trustedStatistics = 1
	utcTimestamps     = 6
	trustedDecimals   = 7 // Only version 6 of the Java writer had the fault.
)

// unknownRows stands for the row count of a footer that has none. The stripes then give it.
const unknownRows = -1

// file is what an ORC file's tail says.
type file struct {
	bytes *store.Reader
	compression
	postscript, footer, metadata store.Range

	version               []int64
	writer, writerVersion int64
	software              string
	rows, stride          int64
	calendar              int64 // From the footer, or else from the read option.

	stripes    []stripeInfo
	typeCount  int       // The columns that the footer lists.
	columns    []*column // By id.
	top        []*column // One for each field of the schema, then for each that Field has numbered.
	schema     types.Schema
	statistics []message // By id.

	held int64 // The bytes of text and items that the decoders hold.
}

type stripeInfo struct {
	offset, index, data, footer, rows int64
}

func (s stripeInfo) footerRange() store.Range {
	return store.Range{Offset: s.offset + s.index + s.data, Length: s.footer}
}

func (s stripeInfo) encode() message {
	return message{}.
		count(stripeOffset, s.offset).
		count(stripeIndexLength, s.index).
		count(stripeDataLength, s.data).
		count(stripeFooterLength, s.footer).
		count(stripeNumberOfRows, s.rows)
}

// stripeInfo parses a StripeInformation message.
func (p *parser) stripeInfo(m message) (s stripeInfo) {
	for f := range p.fields(m) {
		switch f.number {
		case stripeOffset:
			s.offset = f.count()
		case stripeIndexLength:
			s.index = f.count()
		case stripeDataLength:
			s.data = f.count()
		case stripeFooterLength:
			s.footer = f.count()
		case stripeNumberOfRows:
			s.rows = f.count()
		}
	}
	return s
}

// strides counts the entries of a stripe's row indexes. Without any, the stripe is one stride.
func (f *file) strides(s stripeInfo) int {
	if f.stride == 0 {
		return 1
	}
	return int((s.rows + f.stride - 1) / f.stride)
}

func openFile(r *store.Reader) (*file, error) {
	f := &file{bytes: r, rows: unknownRows}
	f.checkLimit = r.CheckLimit
	if err := f.readPostscript(); err != nil {
		return nil, err
	}
	footer, err := f.readMessage(f.footer)
	if err != nil {
		return nil, err
	}
	types, err := f.parseFooter(footer)
	if err != nil {
		return nil, err
	}
	if err := f.checkStripes(); err != nil {
		return nil, err
	}
	f.typeCount = len(types)
	root, err := f.readColumn(types, "value", 0)
	if err != nil {
		return nil, err
	}
	if len(f.columns) != f.typeCount {
		return nil, damaged(phrase.T("its types do not form a tree"))
	}
	f.top = root.children
	if root.kind != kindStruct {
		f.top = []*column{root}
	}
	for _, c := range f.top {
		f.schema = append(f.schema, c.Field)
	}
	return f, f.checkValueCounts()
}

func (f *file) readMessage(at store.Range) (message, error) {
	stored, err := f.bytes.Read(at, store.Metadata)
	if err != nil {
		return nil, err
	}
	return f.content(stored)
}

func (f *file) readPostscript() error {
	notORC := phrase.Errorf("this is not a whole ORC file: it doesn't end with a postscript, so it may have been cut off")
	end := f.bytes.Size() - 1
	if end < int64(len(magic)) {
		return notORC
	}
	last, err := f.bytes.Read(store.Range{Offset: end, Length: 1}, store.Metadata)
	if err != nil {
		return err
	}
	f.postscript = store.Range{Offset: end - int64(last[0]), Length: int64(last[0])}
	if f.postscript.Offset < int64(len(magic)) {
		return notORC
	}
	postscript, err := f.readMessage(f.postscript)
	if err != nil {
		return err
	}
	var p parser
	method := int64(0)
	blockSize := int64(defaultBlockBytes)
	signature := magic // The oldest files don't repeat the magic bytes.
	for field := range p.fields(postscript) {
		switch field.number {
		case postscriptFooterLength:
			f.footer.Length = field.count()
		case postscriptCompression:
			method = field.count()
		case postscriptBlockSize:
			blockSize = field.count()
		case postscriptVersion:
			f.version = field.appendCounts(f.version)
		case postscriptMetadataLength:
			f.metadata.Length = field.count()
		case postscriptWriterVersion:
			f.writerVersion = field.count()
		case postscriptMagic:
			signature = string(field.data)
		}
	}
	f.footer.Offset = f.postscript.Offset - f.footer.Length
	f.metadata.Offset = f.footer.Offset - f.metadata.Length
	switch {
	case p.malformed || signature != magic || f.footer.Length == 0 || f.metadata.Offset < int64(len(magic)):
		return notORC
	case len(f.version) > 0 && f.version[0] != 0:
		return phrase.Errorf("the file is in a draft of ORC 2; versions 0.11 and 0.12 can be read")
	case method >= int64(len(codecs)) || codecs[method] == lzo:
		return phrase.Errorf("the ORC file uses LZO or an unknown codec; write it with zlib, Snappy, zstd or LZ4")
	case method != 0 && (blockSize == 0 || blockSize > maxBlockBytes+1):
		return damaged(phrase.F("its blocks are said to have %s bytes", phrase.Count(blockSize)))
	}
	f.Kind, f.blockSize = codecs[method], int(min(blockSize, maxBlockBytes+1))
	return nil
}

func (f *file) parseFooter(footer message) (types []typeEntry, err error) {
	var p parser
	for field := range p.fields(footer) {
		switch field.number {
		case footerStripes:
			f.stripes = append(f.stripes, p.stripeInfo(field.data))
		case footerTypes:
			types = append(types, p.typeEntry(field.data))
		case footerNumberOfRows:
			f.rows = field.count()
		case footerStatistics:
			f.statistics = append(f.statistics, field.data)
		case footerRowIndexStride:
			f.stride = field.count()
		case footerWriter:
			f.writer = field.count()
		case footerEncryption:
			return nil, phrase.Errorf("the ORC file has encrypted columns, which Scanlab can't read; write it again without encryption")
		case footerCalendar:
			f.calendar = field.count()
		case footerSoftwareVersion:
			f.software = string(field.data)
		}
	}
	return types, p.check(phrase.T("footer"))
}

func (f *file) encodeFooter() message {
	m := message{}.count(footerHeaderLength, int64(len(magic))).count(footerContentLength, f.metadata.Offset)
	for _, s := range f.stripes {
		m = m.bytes(footerStripes, s.encode())
	}
	for _, c := range f.columns {
		m = m.bytes(footerTypes, c.encode())
	}
	m = m.count(footerNumberOfRows, f.rows)
	for _, s := range f.statistics {
		m = m.bytes(footerStatistics, s)
	}
	return m.count(footerRowIndexStride, f.stride).
		count(footerWriter, ourWriter).
		count(footerCalendar, gregorianCalendar).
		text(footerSoftwareVersion, "Scanlab")
}
