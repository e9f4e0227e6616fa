package jsonl

import (
	"bytes"

	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/format/text/spell"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

// syntax names the keys that are a file's columns.
type syntax struct {
	keys []string
	// asJSON marks the columns whose values stay JSON, so that a string keeps its quotes.
	asJSON []bool
	// ours says that Definition wrote the file, so that JSON values are to be read as they stand.
	ours bool
	// free marks the columns of plain JSON that the file shows to be written by Definition.
	free map[int]bool
	// schema is nil until a survey has settled it.
	schema table.Schema
	// discover makes each new key a column, and checks every value.
	discover bool
	// oneArray ends the rows with their array, which lies inside an object.
	oneArray bool
}

// parser finds the values of a batch. Objects nearly always repeat their keys in
// one order, so it remembers the bytes that led from each value to the next, such
// as `,"city":`, and reads a key only where those bytes don't come again.
type parser struct {
	syntax
	window  *text.Window
	columns []*column
	byKey   map[string]*column
	start   column // What leads to an object's first value.

	at             int // Where to look for the next object.
	ends           []uint32
	inArray, ended bool

	mostRows, mostBytes int // Of a batch.
}

type column struct {
	wanted bool
	values []value

	next *column
	lead []byte
	// The first words of lead, and the bytes of each that count.
	words, masks [3]uint64
}

type value struct {
	row uint32
	table.Extent
	escapes bool // A string has a backslash, or an object or an array has a tab.
}

// Records implements text.Syntax.
func (s *syntax) Records(w *text.Window, columns []int) text.Records {
	p := &parser{syntax: *s, window: w, byKey: map[string]*column{}}
	for _, key := range s.keys {
		p.byKey[key] = &column{wanted: columns == nil}
		p.columns = append(p.columns, p.byKey[key])
	}
	for _, c := range columns {
		p.columns[c].wanted = true
	}
	p.limitBatches()
	return p
}

// limitBatches makes batches small where their values may be far larger than their text, as each key that an object lacks becomes a null.
func (p *parser) limitBatches() {
	const cellBytes, shortestObject = 16, len("{},")
	rowBytes, swelling := 1, 1
	for i, f := range p.schema {
		if p.columns[i].wanted {
			rowBytes += cellBytes + filledBytes(f.Type)
			swelling = max(swelling, repeatedBytes(f.Type)/shortestObject)
		}
	}
	p.mostRows = max(1, min(table.BatchRows, text.BatchBytes/rowBytes))
	p.mostBytes = max(1, text.BatchBytes/swelling)
}

// filledBytes is about the length of a struct whose fields are all null, with the structs in it.
func filledBytes(t table.Type) (size int) {
	for _, f := range t.Fields() {
		size += len(f.Name) + len(`"":null,`) + filledBytes(f.Type)
	}
	return size
}

// repeatedBytes is filledBytes for the largest struct that a list or a map holds.
func repeatedBytes(t table.Type) (size int) {
	if t.Shape == nil {
		return 0
	}
	for _, f := range t.Shape.Fields {
		size = max(size, repeatedBytes(f.Type))
		if t.Shape.Form != table.Struct {
			size = max(size, filledBytes(f.Type))
		}
	}
	return size
}

// Next implements text.Records.
func (p *parser) Next() (int, error) {
	for w := p.window; ; p.at = 0 {
		if err := p.batch(); err != nil || len(p.ends) > 0 || p.ended {
			return len(p.ends), err
		}
		if w.Last && p.inArray && !w.Midway {
			return 0, p.mistake(len(w.Data), "")
		} else if w.Last {
			return 0, nil
		}
		if err := w.Slide(p.at); err != nil {
			return 0, err
		}
	}
}

func (p *parser) batch() error {
	// A zero byte stops every loop, so none has to watch for the window's end.
	size := len(p.window.Data)
	data := p.window.Data[:size+text.Slack]
	clear(data[size:])
	p.ends = p.ends[:0]
	for _, c := range p.columns {
		c.values = c.values[:0]
	}
	full := p.at + p.mostBytes
	for len(p.ends) < p.mostRows && p.at < size && !p.ended && (p.at < full || len(p.ends) == 0) {
		switch c := data[p.at]; {
		case c == '{':
			end, wanted := p.object(data)
			if wanted != "" {
				return p.abandon(end, wanted)
			}
			p.at = end + table.Bit[int](data[end] == '\r')
			p.at += table.Bit[int](data[p.at] == '\n')
			p.ends = append(p.ends, uint32(p.at))
		case isSpace(c), c == ',', c == 0x1E: // The last starts each object of an RFC 7464 sequence.
			p.at++
		case c == '[' && !p.inArray, c == ']' && (p.inArray || p.window.Midway):
			p.at = p.at + 1
			p.inArray = c == '['
			p.ended = p.oneArray && c == ']'
		default:
			return p.mistake(p.at, phrase.T("an object, one for each row"))
		}
	}
	return nil
}

// abandon forgets an object that broke off, which is a mistake unless more text is to come.
func (p *parser) abandon(at int, wanted string) error {
	if len(p.columns) > text.MaxColumns {
		return phrase.Errorf("%s: the objects have more than %s different keys, the most columns that can be read", p.where(at), phrase.Count(text.MaxColumns))
	}
	if at < len(p.window.Data) || p.window.Last {
		return p.mistake(at, wanted)
	}
	for _, c := range p.columns {
		for len(c.values) > 0 && int(c.values[len(c.values)-1].row) == len(p.ends) {
			c.values = c.values[:len(c.values)-1]
		}
	}
	return nil
}

func (p *parser) where(at int) string { return p.window.Where(p.window.Base + int64(at)) }

func (p *parser) mistake(at int, wanted string) error {
	if at >= len(p.window.Data) {
		return phrase.Errorf("%s: the JSON ends in the middle, so the file is cut off", p.where(max(0, len(p.window.Data)-1)))
	}
	found, _, _ := bytes.Cut(p.window.Data[at:], []byte("\n"))
	if len(found) == 0 {
		return phrase.Errorf("%s: the JSON should go on with %s, but the line ends", p.where(at), wanted)
	}
	return phrase.Errorf("%s: the JSON should go on with %s, but has %q", p.where(at), wanted, spell.Excerpt(found))
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

func skipSpace(data []byte, at int) int {
	for isSpace(data[at]) {
		at++
	}
	return at
}

// object reads the object at p.at, and returns its end. If it can't, it returns where it stopped, and what it wanted there.
func (p *parser) object(data []byte) (at int, wanted string) {
	at = p.at
	row := uint32(len(p.ends))
	c := &p.start
	for {
		b := (*[24]byte)(data[at : at+24])
		if c.next != nil && (word(b[:], 0)^c.words[0])&c.masks[0]|(word(b[:], 8)^c.words[1])&c.masks[1]|(word(b[:], 16)^c.words[2])&c.masks[2] == 0 &&
			(len(c.lead) <= len(b) || bytes.HasPrefix(data[at:], c.lead)) {
			at, c = at+len(c.lead), c.next
		} else if b[0] == '}' {
			return at + 1, ""
		} else if at, c, wanted = p.key(data, at, c); c == nil {
			return at, wanted
		}
		// A short string or number is read here, without a call or a loop.
		start, escapes := at, false
		b = (*[24]byte)(data[at : at+24])
		if b[0] == '"' {
			stops := stringStops(word(b[:], 1))
			at += 1 + firstMark(stops)
			if stops == 0 {
				at += firstMark(stringStops(word(b[:], 9)))
			}
			if at == start+17 {
				at += firstMark(stringStops(word(data, at)))
			}
			if data[at] == '"' {
				at++
			} else {
				var ok bool
				at, escapes, ok = stringEnd(data, at)
				if !ok {
					return at, phrase.T("a closing quote")
				}
			}
		} else if stops := wordStops(word(b[:], 0)); b[0]-'-' <= '9'-'-' && stops != 0 {
			at += firstMark(stops)
		} else if start, at, escapes, wanted = otherValue(data, at); wanted != "" {
			return at, wanted
		}
		if c.wanted {
			c.values = append(c.values, value{row, table.Extent{Start: uint32(start), End: uint32(at)}, escapes})
		}
	}
}

// key reads up to the value that follows c's, and returns that value's column. At the object's end it returns none.
func (p *parser) key(data []byte, from int, c *column) (at int, next *column, wanted string) {
	at = skipSpace(data, from+table.Bit[int](c == &p.start))
	switch {
	case data[at] == '}':
		return at + 1, nil, ""
	case c == &p.start:
	case data[at] != ',':
		return at, nil, phrase.T("a comma or a closing brace")
	default:
		at = skipSpace(data, at+1)
	}
	if data[at] != '"' {
		return at, nil, phrase.T("a key in double quotes")
	}
	end, escapes, ok := stringEnd(data, at+1)
	if !ok {
		return end, nil, phrase.T("a closing quote")
	}
	key := data[at+1 : end-1]
	if escapes {
		key, ok = unescape(bytes.Clone(key))
		if !ok {
			return at, nil, phrase.T("a string whose escapes are valid")
		}
	}
	at = skipSpace(data, end)
	if data[at] != ':' {
		return at, nil, phrase.T("a colon")
	}
	next = p.byKey[string(key)]
	if next == nil {
		next = (&column{wanted: p.discover})
		if p.discover {
			p.byKey[string(key)] = next
			p.keys = append(p.keys, string(key))
			p.columns = append(p.columns, next)
		}
		if len(p.columns) > text.MaxColumns {
			return at, nil, phrase.T("fewer keys")
		}
	}
	at = skipSpace(data, at+1)
	c.next, c.lead = next, append(c.lead[:0], data[from:at]...)
	for i := range c.words {
		c.words[i], c.masks[i] = word(data, from+8*i), 1<<(8*max(0, min(8, len(c.lead)-8*i)))-1
	}
	return at, next, ""
}

// otherValue reads any value.
func otherValue(data []byte, at int) (start, end int, escapes bool, wanted string) {
	start = skipSpace(data, at)
	ok := true
	switch data[start] {
	case '"':
		end, escapes, ok = stringEnd(data, start+1)
	case '{', '[':
		end, escapes, ok = nestedEnd(data, start)
	default:
		for end = start; wordStops(word(data, end)) == 0; {
			end += 8
		}
		end += firstMark(wordStops(word(data, end)))
		if end == start {
			return start, end, false, phrase.T("a value")
		}
	}
	if !ok {
		wanted = phrase.T("a closing quote or bracket")
	}
	return start, end, escapes, wanted
}

// nestedEnd also reports whether the value has a tab outside its strings, as our marks do.
func nestedEnd(data []byte, at int) (end int, tabs, ok bool) {
	for depth := 0; ; {
		switch data[at] {
		case '"':
			at, _, ok = stringEnd(data, at+1)
			if !ok {
				return at, tabs, false
			}
			continue
		case '\t':
			tabs = true
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				return at + 1, tabs, true
			}
		case 0:
			return at, tabs, false
		}
		at++
	}
}
