//nolint:revive // These forward to the packages that now hold the names, until every use is renamed.
package table

import (
	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/intern"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/sorting"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func Bit[T ~int | ~int32 | ~int64 | ~uint8 | ~uint32 | ~uint64](b bool) T {
	return kernels.Bit[T](b)
}

func Sized[T any](s []T, n int) []T {
	return kernels.Sized[T](s, n)
}

func Grown[T any](s []T, n int) []T {
	return kernels.Grown[T](s, n)
}

func Sequence(s []uint32, first, n int) []uint32 {
	return kernels.Sequence(s, first, n)
}

func Gather[T any](dst, src []T, rows []uint32) {
	kernels.Gather[T](dst, src, rows)
}

func Converted[D, S kernels.Number](dst []D, src []S) []D {
	return kernels.Converted[D, S](dst, src)
}

func Mix(x uint64) uint64 {
	return kernels.Mix(x)
}

const Spread = kernels.GoldenRatio

func SameBytes(a, b []byte) bool {
	return kernels.SameBytes(a, b)
}

func Rare(passed, rows int) bool {
	return kernels.FewPassed(passed, rows)
}

func SelectCodes(kept, codes []uint32, passes []uint8, rare bool) (n int) {
	return kernels.SelectCodes(kept, codes, passes, rare)
}

func SelectInts(kept []uint32, values []int64, lo, hi int64, rare bool) (n int) {
	return kernels.SelectInts(kept, values, lo, hi, rare)
}

func SelectFloats(kept []uint32, values []float64, lo, hi float64, rare bool) (n int) {
	return kernels.SelectFloats(kept, values, lo, hi, rare)
}

func Sampled(dst []uint32, first int64, n int, share float64) []uint32 {
	return kernels.SampleRows(dst, first, n, share)
}

var Pow10 = kernels.Pow10

func FloorDiv(a, b int64) int64 {
	return kernels.FloorDiv(a, b)
}

func MulWide(w decimal128.Num, by uint64) decimal128.Num {
	return kernels.MulWide(w, by)
}

func Days(year, month, day int) int64 {
	return calendar.Days(year, month, day)
}

func Civil(days int64) (year, month, day int) {
	return calendar.Civil(days)
}

func ValidDate(year, month, day int) bool {
	return calendar.ValidDate(year, month, day)
}

type Period = calendar.Period

var PeriodNames = calendar.PeriodNames

const Year = calendar.Year

const Quarter = calendar.Quarter

const Month = calendar.Month

const Week = calendar.Week

const Day = calendar.Day

const Hour = calendar.Hour

const Minute = calendar.Minute

const Second = calendar.Second

type Kind = types.Kind

const Null = types.Null

const Bool = types.Bool

const Int8 = types.Int8

const Int16 = types.Int16

const Int32 = types.Int32

const Int64 = types.Int64

const Uint8 = types.Uint8

const Uint16 = types.Uint16

const Uint32 = types.Uint32

const Uint64 = types.Uint64

const Float32 = types.Float32

const Float64 = types.Float64

const Decimal = types.Decimal

const Date = types.Date

const Time = types.Time

const Timestamp = types.Timestamp

const Text = types.Text

const Binary = types.Binary

const UUID = types.UUID

const JSON = types.JSON

const MaxPrecision = types.MaxPrecision

type Type = types.Type

type Unit = types.Unit

const NoUnit = types.NoUnit

const Seconds = types.Seconds

const Milliseconds = types.Milliseconds

const Microseconds = types.Microseconds

const Nanoseconds = types.Nanoseconds

func DurationOf(unit Unit) Type {
	return types.DurationOf(unit)
}

func Of(kind Kind) Type {
	return types.Of(kind)
}

func DecimalOf(precision, scale int) Type {
	return types.DecimalOf(precision, scale)
}

type Lane = types.Lane

const IntLane = types.IntLane

const FloatLane = types.FloatLane

const WideLane = types.WideLane

const BytesLane = types.BytesLane

type Wide = types.Wide

type Value = types.Value

func FloatKey(f float64) int64 {
	return types.FloatKey(f)
}

func KeyFloat(key int64) float64 {
	return types.KeyFloat(key)
}

func CanonicalFloat(f float64) float64 {
	return types.CanonicalFloat(f)
}

func WideOf(v int64) Wide {
	return types.WideOf(v)
}

func Narrow(w Wide) (int64, bool) {
	return types.Narrow(w)
}

type Field = types.Field

type Schema = types.Schema

const MaxNesting = types.MaxNesting

type Form = types.Form

const Struct = types.Struct

const List = types.List

const Map = types.Map

type Shape = types.Shape

func StructOf(fields ...Field) Type {
	return types.StructOf(fields...)
}

func ListOf(element Type) Type {
	return types.ListOf(element)
}

func MapOf(key, value Type) Type {
	return types.MapOf(key, value)
}

func ParseType(name string) (Type, bool) {
	return types.ParseType(name)
}

type Declared = types.Declared

type FieldID = types.FieldID

type Storage = types.Storage

type Metadata = types.Metadata

type FileMetadata = types.FileMetadata

type KeyValue = types.KeyValue

func MergeDeclared(common Schema, files []Schema) Schema {
	return types.MergeDeclared(common, files)
}

func FloatDigits(f float64, t Type) string {
	return types.FloatDigits(f, t)
}

type Speller = types.Normalizer

func Misfit(value []byte, t Type) error {
	return types.MismatchError(value, t)
}

type Vector = vector.Vector

type Extent = vector.Extent

const BatchRows = vector.BatchRows

func VectorOf(t types.Type, values ...types.Value) *Vector {
	return vector.Of(t, values...)
}

func NewBatch(n int) []*Vector {
	return vector.NewBatch(n)
}

func SpareVector() *Vector {
	return vector.Spare()
}

func ExtractField(dst *Vector, t types.Type, structs *Vector, path []string) error {
	return vector.ExtractField(dst, t, structs, path)
}

type Interner = intern.Interner

func NewInterner(t types.Type) *Interner {
	return intern.New(t)
}

func SpareInterner(t types.Type) *Interner {
	return intern.Spare(t)
}

type Sorter = sorting.Sorter

func NewSorter(n int) *Sorter {
	return sorting.NewSorter(n)
}

func Ranks(dst []uint64, v *vector.Vector) []uint64 {
	return sorting.Ranks(dst, v)
}

func Prefix(b []byte) uint64 {
	return sorting.Prefix(b)
}

type OrderKeys = sorting.OrderKeys
