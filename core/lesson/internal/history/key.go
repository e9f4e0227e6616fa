package history

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"
	"unique"

	"github.com/scanlab/scanlab/core/engine/bloom"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Key is a number, a text, or several of them. Numbers sort before text.
//
// A plain number holds no pointer, so that a million of them cost the collector next to nothing.
type Key struct {
	first int64                 // A leading number, as types.FloatKey has it, or else startsWithText.
	rest  unique.Handle[string] // The other parts, whose bytes sort as they do.
}

// NoKey is below every key.
var NoKey = Key{first: math.MinInt64}

// Each part in Key.rest starts with its tag.
const (
	copyTag   = "\x00" // Four bytes follow: which copy of a repeated key this is.
	numberTag = "\x01" // Eight bytes follow.
	textTag   = "\x02" // Text follows, and a zero byte.
	lastTag   = "\xff"

	startsWithText = math.MaxInt64
	numberBytes    = 8
	// signBit is flipped in a stored number, so that its bytes sort as its value does.
	signBit = 1 << 63
	// MaxKeyBytes bounds a key, so that it can be drawn, and CopyBytes is what a copy adds.
	MaxKeyBytes = 48
	CopyBytes   = 5
	// maxNumber keeps whole numbers exact, with room to count on from them.
	maxNumber = 1e15
)

// Number returns the key of a number.
func Number(n float64) Key { return Key{first: types.FloatKey(n)} }

func (k Key) restText() string {
	if k.rest == (unique.Handle[string]{}) {
		return ""
	}
	return k.rest.Value()
}

func (k Key) with(part string) Key { return Key{k.first, unique.Make(k.restText() + part)} }

func (k Key) withText(text string) Key { return k.with(textTag + text + "\x00") }

func (k Key) withNumber(n float64) Key {
	return k.with(string(binary.BigEndian.AppendUint64([]byte(numberTag), uint64(types.FloatKey(n))^signBit)))
}

// Compare orders keys part by part.
func Compare(a, b Key) int {
	switch {
	case a.first < b.first:
		return -1
	case a.first > b.first:
		return 1
	}
	return strings.Compare(a.restText(), b.restText())
}

// Within reports whether the key lies from low to high.
func (k Key) Within(low, high Key) bool { return Compare(k, low) >= 0 && Compare(k, high) <= 0 }

// Hash is the hash of the key.
func (k Key) Hash() uint64 { return bloom.HashInt(k.first) ^ bloom.Hash([]byte(k.restText())) }

// Size is the bytes that the key takes in a page.
func (k Key) Size() int {
	if k.first == startsWithText {
		return len(k.restText())
	}
	return numberBytes + len(k.restText())
}

// floatOf is the inverse of types.FloatKey.
func floatOf(order int64) float64 {
	if order < 0 {
		order = math.MinInt64 - order
	}
	return math.Float64frombits(uint64(order))
}

// Number returns the first part of the key, if that is a number.
func (k Key) Number() (float64, bool) { return floatOf(k.first), k.first != startsWithText }

// Copy returns the nth copy of the key, from 2. It sorts after the key, and before any other.
func (k Key) Copy(n int) Key {
	return k.with(string(binary.BigEndian.AppendUint32([]byte(copyTag), uint32(n))))
}

// NextCopy returns the copy that follows last, which is the key or a copy of it.
func (k Key) NextCopy(last Key) Key {
	if last == k {
		return k.Copy(2)
	}
	return k.Copy(copyNumber(last.restText()[len(k.restText()):]) + 1)
}

func copyNumber(part string) int { return int(binary.BigEndian.Uint32([]byte(part[len(copyTag):]))) }

// Last returns a bound above every copy of the key, and every key that starts with its parts.
func (k Key) Last() Key { return k.with(lastTag) }

// Parts returns each part of the key as text. The number of a copy is added to the last.
func (k Key) Parts() (parts []string) {
	format := func(order int64) string { return strconv.FormatFloat(floatOf(order), 'f', -1, 64) }
	if k.first != startsWithText {
		parts = append(parts, format(k.first))
	}
	for rest := k.restText(); rest != "" && rest != lastTag; {
		switch rest[:1] {
		case numberTag:
			order := binary.BigEndian.Uint64([]byte(rest[1:])) ^ signBit
			parts = append(parts, format(int64(order)))
			rest = rest[1+numberBytes:]
		case textTag:
			text, after, _ := strings.Cut(rest[1:], "\x00")
			parts = append(parts, text)
			rest = after
		default:
			parts[len(parts)-1] += "#" + strconv.Itoa(copyNumber(rest))
			rest = rest[CopyBytes:]
		}
	}
	return parts
}

func (k Key) String() string { return strings.Join(k.Parts(), "/") }
