// Package keyvalue works out which of the key-value metadata of a table's files is true of a new file.
//
// The new file may hold only some of the rows, in another order. It may lack columns that moved to
// folder names, and have columns that came from them or were cast. A key that this package knows is
// edited to match the new file. Any other is kept if every file gives it the same value.
package keyvalue

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/parquet/arrowschema"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// The keys by which Spark and Hive tell their calendar.
const (
	SparkVersion     = "org.apache.spark.version"
	SparkSchema      = "org.apache.spark.sql.parquet.row.metadata"
	SparkLegacyDates = "org.apache.spark.legacyDateTime"
	SparkLegacyInt96 = "org.apache.spark.legacyINT96"
	SparkZone        = "org.apache.spark.timeZone"
	HiveProleptic    = "writer.date.proleptic"
	HiveZone         = "writer.time.zone"
)

// storageKeys lists the keys that say how the old file's bytes were made.
var storageKeys = []string{
	SparkLegacyDates, SparkLegacyInt96, SparkZone, HiveZone,
	"writer.zone.conversion.legacy", "writer.model.name", "content_defined_chunking", arrowschema.Key,
}

// DescribesStorage reports whether a key holds a schema that gives each column's physical type.
func DescribesStorage(key string) bool {
	return key == "avro.schema" || key == "parquet.avro.schema" ||
		strings.HasPrefix(key, "parquet.proto.") || strings.HasPrefix(key, "thrift.")
}

// describesColumns reports whether a key is true only of a file with all the same columns.
func describesColumns(key string) bool {
	return DescribesStorage(key) || key == "iceberg.schema" || key == "huggingface"
}

// Numbers returns the numbers in a version such as "3.5.1".
func Numbers(version string) (numbers []int) {
	for part := range strings.FieldsFuncSeq(version, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(part)
		numbers = append(numbers, n)
	}
	return numbers
}

// Before reports whether a version is older than another.
func Before(version string, other ...int) bool { return slices.Compare(Numbers(version), other) < 0 }

// newFile describes the file that is being written, beside the old ones that its rows came from.
type newFile struct {
	schema types.Schema
	old    []types.FileMetadata
	// unchanged has the names of the columns that every old file has, if at all, in the same type.
	unchanged map[string]bool
	// allRows says that it has just the rows of the one old file, and sameOrder that they are in its order.
	allRows, sameOrder bool
}

func describe(schema types.Schema, old []types.FileMetadata) *newFile {
	f := &newFile{schema: schema, old: old, unchanged: map[string]bool{}}
	columnTypes := make(map[string]types.Type, len(schema))
	for _, field := range schema {
		columnTypes[field.Name] = field.Type
	}
	for _, file := range old {
		for _, field := range file.Schema {
			soFar, seen := f.unchanged[field.Name]
			f.unchanged[field.Name] = (soFar || !seen) && columnTypes[field.Name] == field.Type
		}
	}
	return f
}

// keep returns what stays true of some metadata, which has a list of pairs for each old file.
func (f *newFile) keep(lists [][]types.KeyValue) (kept []types.KeyValue) {
	if len(lists) == 0 {
		return nil
	}
	values := map[string][]string{}
	for i, list := range lists {
		for _, pair := range list {
			if len(values[pair.Key]) == i {
				values[pair.Key] = append(values[pair.Key], pair.Value)
			}
		}
	}
	for _, pair := range lists[0] {
		if len(values[pair.Key]) < len(lists) {
			continue
		}
		if value, ok := f.keepValue(pair.Key, values[pair.Key]); ok {
			kept = append(kept, types.KeyValue{Key: pair.Key, Value: value})
		}
		delete(values, pair.Key)
	}
	return kept
}

