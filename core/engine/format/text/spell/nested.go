package spell

import (
	"bytes"
	"cmp"
	"math/bits"
	"strconv"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/jsontext"
)

// Objects whose keys are data, such as ids, are maps and not structs.
const (
	fewKeys    = 200    // Up to here, objects are always structs.
	mostKeys   = 2_000  // Past here they never are. In between, they are if most objects have a good share of the keys.
	mostLeaves = 10_000 // Past this a column stays plain JSON.
)

// sight is a set of the kinds of JSON value seen in one place.
type sight uint16

const (
	sawBool sight = 1 << iota
	sawInt
	sawLongInt // One that a float would round.
	sawWideInt // One past 64 bits.
	sawFloat
	sawLongFraction // One whose digits a float would change.
	sawExponent
	sawFloatWord // NaN or an infinity, as a string.
	sawDate
	sawInfinity
	sawStamp
	sawZone
	sawString
	sawArray
	sawObject
	sawOther // Something that no type would keep as it is.
)

// nestedGuess gathers what one place in a column's objects and arrays holds.
type nestedGuess struct {
	saw     sight
	element *nestedGuess // Of arrays.
	// Objects have their fields apart until they turn out to be maps.
	keys             []string
	fields           map[string]*nestedGuess
	values           *nestedGuess
	objects, members int

	// Of numbers without an exponent: a bit for each count of digits after the point, and the most before it.
	scales uint64
	whole  int

	spelling keySpelling
}

func (g *nestedGuess) add(c *Cells, value []byte, depth int) {
	switch {
	case jsontext.IsNull(value), g.saw&sawOther != 0:
	case HasMark(value, FreeJSONMark):
		g.saw |= sawOther
	case value[0] == '"' && HasMark(value, AsWrittenMark):
		g.saw |= sawString
	case value[0] != '[' && value[0] != '{':
		g.addLeaf(value)
	case depth == table.MaxNesting:
		g.saw |= sawOther
	case value[0] == '[':
		g.saw |= sawArray
		if g.element == nil && !g.takePlace(c) {
			return
		}
		for element := range jsontext.Elements(value) {
			made(&g.element).add(c, element, depth+1)
		}
	default:
		g.addObject(c, value, depth)
	}
}

func (g *nestedGuess) addObject(c *Cells, object []byte, depth int) {
	g.saw, g.objects = g.saw|sawObject, g.objects+1
	if g.values == nil && HasMark(object, AsWrittenMark) {
		g.becomeMap()
	}
	for key, member := range jsontext.Members(object) {
		g.members++
		field := cmp.Or(g.values, g.fields[string(key)])
		if field == nil {
			if !g.takePlace(c) {
				return
			}
			field = g.field(key)
			g.linkSpelling(field, c.File)
		}
		field.seenIn(c.File)
		field.add(c, member, depth+1)
	}
}

// takePlace reports whether there is room for one more place inside this one, which otherwise stays plain JSON.
func (g *nestedGuess) takePlace(c *Cells) bool {
	if *c.Places == 0 {
		g.saw |= sawOther
		return false
	}
	*c.Places--
	return true
}

func (g *nestedGuess) addLeaf(value []byte) {
	saw := sightOf(value, g.saw)
	g.saw |= saw
	if saw&(sawInt|sawLongInt|sawWideInt|sawFloat|sawLongFraction) != 0 {
		whole, fraction, _ := bytes.Cut(bytes.TrimPrefix(value, []byte("-")), []byte("."))
		g.whole = max(g.whole, len(whole))
		g.scales |= 1 << min(63, len(fraction))
	}
}

func made(g **nestedGuess) *nestedGuess {
	if *g == nil {
		*g = new(nestedGuess)
	}
	return *g
}

func (g *nestedGuess) field(key []byte) *nestedGuess {
	if known := g.fields[string(key)]; known != nil {
		return known
	}
	if len(g.keys) == mostKeys {
		g.becomeMap()
	}
	if g.values != nil {
		return g.values
	}
	if g.fields == nil {
		g.fields = map[string]*nestedGuess{}
	}
	name, field := string(key), new(nestedGuess)
	g.keys, g.fields[name] = append(g.keys, name), field
	return field
}

func (g *nestedGuess) becomeMap() {
	values := made(&g.values)
	for _, key := range g.keys {
		values.merge(g.fields[key])
	}
	g.keys, g.fields = nil, nil
}

func (g *nestedGuess) merge(other *nestedGuess) {
	g.saw = g.saw | other.saw
	g.objects = g.objects + other.objects
	g.members = g.members + other.members
	g.scales, g.whole = g.scales|other.scales, max(g.whole, other.whole)
	if other.element != nil {
		made(&g.element).merge(other.element)
	}
	if other.values != nil {
		g.becomeMap()
		g.values.merge(other.values)
	}
	for _, key := range other.keys {
		g.field([]byte(key)).merge(other.fields[key])
	}
}

func sightOf(value []byte, before sight) sight {
	fits := func(t table.Type, text []byte) bool {
		_, ok := t.Parse(text)
		return ok
	}
	switch {
	case value[0] == 't' || value[0] == 'f':
		return sawBool
	case string(value) == `"NaN"`, string(value) == `"inf"`, string(value) == `"-inf"`:
		return sawFloatWord
	case string(value) == `"infinity"`, string(value) == `"-infinity"`:
		return sawInfinity
	case value[0] == '"' && (before&sawString != 0 || len(value) < len(`"2026-09-14"`) || value[5] != '-'):
		return sawString
	case value[0] == '"':
		return sightOfStamp(jsontext.Unquote(value))
	case bytes.ContainsAny(value, ".eE"):
		return sightOfFloat(value, before)
	case len(value) <= 15:
		return sawInt
	case fits(table.Of(table.Int64), value):
		return sawLongInt
	case fits(table.DecimalOf(table.MaxPrecision, 0), value):
		return sawWideInt
	}
	return sawOther
}

