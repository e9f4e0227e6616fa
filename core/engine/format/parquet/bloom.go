package parquet

import (
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/bloom"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// BloomFilter reads a chunk's filter.
func (f *file) BloomFilter(group, column int) (source.Filter, error) {
	l := f.column(column).flat()
	if l == nil {
		return nil, nil
	}
	c := f.footer.Chunk(group, l.index)
	if c.Encrypted || !l.hashable() {
		return nil, nil
	}
	where, head, err := f.findBloom(&c)
	if where.Length == 0 {
		return nil, err
	}
	rest, err := f.bytes.Read(store.Range{Offset: where.Offset + int64(len(head)), Length: where.Length - int64(len(head))}, store.Metadata)
	if len(head) > 0 {
		rest = slices.Concat(head, rest)
	}
	header, size, ok := meta.ReadBloomHeader(rest)
	if !ok || size == 0 || size%bloom.BlockBytes != 0 || header+size > len(rest) {
		return nil, err
	}
	filter := bloom.Filter(rest[header : header+size])
	if !slices.ContainsFunc(filter, func(b byte) bool { return b != 0 }) {
		return nil, err // Its writer added no value, as Java does for a type that it does not hash.
	}
	has := func(v types.Value) bool { return filter.MayContain(bloom.Hash(l.hashed(v))) }
	return func(v types.Value) bool {
		// Hashes are of bits, but SQL takes every NaN as equal, and both zeros.
		if l.isFloat() && (v.Float == 0 || math.IsNaN(v.Float)) {
			return v.Float != 0 || has(types.Value{}) || has(types.Value{Float: math.Copysign(0, -1)})
		}
		return l.rebase != nil && l.rebase.mayBeConverted(v.Int) || has(v)
	}, err
}

// findBloom returns where a chunk's filter lies, header and all, and the first of those bytes if it had to read them.
func (f *file) findBloom(c *meta.Chunk) (where store.Range, head []byte, err error) {
	const smallestFilter = 15 + bloom.BlockBytes
	where = c.Bloom
	if where.Length == 0 && f.canReadIndex(store.Range{Offset: where.Offset, Length: smallestFilter}) {
		head, err = f.bytes.Read(store.Range{Offset: where.Offset, Length: smallestFilter}, store.Metadata)
		if header, size, ok := meta.ReadBloomHeader(head); ok && header+size >= smallestFilter {
			where.Length = int64(header + size)
		}
	}
	if !f.canReadIndex(where) {
		return store.Range{}, nil, err
	}
	return where, head, nil
}

// hashable reports whether a value tells the bytes that the writer hashed. The specification gives a boolean none.
func (l *leaf) hashable() bool {
	if l.isLongDecimal() {
		return false
	}
	if l.Physical == meta.FixedLenByteArray && l.typ.Kind == types.Decimal {
		return l.Length <= 16
	}
	return l.typ.Lane() == types.BytesLane || l.isFloat() ||
		l.isInteger() && (l.typ.Lane() == types.IntLane || l.Physical == meta.Int64)
}

func (l *leaf) hashed(v types.Value) []byte {
	switch {
	case l.Physical != meta.FixedLenByteArray, l.typ.Kind == types.UUID, l.typ.Lane() == types.WideLane:
		return l.plain(v)
	case l.typ.Kind == types.Decimal:
		return l.appendPlain(nil, &vector.Vector{Wides: []types.Wide{types.WideOf(v.Int)}})
	}
	return []byte(v.Bytes)
}

// appendBloom appends a filter that is sized for the distinct values, after its header.
func (s *summarizer) appendBloom(dst []byte, l *leaf, values *vector.Vector) []byte {
	values = s.distinct(values)
	s.hashes.reset(types.Of(types.Int64))
	hashes, size := s.hashes.interner, l.size()
	if size > 0 {
		s.plain = l.appendPlain(s.plain[:0], values)
	}
	for i := range values.Len {
		if size > 0 {
			hashes.InternInt(int64(bloom.Hash(s.plain[i*size:][:size])))
		} else {
			hashes.InternInt(int64(bloom.Hash(values.Bytes(i))))
		}
	}
	filter := bloom.New(bloom.Size(hashes.Len(), bloomRate))
	for _, hash := range hashes.Values.Ints {
		filter.Add(uint64(hash))
	}
	return append(meta.AppendBloomHeader(dst, len(filter)), filter...)
}
