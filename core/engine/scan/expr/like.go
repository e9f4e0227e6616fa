package expr

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

func (s site) like(text, pattern *Node) (*Node, error) {
	for _, n := range []*Node{text, pattern} {
		if kind := n.Type.Kind; kind != table.Text && kind != table.JSON && kind != table.Null {
			return site{s.query, n.Place}.fail(phrase.F("LIKE needs text, but this is of type %s; use CAST(… AS VARCHAR)", n.Type))
		}
	}
	var compiled *likePattern
	if pattern.op == opConstant {
		var err error
		if compiled, err = compileLike([]byte(pattern.values[0].Bytes)); err != nil {
			return site{s.query, pattern.Place}.fail(err.Error())
		}
	}
	k := func(out *table.Vector, args []*table.Vector) error {
		if part, ok := soughtBy(pattern); ok {
			containing(out.Ints, args[0], part)
			return nil
		}
		for i := range out.Ints {
			if pattern.op != opConstant {
				var err error
				if compiled, err = compileLike(args[1].Bytes(i)); err != nil {
					return err
				}
			}
			out.Ints[i] = table.Bit[int64](compiled.matches(args[0].Bytes(i)))
		}
		return nil
	}
	return s.finish(&Node{Type: boolType, op: opLike, name: "like", kernel: k, fallible: pattern.op != opConstant}, text, pattern)
}

// soughtBy returns the text in a constant pattern of the form %text%.
func soughtBy(pattern *Node) (part []byte, ok bool) {
	if pattern.op != opConstant {
		return nil, false
	}
	text, open := strings.CutPrefix(pattern.values[0].Bytes, "%")
	text, closed := strings.CutSuffix(text, "%")
	return []byte(text), open && closed && text != "" && !strings.ContainsAny(text, "%_")
}

// containing marks the values that hold a part. Where they lie in order, as in a page,
// it searches all their bytes in one go and then finds which value each match is in.
func containing(dst []int64, v *table.Vector, part []byte) {
	packed, end := true, uint32(0)
	for i, e := range v.Extents {
		if e.End > e.Start {
			const widestGap = 64
			packed, end = packed && e.Start >= end && (end == 0 || e.Start-end <= widestGap), e.End
		}
		dst[i] = 0
	}
	match := -1 // Where the next match starts.
	for i, e := range v.Extents {
		if int(e.End-e.Start) < len(part) {
			continue
		}
		if !packed {
			match, end = -1, e.End
		}
		if match < int(e.Start) {
			rest, found := cutThroughPlain(v.Data[e.Start:end], part)
			match = int(end) - len(rest) - len(part)
			if !found {
				match = int(end)
			}
		}
		dst[i] = table.Bit[int64](match+len(part) <= int(e.End))
	}
}

const (
	// shortPart is the longest part that is tried at each place in turn, which takes the text's length times its own.
	shortPart = 16
	// maxWildcardPart bounds the work for each character of text, which is one step for 64 characters of a part.
	maxWildcardPart = 1024
)

// likePattern is a pattern, cut at its % signs.
type likePattern struct {
	first, last []byte
	middle      []likePart
	exact       bool // There is no %, so first is the whole pattern.
	plainLast   bool // last holds no _.
}

// likePart lies between two % signs, and is not empty.
type likePart struct {
	text   []byte
	plain  bool            // It holds no _.
	search *wildcardSearch // Set for a long part that holds _.
}

func compileLike(pattern []byte) (*likePattern, error) {
	parts := bytes.Split(pattern, []byte("%"))
	p := &likePattern{first: parts[0], last: parts[len(parts)-1], exact: len(parts) == 1}
	p.plainLast = bytes.IndexByte(p.last, '_') < 0
	for i := 1; i < len(parts)-1; i++ {
		part := likePart{text: parts[i], plain: bytes.IndexByte(parts[i], '_') < 0}
		if !part.plain && len(part.text) > shortPart {
			if utf8.RuneCount(part.text) > maxWildcardPart {
				return nil, phrase.Errorf("between two %% signs, a LIKE pattern with _ has at most %s characters", phrase.Count(maxWildcardPart))
			}
			part.search = newWildcardSearch(part.text)
		}
		if len(part.text) > 0 {
			p.middle = append(p.middle, part)
		}
	}
	return p, nil
}

// matches takes the earliest place for each part. That is always safe, so nothing backtracks.
func (p *likePattern) matches(text []byte) bool {
	ok := true
	if len(p.first) > 0 {
		text, ok = cutStart(text, p.first)
	}
	if !ok || p.exact {
		return ok && len(text) == 0
	}
	for i := range p.middle {
		part := &p.middle[i]
		switch {
		case part.plain:
			text, ok = cutThroughPlain(text, part.text)
		case part.search != nil:
			text, ok = part.search.cutThrough(text)
		default:
			text, ok = cutThrough(text, part.text)
		}
		if !ok {
			return false
		}
	}
	return p.matchesEnd(text)
}

func (p *likePattern) matchesEnd(text []byte) bool {
	last := p.last
	switch {
	case len(last) == 0:
		return true
	case len(text) < len(last):
		return false
	case p.plainLast:
		return text[len(text)-1] == last[len(last)-1] && bytes.HasSuffix(text, last)
	}
	start := len(text)
	for range utf8.RuneCount(last) {
		_, size := utf8.DecodeLastRune(text[:start])
		start -= size
	}
	_, ok := cutStart(text[start:], last)
	return ok
}

// cutStart removes a part from the start of text. In a part, _ is any one character.
func cutStart(text, part []byte) (rest []byte, ok bool) {
	for _, c := range part {
		switch {
		case len(text) == 0:
			return nil, false
		case c == '_':
			_, size := utf8.DecodeRune(text)
			text = text[size:]
		case c == text[0]:
			text = text[1:]
		default:
			return nil, false
		}
	}
	return text, true
}

// cutThrough removes text up to the end of the first place where a part matches.
func cutThrough(text, part []byte) (rest []byte, ok bool) {
	for at := 0; at+len(part) <= len(text); at++ {
		if text[at] == part[0] || part[0] == '_' && utf8.RuneStart(text[at]) {
			rest, ok = cutStart(text[at:], part)
			if ok {
				return rest, true
			}
		}
	}
	return nil, false
}

// cutThroughPlain is cutThrough for a part without _. It tests the part's first and last byte at eight
// places at once, looking past the end of text where its buffer goes on.
func cutThroughPlain(text, part []byte) (rest []byte, ok bool) {
	if len(part) > shortPart {
		_, rest, ok = bytes.Cut(text, part)
		return rest, ok
	}
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	reach := len(part) - 1
	buffer := text[:cap(text)]
	at := 0
	first, last := ones*uint64(part[0]), ones*uint64(part[reach])
	for ; at+reach < len(text) && at+reach+8 <= len(buffer); at += 8 {
		differs := binary.LittleEndian.Uint64(buffer[at:]) ^ first | (binary.LittleEndian.Uint64(buffer[at+reach:]) ^ last)
		for zeros := (differs - ones) &^ differs & highs; zeros != 0; zeros &= zeros - 1 {
			if start := at + bits.TrailingZeros64(zeros)/8; start+reach < len(text) {
				rest, ok = cutStart(text[start:], part)
				if ok {
					return rest, true
				}
			}
		}
	}
	if at+reach >= len(text) {
		return nil, false
	}
	return cutThrough(text[at:], part)
}
