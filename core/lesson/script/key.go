package script

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unique"

	"github.com/scanlab/scanlab/core/engine/bloom"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/typed"
)

// Key is a number, a text, or several of them. Numbers sort before text.
//
// A plain number holds no pointer, so that a million of them cost the collector next to nothing.
type Key struct {
	first int64                 // A leading number, as table.FloatKey has it, or else startsWithText.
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
	// MaxKeyBytes bounds a key, so that it can be drawn, and CopyBytes is what a copy adds.
	MaxKeyBytes = 48
	CopyBytes   = 5
	// maxNumber keeps whole numbers exact, with room to count on from them.
	maxNumber = 1e15
)

// Number returns the key of a number.
func Number(n float64) Key { return Key{first: table.FloatKey(n)} }

func (k Key) others() string {
	if k.rest == (unique.Handle[string]{}) {
		return ""
	}
	return k.rest.Value()
}

func (k Key) with(part string) Key { return Key{k.first, unique.Make(k.others() + part)} }

// Compare orders keys part by part.
func Compare(a, b Key) int {
	switch {
	case a.first < b.first:
		return -1
	case a.first > b.first:
		return 1
	}
	return strings.Compare(a.others(), b.others())
}

// Within reports whether the key lies from low to high.
func (k Key) Within(low, high Key) bool { return Compare(k, low) >= 0 && Compare(k, high) <= 0 }

// Hash is the hash of the key.
func (k Key) Hash() uint64 { return bloom.HashInt(k.first) ^ bloom.Hash([]byte(k.others())) }

// Size is the bytes that the key takes in a page.
func (k Key) Size() int {
	return numberBytes*table.Bit[int](k.first != startsWithText) + len(k.others())
}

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
	return k.Copy(copyNumber(last.others()[len(k.others()):]) + 1)
}

func copyNumber(part string) int { return int(binary.BigEndian.Uint32([]byte(part[len(copyTag):]))) }

// Last returns a bound above every copy of the key, and every key that starts with its parts.
func (k Key) Last() Key { return k.with(lastTag) }

// parsePart reads a part of a key as a number, or else checks it as a text.
func parsePart(part string) (n float64, isNumber bool, err error) {
	if plain, ok := typed.Plain(part); ok {
		// A number past the range of a float is infinite, and is refused for its length.
		n, _ = strconv.ParseFloat(plain, 64)
		if math.Abs(n) > maxNumber {
			return 0, false, phrase.Errorf("a number in a key has at most 15 digits before its point")
		}
		return n, true, nil
	}
	numbersOnly := !slices.ContainsFunc(strings.Fields(part), func(word string) bool {
		_, ok := typed.Plain(word)
		return !ok
	})
	switch {
	case part == "" || strings.ContainsFunc(part, unicode.IsControl):
		err = phrase.Errorf("a part of a key is empty or can't be shown; write a key of several parts as harbor/12")
	case numbersOnly || strings.ContainsAny(part, ",，、;；") || strings.Contains(part, ".."):
		err = phrase.Errorf("%.40q is not one key; write one as 1500, 1.5, pear or harbor/12", part)
	}
	return 0, false, err
}

// ParseKey reads a key: a number, a text, or several of them joined by slashes, as in harbor/12.
func ParseKey(text string) (Key, error) {
	text = strings.ReplaceAll(typed.Unquote(text), "／", "/")
	if text == "" {
		return NoKey, phrase.Errorf("type a key, such as 42, pear or harbor/12")
	}
	key := Key{first: startsWithText}
	for i, part := range strings.Split(text, "/") {
		part = typed.Unquote(part)
		n, isNumber, err := parsePart(part)
		switch {
		case err != nil:
			return NoKey, err
		case isNumber && i == 0:
			key = Number(n)
		case isNumber:
			key = key.with(string(binary.BigEndian.AppendUint64([]byte(numberTag), uint64(table.FloatKey(n))^1<<63)))
		default:
			key = key.with(textTag + part + "\x00")
		}
		if key.Size() > MaxKeyBytes {
			return NoKey, phrase.Errorf("a key here takes at most %d bytes; shorten the one that starts %.12q", MaxKeyBytes, text)
		}
	}
	return key, nil
}

// Parts spells each part of the key. The number of a copy is added to the last.
func (k Key) Parts() (parts []string) {
	spell := func(order int64) string { return strconv.FormatFloat(floatOf(order), 'f', -1, 64) }
	if k.first != startsWithText {
		parts = append(parts, spell(k.first))
	}
	for rest := k.others(); rest != "" && rest != lastTag; {
		switch rest[:1] {
		case numberTag:
			parts, rest = append(parts, spell(int64(binary.BigEndian.Uint64([]byte(rest[1:]))^1<<63))), rest[1+numberBytes:]
		case textTag:
			text, after, _ := strings.Cut(rest[1:], "\x00")
			parts, rest = append(parts, text), after
		default:
			parts[len(parts)-1] += "#" + strconv.Itoa(copyNumber(rest))
			rest = rest[CopyBytes:]
		}
	}
	return parts
}

func (k Key) String() string { return strings.Join(k.Parts(), "/") }
