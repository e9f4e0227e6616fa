package expr

import "unicode/utf8"

// wildcardSearch finds a part of a LIKE pattern that holds _, in one pass over the text. It is the
// shift-and method: bit i of the state says that the part's first i+1 characters end at this place.
type wildcardSearch struct {
	length int               // In characters.
	masks  map[rune][]uint64 // For each character of the part, the places that it matches.
	others []uint64          // The places of _, which any other character matches.
	state  []uint64
}

func newWildcardSearch(part []byte) *wildcardSearch {
	characters := []rune(string(part))
	words := (len(characters) + 63) / 64
	s := &wildcardSearch{
		length: len(characters),
		masks:  map[rune][]uint64{},
		others: make([]uint64, words),
		state:  make([]uint64, words),
	}
	for i, c := range characters {
		if c == '_' {
			s.others[i/64] |= 1 << (i % 64)
		}
	}
	for i, c := range characters {
		if s.masks[c] == nil {
			s.masks[c] = append([]uint64(nil), s.others...)
		}
		s.masks[c][i/64] |= 1 << (i % 64)
	}
	return s
}

// cutThrough removes text up to the end of the first place where the part matches.
func (s *wildcardSearch) cutThrough(text []byte) (rest []byte, ok bool) {
	clear(s.state)
	last := s.length - 1
	for len(text) > 0 {
		c, size := utf8.DecodeRune(text)
		text = text[size:]
		mask, inPart := s.masks[c]
		if !inPart {
			mask = s.others
		}
		carry := uint64(1)
		for i, word := range s.state {
			s.state[i] = (word<<1 | carry) & mask[i]
			carry = word >> 63
		}
		if s.state[last/64]>>(last%64)&1 == 1 {
			return text, true
		}
	}
	return nil, false
}
