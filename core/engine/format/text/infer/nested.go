package infer

import (
	"bytes"
	"cmp"
	"math/bits"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Objects whose keys are data, such as ids, are maps and not structs. Between fewKeys and mostKeys,
// they are structs if the average object has at least a quarter of the keys.
const (
	fewKeys    = 200    // With up to this many keys, objects are always structs.
	mostKeys   = 2_000  // With more, they are always maps.
	mostLeaves = 10_000 // A column with more leaves stays plain JSON.
)

const (
	sawBool jsonKinds = 1 << iota
	sawInt
	sawLongInt // One that a float would round.
	sawWideInt // One past 64 bits.
	sawFloat
	sawLongFraction // One whose digits a float would change.
	sawExponent
	sawFloatWord // NaN or an infinity, as a string.
	sawDate
	sawInfinity
	sawTimestamp
	sawZone
	sawString
	sawArray
	sawObject
	sawOther // Something that no type would keep as it is.
)

// nestedEvidence records what one place in a column's objects and arrays holds. A place is a field, an element or a map's value.
type nestedEvidence struct {
	saw     jsonKinds
	element *nestedEvidence // Of arrays.
	// Each key of the objects has its own entry in fields. If they turn out to be maps, all entries merge into values.
	keys             []string
	fields           map[string]*nestedEvidence
	values           *nestedEvidence
	objects, members int

	// Of numbers without an exponent: a bit for each count of digits after the point, and the most before it.
	scales uint64
	whole  int

	keyCase keyCase
}

func (g *nestedEvidence) add(c *Cells, value []byte, depth int) {
	switch {
	case jsontext.IsNull(value), g.saw&sawOther != 0:
	case HasMark(value, FreeJSONMark):
		g.saw |= sawOther
	case value[0] == '"' && HasMark(value, AsWrittenMark):
		g.saw |= sawString
	case value[0] != '[' && value[0] != '{':
		g.addLeaf(value)
	case depth == types.MaxNesting:
		g.saw |= sawOther
	case value[0] == '[':
		g.saw |= sawArray
		if g.element == nil && !g.takePlace(c) {
			return
		}
		elements := ensure(&g.element)
		for element := range jsontext.Elements(value) {
			elements.add(c, element, depth+1)
		}
	default:
		g.addObject(c, value, depth)
	}
}

func (g *nestedEvidence) addObject(c *Cells, object []byte, depth int) {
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
			g.linkCase(field, c.File)
		}
		field.seenIn(c.File)
		field.add(c, member, depth+1)
	}
}

// takePlace counts one more place inside this one against the limit. At the limit it returns false, and this one stays plain JSON.
func (g *nestedEvidence) takePlace(c *Cells) bool {
	if *c.Places == 0 {
		g.saw |= sawOther
		return false
	}
	*c.Places--
	return true
}

func (g *nestedEvidence) addLeaf(value []byte) {
	saw := kindOf(value, g.saw)
	g.saw |= saw
	if saw&(sawInt|sawLongInt|sawWideInt|sawFloat|sawLongFraction) != 0 {
		whole, fraction, _ := bytes.Cut(bytes.TrimPrefix(value, []byte("-")), []byte("."))
		g.whole = max(g.whole, len(whole))
		g.scales |= 1 << min(63, len(fraction))
	}
}

func ensure(g **nestedEvidence) *nestedEvidence {
	if *g == nil {
		*g = new(nestedEvidence)
	}
	return *g
}

func (g *nestedEvidence) field(key []byte) *nestedEvidence {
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
		g.fields = map[string]*nestedEvidence{}
	}
	name, field := string(key), new(nestedEvidence)
	g.keys, g.fields[name] = append(g.keys, name), field
	return field
}

func (g *nestedEvidence) becomeMap() {
	values := ensure(&g.values)
	for _, key := range g.keys {
		values.merge(g.fields[key])
	}
	g.keys, g.fields = nil, nil
}

func (g *nestedEvidence) merge(other *nestedEvidence) {
	g.saw |= other.saw
	g.objects += other.objects
	g.members += other.members
	g.scales, g.whole = g.scales|other.scales, max(g.whole, other.whole)
	if other.element != nil {
		ensure(&g.element).merge(other.element)
	}
	if other.values != nil {
		g.becomeMap()
		g.values.merge(other.values)
	}
	for _, key := range other.keys {
		g.field([]byte(key)).merge(other.fields[key])
	}
}

// typeOf returns the type that keeps every value seen, or plain JSON if they are of several kinds. It adds its leaves to a count.
func (g *nestedEvidence) typeOf(leaves *int) types.Type {
	g.mergeCases()
	if len(g.keys) > fewKeys && 4*g.members < g.objects*len(g.keys) {
		g.becomeMap()
	}
	switch {
	case g.saw == sawArray:
		return types.ListOf(ensure(&g.element).typeOf(leaves))
	case g.saw == sawObject && g.values != nil:
		return types.MapOf(types.Of(types.Text), g.values.typeOf(leaves))
	case g.saw == sawObject && len(g.keys) > 0 && *leaves <= mostLeaves:
		fields := make(types.Schema, len(g.keys))
		for i, key := range g.keys {
			fields[i] = types.Field{Name: key, Type: g.fields[key].typeOf(leaves)}
		}
		return types.StructOf(fields...)
	}
	*leaves++
	// As in a column, numbers that all have the same digits after the point are decimals, where a float would change them.
	if g.saw&^sawFloat == sawLongFraction && bits.OnesCount64(g.scales) == 1 {
		scale := bits.Len64(g.scales) - 1
		if g.whole+scale > types.MaxPrecision {
			return types.Of(types.JSON)
		}
		return types.DecimalOf(types.MaxPrecision, scale)
	}
	for _, choice := range leafTypes {
		if g.saw != 0 && g.saw&^choice.holds == 0 {
			return choice.typ
		}
	}
	return types.Of(types.JSON)
}

// addNested takes in the objects and arrays of a batch, unless the column has other values too.
func (g *Evidence) addNested(c *Cells) {
	for i := 0; g.forms&^Missing == Nested && i < len(c.Forms); i++ {
		g.nested.add(c, c.Bytes(i), 0)
	}
}

func (g *Evidence) nestedType() types.Type {
	leaves := 0
	if t := g.nested.typeOf(&leaves); g.forms&^Missing == Nested && leaves <= mostLeaves {
		return t
	}
	return types.Of(types.JSON)
}

// normalizeNested makes dst the cells in the canonical JSON of their type.
func normalizeNested(c *Cells, f types.Field, dst *vector.Vector) (err error) {
	var speller types.Normalizer
	var text []byte
	for i, form := range c.Forms {
		if form == Missing {
			dst.SetNull(i)
			continue
		}
		if c.MaxBytes > 0 {
			speller.MaxBytes = max(1, c.MaxBytes-len(dst.Data))
		}
		if text, err = speller.Append(text[:0], f.Type, c.Bytes(i)); err != nil {
			return phrase.Errorf("%s: in column %q, %w", c.Example(i).Where(), f.Name, err)
		}
		dst.SetBytes(i, text)
	}
	return nil
}
