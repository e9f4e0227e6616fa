package segments

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/scanlab/scanlab/core/engine/format/row"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
)

// An append that is killed leaves the start of a part at the end of the file. Every earlier part is
// still whole, so the reader searches backwards for the last footer. A value that holds the magic bytes
// is not mistaken for one, since a footer's offsets must add up to its own position.

// errNoFooter says that no whole part ends at some place.
var errNoFooter = errors.New("no footer")

const (
	firstSearchBytes = 64 << 10
	maxSearchBytes   = 4 << 20
	maxFooterBytes   = 256 << 20
)

func open(file *store.Reader) (*reader, error) {
	last, err := file.Read(store.Range{Offset: file.Size() - trailer, Length: trailer}, store.Metadata)
	if err != nil {
		return nil, err
	}
	r, err := openAt(file, file.Size(), last)
	if !errors.Is(err, errNoFooter) {
		return r, err
	}
	r, err = findEarlierFooter(file)
	if errors.Is(err, errNoFooter) && !bytes.HasSuffix(last, []byte(magic)) {
		return nil, phrase.Errorf("this is not a whole segments file: it doesn't end with %s, so it may have been cut off", magic)
	}
	if err == nil {
		err = r.checkUnfinished(last)
	}
	if errors.Is(err, errNoFooter) {
		return nil, damaged(phrase.T("its footer doesn't match its size"))
	}
	return r, err
}

// footerLength returns the length that a trailer states, or 0 if these bytes are no trailer.
func footerLength(last []byte) int64 {
	if !bytes.HasSuffix(last, []byte(magic)) {
		return 0
	}
	return int64(binary.LittleEndian.Uint32(last))
}

// openAt reads the footer of a part that ends at an offset, with the trailer last.
func openAt(file *store.Reader, end int64, last []byte) (*reader, error) {
	length := footerLength(last)
	r := &reader{bytes: file, footer: store.Range{Offset: end - trailer - length, Length: length}}
	if length == 0 || length > maxFooterBytes || r.footer.Offset < int64(len(magic)) {
		return nil, errNoFooter
	}
	footer, err := file.Read(r.footer, store.Metadata)
	if err != nil {
		return nil, err
	}
	r.schema, footer, err = row.ReadSchema(footer)
	if err != nil || !r.parseFooter(footer) {
		return nil, errNoFooter
	}
	return r, nil
}

// findEarlierFooter opens the last part that ends before the file does.
func findEarlierFooter(file *store.Reader) (*reader, error) {
	// The search would otherwise read a file of another kind from end to end.
	// It leaves out the first byte, which Windows hides while an append holds the lock.
	start, err := file.Read(store.Range{Offset: 1, Length: int64(len(magic) - 1)}, store.Metadata)
	if err != nil {
		return nil, err
	}
	if string(start) != magic[1:] {
		return nil, errNoFooter
	}
	// Each false trailer costs a read. This bounds their sum, for a file that is full of them.
	allowance := 16*file.Size() + maxFooterBytes
	size := int64(firstSearchBytes)
	for end := file.Size() - 1; end > trailer; size = min(2*size, maxSearchBytes) {
		offset := max(1, end-size)
		block, err := file.Read(store.Range{Offset: offset, Length: end - offset}, store.Metadata)
		if err != nil {
			return nil, err
		}
		for {
			partEnd := int64(bytes.LastIndex(block, []byte(magic)) + len(magic))
			if partEnd < trailer {
				break
			}
			last := block[partEnd-trailer : partEnd]
			r, err := openAt(file, offset+partEnd, last)
			if !errors.Is(err, errNoFooter) {
				return r, err
			}
			if footerLength(last) < offset+partEnd {
				allowance -= footerLength(last)
			}
			if allowance < 0 {
				return nil, errNoFooter
			}
			block = block[:partEnd-1]
		}
		// Blocks overlap, since a trailer may lie across their border.
		end = offset + trailer - 1
	}
	return nil, errNoFooter
}

// checkUnfinished returns errNoFooter if the file ends with a damaged successor of the reader's footer.
// That append did finish, so its rows must not be left out.
func (r *reader) checkUnfinished(last []byte) error {
	length := footerLength(last)
	// The next footer lists one more part, and its two counts of rows may be longer.
	maxGrowth := int64(binary.MaxVarintLen64 * (len(r.schema) + 3))
	if length <= r.footer.Length || length > r.footer.Length+maxGrowth || length+trailer > r.unfinished().Length {
		return nil
	}
	footer, err := r.bytes.Read(store.Range{Offset: r.bytes.Size() - trailer - length, Length: length}, store.Metadata)
	if err != nil {
		return err
	}
	if bytes.HasPrefix(footer, row.AppendSchema(nil, r.schema)) || bytes.Contains(footer, appendParts(nil, r.parts...)) {
		return errNoFooter
	}
	return nil
}

// unfinished is what follows the last whole part.
func (r *reader) unfinished() store.Range {
	end := r.footer.End() + trailer
	return store.Range{Offset: end, Length: r.bytes.Size() - end}
}

// Cautions says so if the end of the file was left out.
func (r *reader) Cautions() ([]source.Fact, error) { return r.cautions(), nil }

func (r *reader) cautions() []source.Fact {
	if r.unfinished().Length == 0 {
		return nil
	}
	return []source.Fact{{
		Name: phrase.T("Left out"),
		Value: phrase.F("the last %s of the file, from an append that did not finish or a copy that was cut off; all earlier rows are read",
			phrase.Bytes(r.unfinished().Length)),
	}}
}