func sightOfFloat(value []byte, before sight) sight {
	const alwaysKept = 16 // The length of a number of 15 digits and a point.
	f, ok := table.Of(table.Float64).ParseFloat(value)
	switch {
	case !ok:
		return sawOther
	case bytes.ContainsAny(value, "eE"):
		return sawExponent
	case len(value) <= alwaysKept, before&sawLongFraction != 0:
		return sawFloat
	}
	var room [32]byte
	written := bytes.TrimSuffix(bytes.TrimRight(value, "0"), []byte("."))
	if bytes.Equal(strconv.AppendFloat(room[:0], f, 'f', -1, 64), written) {
		return sawFloat
	}
	return sawLongFraction
}

// sightOfStamp takes only ISO 8601 for a date, and only what microseconds hold.
func sightOfStamp(text []byte) sight {
	const dateBytes = len("2026-09-14")
	if _, ok := table.Of(table.Timestamp).ParseInt(text); !ok || len(text) < dateBytes || !isDigit(text[dateBytes-1]) || text[7] != '-' {
		return sawString
	}
	if len(text) == dateBytes {
		return sawDate
	}
	switch zoned, nanos := clockTraits(text[dateBytes:]); {
	case nanos:
		return sawString
	case zoned:
		return sawZone
	}
	return sawStamp
}

// typeOf returns the type that keeps every value seen, which is plain JSON where they are of several kinds. It counts its leaves.
func (g *nestedGuess) typeOf(leaves *int) table.Type {
	g.joinSpellings()
	if len(g.keys) > fewKeys && 4*g.members < g.objects*len(g.keys) {
		g.becomeMap()
	}
	switch {
	case g.saw == sawArray:
		return table.ListOf(made(&g.element).typeOf(leaves))
	case g.saw == sawObject && g.values != nil:
		return table.MapOf(table.Of(table.Text), g.values.typeOf(leaves))
	case g.saw == sawObject && len(g.keys) > 0 && *leaves <= mostLeaves:
		fields := make(table.Schema, len(g.keys))
		for i, key := range g.keys {
			fields[i] = table.Field{Name: key, Type: g.fields[key].typeOf(leaves)}
		}
		return table.StructOf(fields...)
	}
	*leaves++
	// As in a column, numbers that all have the same digits after the point are decimals, where a float would change them.
	if g.saw&^sawFloat == sawLongFraction && bits.OnesCount64(g.scales) == 1 {
		scale := bits.Len64(g.scales) - 1
		if g.whole+scale > table.MaxPrecision {
			return table.Of(table.JSON)
		}
		return table.DecimalOf(table.MaxPrecision, scale)
	}
	for _, choice := range leafTypes {
		if g.saw != 0 && g.saw&^choice.holds == 0 {
			return choice.typ
		}
	}
	return table.Of(table.JSON)
}

var leafTypes = []struct {
	holds sight
	typ   table.Type
}{
	{sawBool, table.Of(table.Bool)},
	{sawInt | sawLongInt, table.Of(table.Int64)},
	{sawInt | sawLongInt | sawWideInt, table.DecimalOf(table.MaxPrecision, 0)},
	{sawFloatWord | sawInfinity | sawString, table.Of(table.Text)},
	{sawInt | sawFloat | sawLongFraction | sawExponent | sawFloatWord, table.Of(table.Float64)},
	{sawDate | sawInfinity, table.Of(table.Date)},
	{sawDate | sawStamp | sawInfinity, table.Of(table.Timestamp)},
	{sawZone | sawInfinity, table.Type{Kind: table.Timestamp, Scale: 6, UTC: true}},
	{sawDate | sawStamp | sawZone | sawString | sawFloatWord | sawInfinity, table.Of(table.Text)},
}

// addNested takes in the objects and arrays of a batch, unless the column has other values too.
func (g *Guess) addNested(c *Cells) {
	for i := 0; g.marks&^Missing == Nested && i < len(c.Marks); i++ {
		g.nested.add(c, c.Bytes(i), 0)
	}
}

func (g *Guess) nestedType() table.Type {
	leaves := 0
	if t := g.nested.typeOf(&leaves); g.marks&^Missing == Nested && leaves <= mostLeaves {
		return t
	}
	return table.Of(table.JSON)
}

// respellNested makes dst the cells in the one spelling that their type has.
func respellNested(c *Cells, f table.Field, dst *table.Vector) (err error) {
	var speller table.Speller
	var text []byte
	for i, mark := range c.Marks {
		if mark == Missing {
			dst.SetNull(i)
			continue
		}
		if c.MostBytes > 0 {
			speller.MostBytes = max(1, c.MostBytes-len(dst.Data))
		}
		if text, err = speller.Append(text[:0], f.Type, c.Bytes(i)); err != nil {
			return phrase.Errorf("%s: in column %q, %w", c.Example(i).Where(), f.Name, err)
		}
		dst.SetBytes(i, text)
	}
	return nil
}
