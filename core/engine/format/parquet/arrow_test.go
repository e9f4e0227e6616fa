// These tests are native only: arrow-go's Parquet package is slow to compile to WebAssembly,
// and its reader of byte-stream-split fails there.
//go:build !wasm

package parquet

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/extensions"
	"github.com/apache/arrow-go/v18/arrow/memory"
	pq "github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	pqfile "github.com/apache/arrow-go/v18/parquet/file"
	"github.com/apache/arrow-go/v18/parquet/metadata"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
	"github.com/google/uuid"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format/parquet/meta"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/source/sourcetest"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/table/toarrow"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// The tests here compare our files with arrow-go's, which shares no Parquet code with ours.

// fromArrow returns a cell as a value of our type.
func fromArrow(t types.Type, a arrow.Array, i int) types.Value {
	if a.IsNull(i) {
		return types.Value{Null: true}
	}
	if t.Shape != nil {
		return types.Value{Bytes: nestedFromArrow(t.Shape, a, i)}
	}
	switch a := a.(type) {
	case *array.Boolean:
		if a.Value(i) {
			return types.Value{Int: 1}
		}
		return types.Value{}
	case *array.Float16:
		return types.Value{Float: float64(a.Value(i).Float32())}
	case *array.Float32:
		return types.Value{Float: float64(a.Value(i))}
	case *array.Float64:
		return types.Value{Float: a.Value(i)}
	case *array.Decimal128:
		return types.Value{Int: int64(a.Value(i).LowBits()), Wide: a.Value(i)}
	case *array.Uint64:
		return types.Value{Wide: kernels.MulWide(types.WideOf(1), a.Value(i))}
	case *array.Date32:
		return types.Value{Int: int64(a.Value(i))}
	case *array.Time32:
		return types.Value{Int: int64(a.Value(i))}
	case *array.Time64:
		return types.Value{Int: int64(a.Value(i))}
	case *array.Timestamp:
		unit, _ := a.DataType().(*arrow.TimestampType)
		return types.Value{Int: kernels.FloorDiv(int64(a.Value(i)), kernels.Pow10[3*int(unit.Unit)-int(t.Scale)])}
	case *extensions.UUIDArray:
		return types.Value{Bytes: a.Value(i).String()}
	case *array.Dictionary:
		return fromArrow(t, a.Dictionary(), a.GetValueIndex(i))
	case array.ExtensionArray:
		return fromArrow(t, a.Storage(), i)
	case interface{ Value(int) []byte }:
		if t.Kind == types.UUID {
			return types.Value{Bytes: uuid.UUID(a.Value(i)).String()}
		}
		return types.Value{Bytes: string(a.Value(i))}
	case interface{ Value(int) string }:
		return types.Value{Bytes: a.Value(i)}
	}
	var v types.Value
	tabletest.Must(fmt.Sscan(a.ValueStr(i), &v.Int))
	return v
}

// readWithArrow returns some columns of a file, as arrow-go reads them, in the types of schema.
func readWithArrow(t *testing.T, file []byte, schema types.Schema) *table.Table {
	t.Helper()
	properties := pqarrow.ArrowReadProperties{BatchSize: 4096}
	theirs, err := pqarrow.ReadTable(t.Context(), bytes.NewReader(file), nil, properties, memory.DefaultAllocator)
	if err != nil {
		t.Fatalf("arrow-go: %v", err)
	}
	columns := make([]*vector.Vector, len(schema))
	for c, f := range schema {
		columns[c] = vector.Of(f.Type)
		for _, chunk := range theirs.Column(theirs.Schema().FieldIndices(f.Name)[0]).Data().Chunks() {
			for i := range chunk.Len() {
				columns[c].Append(fromArrow(f.Type, chunk, i))
			}
		}
	}
	return tabletest.Must(table.New(schema, columns...))
}

// everyType returns a table with two columns of each type, whose nulls and runs differ by the seed.
func everyType(seed uint64) *table.Table {
	return tabletest.Random(seed, 700, append(tabletest.Types[:len(tabletest.Types):len(tabletest.Types)], tabletest.Types...)...)
}

