package parquet

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func fact(name, value string) source.Fact { return source.Fact{Name: name, Value: value} }

func (f *file) fileFacts() []source.Fact {
	facts := []source.Fact{
		fact(phrase.T("rows"), phrase.Count(f.footer.Rows)),
		fact(phrase.T("row groups"), phrase.Count(len(f.groups))),
		fact(phrase.T("leaf columns"), phrase.Count(len(f.root.leaves))),
		fact(phrase.T("footer"), phrase.Bytes(f.footerRange.Length)),
	}
	if f.footer.CreatedBy != "" {
		facts = append(facts, fact(phrase.T("written by"), f.footer.CreatedBy))
	}
	const maxPairs = 20
	for _, pair := range f.footer.KeyValues[:min(maxPairs, len(f.footer.KeyValues))] {
		facts = append(facts, fact(phrase.F("note %s", meta.Excerpt(pair.Key)), meta.Excerpt(pair.Value)))
	}
	return facts
}

func (f *file) groupFacts(group int) []source.Fact {
	g := &f.footer.Groups[group]
	facts := []source.Fact{fact(phrase.T("rows"), phrase.Count(g.Rows))}
	if g.Pages > 0 {
		facts = append(facts, fact(phrase.T("data pages"), phrase.Count(g.Pages)))
	}
	var keys []string
	for _, s := range g.SortedBy {
		if s.Leaf < 0 || s.Leaf >= len(f.root.leaves) {
			break
		}
		keys = append(keys, f.root.leaves[s.Leaf].String())
		if s.Descending {
			keys[len(keys)-1] += " DESC"
		}
	}
	if len(keys) > 0 {
		facts = append(facts, fact(phrase.T("sorted by"), strings.Join(keys, ", ")))
	}
	return facts
}

func (f *file) chunkFacts(l *leaf, c *meta.Chunk) []source.Fact {
	var encodings []string
	for e := range c.Encodings.All {
		encodings = append(encodings, e.String())
	}
	facts := []source.Fact{
		fact(phrase.T("type"), phrase.F("%s, stored as %s", l.typ, l.Physical)),
		fact(phrase.T("values"), phrase.Count(c.Entries)),
		fact(phrase.T("encodings"), strings.Join(encodings, ", ")),
	}
	facts = append(facts, sizeFacts(c.Codec, c.Stored, c.Uncompressed)...)
	if c.Entries > 0 {
		facts = append(facts, fact(phrase.T("bits per value"), phrase.F("%.2f", 8*float64(c.Stored)/float64(c.Entries))))
	}
	if c.DataPages > 0 {
		facts = append(facts, fact(phrase.T("data pages"), phrase.Count(c.DataPages)))
	}
	if c.CodedPages > 0 && c.CodedPages < c.DataPages {
		facts = append(facts, fact(phrase.T("dictionary fallback"), phrase.N(c.CodedPages, "after %s page", "after %s pages")))
	}
	if c.Encrypted {
		facts = append(facts, fact(phrase.T("encrypted"), phrase.T("yes")))
	}
	return append(facts, f.statisticsFacts(l, &c.Statistics)...)
}

func sizeFacts(c meta.Codec, stored, uncompressed int64) []source.Fact {
	facts := []source.Fact{fact(phrase.T("codec"), c.String())}
	if c == meta.Uncompressed || stored <= 0 || uncompressed < 0 {
		return facts
	}
	return append(facts, fact(phrase.T("uncompressed"), phrase.Bytes(uncompressed)),
		fact(phrase.T("ratio"), phrase.F("%.2f to 1", float64(uncompressed)/float64(stored))))
}

func (f *file) statisticsFacts(l *leaf, s *meta.Statistics) (facts []source.Fact) {
	low, high := s.Min, s.Max
	if low == nil && high == nil {
		low, high = s.OldMin, s.OldMax
	}
	const unknownEntries = meta.Absent - 1 // Unlike Absent, it equals no count of nulls.
	trusted := f.trusted(l, s, unknownEntries)
	bound := func(name string, plain []byte, cut, used bool) {
		text := f.boundText(l, plain)
		switch {
		case text == "":
			return
		case !used:
			text = phrase.F("%s (not trusted, so never used to skip)", text)
		case cut:
			text = phrase.F("%s (cut short)", text)
		}
		facts = append(facts, fact(name, text))
	}
	bound(phrase.T("min"), low, s.MinCut, trusted.HasMin)
	bound(phrase.T("max"), high, s.MaxCut, trusted.HasMax)
	if s.Nulls >= 0 {
		facts = append(facts, fact(phrase.T("nulls"), phrase.Count(s.Nulls)))
	}
	if s.NaNs >= 0 {
		facts = append(facts, fact(phrase.T("NaNs"), phrase.Count(s.NaNs)))
	}
	return facts
}

// boundText shows a plain value, or returns "" for bytes that are none.
func (f *file) boundText(l *leaf, plain []byte) string {
	v, ok := l.value(plain, &f.scratch)
	switch {
	case !ok:
		return ""
	case l.typ.Lane() == types.BytesLane:
		return meta.Excerpt([]byte(v.Bytes))
	}
	return l.typ.Format(v)
}

func firstEntries(l *leaf, plain []byte, entries int) source.Fact {
	const most = 12
	var values pageValues
	var first vector.Vector
	var texts []string
	n := min(most, entries)
	if values.open(l, meta.Plain, plain, n) == nil && values.read(n, nil, &first) == nil {
		for i := range n {
			texts = append(texts, l.typ.Format(first.Value(i)))
			if l.typ.Lane() == types.BytesLane {
				texts[i] = meta.Excerpt(first.Bytes(i))
			}
		}
	}
	if entries > len(texts) {
		texts = append(texts, "…")
	}
	return fact(phrase.T("entries"), strings.Join(texts, ", "))
}
