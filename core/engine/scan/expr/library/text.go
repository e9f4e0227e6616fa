package library

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func textFunctions() []expr.Function {
	return []expr.Function{
		scalar("length, len, char_length, character_length", "text", bindLength),
		scalar("strlen, octet_length", "text", bindByteLength),
		scalar("bit_length", "text", func(c *call) *node { return c.Compute(bindByteLength(c), '*', c.Int(8)) }),
		scalar("||", "a, b", bindJoin),
		scalar("concat", "value, …", bindConcat),
		scalar("concat_ws", "separator, value, …", bindConcatWithSeparator),
		scalar("strpos, instr", "text, part", plain(givingInts(int64Type, position), text)),
		scalar("locate, charindex", "part, text", swapped("strpos")),
		scalar("replace", "text, old[, new]", plain(buildingOrFailing(textType, replace), text)),
		scalar("translate", "text, from, to", plain(building(textType, translate), text)),
		scalar("repeat", "text, count", plain(buildingOrFailing(textType, repeat), text, integer)),
		scalar("lpad", "text, length[, fill]", plain(buildingOrFailing(textType, padding(true)), text, integer, text)),
		scalar("rpad", "text, length[, fill]", plain(buildingOrFailing(textType, padding(false)), text, integer, text)),
		scalar("reverse", "text", bindReverse),
		scalar("initcap", "text", plain(building(textType, capitalize), text)),
		scalar("ascii", "text", plain(firstCharacter(0), text)),
		scalar("unicode, ord, codepoint", "text", plain(firstCharacter(-1), text)),
		scalar("chr", "code", plain(buildingOrFailing(textType, character), integer)),
		scalar("string_split, str_split, string_to_array, split", "text, separator", plain(building(types.ListOf(textType), split), text)),
		scalar("levenshtein, editdist3, levenshtein_distance", "a, b", plain(setting(int64Type, editDistance), text)),
	}
}

// countCharacters counts the bytes that do not continue a character, eight at a time.
func countCharacters(text []byte) int {
	const highBits = 0x8080808080808080
	n := len(text)
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64(text)
		if continuing := word &^ (word << 1) & highBits; continuing != 0 {
			n -= bits.OnesCount64(continuing)
		}
	}
	for _, b := range text {
		if !utf8.RuneStart(b) {
			n--
		}
	}
	return n
}

// isOneByteEach reports whether no byte continues a character. It stops soon after the first that does.
func isOneByteEach(text []byte) bool {
	for part := range slices.Chunk(text, 4096) {
		if countCharacters(part) != len(part) {
			return false
		}
	}
	return true
}

func bindLength(c *call) *node {
	t := c.Args[0].Type
	switch {
	case t.Shape != nil:
		return c.Apply("cardinality", c.Args...)
	case t.Kind == types.Binary:
		return bindByteLength(c)
	}
	return c.Make(expr.Operation{Type: int64Type, Kernel: characterLengths}, c.Text(c.Args[0]))
}

// characterLengths checks the texts together where they lie close, as in a page, since most hold only ASCII.
func characterLengths(out *vector.Vector, args []*vector.Vector) error {
	texts := args[0]
	span := vector.Extent{Start: math.MaxUint32}
	var total int64
	for i, e := range texts.Extents {
		out.Ints[i] = int64(e.End - e.Start)
		total += out.Ints[i]
		span = vector.Extent{Start: min(span.Start, e.Start), End: max(span.End, e.End)}
	}
	if total == 0 || int64(span.End-span.Start) <= 2*total && isOneByteEach(texts.Data[span.Start:span.End]) {
		return nil
	}
	for i := range texts.Extents {
		out.Ints[i] = int64(countCharacters(texts.Bytes(i)))
	}
	return nil
}

func textOrBinary(c *call, arg *node) *node {
	if arg.Type.Kind == types.Binary {
		return arg
	}
	return c.Text(arg)
}

func bindByteLength(c *call) *node {
	return c.Make(expr.Operation{Type: int64Type, Kernel: byteLengths}, textOrBinary(c, c.Args[0]))
}

func byteLengths(out *vector.Vector, args []*vector.Vector) error {
	for i, e := range args[0].Extents {
		out.Ints[i] = int64(e.End - e.Start)
	}
	return nil
}

func asText(c *call, arg *node) *node { return c.Cast(arg, textType) }

func concatenate(dst []byte, r row) []byte {
	for arg := 0; r.has(arg) && len(dst) <= mostBatchText; arg++ {
		dst = append(dst, r.text(arg)...) // A null holds no bytes.
	}
	return dst
}

func hasList(args []*node) bool {
	return slices.ContainsFunc(args, func(n *node) bool { return isForm(n.Type, types.List) })
}

// bindJoin binds ||, which is null if either side is.
func bindJoin(c *call) *node {
	a, b := c.Args[0], c.Args[1]
	switch {
	case hasList(c.Args):
		return c.Apply("case", c.And(isNotNull(c, a), isNotNull(c, b)), c.Apply("list_concat", a, b))
	case a.Type.Kind == types.Binary && b.Type.Kind == types.Binary:
		return c.Make(building(binaryType, concatenate), a, b)
	}
	return c.Make(building(textType, concatenate), converted(c, asText)...)
}

func bindConcat(c *call) *node {
	if hasList(c.Args) {
		return c.Apply("list_concat", c.Args...)
	}
	return c.Make(owningNulls(building(textType, concatenate)), converted(c, asText)...)
}

