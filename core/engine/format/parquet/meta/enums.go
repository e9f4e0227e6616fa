// Package meta holds the Thrift structures of Parquet (parquet.thrift in its
// specification): the footer, page headers, page indexes and Bloom filter headers.
//
// ids.go has the field ids, and fields.go the names that the anatomy view shows.
// Decoded byte slices point into the bytes that were read.
package meta

import (
	"strconv"
	"strings"
)

// Absent stands for an optional count or enum that a file leaves out.
const Absent = -1

// Physical is how a value is stored.
type Physical int

// The physical types.
const (
	Boolean Physical = iota
	Int32
	Int64
	Int96
	Float
	Double
	ByteArray
	FixedLenByteArray
)

// Repetition says how often a field occurs in its parent.
type Repetition int

// The repetitions.
const (
	Required Repetition = iota
	Optional
	Repeated
)

// Encoding is how a page holds its values or levels.
type Encoding int

// The encodings.
const (
	Plain Encoding = iota
	_
	PlainDictionary
	RLE
	BitPacked
	DeltaBinaryPacked
	DeltaLengthByteArray
	DeltaByteArray
	RLEDictionary
	ByteStreamSplit
)

// IsDictionary reports whether a data page with this encoding holds codes.
func (e Encoding) IsDictionary() bool { return e == PlainDictionary || e == RLEDictionary }

// Codec is how a chunk's pages are compressed.
type Codec int

// The codecs. LZ4 is the deprecated one, which most writers frame as Hadoop does.
const (
	Uncompressed Codec = iota
	Snappy
	Gzip
	LZO
	Brotli
	LZ4
	Zstd
	LZ4Raw
)

// PageType says what a page holds.
type PageType int

// The page types.
const (
	DataPage PageType = iota
	IndexPage
	DictionaryPage
	DataPageV2
)

// The column orders that give min_value and max_value a meaning here.
const (
	TypeOrder  = 1
	TotalOrder = 2 // Of IEEE 754, for floats.
)

// The orders of the bounds in a column index.
const (
	Unordered = iota
	Ascending
	Descending
)

var enums = map[string]string{
	"Type":                "BOOLEAN INT32 INT64 INT96 FLOAT DOUBLE BYTE_ARRAY FIXED_LEN_BYTE_ARRAY",
	"FieldRepetitionType": "REQUIRED OPTIONAL REPEATED",
	"Encoding": "PLAIN GROUP_VAR_INT PLAIN_DICTIONARY RLE BIT_PACKED DELTA_BINARY_PACKED DELTA_LENGTH_BYTE_ARRAY " +
		"DELTA_BYTE_ARRAY RLE_DICTIONARY BYTE_STREAM_SPLIT ALP",
	"CompressionCodec": "UNCOMPRESSED SNAPPY GZIP LZO BROTLI LZ4 ZSTD LZ4_RAW",
	"PageType":         "DATA_PAGE INDEX_PAGE DICTIONARY_PAGE DATA_PAGE_V2",
	"BoundaryOrder":    "UNORDERED ASCENDING DESCENDING",
	"ConvertedType": "UTF8 MAP MAP_KEY_VALUE LIST ENUM DECIMAL DATE TIME_MILLIS TIME_MICROS TIMESTAMP_MILLIS TIMESTAMP_MICROS " +
		"UINT_8 UINT_16 UINT_32 UINT_64 INT_8 INT_16 INT_32 INT_64 JSON BSON INTERVAL",
}

func enumName(enum string, value int) string {
	if names := strings.Fields(enums[enum]); value >= 0 && value < len(names) {
		return names[value]
	}
	return strconv.Itoa(value)
}

func (p Physical) String() string   { return enumName("Type", int(p)) }
func (r Repetition) String() string { return enumName("FieldRepetitionType", int(r)) }
func (e Encoding) String() string   { return enumName("Encoding", int(e)) }
func (c Codec) String() string      { return enumName("CompressionCodec", int(c)) }
func (p PageType) String() string   { return enumName("PageType", int(p)) }
