package parquet

import (
	"fmt"
	"iter"
	"strings"

	"github.com/scanlab/scanlab/core/engine/encoding"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// follower holds the open page that a trail leads to.
type follower struct {
	*chunkReader
	file  *file
	trail *source.Trail
}

// Leaves implements source.Follower.
func (format Format) Leaves(blob store.Blob) (names []string, err error) {
	f, err := format.open(store.Unmetered(blob))
	if err != nil {
		return nil, err
	}
	for _, l := range f.root.leaves {
		names = append(names, l.String())
	}
	return names, nil
}

// Follow implements source.Follower.
func (format Format) Follow(blob store.Blob, group, leaf int, entry int64) (*source.Trail, error) {
	f, err := format.open(store.Unmetered(blob))
	if err != nil {
		return nil, err
	}
	if group < 0 || group >= len(f.groups) || leaf < 0 || leaf >= len(f.root.leaves) {
		return nil, phrase.Errorf("the file has %s and %s; choose among those",
			phrase.N(len(f.groups), "%s row group", "%s row groups"), phrase.N(len(f.root.leaves), "%s column", "%s columns"))
	}
	l := f.root.leaves[leaf]
	c, err := f.chunk(group, l)
	if err != nil {
		return nil, err
	}
	pages, err := f.listPages(group, l, f.chunkRange(&c))
	if err != nil {
		return nil, err
	}
	t := follower{
		chunkReader: &chunkReader{leaf: l, group: group, codec: c.Codec},
		file:        f,
		trail:       &source.Trail{Entries: c.Entries},
	}
	for i, number := 0, 0; i < len(pages) && entry >= 0; i++ {
		p := &pages[i]
		if p.Type == meta.DictionaryPage {
			err = f.readBody(p)
			t.dictionaryPage = p.page
		} else if p.IsData() {
			number++
			if entry < int64(p.Entries) {
				return t.trail, t.pageError(p.offset, t.follow(p, number, int(entry)))
			}
			entry -= int64(p.Entries)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, phrase.Errorf("this chunk has %s; choose among those", phrase.N(c.Entries, "%s value", "%s values"))
}

func (t follower) step(stage, text string, bits ...source.TrailBits) {
	t.trail.Steps = append(t.trail.Steps, source.TrailStep{Stage: stage, Text: text, Bits: bits})
}

func (t follower) follow(p *listedPage, number, entry int) error {
	if err := t.file.readBody(p); err != nil {
		return err
	}
	if err := t.openPage(&p.page); err != nil {
		return err
	}
	s, _ := p.open(t.leaf, t.codec, &t.buffer) // openPage has just shown that this works.
	before, err := t.definitions.Count(entry, t.leaf.maxDefinition)
	var definition, repetition [1]uint32
	if err == nil {
		err = t.definitions.Read(definition[:])
	}
	if err == nil {
		err = t.repetitions.Pick(repetition[:], []uint32{uint32(entry)}, entry+1)
	}
	if err != nil {
		return err
	}
	t.trail.Page, t.trail.Value = p.whole, "NULL"
	t.followLevels(p, s, entry, repetition[0], definition[0])
	if definition[0] == t.leaf.maxDefinition {
		if err := t.followValue(p, s, before); err != nil {
			return err
		}
	}
	if t.codec == meta.Uncompressed || p.Raw {
		t.step("compression", phrase.T("The page is not compressed, so the file holds exactly these bits."))
	} else {
		t.step("compression", phrase.F("%s turns the page's %s into %s. To get this one value, a reader must decompress them all.",
			t.codec, phrase.Bytes(p.Uncompressed), phrase.Bytes(p.Stored)))
	}
	t.step("page", phrase.F("It is entry %s of %s in page %s of its chunk. The page starts at offset %s with a header of %s.",
		phrase.Count(entry+1), phrase.Count(p.Entries), phrase.Count(number), phrase.Count(p.offset), phrase.Bytes(p.header.Length)))
	return nil
}

func (t follower) followLevels(p *listedPage, s sections, entry int, repetition, definition uint32) {
	l, at := t.leaf, p.header.End()
	bits := func(section []byte, e meta.Encoding, maxLevel uint32) []source.TrailBits {
		where := store.Range{Offset: at, Length: int64(len(section))}
		at = where.End()
		if p.Type == meta.DataPageV2 {
			return bitsOf(encoding.ExplainHybrid(section, p.Entries, encoding.Width(maxLevel)), entry, section, where, false)
		}
		if e != meta.RLE {
			return nil
		}
		compressed := t.codec != meta.Uncompressed
		if compressed {
			where = store.Range{Offset: p.header.End(), Length: int64(p.Stored)}
		}
		return bitsOf(encoding.ExplainSizedHybrid(section, p.Entries, encoding.Width(maxLevel)), entry, section, where, compressed)
	}
	if l.maxRepetition > 0 {
		text := phrase.F("Its repetition level is %d of %d: it is the next item of a list at that depth.", repetition, l.maxRepetition)
		if repetition == 0 {
			text = phrase.T("Its repetition level is 0: it starts a new row.")
		}
		t.step("levels", text, bits(s.repetitions, p.RepetitionEncoding, l.maxRepetition)...)
	}
	text := phrase.F("Its definition level is %d of %d: the value is there.", definition, l.maxDefinition)
	if l.maxDefinition == 0 {
		text = phrase.T("The column is required, so the page needs no levels.")
	} else if definition != l.maxDefinition {
		text = phrase.F("Its definition level is %d of %d: there is no value, and the level is all that is stored.",
			definition, l.maxDefinition)
	}
	t.step("levels", text, bits(s.definitions, p.DefinitionEncoding, l.maxDefinition)...)
}

func (t follower) followValue(p *listedPage, s sections, position int) error {
	var v vector.Vector
	if err := t.readValues(position+1, []uint32{uint32(position)}, &v); err != nil {
		return err
	}
	t.trail.Value = t.leaf.typ.Format(v.Value(0))
	if p.Encoding.IsDictionary() {
		d, code := &t.dictionaryPage, int(v.Codes[0])
		entries, _ := d.open(t.leaf, t.codec, &t.dictionaryBuffer) // The value came from it.
		where, hidden := t.valuesInFile(d, entries)
		text := phrase.F("The chunk's dictionary has %s, and this value is the one with code %d. The page holds only the code.",
			phrase.N(d.Entries, "%s entry", "%s entries"), code)
		parts := t.leaf.explainValues(meta.Plain, entries.values, d.Entries)
		t.step("dictionary", text, bitsOf(parts, code, entries.values, where, hidden)...)
	}
	where, hidden := t.valuesInFile(&p.page, s)
	text := phrase.F("Not counting nulls, it is value %s of the page. The page's encoding is %s.", phrase.Count(position+1), p.Encoding)
	parts := t.leaf.explainValues(p.Encoding, s.values, p.Entries)
	t.step("encoding", text, bitsOf(parts, position, s.values, where, hidden)...)
	return nil
}

// valuesInFile returns where a page's values lie, and whether compression hides them there.
func (t follower) valuesInFile(p *page, s sections) (where store.Range, hidden bool) {
	length, hidden := len(s.values), t.codec != meta.Uncompressed && !p.Raw
	if hidden {
		length = p.Stored - p.RepetitionBytes - p.DefinitionBytes
	}
	return store.Range{Offset: p.end - int64(length), Length: int64(length)}, hidden
}

// bitsOf returns the parts of a section that concern one value.
func bitsOf(parts iter.Seq[encoding.Part], value int, section []byte, where store.Range, hidden bool) (bits []source.TrailBits) {
	const maxParts = 32
	for p := range parts {
		if !p.Concerns(value) {
			continue
		}
		b := source.TrailBits{Meaning: p.String(), Digits: digits(section, p.Start, p.End), Length: p.End - p.Start, InFile: where}
		if !hidden {
			b.InFile = store.Range{Offset: where.Offset + int64(p.Start/8), Length: int64((p.End+7)/8 - p.Start/8)}
		}
		bits = append(bits, b)
		if len(bits) == maxParts {
			break
		}
	}
	return bits
}

// digits shows a range of bits: in hex if they are whole bytes, or else in binary.
func digits(section []byte, start, end int) string {
	const maxBytes = 32
	wholeBytes := start%8 == 0 && end%8 == 0
	switch {
	case wholeBytes && end-start > 8*maxBytes:
		return fmt.Sprintf("% X …", section[start/8:][:maxBytes])
	case wholeBytes:
		return fmt.Sprintf("% X", section[start/8:end/8])
	}
	var text strings.Builder
	for bit := end - 1; bit >= start; bit-- {
		text.WriteByte('0' + section[bit/8]>>(bit%8)&1)
	}
	return text.String()
}
