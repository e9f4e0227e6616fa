package script

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/orc"
	"github.com/scanlab/scanlab/core/engine/format/parquet"
	"github.com/scanlab/scanlab/core/engine/format/parquet/keyvalue"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/types"
)

// calendarsAgreeFrom is a year from which the older calendar of Spark and Hive moves no date or timestamp.
const calendarsAgreeFrom = 1901

// typedGroup says how to read a file that states its own types.
func (d *draft) typedGroup(f source.File, seen fileFacts) (g *group, why mismatch, err error) {
	r, err := f.Format.Open(store.Unmetered(f.Blob))
	if err != nil {
		return nil, "", err
	}
	g, schema := new(group), r.Schema()
	switch format := f.Format.(type) {
	case parquet.Format:
		g.format = formatParquet
		why, err = d.checkParquet(g, f.Blob, schema, seen)
		if format.Settings != nil && format.Settings.Calendar == parquet.Julian && seen.firstYear < calendarsAgreeFrom {
			why = calendarMismatch()
		}
	case orc.Format:
		g.format = formatORC
		why = d.checkORC(schema, seen)
	default:
		why = formatMismatch(f.Path)
	}
	if why != "" || err != nil {
		return nil, why, err
	}
	for i, column := range scan.MatchColumns(schema, d.Spec.Schema) {
		stored := storedColumn{name: schema[i].Name, typ: schema[i].Type, column: column}
		if column >= 0 && !castsAlike(stored.typ, d.Spec.Schema[column].Type) {
			if seen.hasValues[column] {
				return nil, castMismatch(stored.name, stored.typ, d.Spec.Schema[column].Type), nil
			}
			stored.column = -1
		}
		el, _ := storage(schema[i])
		isLongAsText := el.Logical.Precision > types.MaxPrecision && stored.typ.Kind == types.Text
		if isLongAsText || d.engine == spark && holds(stored.typ, d.lacks) {
			return nil, storageMismatch(stored.name), nil
		}
		g.columns = append(g.columns, stored)
	}
	return g, "", nil
}

func formatMismatch(path string) mismatch {
	return mismatch(phrase.F("it does not read the format of %s", path))
}

func castMismatch(column string, from, to types.Type) mismatch {
	return mismatch(phrase.F("it would not turn column %q from %s into %s in the same way", column, from, to))
}

func storageMismatch(column string) mismatch {
	return mismatch(phrase.F("it reads column %q differently, or not at all", column))
}

func calendarMismatch() mismatch {
	return mismatch(phrase.T("the input has early dates, which may be in the older calendar of Spark and Hive"))
}

// castsAlike reports whether every engine turns one type into another as Scanlab does.
func castsAlike(from, to types.Type) bool {
	switch {
	case from == to:
		return true
	case from.Unit != types.NoUnit || to.Unit != types.NoUnit:
		return false
	case from.IsInteger():
		exactAsFloat := to.Kind == types.Float64 && from.Width() < 8
		roomyDecimal := to.Kind == types.Decimal && to.Precision-to.Scale >= 20
		return to.IsInteger() || to.Kind == types.Text || exactAsFloat || roomyDecimal
	case from.Kind == types.Decimal:
		return to.Kind == types.Decimal && to.Scale >= from.Scale
	case from.Kind == types.Float32:
		return to.Kind == types.Float64
	case from.Kind == types.Binary:
		return to.Kind == types.Text
	}
	return from.Kind == types.Timestamp && to.Kind == types.Timestamp && to.Scale >= from.Scale
}

func (d *draft) checkORC(schema types.Schema, seen fileFacts) mismatch {
	if d.engine == duckdb {
		return formatMismatch("ORC")
	}
	// A timestamp depends on the time zones of its writer and its reader. ORC itself lacks the other types.
	unusual := func(t types.Type) bool {
		isUnsigned := t.Kind >= types.Uint8 && t.Kind <= types.Uint64
		return t.Kind == types.Timestamp || t.Kind == types.Time || t.Kind >= types.UUID || isUnsigned || t.Unit != types.NoUnit
	}
	for _, f := range schema {
		if holds(f.Type, unusual) {
			return storageMismatch(f.Name)
		}
	}
	if seen.firstYear < calendarsAgreeFrom {
		return calendarMismatch()
	}
	return ""
}

