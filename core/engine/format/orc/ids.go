package orc

// The field numbers of orc_proto.proto that Scanlab reads or writes, by message.

// PostScript.
const (
	postscriptFooterLength   = 1
	postscriptCompression    = 2
	postscriptBlockSize      = 3
	postscriptVersion        = 4
	postscriptMetadataLength = 5
	postscriptWriterVersion  = 6
	postscriptMagic          = 8000
)

// Footer.
const (
	footerHeaderLength    = 1
	footerContentLength   = 2
	footerStripes         = 3
	footerTypes           = 4
	footerMetadata        = 5
	footerNumberOfRows    = 6
	footerStatistics      = 7
	footerRowIndexStride  = 8
	footerWriter          = 9
	footerEncryption      = 10
	footerCalendar        = 11
	footerSoftwareVersion = 12
)

// StripeInformation.
const (
	stripeOffset       = 1
	stripeIndexLength  = 2
	stripeDataLength   = 3
	stripeFooterLength = 4
	stripeNumberOfRows = 5
)

// Type.
const (
	typeKind       = 1
	typeSubtypes   = 2
	typeFieldNames = 3
	typePrecision  = 5
	typeScale      = 6
	typeAttributes = 7
)

// StringPair.
const (
	pairKey   = 1
	pairValue = 2
)

// StripeFooter.
const (
	stripeFooterStreams  = 1
	stripeFooterColumns  = 2
	stripeFooterTimezone = 3
)

// Stream.
const (
	streamFieldKind   = 1
	streamFieldColumn = 2
	streamFieldLength = 3
)

// ColumnEncoding.
const (
	encodingKind           = 1
	encodingDictionarySize = 2
	encodingBloomEncoding  = 3
)

// The only fields of Metadata, StripeStatistics, RowIndex and BloomFilterIndex.
const (
	metadataStripeStats = 1
	stripeStatsColumns  = 1
	rowIndexEntries     = 1
	bloomIndexFilters   = 1
)

// RowIndexEntry.
const (
	entryPositions  = 1
	entryStatistics = 2
)

// BloomFilter.
const (
	bloomHashFunctions = 1
	bloomUTF8Bitset    = 3
)

// ColumnStatistics. One of the fields from 2 to 9 holds a message for the column's type.
const (
	statsNumberOfValues = 1
	integerStats        = 2
	doubleStats         = 3
	stringStats         = 4
	booleanStats        = 5
	decimalStats        = 6
	dateStats           = 7
	binaryStats         = 8
	timestampStats      = 9
	statsHasNull        = 10
)

// The messages for each type. Most begin with the first three fields.
const (
	statsMinimum = 1
	statsMaximum = 2
	statsSum     = 3

	stringLowerBound = 4 // In place of a minimum that is too long.
	stringUpperBound = 5

	booleanTrueCount = 1
	binarySum        = 1

	timestampMinimumUTC   = 3 // statsMinimum and statsMaximum are in the writer's zone.
	timestampMaximumUTC   = 4
	timestampMinimumNanos = 5
	timestampMaximumNanos = 6
)
