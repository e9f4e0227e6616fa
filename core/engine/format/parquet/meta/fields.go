package meta

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/format/parquet/thrift"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
)

// structs names the fields of each struct, by id from 1, with the type of those
// that are structs, enums or bounds, or lists of them.
var structs = map[string]string{
	"FileMetaData": "version schema:SchemaElement num_rows row_groups:RowGroup key_value_metadata:KeyValue created_by " +
		"column_orders:ColumnOrder encryption_algorithm footer_signing_key_metadata",
	"SchemaElement": "type:Type type_length repetition_type:FieldRepetitionType name num_children converted_type:ConvertedType " +
		"scale precision field_id logicalType:LogicalType",
	"LogicalType": "STRING MAP LIST ENUM DECIMAL:DecimalType DATE TIME:TimeType TIMESTAMP:TimeType INTERVAL INTEGER:IntType " +
		"UNKNOWN JSON BSON UUID FLOAT16 VARIANT GEOMETRY GEOGRAPHY",
	"DecimalType":   "scale precision",
	"TimeType":      "isAdjustedToUTC unit:TimeUnit",
	"TimeUnit":      "MILLIS MICROS NANOS",
	"IntType":       "bitWidth isSigned",
	"KeyValue":      "key value",
	"ColumnOrder":   "TYPE_ORDER IEEE_754_TOTAL_ORDER INT96_TIMESTAMP_ORDER",
	"RowGroup":      "columns:ColumnChunk total_byte_size num_rows sorting_columns:SortingColumn file_offset total_compressed_size ordinal",
	"SortingColumn": "column_idx descending nulls_first",
	"ColumnChunk": "file_path file_offset meta_data:ColumnMetaData offset_index_offset offset_index_length column_index_offset " +
		"column_index_length crypto_metadata encrypted_column_metadata",
	"ColumnMetaData": "type:Type encodings:Encoding path_in_schema codec:CompressionCodec num_values total_uncompressed_size " +
		"total_compressed_size key_value_metadata:KeyValue data_page_offset index_page_offset dictionary_page_offset " +
		"statistics:Statistics encoding_stats:PageEncodingStats bloom_filter_offset bloom_filter_length " +
		"size_statistics:SizeStatistics geospatial_statistics",
	"Statistics": "max:bound min:bound null_count distinct_count max_value:bound min_value:bound is_max_value_exact " +
		"is_min_value_exact nan_count",
	"PageEncodingStats": "page_type:PageType encoding:Encoding count",
	"SizeStatistics":    "unencoded_byte_array_data_bytes repetition_level_histogram definition_level_histogram",
	"PageHeader": "type:PageType uncompressed_page_size compressed_page_size crc data_page_header:DataPageHeader " +
		"index_page_header dictionary_page_header:DictionaryPageHeader data_page_header_v2:DataPageHeaderV2",
	"DataPageHeader": "num_values encoding:Encoding definition_level_encoding:Encoding repetition_level_encoding:Encoding " +
		"statistics:Statistics",
	"DictionaryPageHeader": "num_values encoding:Encoding is_sorted",
	"DataPageHeaderV2": "num_values num_nulls num_rows encoding:Encoding definition_levels_byte_length " +
		"repetition_levels_byte_length is_compressed statistics:Statistics",
	"ColumnIndex": "null_pages min_values:bound max_values:bound boundary_order:BoundaryOrder null_counts " +
		"repetition_level_histograms definition_level_histograms nan_counts",
	"OffsetIndex":            "page_locations:PageLocation unencoded_byte_array_data_bytes",
	"PageLocation":           "offset compressed_page_size first_row_index",
	"BloomFilterHeader":      "numBytes algorithm:BloomFilterAlgorithm hash:BloomFilterHash compression:BloomFilterCompression",
	"BloomFilterAlgorithm":   "BLOCK",
	"BloomFilterHash":        "XXHASH",
	"BloomFilterCompression": "UNCOMPRESSED",
}

// Fields explains Thrift bytes as a tree of spans, one for each field.
type Fields struct {
	Data   []byte
	Offset int64 // Of Data in the file.
	// Leaf is the leaf that the bytes describe. In a footer it follows the list of chunks.
	Leaf int
	// Name names a leaf, and Bound shows one of its bounds or returns "".
	Name  func(leaf int) string
	Bound func(leaf int, plain []byte) string
}

