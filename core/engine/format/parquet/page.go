package parquet

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/encoding"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

var codecKinds = map[meta.Codec]codec.Kind{
	meta.Uncompressed: codec.None, meta.Snappy: codec.Snappy, meta.Gzip: codec.Gzip, meta.Brotli: codec.Brotli,
	meta.LZ4: codec.LZ4, meta.Zstd: codec.Zstd, meta.LZ4Raw: codec.LZ4,
}

// page is a page whose bytes were read.
type page struct {
	meta.PageHeader
	body   []byte
	offset int64 // Of its header, in the file.
	end    int64
	// rows is those of its group that it holds. In a leaf that repeats, only the
	// Start of a page that an offset index located is known.
	rows source.RowRange
}

// sections is the body of a page, decompressed. A section that the page lacks is empty.
type sections struct{ repetitions, definitions, values []byte }

func errDamagedPage() error {
	return phrase.Errorf("its sizes don't agree with its bytes, so the file is damaged")
}

// open checks and decompresses a page. The result lies in its body or in buffer, which grows as needed.
func (p *page) open(l *leaf, c meta.Codec, buffer *[]byte) (s sections, err error) {
	if p.HasChecksum && crc32.ChecksumIEEE(p.body) != p.Checksum {
		return s, phrase.Errorf("its checksum does not match its bytes, so the file is damaged")
	}
	body, size := p.body, p.Uncompressed
	if p.Type == meta.DataPageV2 {
		levels := p.RepetitionBytes + p.DefinitionBytes
		if levels > min(len(body), size) {
			return s, errDamagedPage()
		}
		s.repetitions = body[:p.RepetitionBytes]
		s.definitions = body[p.RepetitionBytes:levels]
		body = body[levels:]
		size = size - levels
	}
	s.values = body
	if c != meta.Uncompressed && !p.Raw {
		if s.values, err = decompress(c, body, size, buffer); err != nil {
			return s, err
		}
	}
	if p.Type == meta.DataPage {
		s.repetitions, err = p.cutLevels(&s.values, p.RepetitionEncoding, l.maxRepetition)
		if err == nil {
			s.definitions, err = p.cutLevels(&s.values, p.DefinitionEncoding, l.maxDefinition)
		}
	}
	return s, err
}

// cutLevels takes the levels of a version 1 page, with their length, from the front of rest.
func (p *page) cutLevels(rest *[]byte, e meta.Encoding, most uint32) ([]byte, error) {
	size := 0
	switch {
	case most == 0:
	case e == meta.BitPacked:
		size = (p.Entries*encoding.Width(most) + 7) / 8
	case e != meta.RLE:
		return nil, phrase.Errorf("its levels have the encoding %s, which is not one for levels", e)
	case len(*rest) >= 4:
		size = 4 + int(binary.LittleEndian.Uint32(*rest))
	case p.Entries > 0:
		return nil, errDamagedPage()
	}
	if size > len(*rest) {
		return nil, errDamagedPage()
	}
	levels := (*rest)[:size]
	*rest = (*rest)[size:]
	return levels, nil
}

// levels returns the reader of a section of levels.
func (p *page) levels(section []byte, e meta.Encoding, most uint32) encoding.Hybrid {
	width := encoding.Width(most)
	switch {
	case most == 0:
		return encoding.NewRun(0, p.Entries)
	case p.Type == meta.DataPageV2:
		return encoding.NewHybrid(section, width)
	case e == meta.RLE:
		return encoding.NewHybrid(section[min(4, len(section)):], width)
	}
	// The deprecated packing starts from the most significant bit, of each byte and of each level.
	turned := make([]byte, len(section))
	for bit := range p.Entries * width {
		to := bit - bit%width + width - 1 - bit%width
		turned[to/8] |= section[bit/8] >> (7 - bit%8) & 1 << (to % 8)
	}
	return encoding.NewPacked(turned, width)
}

func decompress(c meta.Codec, src []byte, size int, buffer *[]byte) ([]byte, error) {
	kind, known := codecKinds[c]
	switch {
	case !known:
		return nil, phrase.Errorf("it is compressed with %s, which Scanlab does not read; write the file with Snappy or zstd", c)
	case size > MaxPageBytes:
		return nil, errLargePage(size)
	case !kind.CanHold(int64(len(src)), int64(size)):
		return nil, errDamagedPage()
	}
	// The room past the end lets a decoder copy whole words.
	const slack = 64
	*buffer = table.Grown((*buffer)[:0], size+slack)[:size]
	if size == 0 || c == meta.LZ4 && decompressHadoop(*buffer, src) {
		return *buffer, nil
	}
	return *buffer, kind.Decompress(*buffer, src)
}

func errLargePage(size int) error {
	return phrase.Errorf("it takes %s in memory, and the limit for a page is %s", phrase.Bytes(size), phrase.Bytes(MaxPageBytes))
}

// decompressHadoop reports whether src is LZ4 as Hadoop frames it: a big-endian size,
// then blocks after their own sizes until that is made up, and so on. Under the same
// codec id, older Arrow wrote one bare block.
func decompressHadoop(dst, src []byte) bool {
	for owed := 0; len(src) >= 4; {
		size := int(binary.BigEndian.Uint32(src))
		src = src[4:]
		if owed == 0 {
			owed = size
			continue
		}
		if owed > len(dst) || size > len(src) {
			return false
		}
		n, err := codec.LZ4.DecompressUpTo(dst[:owed], src[:size])
		if err != nil {
			return false
		}
		dst = dst[n:]
		src = src[size:]
		owed = owed - n
	}
	return len(dst) == 0 && len(src) == 0
}