func bindConcatWithSeparator(c *call) *node {
	if len(c.Args) == 2 && hasList(c.Args[1:]) {
		return c.Apply("array_to_string", c.Args[1], c.Args[0])
	}
	return c.Make(owningNulls(building(textType, func(dst []byte, r row) []byte {
		if r.isNull(0) {
			return nil
		}
		var separator []byte
		for arg := 1; r.has(arg) && len(dst) <= mostBatchText; arg++ {
			if !r.isNull(arg) {
				dst = append(append(dst, separator...), r.text(arg)...)
				separator = r.text(0)
			}
		}
		return dst
	})), converted(c, text, asText)...)
}

func position(r row) int64 {
	at := bytes.Index(r.text(0), r.text(1))
	if at < 0 {
		return 0
	}
	return int64(countCharacters(r.text(0)[:at]) + 1)
}

func replace(dst []byte, r row) ([]byte, error) {
	rest, old := r.text(0), r.text(1)
	var replacement []byte
	if r.has(2) {
		replacement = r.text(2)
	}
	for len(old) > 0 {
		before, after, found := bytes.Cut(rest, old)
		if !found {
			break
		}
		dst = append(append(dst, before...), replacement...)
		rest = after
		if len(dst) > mostBatchText {
			return nil, errTooMuchText()
		}
	}
	return append(dst, rest...), nil
}

func translate(dst []byte, r row) []byte {
	from, to := r.text(1), r.text(2)
	for _, character := range string(r.text(0)) {
		at := bytes.IndexRune(from, character)
		if at < 0 {
			dst = utf8.AppendRune(dst, character)
			continue
		}
		start := skipCharacters(to, countCharacters(from[:at]))
		dst = append(dst, to[start:start+skipCharacters(to[start:], 1)]...)
	}
	return dst
}

// mostRepeated bounds a value whose length comes from a number, so that a batch of them fits in memory.
const mostRepeated = 65_536

func errTooLong() error {
	return phrase.Errorf("repeated or padded text has at most %s characters", phrase.Count(mostRepeated))
}

func repeat(dst []byte, r row) ([]byte, error) {
	part, times := r.text(0), r.count(1)
	if len(part) == 0 {
		return dst, nil
	}
	if times > max(1, mostRepeated/max(1, countCharacters(part))) {
		return nil, errTooLong()
	}
	for range times {
		dst = append(dst, part...)
	}
	return dst, nil
}

func padding(left bool) func(dst []byte, r row) ([]byte, error) {
	return func(dst []byte, r row) ([]byte, error) {
		text, length := r.text(0), max(0, r.count(1))
		fill := []byte(" ")
		if r.has(2) {
			fill = r.text(2)
		}
		missing := length - countCharacters(text)
		switch {
		case missing <= 0:
			return append(dst, text[:skipCharacters(text, length)]...), nil
		case countCharacters(fill) == 0:
			return nil, phrase.Errorf("text can't be padded with empty text")
		case missing > mostRepeated:
			return nil, errTooLong()
		}
		if !left {
			dst = append(dst, text...)
		}
		for ; missing > 0; missing -= countCharacters(fill) {
			dst = append(dst, fill[:skipCharacters(fill, missing)]...)
		}
		if left {
			dst = append(dst, text...)
		}
		return dst, nil
	}
}

func bindReverse(c *call) *node {
	if hasList(c.Args) {
		return c.Apply("list_reverse", c.Args...)
	}
	return c.Make(building(textType, func(dst []byte, r row) []byte {
		text := r.text(0)
		// An accent that is a character of its own stays after its letter.
		for start, end := len(text), len(text); start > 0; {
			last, size := utf8.DecodeLastRune(text[:start])
			start -= size
			if start == 0 || last < utf8.RuneSelf || !unicode.Is(unicode.M, last) {
				dst = append(dst, text[start:end]...)
				end = start
			}
		}
		return dst
	}), c.Text(c.Args[0]))
}

func capitalize(dst []byte, r row) []byte {
	inWord := false
	for _, character := range string(r.text(0)) {
		if inWord {
			dst = utf8.AppendRune(dst, unicode.ToLower(character))
		} else {
			dst = utf8.AppendRune(dst, unicode.ToUpper(character))
		}
		inWord = unicode.IsLetter(character) || unicode.IsDigit(character)
	}
	return dst
}

func firstCharacter(ofEmpty int64) expr.Operation {
	return givingInts(int32Type, func(r row) int64 {
		first, size := utf8.DecodeRune(r.text(0))
		if size == 0 {
			return ofEmpty
		}
		return int64(first)
	})
}

func character(dst []byte, r row) ([]byte, error) {
	code := r.integer(0)
	if code != int64(rune(code)) || !utf8.ValidRune(rune(code)) {
		return nil, phrase.Errorf("%d is not the code of a character", code)
	}
	return utf8.AppendRune(dst, rune(code)), nil
}

func split(dst []byte, r row) []byte {
	if len(r.text(0)) == 0 {
		return append(dst, `[""]`...)
	}
	dst = append(dst, '[')
	for part := range bytes.SplitSeq(r.text(0), r.text(1)) {
		dst = jsontext.AppendString(jsontext.AppendComma(dst), part)
	}
	return append(dst, ']')
}

// editDistance counts bytes, as DuckDB does.
func editDistance(out *vector.Vector, r row) error {
	const mostCells = 10_000_000
	a, b := r.text(0), r.text(1)
	if len(a)*len(b) > mostCells {
		return phrase.Errorf("the lengths of two texts that are compared this way may multiply to at most %s", phrase.Count(mostCells))
	}
	costs := make([]int, len(b)+1)
	for j := range costs {
		costs[j] = j
	}
	for i := range a {
		diagonal := costs[0]
		costs[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			costs[j+1], diagonal = min(diagonal, costs[j]+1, costs[j+1]+1), costs[j+1]
		}
	}
	out.Ints[r.i] = int64(costs[len(b)])
	return nil
}
