package meta

// The field ids of parquet.thrift that Scanlab reads or writes, by struct.

// FileMetaData.
const (
	fileVersion          = 1
	fileSchema           = 2
	fileNumRows          = 3
	fileRowGroups        = 4
	fileKeyValueMetadata = 5
	fileCreatedBy        = 6
	fileColumnOrders     = 7
)

// KeyValue.
const (
	keyValueKey   = 1
	keyValueValue = 2
)

// SchemaElement.
const (
	elementType           = 1
	elementTypeLength     = 2
	elementRepetitionType = 3
	elementName           = 4
	elementNumChildren    = 5
	elementConvertedType  = 6
	elementScale          = 7
	elementPrecision      = 8
	elementFieldID        = 9
	elementLogicalType    = 10
)

// DecimalType.
const (
	decimalScale     = 1
	decimalPrecision = 2
)

// TimeType and TimestampType.
const (
	timeIsAdjustedToUTC = 1
	timeUnit            = 2
)

// TimeUnit, a union of milliseconds, microseconds and nanoseconds, in that order.
const (
	timeUnitNanos     = 3
	digitsPerTimeUnit = 3
)

// IntType.
const (
	intBitWidth = 1
	intIsSigned = 2
)

// RowGroup.
const (
	groupColumns             = 1
	groupTotalByteSize       = 2
	groupNumRows             = 3
	groupSortingColumns      = 4
	groupFileOffset          = 5
	groupTotalCompressedSize = 6
)

// SortingColumn.
const (
	sortingColumnIndex = 1
	sortingDescending  = 2
	sortingNullsFirst  = 3
)

// ColumnChunk.
const (
	chunkFilePath          = 1
	chunkFileOffset        = 2
	chunkMetaData          = 3
	chunkOffsetIndexOffset = 4
	chunkOffsetIndexLength = 5
	chunkColumnIndexOffset = 6
	chunkColumnIndexLength = 7
	chunkCryptoMetadata    = 8
)

// ColumnMetaData.
const (
	columnType                  = 1
	columnEncodings             = 2
	columnPathInSchema          = 3
	columnCodec                 = 4
	columnNumValues             = 5
	columnTotalUncompressedSize = 6
	columnTotalCompressedSize   = 7
	columnDataPageOffset        = 9
	columnDictionaryPageOffset  = 11
	columnStatistics            = 12
	columnEncodingStats         = 13
	columnBloomFilterOffset     = 14
	columnBloomFilterLength     = 15
)

// PageEncodingStats.
const (
	encodingStatsPageType = 1
	encodingStatsEncoding = 2
	encodingStatsCount    = 3
)

// Statistics.
const (
	statsMax             = 1
	statsMin             = 2
	statsNullCount       = 3
	statsMaxValue        = 5
	statsMinValue        = 6
	statsIsMaxValueExact = 7
	statsIsMinValueExact = 8
	statsNaNCount        = 9
)

// PageHeader.
const (
	pageType             = 1
	pageUncompressedSize = 2
	pageCompressedSize   = 3
	pageCRC              = 4
	pageDataHeader       = 5
	pageDictionaryHeader = 7
	pageDataHeaderV2     = 8
)

// DataPageHeader. The first two are also those of DictionaryPageHeader.
const (
	dataNumValues               = 1
	dataEncoding                = 2
	dataDefinitionLevelEncoding = 3
	dataRepetitionLevelEncoding = 4
	dataStatistics              = 5
)

// DataPageHeaderV2.
const (
	dataV2NumValues              = 1
	dataV2NumRows                = 3
	dataV2Encoding               = 4
	dataV2DefinitionLevelsLength = 5
	dataV2RepetitionLevelsLength = 6
	dataV2IsCompressed           = 7
	dataV2Statistics             = 8
)

// OffsetIndex.
const offsetIndexPageLocations = 1

// PageLocation.
const (
	locationOffset         = 1
	locationCompressedSize = 2
	locationFirstRow       = 3
)

// ColumnIndex.
const (
	indexNullPages     = 1
	indexMinValues     = 2
	indexMaxValues     = 3
	indexBoundaryOrder = 4
	indexNullCounts    = 5
	indexNaNCounts     = 8
)

// BloomFilterHeader.
const (
	bloomNumBytes    = 1
	bloomAlgorithm   = 2
	bloomHash        = 3
	bloomCompression = 4
)

// The only members of BloomFilterAlgorithm, BloomFilterHash and BloomFilterCompression.
const (
	bloomSplitBlock   = 1
	bloomXXHash       = 1
	bloomUncompressed = 1
)
