package encoding

import "github.com/apache/arrow-go/v18/arrow"

// AppendCodes appends the codes of a dictionary-encoded page: a byte for their width, then their hybrid encoding.
func AppendCodes(dst []byte, codes []uint32) []byte {
	// Some readers refuse a width of zero.
	all, i := uint32(1), 0
	for ; i+8 <= len(codes); i += 8 {
		c := (*[8]uint32)(codes[i : i+8])
		all |= c[0] | c[1] | c[2] | c[3] | c[4] | c[5] | c[6] | c[7]
	}
	for _, code := range codes[i:] {
		all |= code
	}
	return AppendHybrid(append(dst, byte(Width(all))), codes, Width(all))
}

// NewCodes reads what AppendCodes wrote. A page of nulls may have no bytes at all.
func NewCodes(src []byte) (Hybrid, error) {
	if len(src) == 0 {
		return Hybrid{}, nil
	}
	if src[0] > 32 {
		return Hybrid{}, errMalformed()
	}
	return NewHybrid(src[1:], int(src[0])), nil
}

// AllBelow reports whether every code is below a limit of at most 2^31.
// It tests two codes per word: adding 2^31 - limit carries into the top bit of any that reaches the limit.
func AllBelow(codes []uint32, limit uint32) bool {
	if len(codes) < 2 {
		return len(codes) == 0 || codes[0] < limit // A word would end past the slice, which the race detector reports.
	}
	const topBits = 1<<63 | 1<<31
	words, add := arrow.GetData[uint64](arrow.GetBytes(codes)), uint64(1<<31-limit)*(1<<32+1)
	var seen uint64
	i := 0
	for ; i+8 <= len(words); i += 8 {
		w := (*[8]uint64)(words[i : i+8])
		seen |= w[0] | w[1] | w[2] | w[3] | w[4] | w[5] | w[6] | w[7] |
			(w[0] + add) | (w[1] + add) | (w[2] + add) | (w[3] + add) | (w[4] + add) | (w[5] + add) | (w[6] + add) | (w[7] + add)
	}
	for _, code := range codes[2*i:] {
		if code >= limit {
			return false
		}
	}
	return seen&topBits == 0
}