func (d *draft) checkParquet(g *group, blob store.Blob, schema types.Schema, seen fileFacts) (mismatch, error) {
	footer, err := readFooter(blob)
	if err != nil {
		return "", err
	}
	g.variant = fmt.Sprint(footer.Schema[1:])
	for _, f := range schema {
		// Scanlab renames the second of two columns of one name.
		if !slices.ContainsFunc(footer.Schema[1:], func(el meta.Element) bool { return el.Name == f.Name }) {
			return storageMismatch(f.Name), nil
		}
	}
	// Scripts read INT96 as microseconds, and engines overflow differently far past the year 9999.
	const lastUsualYear = 10_000
	isInt96 := func(el meta.Element) bool { return el.Physical == meta.Int96 }
	isUnusual := func(t types.Type) bool {
		return t.Kind == types.Timestamp && (t.Scale == 9 || seen.lastYear > lastUsualYear)
	}
	for _, f := range schema {
		if holds(f.Type, isUnusual) && slices.ContainsFunc(footer.Schema, isInt96) {
			return storageMismatch(f.Name), nil
		}
	}
	leaf := 0
	for i, el := range footer.Schema[1:] {
		// The element before el is footer.Schema[i]. Scanlab reads a map without values as a list.
		parent := footer.Schema[i]
		if parent.Logical.Kind == meta.Map && el.Children == 1 {
			return storageMismatch(parent.Name), nil
		}
		if el.Children > 0 {
			continue
		}
		if el.Physical == meta.Absent || !d.readsLeaf(footer, el, leaf) {
			return storageMismatch(el.Name), nil
		}
		leaf++
	}
	if seen.firstYear < calendarsAgreeFrom && !d.knowsCalendar(footer) {
		return calendarMismatch(), nil
	}
	return "", nil
}

// readFooter is for a file that has been opened, and so has a whole footer.
func readFooter(blob store.Blob) (*meta.Footer, error) {
	const tailBytes = 8
	r, end := store.Unmetered(blob), blob.Size()-tailBytes
	tail, err := r.Read(store.Range{Offset: end, Length: tailBytes}, store.Metadata)
	if err != nil {
		return nil, err
	}
	length := int64(binary.LittleEndian.Uint32(tail))
	data, err := r.Read(store.Range{Offset: end - length, Length: length}, store.Metadata)
	if err != nil {
		return nil, err
	}
	return meta.ReadFooter(data)
}

func (d *draft) readsLeaf(footer *meta.Footer, el meta.Element, leaf int) bool {
	isOpaque := el.Logical.IsOpaque() && el.Logical.Kind != meta.Unknown
	onlyForArrow := el.Logical.Kind == meta.Float16 || el.Logical.Precision > types.MaxPrecision
	if isOpaque || onlyForArrow && d.engine != pyarrow {
		return false
	}
	for group := range footer.Groups {
		chunk := footer.Chunk(group, leaf)
		isSplit := chunk.Encodings.With(meta.ByteStreamSplit) == chunk.Encodings
		if d.engine == spark && (isSplit || chunk.Codec == meta.Brotli) || d.engine != pyarrow && chunk.Codec == meta.LZ4 {
			return false
		}
	}
	return true
}

// knowsCalendar reports whether the engine reads a file's early dates as Scanlab does.
func (d *draft) knowsCalendar(footer *meta.Footer) bool {
	sparkVersion, isLegacy := "", false
	for _, pair := range footer.KeyValues {
		key := string(pair.Key)
		isLegacy = isLegacy || strings.HasPrefix(key, "org.apache.spark.legacy") || strings.HasPrefix(key, "writer.")
		if key == keyvalue.SparkVersion {
			sparkVersion = string(pair.Value)
		}
	}
	if sparkVersion == "" {
		// Older versions of Spark and Hive leave no mark but that of the library.
		return !isLegacy && !strings.HasPrefix(footer.CreatedBy, "parquet-mr")
	}
	return d.engine == spark || !isLegacy && !keyvalue.Before(sparkVersion, 3, 1)
}
