package csv

import (
	"encoding/binary"
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/format/text/spell"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

// dialect is how one file separates and quotes its fields.
type dialect struct {
	separator byte
	width     int // Fields in a row; 0 takes one row of any width at a time.

	noQuotes  bool
	backslash bool // Inside quotes, a backslash escapes the next character.
	trim      bool

	padShort, skipRagged bool
	skipBlank            bool // Rows of bare separators are no rows.
	quotedEmptyIsNull    bool
	nulls                []string
}

// Records implements text.Syntax.
func (d *dialect) Records(w *text.Window, _ []int) text.Records {
	return &splitter{dialect: *d, window: w}
}

// splitter finds the fields of a batch. A row has width+1 marks: the start of
// each field, and one past the byte that ends the last.
//
//	7,harbor,\r\n
//	^ ^      ^ ^
type splitter struct {
	dialect
	window *text.Window
	at     int // Where the next row starts.
	rows   int
	marks  []uint32

	quotes, escapes bool // Some field of the batch has them.

	// What the whole file has shown so far: a line break between quotes, a quote in the middle of a field, a carriage return.
	quotedBreak, strayQuote, returns bool

	blank, ragged oddRows
	// The offset and the first field of the last row so far.
	lastRow   int64
	lastLabel []byte
}

// oddRows counts the rows that were skipped or padded.
type oddRows struct{ count, first int64 }

func (o *oddRows) add(offset int64) {
	o.count++
	if o.count == 1 {
		o.first = offset
	}
}

// Next implements text.Records.
func (s *splitter) Next() (int, error) {
	for w := s.window; ; s.at = 0 {
		if err := s.split(); err != nil {
			return 0, err
		}
		if s.rows > 0 {
			last := s.marks[(s.rows-1)*(s.width+1):]
			s.lastRow, s.lastLabel = w.Base+int64(last[0]), append(s.lastLabel[:0], w.Data[last[0]:last[1]-1]...)
		}
		if s.rows > 0 || w.Last {
			return s.rows, nil
		}
		if err := w.Slide(s.at); err != nil {
			return 0, err
		}
	}
}

const (
	eachByte = 0x0101010101010101
	low7     = 0x7F * eachByte
	// gatherBits moves the top bit of each byte into the top byte.
	gatherBits = 0x0002040810204081
	blockBytes = 64
)

// equalBytes has a bit for each byte of w that equals those of pattern.
func equalBytes(w, pattern uint64) uint64 {
	x := w ^ pattern
	return ^(x&low7 + low7 | x | low7) * gatherBits >> 56
}

// specialBytes has a bit for each quote and control character. Flipping one bit
// swaps the quote with the space, and then a single comparison finds them all.
func specialBytes(w uint64) uint64 {
	return ^((w^2*eachByte)&low7 + (0x80-0x21)*eachByte | w | low7) * gatherBits >> 56
}

// terminate ends the last row with a line break, and fills what follows with a byte that means nothing.
func (s *splitter) terminate() (data []byte, size int) {
	w := s.window
	data, size = w.Data[:len(w.Data)+text.Slack], len(w.Data)
	for i := size; i < len(data); i++ {
		data[i] = 'x'
	}
	if w.Last && s.at < size && data[size-1] != '\n' && data[size-1] != '\r' {
		data[size] = '\n'
		size++
	} else if !w.Last && size > 0 && data[size-1] == '\r' {
		size-- // Its line feed may be still to come.
	}
	return data, size
}

// split finds the rows that lie wholly in the window, up to a batch. It is one
// function, because calls are dear in WebAssembly.
func (s *splitter) split() error {
	data, size := s.terminate()
	s.marks = append(s.marks[:0], uint32(s.at))
	marks := s.marks[:cap(s.marks)]
	pattern, stride := uint64(s.separator)*eachByte, s.width+1
	n, first := 1, 0 // Marks so far, and the first of the current row.
	inQuotes, resume := false, 0
	s.rows = 0
	s.quotes = false
	s.escapes = false
	for at := s.at; at < size; at += blockBytes {
		if n+3*blockBytes+stride > len(marks) {
			if n-first > text.MaxColumns {
				return s.tooWide()
			}
			marks = table.Grown(marks[:n], 4*blockBytes+stride)
			marks = marks[:cap(marks)]
		}
		b := (*[blockBytes]byte)(data[at : at+blockBytes])
		w0 := binary.LittleEndian.Uint64(b[0:])
		w1 := binary.LittleEndian.Uint64(b[8:])
		w2 := binary.LittleEndian.Uint64(b[16:])
		w3 := binary.LittleEndian.Uint64(b[24:])
		separators := equalBytes(w0, pattern) | equalBytes(w1, pattern)<<8 | equalBytes(w2, pattern)<<16 | equalBytes(w3, pattern)<<24
		specials := specialBytes(w0) | specialBytes(w1)<<8 | specialBytes(w2)<<16 | specialBytes(w3)<<24
		w0 = binary.LittleEndian.Uint64(b[32:])
		w1 = binary.LittleEndian.Uint64(b[40:])
		w2 = binary.LittleEndian.Uint64(b[48:])
		w3 = binary.LittleEndian.Uint64(b[56:])
		separators |= equalBytes(w0, pattern)<<32 | equalBytes(w1, pattern)<<40 | equalBytes(w2, pattern)<<48 | equalBytes(w3, pattern)<<56
		specials |= specialBytes(w0)<<32 | specialBytes(w1)<<40 | specialBytes(w2)<<48 | specialBytes(w3)<<56
		for specials &^= separators; ; specials &= specials - 1 {
			before := separators & (specials - 1) &^ specials
			separators &^= before
			if before != 0 && !inQuotes {
				// Eight marks are written whether or not there are as many, to spare a branch for each.
				count, base := bits.OnesCount64(before), uint32(at+1)
				for k := n; ; k += 8 {
					out := (*[8]uint32)(marks[k : k+8])
					out[0], before = base+uint32(bits.TrailingZeros64(before)), before&(before-1)
					out[1], before = base+uint32(bits.TrailingZeros64(before)), before&(before-1)
					out[2], before = base+uint32(bits.TrailingZeros64(before)), before&(before-1)
					out[3], before = base+uint32(bits.TrailingZeros64(before)), before&(before-1)
					out[4], before = base+uint32(bits.TrailingZeros64(before)), before&(before-1)
					out[5], before = base+uint32(bits.TrailingZeros64(before)), before&(before-1)
					out[6], before = base+uint32(bits.TrailingZeros64(before)), before&(before-1)
					out[7], before = base+uint32(bits.TrailingZeros64(before)), before&(before-1)
					if before == 0 {
						break
					}
				}
				n += count
			}
			p := at + bits.TrailingZeros64(specials)
			if specials == 0 || p >= size {
				break
			}
			switch c := data[p]; {
			case p < resume:
			case c == '"' && !inQuotes:
				// A quote in the middle of a field, as in 5" nail, is just a character.
				inQuotes = !s.noQuotes && (p == int(marks[n-1]) || s.trim && isSpaces(data[marks[n-1]:p]))
				s.quotes = s.quotes || inQuotes
				s.strayQuote = s.strayQuote || !inQuotes
			case c == '"' && s.backslash && isEscaped(data, p):
			case c == '"' && data[p+1] == '"':
				resume, s.escapes = p+2, true
			case c == '"' && data[p+1] == s.separator && data[p+2] == '"':
				// One quoted field follows another, so its opening quote needs no turn of its own.
				marks[n] = uint32(p + 2)
				n = n + 1
				resume = p + 3
				specials = specials &^ (4 << (p - at))
			case c == '"':
				inQuotes = false
				if data[p+1] != s.separator && data[p+1] != '\n' && p+1 < size {
					if err := s.checkAfterQuote(data[:size], int(marks[n-1]), p); err != nil {
						return err
					}
				}
			case c != '\n' && c != '\r':
			case inQuotes:
				s.quotedBreak = true
			default:
				marks[n] = uint32(p + 1)
				n = n + 1
				resume = p + 1
				if c == '\r' && data[p+1] == '\n' {
					resume++
					s.returns = true
				}
				if n-first != stride || p-s.at < stride {
					var err error
					if marks, err = s.oddRow(marks[:n], first); err != nil {
						return err
					}
					marks, n = marks[:cap(marks)], len(marks)
				}
				s.rows += table.Bit[int](n > first)
				s.at, first = resume, n
				if s.rows == table.BatchRows || stride == 1 || n > mostMarks {
					s.marks = marks[:n]
					return nil
				}
				marks[n], n = uint32(resume), n+1
			}
		}
	}
	s.marks = marks[:first]
	if s.window.Last && inQuotes && s.rows == 0 {
		return spell.Ask(phrase.F("%s: a quote opens here and is never closed, so the file may be cut off; if quotes are ordinary characters in it, set the read option quotes=none",
			s.where(int(marks[n-1]))), "quotes=none", "quotes=backslash")
	}
	return nil
}

// mostMarks ends a batch of very wide rows early, which padding could otherwise make far larger than its window.
const mostMarks = 1 << 20

func (s *splitter) where(position int) string { return s.window.Where(s.window.Base + int64(position)) }

func (s *splitter) tooWide() error {
	return phrase.Errorf("%s has more than %s fields, the most that can be read", s.where(s.at), phrase.Count(text.MaxColumns))
}
