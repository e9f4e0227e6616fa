package orc

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/julian"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// filter is ORC's Bloom filter: a plain one, whose probes come from the two halves of one hash.
type filter struct {
	probes int32
	bits   []byte
}

// Ten bits per value and seven probes let under 1% of absent values through.
const (
	bitsPerValue = 10
	ourProbes    = 7
	maxProbes    = 64
)

func (f filter) probe(hash uint64, i int32) (at uint64, bit byte) {
	combined := int32(hash) + (i+1)*int32(hash>>32)
	at = uint64(combined^combined>>31) % (8 * uint64(len(f.bits)))
	return at / 8, 1 << (at % 8)
}

func (f filter) has(hash uint64) bool {
	for i := range f.probes {
		if at, bit := f.probe(hash, i); f.bits[at]&bit == 0 {
			return false
		}
	}
	return true
}

// encodeFilter returns the BloomFilter message of some rows of a flat vector that has no nulls.
func encodeFilter(c *column, v *vector.Vector, start, end int) message {
	hashes := make([]uint64, 0, end-start)
	for i := start; i < end; i++ {
		value := v.Value(i)
		hashes = append(hashes, hashValue(c, value))
		if alias, ok := aliasOf(c, value); ok {
			hashes = append(hashes, hashValue(c, alias))
		}
	}
	slices.Sort(hashes)
	hashes = slices.Compact(hashes)
	f := filter{ourProbes, make([]byte, 8*(len(hashes)*bitsPerValue/64+1))}
	for _, hash := range hashes {
		for i := range f.probes {
			at, bit := f.probe(hash, i)
			f.bits[at] |= bit
		}
	}
	return message{}.count(bloomHashFunctions, ourProbes).bytes(bloomUTF8Bitset, f.bits)
}

// trustsFilter reports whether the file's writer is known to hash a column's values as hashValue does.
func (s *stripe) trustsFilter(c *column) bool {
	switch {
	case s.writer == ourWriter:
		return true
	case s.writer == cppWriter && !releaseAtLeast(s.software, 1, 7, 1):
		return false // Its hashes of some values did not follow the specification.
	case c.kind == kindBoolean:
		return false // Java adds no value to the filter.
	case s.writer == cppWriter && c.kind == kindByte:
		return false // It may have hashed the bytes of its own buffer as longs.
	}
	return c.Type.Shape == nil && !c.isTimestamp() && c.kind != kindDecimal && c.kind != kindChar
}

func releaseAtLeast(version string, least ...int) bool {
	var numbers []int
	for part := range strings.FieldsFuncSeq(version, func(r rune) bool { return r == '.' || r == '-' }) {
		n, _ := strconv.Atoi(part)
		numbers = append(numbers, n)
	}
	return slices.Compare(numbers, least) >= 0
}

// readFilters returns the Bloom filter of each stride, or nil.
func (s *stripe) readFilters(c *column) ([]source.Filter, error) {
	if !s.has(c, bloomStream) || !s.trustsFilter(c) {
		return nil, nil
	}
	index, err := s.readMessage(s.streams[streamID{c.id, bloomStream}])
	if err != nil {
		return nil, err
	}
	var p parser
	var filters []source.Filter
	for entry := range p.fields(index) {
		f := p.filter(entry.data)
		filters = append(filters, func(v types.Value) bool {
			// A date of the hybrid calendar was hashed by another count of days.
			if c.kind == kindDate && v.Int < julian.FirstGregorianDay && s.isHybrid() {
				return true
			}
			// SQL takes the two zeros for equal, and all NaNs, but their bits differ.
			if c.Type.IsFloat() && (math.IsNaN(v.Float) || v.Float == 0 && f.has(hashValue(c, types.Value{Float: -v.Float}))) {
				return true
			}
			return f.has(hashValue(c, v))
		})
	}
	p.malformed = p.malformed || len(filters) < s.strides(s.stripeInfo)
	if err := p.check(phrase.F("Bloom filter of column %q", c.Name)); err != nil {
		return nil, err
	}
	s.filters[c.id] = filters
	return filters, nil
}

func (p *parser) filter(m message) (f filter) {
	for part := range p.fields(m) {
		switch part.number {
		case bloomHashFunctions:
			f.probes = int32(min(part.value, maxProbes))
		case bloomUTF8Bitset:
			f.bits = part.data
		}
	}
	// A filter with no bit set may never have been filled, so it rules nothing out.
	if !slices.ContainsFunc(f.bits, func(b byte) bool { return b != 0 }) {
		f.probes = 0
	}
	return f
}
