package arrowschema

import (
	"bytes"
	"encoding/base64"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/scanlab/scanlab/core/engine/types"
)

// Decode returns nil for a value that is damaged, or that has a type which Parquet can't hold.
func Decode(value string) (schema *Schema) {
	visitSchema(value, func(table flatbuffers.Table) { schema = DecodeTable(table) })
	return schema
}

// HasDuration reports whether a value has a field of that kind. It takes a fraction of the time of Decode.
func HasDuration(value string) (found bool) {
	visitSchema(value, func(table flatbuffers.Table) { found = rootOf(table).hasKind(schemaFields, Duration, 0) })
	return found
}

// visitSchema passes on the Schema table of a value, if it has one. The visit ends early at a bad offset.
func visitSchema(value string, visit func(flatbuffers.Table)) {
	data, err := base64.StdEncoding.DecodeString(value)
	if err != nil {
		return
	}
	// The library checks no offset, and panics on a bad one.
	defer func() { _ = recover() }()
	const lengthBytes = 4
	data = bytes.TrimPrefix(data, []byte(continuation))[lengthBytes:]
	message := object{Table: flatbuffers.Table{Bytes: data, Pos: flatbuffers.GetUOffsetT(data)}}
	header, found := message.object(messageHeader)
	if found && message.GetByteSlot(offsetOf(messageHeaderKind), 0) == headerIsSchema {
		visit(header.Table)
	}
}

// DecodeTable is Decode for the Schema table of a flatbuffer, except that it panics on a bad offset.
func DecodeTable(table flatbuffers.Table) *Schema {
	root := rootOf(table)
	schema := &Schema{root.fields(schemaFields, 0), root.pairs(schemaMetadata)}
	if *root.budget < 0 {
		return nil
	}
	return schema
}

func rootOf(table flatbuffers.Table) object {
	// Tables may share their parts, so a few bytes could stand for a great many.
	const maxGrowth = 16
	return object{table, new(maxGrowth * len(table.Bytes))}
}

// object is a table of a flatbuffer.
type object struct {
	flatbuffers.Table
	budget *int // The bytes that decoding may still use. Below 0, it has failed.
}

func offsetOf(slot int) flatbuffers.VOffsetT { return flatbuffers.VOffsetT(4 + 2*slot) }

func (o object) find(slot int) flatbuffers.UOffsetT {
	return flatbuffers.UOffsetT(o.Offset(offsetOf(slot)))
}

func (o object) spend(bytes int) bool {
	*o.budget -= bytes
	return *o.budget >= 0
}

func (o object) at(position flatbuffers.UOffsetT) object {
	return object{flatbuffers.Table{Bytes: o.Bytes, Pos: o.Indirect(position)}, o.budget}
}

func (o object) object(slot int) (inner object, found bool) {
	at := o.find(slot)
	if at == 0 {
		return object{}, false
	}
	return o.at(o.Pos + at), true
}

func (o object) text(slot int) string {
	at := o.find(slot)
	if at == 0 {
		return ""
	}
	text := o.ByteVector(o.Pos + at)
	if !o.spend(len(text)) {
		return ""
	}
	return string(text)
}

func (o object) objects(slot int) []object {
	const objectBytes = 64
	at := o.find(slot)
	if at == 0 || !o.spend(objectBytes*o.VectorLen(at)) {
		return nil
	}
	list := make([]object, o.VectorLen(at))
	for i := range list {
		list[i] = o.at(o.Vector(at) + flatbuffers.UOffsetT(flatbuffers.SizeUOffsetT*i))
	}
	return list
}

func (o object) pairs(slot int) (pairs []types.KeyValue) {
	for _, pair := range o.objects(slot) {
		pairs = append(pairs, types.KeyValue{Key: pair.text(pairKey), Value: pair.text(pairValue)})
	}
	return pairs
}

// fieldTables lists the fields in a slot, which lie so deep in the schema.
func (o object) fieldTables(slot, depth int) []object {
	if depth > 2*types.MaxNesting+1 {
		*o.budget = -1
	}
	return o.objects(slot)
}

func (o object) kind() Kind { return Kind(o.GetByteSlot(offsetOf(fieldKind), 0)) }

func (o object) hasKind(slot int, kind Kind, depth int) bool {
	return slices.ContainsFunc(o.fieldTables(slot, depth), func(f object) bool {
		return f.kind() == kind || f.hasKind(fieldChildren, kind, depth+1)
	})
}

func (o object) fields(slot, depth int) []Field {
	list := o.fieldTables(slot, depth)
	if len(list) == 0 {
		return nil
	}
	fields := make([]Field, len(list))
	for i, f := range list {
		fields[i] = Field{
			Name:       f.text(fieldName),
			Nullable:   f.GetBoolSlot(offsetOf(fieldNullable), false),
			Type:       f.typeAt(fieldType, f.kind()),
			Dictionary: f.dictionary(),
			Children:   f.fields(fieldChildren, depth+1),
			Metadata:   f.pairs(fieldMetadata),
		}
	}
	return fields
}

func (o object) dictionary() *Dictionary {
	d, found := o.object(fieldDictionary)
	if !found {
		return nil
	}
	index := Type{Kind: Int, Parameters: [3]int32{32, 1}}
	if d.find(dictionaryIndex) != 0 {
		index = d.typeAt(dictionaryIndex, Int)
	}
	return &Dictionary{d.GetInt64Slot(offsetOf(dictionaryID), 0), index, d.GetBoolSlot(offsetOf(dictionaryOrdered), false)}
}

func (o object) typeAt(slot int, kind Kind) Type {
	t := Type{Kind: kind}
	inner, found := o.object(slot)
	if !found || kind == 0 || kind == union || kind > lastKind {
		*o.budget = -1
		return t
	}
	for i, p := range parameters[kind] {
		switch p.bytes {
		case 1:
			t.Parameters[i] = int32(inner.GetByteSlot(offsetOf(i), byte(p.byDefault)))
		case 2:
			t.Parameters[i] = int32(inner.GetInt16Slot(offsetOf(i), int16(p.byDefault)))
		default:
			t.Parameters[i] = inner.GetInt32Slot(offsetOf(i), p.byDefault)
		}
	}
	if kind == Timestamp {
		t.Zone = inner.text(timestampZone)
	}
	return t
}