// Of returns the spans that cover Data, which starts with a struct of this type.
func (f Fields) Of(structName string) []source.Span {
	return f.inside(thrift.NewDecoder(f.Data, 0), 0, len(f.Data), structName)
}

func (f Fields) span(kind source.SpanKind, label string, start, end int) source.Span {
	return source.NewSpan(kind, label, f.Offset+int64(start), int64(end-start))
}

// inside covers the struct or list that d is at. Its field header begins at start.
func (f Fields) inside(d thrift.Decoder, start, end int, typeName string) (spans []source.Span) {
	addSpan := func(kind source.SpanKind, label string, to int) {
		if to > start {
			spans = append(spans, f.span(kind, label, start, to))
			start = to
		}
	}
	if d.Type() == thrift.Struct {
		addSpan(source.SpanField, phrase.T("field header"), d.Offset())
		names := strings.Fields(structs[typeName])
		for id := d.First(); id != 0; id = d.Next(id) {
			label, fieldType := phrase.F("field %d", id), ""
			if id <= len(names) {
				label, fieldType, _ = strings.Cut(names[id-1], ":")
			}
			span := f.value(&d, start, label, fieldType)
			span.Facts = append(span.Facts, source.Fact{Name: phrase.T("field id"), Value: strconv.Itoa(id)})
			spans, start = append(spans, span), d.Offset()
		}
		addSpan(source.SpanField, phrase.T("end of struct"), d.Offset())
	} else {
		list := d.List()
		addSpan(source.SpanField, phrase.T("list header"), d.Offset())
		for i := 0; i < MaxGroups && d.Item(&list); i++ {
			item, label := f, fmt.Sprintf("[%d]", i)
			if typeName == "ColumnChunk" {
				item.Leaf, label = i, label+" "+f.Name(i)
			}
			spans, start = append(spans, item.value(&d, start, label, typeName)), d.Offset()
		}
	}
	addSpan(source.SpanUnused, phrase.T("other bytes"), end)
	return spans
}

// value passes the value that d is at, and returns its span.
func (f Fields) value(d *thrift.Decoder, start int, label, typeName string) source.Span {
	before := *d
	text, hasChildren := f.text(d, typeName)
	end := d.Offset()
	span := f.span(source.SpanField, label, start, end)
	if text != "" {
		span.Facts = []source.Fact{{Name: phrase.T("value"), Value: text}}
	}
	if hasChildren && !d.Failed() {
		span.Children = func() ([]source.Span, error) { return f.inside(before, start, end, typeName), nil }
	}
	return span
}

func (f Fields) text(d *thrift.Decoder, typeName string) (text string, hasChildren bool) {
	peek := *d
	switch d.Type() {
	case thrift.True, thrift.False:
		return strconv.FormatBool(d.Bool()), false
	case thrift.I8, thrift.I16, thrift.I32, thrift.I64:
		return enumName(typeName, int(d.Int())), false
	case thrift.Binary:
		raw := d.Bytes()
		if typeName == "bound" {
			text = f.Bound(f.Leaf, raw)
		}
		if text == "" {
			text = Excerpt(raw)
		}
		return text, false
	case thrift.List, thrift.Set:
		d.Skip()
		return phrase.N(peek.List().Left, "a list of %s item", "a list of %s items"), true
	case thrift.Struct:
		d.Skip()
		if typeName == "SchemaElement" {
			var el Element
			el.decode(&peek)
			return Excerpt([]byte(el.Name)), true
		}
		return typeName, d.Offset() > peek.Offset()+1
	case thrift.Double:
		d.Skip()
		if !d.Failed() {
			text = fmt.Sprint(math.Float64frombits(binary.LittleEndian.Uint64(f.Data[peek.Offset():])))
		}
		return text, false
	}
	d.Skip()
	return "", false
}

// Excerpt shows the start of some bytes: in quotes if they are text, or else in hex.
func Excerpt(raw []byte) string {
	const longest = 200
	text, more := string(raw[:min(len(raw), longest)]), ""
	if len(raw) > longest {
		text, more = strings.ToValidUTF8(text, ""), "…"
	}
	if utf8.Valid(raw) && !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }) {
		return `"` + text + more + `"`
	}
	if len(raw) > longest/4 {
		raw, more = raw[:longest/4], "…"
	}
	return fmt.Sprintf("0x%X%s", raw, more)
}