func TestArrowReadsEveryTypeEncodingAndCodec(t *testing.T) {
	for e, name := range Definition.Encodings {
		for k, codecName := range codec.Names {
			t.Run(name+"/"+codecName, func(t *testing.T) {
				rows := everyType(uint64(10*e + k)).View()
				o := source.Options{Codec: codec.Spec{Kind: codec.Kind(k)}, PageBytes: 1500, Lenient: true, DictionaryBytes: 900 * (k % 2)}
				for range rows.Schema {
					o.Encodings = append(o.Encodings, name)
				}
				if diff := tabletest.Diff(readWithArrow(t, write(rows, 500, o), rows.Schema).View(), rows); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

// toArrow returns a column in a type that arrow-go writes with the matching logical type. JSON becomes text.
func toArrow(rows *table.Table, column int) arrow.Array {
	t, v := rows.Schema[column].Type, new(vector.Vector)
	arrowType := toarrow.Type(t)
	switch {
	case t.Kind == types.Decimal:
		arrowType = &arrow.Decimal128Type{Precision: int32(t.Precision), Scale: int32(t.Scale)}
	case t.Kind == types.UUID:
		arrowType = extensions.NewUUIDType()
	case t.Lane() != types.BytesLane:
		return toarrow.Array(rows, column)
	}
	rows.View().Read(column, v)
	builder := array.NewBuilder(memory.DefaultAllocator, arrowType)
	for i := range v.Len {
		value := v.Value(i)
		if value.Null {
			builder.AppendNull()
			continue
		}
		switch b := builder.(type) {
		case *array.Decimal128Builder:
			b.Append(value.Wide.Add(types.WideOf(value.Int)))
		case *extensions.UUIDBuilder:
			b.Append(uuid.MustParse(value.Bytes))
		case interface{ AppendString(string) }:
			b.AppendString(value.Bytes)
		}
	}
	return builder.NewArray()
}

// writeWithArrow returns the file, and the rows that it should read as.
func writeWithArrow(rows *table.Table, options ...pq.WriterProperty) (store.Bytes, table.View) {
	fields := []arrow.Field{}
	arrays := []arrow.Array{}
	schema := types.Schema{}
	columns := vector.NewBatch(len(rows.Schema))
	rows.View().ReadAll(columns)
	for c, f := range rows.Schema {
		a := toArrow(rows, c)
		fields = append(fields, arrow.Field{Name: f.Name, Type: a.DataType(), Nullable: a.NullN() > 0 || c%2 == 0})
		arrays = append(arrays, a)
		if f.Type.Kind == types.JSON {
			f.Type = types.Of(types.Text)
		}
		schema = append(schema, f)
	}
	record := array.NewRecordBatch(arrow.NewSchema(fields, nil), arrays, int64(rows.Len()))
	var out bytes.Buffer
	tabletest.Must(0, pqarrow.WriteTable(array.NewTableFromRecords(record.Schema(), []arrow.RecordBatch{record}), &out, 500,
		pq.NewWriterProperties(append(options, pq.WithBatchSize(64), pq.WithDataPageSize(600))...), pqarrow.DefaultWriterProps()))
	return out.Bytes(), tabletest.Must(table.New(schema, columns...)).View()
}

func TestWeReadEveryTypeEncodingAndCodecOfArrow(t *testing.T) {
	codecs := []compress.Compression{
		compress.Codecs.Uncompressed,
		compress.Codecs.Snappy,
		compress.Codecs.Gzip,
		compress.Codecs.Zstd,
		compress.Codecs.Lz4Raw,
		compress.Codecs.Brotli,
	}
	suits := map[pq.Encoding]string{
		pq.Encodings.RLEDict:              "",
		pq.Encodings.Plain:                "",
		pq.Encodings.RLE:                  "BOOLEAN",
		pq.Encodings.DeltaBinaryPacked:    "INT32 INT64",
		pq.Encodings.DeltaLengthByteArray: "BYTE_ARRAY",
		pq.Encodings.DeltaByteArray:       "BYTE_ARRAY",
		pq.Encodings.ByteStreamSplit:      "INT32 INT64 FLOAT DOUBLE FIXED_LEN_BYTE_ARRAY",
	}
	for e, physicals := range suits {
		for k, compression := range codecs {
			t.Run(fmt.Sprint(e, "/", compression), func(t *testing.T) {
				rows, asIntegers := everyType(uint64(10*int(e)+k)), k%3 == 0
				options := []pq.WriterProperty{
					pq.WithCompression(compression),
					pq.WithCompressionLevel(1),
					pq.WithDataPageVersion(pq.DataPageVersion(k % 2)),
					pq.WithStoreDecimalAsInteger(asIntegers),
					pq.WithDictionaryDefault(e == pq.Encodings.RLEDict),
					pq.WithDictionaryPageSizeLimit(900),
				}
				for _, f := range rows.Schema {
					physical := elementOf(f).Physical
					if f.Type.Kind == types.Decimal && !asIntegers {
						physical = meta.FixedLenByteArray
					}
					if strings.Contains(" "+physicals+" ", " "+physical.String()+" ") {
						options = append(options, pq.WithEncodingFor(f.Name, e))
					}
				}
				file, want := writeWithArrow(rows, options...)
				if err := sourcetest.Check(Format{}, file, want); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

func TestArrowsStatisticsIndexesAndFiltersHideNoRow(t *testing.T) {
	file, rows := writeWithArrow(everyType(1), pq.WithPageIndexEnabled(true), pq.WithBloomFilterEnabled(true), pq.WithBloomFilterNDV(500))
	if used := checkSkipping(t, file, rows); used.bounds < 50 || used.pages < 100 || used.filters < 50 {
		t.Errorf("too little was used to prove anything: %+v", used)
	}
}

func TestArrowReadsOurStatisticsIndexesAndFilters(t *testing.T) {
	ids, names := vector.Of(types.Of(types.Int64)), vector.Of(types.Of(types.Text))
	for i := range int64(1000) {
		ids.Append(types.Value{Int: 2 * i})
		names.Append(types.Value{Bytes: fmt.Sprint("n", 999-i), Null: i%10 == 0})
	}
	rows := tabletest.Must(table.New(types.Schema{{Name: "id", Type: ids.Type}, {Name: "name", Type: names.Type}}, ids, names))
	file := write(rows.View(), 1000, source.Options{PageBytes: 800, Bloom: []int{0, 1}, SortedBy: []int{0}})
	r := tabletest.Must(pqfile.NewParquetReader(bytes.NewReader(file)))
	group, indexes := r.MetaData().RowGroup(0), tabletest.Must(r.GetPageIndexReader().RowGroup(0))
	stats := tabletest.Must(tabletest.Must(group.ColumnChunk(1)).Statistics())
	bounds, locations := tabletest.Must(indexes.GetColumnIndex(0)), tabletest.Must(indexes.GetOffsetIndex(0)).GetPageLocations()
	got := fmt.Sprintf("%s %s %d %v %v %d %d %v", stats.EncodeMin(), stats.EncodeMax(), stats.NullCount(),
		group.SortingColumns(), bounds.GetBoundaryOrder(), len(locations), locations[3].FirstRowIndex, bounds.GetMinValues()[1])
	if want := "n0 n998 100 [{0 false false}] ASCENDING 10 300 [200 0 0 0 0 0 0 0]"; got != want {
		t.Errorf("arrow-go sees %s, want %s", got, want)
	}
	filters := tabletest.Must(r.GetBloomFilterReader().RowGroup(0))
	byID, byName := tabletest.Must(filters.GetColumnBloomFilter(0)), tabletest.Must(filters.GetColumnBloomFilter(1))
	passed := [2]int{}
	for id := range int64(2000) {
		if byID.CheckHash(metadata.GetHash(byID.Hasher(), id)) {
			passed[id%2]++
		}
	}
	if passed[0] != 1000 || passed[1] > 15 || !byName.CheckHash(metadata.GetHash(byName.Hasher(), pq.ByteArray("n998"))) {
		t.Errorf("%d ids that are there pass, and %d that are not; or a name that is there fails", passed[0], passed[1])
	}
}

func TestEncryptedFilesAreNamedAsSuch(t *testing.T) {
	const key = "0123456789012345"
	rows := tabletest.Random(1, 10, types.Of(types.Int32), types.Of(types.Int64))
	encrypted := pq.ColumnPathToEncryptionPropsMap{"c1": pq.NewColumnEncryptionProperties("c1", pq.WithKey(key))}
	for name, options := range map[string][]pq.EncryptOption{
		"footer": nil,
		"column": {pq.WithPlaintextFooter(), pq.WithEncryptedColumns(encrypted)},
	} {
		file, want := writeWithArrow(rows, pq.WithEncryptionProperties(pq.NewFileEncryptionProperties(key, options...)))
		if _, err := sourcetest.Read(Format{}, file); err == nil || !strings.Contains(err.Error(), "is encrypted") {
			t.Errorf("an encrypted %s gives %v", name, err)
		}
		if name == "column" {
			got, _ := scanRows(t, tabletest.Must(open(store.Unmetered(file))), source.Request{Columns: []int{0}})
			if diff := tabletest.Diff(got, want.Project([]int{0})); diff != "" {
				t.Errorf("beside an encrypted column: %s", diff)
			}
		}
	}
}
