package encodings

import (
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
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

// valueCounts is what the models need to know of the values that are not null.
type valueCounts struct {
	values, distinct, runs int
	wordBytes              int // Of the distinct values, where they are text.
	differenceBits         int // Of the widest difference, with its sign.
}

func countValues(v *vector.Vector) (c valueCounts) {
	seen := intern.New(v.Type)
	var last uint32
	for _, id := range seen.Intern(v, nil) {
		if seen.Values.IsNull(int(id)) {
			continue
		}
		if c.values > 0 && v.Type.Lane() == types.IntLane {
			c.differenceBits = max(c.differenceBits, signedBits(seen.Values.Ints[id]-seen.Values.Ints[last]))
		}
		if c.values == 0 || id != last {
			c.runs++
		}
		c.values++
		last = id
	}
	for i := range seen.Len() {
		if !seen.Values.IsNull(i) {
			c.distinct++
		}
	}
	for _, e := range seen.Values.Extents {
		c.wordBytes += int(e.End - e.Start)
	}
	return c
}

// signedBits returns the bits that a number takes in two's complement.
func signedBits(n int64) int {
	if n < 0 {
		n = ^n
	}
	return 1 + bits.Len64(uint64(n))
}

// integerBytes returns the least of 1, 2, 4 and 8 bytes that holds so many bits.
func integerBytes(bits int) int {
	bytes := 1
	for 8*bytes < bits {
		bytes *= 2
	}
	return bytes
}

// model works out the sizes of a column of one type. Each method returns the bytes, and the arithmetic that gives them.
type model struct {
	width  int // The bytes of a value, or of a pointer to a text.
	isText bool
}

func product(n, each int) string { return phrase.Count(n) + " × " + phrase.Count(each) }

func (m model) fixed(c valueCounts) (int, string) {
	return c.values * m.width, product(c.values, m.width)
}

func (m model) codes(c valueCounts) (int, string) {
	codeBytes := integerBytes(bits.Len(uint(max(0, c.distinct-1))))
	dictionaryBytes := c.distinct * m.width
	if m.isText {
		dictionaryBytes = c.wordBytes + c.distinct
	}
	return c.values*codeBytes + dictionaryBytes, product(c.values, codeBytes) + " + " + phrase.Count(dictionaryBytes)
}

func (m model) runs(c valueCounts) (int, string) {
	const countBytes = 4
	return c.runs * (m.width + countBytes), product(c.runs, m.width+countBytes)
}

func (m model) differences(c valueCounts) (int, string) {
	each := max(2, integerBytes(c.differenceBits))
	return m.width + (c.values-1)*each, phrase.Count(m.width) + " + " + product(c.values-1, each)
}

// models takes the counts in each of the orders.
func models(t types.Type, counts []valueCounts, rows int) (list []ModelSizes) {
	add := func(name string, size func(valueCounts) (int, string)) {
		sizes := ModelSizes{Name: name}
		for _, c := range counts {
			bytes, formula := size(c)
			sizes.Sizes = append(sizes.Sizes, ModelSize{sizeOf(bytes, rows), formula})
		}
		list = append(list, sizes)
	}
	m := model{width: max(4, t.Width()), isText: t.Lane() == types.BytesLane}
	if m.isText {
		add(phrase.T("4 bytes per value, pointing to text kept elsewhere"), m.fixed)
		add(phrase.T("One code per value, and each word with a terminator"), m.codes)
		add(phrase.T("A pointer and a count for each run"), m.runs)
		return list
	}
	add(phrase.F("%d bytes per value", m.width), m.fixed)
	add(phrase.T("One code per value, and each distinct value once"), m.codes)
	add(phrase.T("A value and a count for each run"), m.runs)
	if t.Lane() == types.IntLane && t.Kind != types.Bool && counts[0].values > 0 {
		add(phrase.T("The first value, then each difference"), m.differences)
	}
	return list
}
