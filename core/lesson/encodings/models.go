package encodings

import (
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

// ModelSizes is a size that can be worked out on paper, in each order. Nulls take nothing.
type ModelSizes struct {
	Name  string      `json:"name"`
	Sizes []ModelSize `json:"sizes"`
}

// ModelSize is a size and its arithmetic.
type ModelSize struct {
	ColumnSize
	Formula string `json:"formula"`
}

// survey counts what the models need, among the values that are not null.
type survey struct {
	values, distinct, runs int
	wordBytes              int // Of the distinct values, where they are text.
	differenceBits         int // Of the widest difference, with its sign.
}

func surveyOf(v *table.Vector) (s survey) {
	seen := table.NewInterner(v.Type)
	var last uint32
	for _, id := range seen.Intern(v, nil) {
		if seen.Values.IsNull(int(id)) {
			continue
		}
		if s.values > 0 && v.Type.Lane() == table.IntLane {
			d := seen.Values.Ints[id] - seen.Values.Ints[last]
			s.differenceBits = max(s.differenceBits, 1+bits.Len64(uint64(d^d>>63)))
		}
		s.runs += table.Bit[int](s.values == 0 || id != last)
		s.values, last = s.values+1, id
	}
	for i := range seen.Len() {
		s.distinct += table.Bit[int](!seen.Values.IsNull(i))
	}
	for _, e := range seen.Values.Extents {
		s.wordBytes += int(e.End - e.Start)
	}
	return s
}

// wordOf returns the least of 1, 2, 4 and 8 bytes that holds so many bits.
func wordOf(bits int) (bytes int) {
	for bytes = 1; 8*bytes < bits; {
		bytes *= 2
	}
	return bytes
}

func models(t table.Type, surveys []survey, rows int) (list []ModelSizes) {
	add := func(name string, size func(s survey) (bytes int, formula string)) {
		m := ModelSizes{Name: name}
		for _, s := range surveys {
			bytes, formula := size(s)
			m.Sizes = append(m.Sizes, ModelSize{sizeOf(bytes, rows), formula})
		}
		list = append(list, m)
	}
	product := func(n, each int) string { return phrase.Count(n) + " × " + phrase.Count(each) }
	width := max(4, t.Width())
	fixed := phrase.F("%d bytes a value", width)
	codes := phrase.T("A code a value, and each distinct value once")
	runs := phrase.T("A value and a count for each run")
	if t.Lane() == table.BytesLane {
		fixed, codes = phrase.T("4 bytes a value, pointing to text kept elsewhere"), phrase.T("A code a value, and each word with a terminator")
		runs = phrase.T("Such a pointer and a count for each run")
	}
	add(fixed, func(s survey) (int, string) { return s.values * width, product(s.values, width) })
	add(codes, func(s survey) (int, string) {
		code, entries := wordOf(bits.Len(uint(max(0, s.distinct-1)))), s.distinct*width
		if t.Lane() == table.BytesLane {
			entries = s.wordBytes + s.distinct
		}
		return s.values*code + entries, product(s.values, code) + " + " + phrase.Count(entries)
	})
	add(runs, func(s survey) (int, string) { return s.runs * (width + 4), product(s.runs, width+4) })
	if t.Lane() == table.IntLane && t.Kind != table.Bool && surveys[0].values > 0 {
		add(phrase.T("The first value, then each difference"), func(s survey) (int, string) {
			each := max(2, wordOf(s.differenceBits))
			return width + (s.values-1)*each, phrase.Count(width) + " + " + product(s.values-1, each)
		})
	}
	return list
}