// keepValue returns the new file's value for a key that has one in each old file.
func (f *newFile) keepValue(key string, values []string) (value string, ok bool) {
	switch key {
	case geoKey:
		return f.geo(values)
	case "pandas":
		return f.pandas(values)
	case SparkSchema:
		return f.sparkSchema(values)
	case HiveProleptic:
		return "true", true
	case SparkVersion:
		// Spark takes an older version to mean the Julian calendar.
		return values[0], kernels.AllEqual(values) && !Before(values[0], 3, 1)
	}
	otherColumns := func(old types.FileMetadata) bool { return !old.Schema.Equal(f.schema) }
	if slices.Contains(storageKeys, key) || describesColumns(key) && slices.ContainsFunc(f.old, otherColumns) {
		return "", false
	}
	return values[0], kernels.AllEqual(values)
}

// plan is the metadata of a new file, before its geometries are measured.
type plan struct {
	pairs []types.KeyValue
	arrow *arrowschema.Schema // Or nil.
}

func (f *newFile) plan() *plan {
	lists := make([][]types.KeyValue, len(f.old))
	for i, old := range f.old {
		lists[i] = old.Pairs
	}
	p := &plan{pairs: f.keep(lists)}
	p.arrow = f.arrowSchema(p.pairs)
	return p
}

// Keeper makes the metadata of one new file.
type Keeper struct {
	schema     types.Schema
	old        []types.FileMetadata
	subsetPlan *plan // For a file that holds only some of the rows.
	boxes      map[string]*box
}

// Needed reports whether a file with these columns has any metadata to keep.
func Needed(schema types.Schema) bool {
	return schema.Metadata() != nil || slices.ContainsFunc(schema, hasDuration)
}

// NewKeeper starts on a file with these columns.
// It returns nil, which keeps nothing, where there is nothing to keep.
func NewKeeper(schema types.Schema) *Keeper {
	if !Needed(schema) {
		return nil
	}
	metadata := schema.Metadata()
	k := &Keeper{schema: schema}
	if metadata == nil {
		k.subsetPlan = describe(schema, nil).plan()
		return k
	}
	// Thousands of new files may come from thousands of old ones, and all have the same plan.
	k.old = metadata.Files
	k.subsetPlan, _ = metadata.Remember(schema, func() any { return describe(schema, k.old).plan() }).(*plan)
	k.boxes = boxesToMeasure(k.subsetPlan.pairs)
	return k
}

// Add takes values that are being written to a column.
func (k *Keeper) Add(column int, values *vector.Vector) {
	if k == nil {
		return
	}
	if b := k.boxes[k.schema[column].Name]; b != nil {
		b.addAll(values)
	}
}

// Pairs returns the metadata of the finished file. reordered says that its rows may have changed their order.
func (k *Keeper) Pairs(rows int64, reordered bool) []types.KeyValue {
	if k == nil {
		return nil
	}
	p, boxes := k.subsetPlan, k.boxes
	if len(k.old) == 1 && k.old[0].Rows == rows {
		f := describe(k.schema, k.old)
		f.allRows, f.sameOrder = true, !reordered
		p, boxes = f.plan(), nil
	}
	pairs := withBoxes(p.pairs, boxes)
	if p.arrow == nil {
		return pairs
	}
	arrow := arrowschema.Schema{Fields: p.arrow.Fields, Metadata: withBoxes(p.arrow.Metadata, boxes)}
	return append(pairs, types.KeyValue{Key: arrowschema.Key, Value: arrow.Encode()})
}

// Common returns the pairs that are true of any file that is cut from a table with these columns.
func Common(schema types.Schema) []types.KeyValue {
	k := NewKeeper(schema)
	if k == nil {
		return nil
	}
	return withBoxes(k.subsetPlan.pairs, k.boxes)
}

func lookUp(pairs []types.KeyValue, key string) (value string, found bool) {
	at := slices.IndexFunc(pairs, func(pair types.KeyValue) bool { return pair.Key == key })
	if at < 0 {
		return "", false
	}
	return pairs[at].Value, true
}
