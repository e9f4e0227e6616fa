package table

import (
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// Table is a whole table in memory. It never changes.
type Table struct {
	Schema  Schema
	rows    int
	columns []column
}

// column holds the buffers of an Arrow array.
type column struct {
	valid, values, data []byte
	nulls               int
	dict                *Vector // The dictionary of a dictionary array, with its null entry.
}

// Len is the number of rows.
func (t *Table) Len() int { return t.rows }

// Size is the bytes of the table's Arrow buffers.
func (t *Table) Size() int64 {
	var size int64
	for _, c := range t.columns {
		size += int64(len(c.valid) + len(c.values) + len(c.data))
		if c.dict != nil {
			size += int64(len(c.dict.Data) + 4*(c.dict.Len+1))
		}
	}
	return size
}

// View returns every row and column, in the table's order.
func (t *Table) View() View {
	return View{Schema: t.Schema, table: t, columns: t.Schema.Positions(), n: t.rows}
}

// View is some columns and rows of a table, in some order. It copies no data,
// so sorting and partitioning only make lists of rows.
type View struct {
	Schema  Schema
	table   *Table
	columns []int
	rows    []uint32 // Nil for the n rows from first on.
	first   int
	n       int
}

// Len is the number of rows.
func (v View) Len() int { return v.n }

// Slice returns the rows from start up to end, or up to the last row if that comes first.
func (v View) Slice(start, end int) View {
	end = min(end, v.n)
	if v.rows != nil {
		v.rows = v.rows[start:end]
	}
	v.first, v.n = v.first+start, end-start
	return v
}

// Batches yields the view in slices of at most n rows.
func (v View) Batches(n int) func(yield func(View) bool) {
	return func(yield func(View) bool) {
		for start := 0; start < v.n; start += n {
			if !yield(v.Slice(start, start+n)) {
				return
			}
		}
	}
}

// Take returns these rows of the view, in this order. It takes over the list.
func (v View) Take(rows []uint32) View {
	if v.rows != nil {
		Gather(rows, v.rows, rows)
	} else if v.first != 0 {
		for i := range rows {
			rows[i] += uint32(v.first)
		}
	}
	v.rows = rows
	v.first = 0
	v.n = len(rows)
	return v
}

// Join returns the rows of some views as one, if they all show the same columns of one table.
func Join(views []View) (joined View, ok bool) {
	var rows []uint32
	for _, v := range views {
		if v.table != views[0].table || !slices.Equal(v.columns, views[0].columns) {
			return joined, false
		}
		joined = v
		rows = Grown(rows, v.n)
		for i := range v.n {
			rows = append(rows, uint32(v.row(i)))
		}
	}
	joined.rows = rows
	joined.first = 0
	joined.n = len(rows)
	return joined, len(views) > 0
}

// Project returns these columns of the view, in this order.
func (v View) Project(columns []int) View {
	schema, kept := make(Schema, len(columns)), make([]int, len(columns))
	for i, c := range columns {
		schema[i], kept[i] = v.Schema[c], v.columns[c]
	}
	v.Schema, v.columns = schema, kept
	return v
}

// Read makes dst one column of the view. Repeated text comes coded, always with the same Dict.
func (v View) Read(column int, dst *Vector) {
	c, t := v.table.columns[v.columns[column]], v.Schema[column].Type
	values := c.values
	if c.dict != nil {
		dst.ResetCoded(c.dict, v.n)
		widen[uint32](dst.Codes, values, v)
		return
	}
	dst.Reset(t, v.n)
	switch t.Lane() {
	case IntLane:
		v.readInts(t, values, dst.Ints)
	case FloatLane:
		if t.Kind == Float32 {
			widen[float32](dst.Floats, values, v)
		} else {
			widen[float64](dst.Floats, values, v)
		}
	case WideLane:
		v.readWides(t, values, dst.Wides)
	case BytesLane:
		offsets := arrow.GetData[uint32](values)
		for i := range dst.Extents {
			row := v.row(i)
			dst.Extents[i] = Extent{offsets[row], offsets[row+1]}
		}
		dst.Data = c.data
	}
	if c.nulls > 0 {
		valid := c.valid
		dst.Nulls = Sized(dst.Nulls, v.n)
		for i := range dst.Nulls {
			dst.Nulls[i] = bitutil.BitIsNotSet(valid, v.row(i))
		}
	}
}

func (v *View) row(i int) int {
	if v.rows != nil {
		return int(v.rows[i])
	}
	return v.first + i
}

func (v View) readInts(t Type, values []byte, dst []int64) {
	switch t.Kind {
	case Bool:
		for i := range dst {
			dst[i] = Bit[int64](bitutil.BitIsSet(values, v.row(i)))
		}
	case Int8:
		widen[int8](dst, values, v)
	case Int16:
		widen[int16](dst, values, v)
	case Int32, Date:
		widen[int32](dst, values, v)
	case Uint8:
		widen[uint8](dst, values, v)
	case Uint16:
		widen[uint16](dst, values, v)
	case Uint32:
		widen[uint32](dst, values, v)
	default:
		if t.Kind == Time && t.Scale == 3 {
			widen[int32](dst, values, v)
		} else {
			widen[int64](dst, values, v)
		}
	}
}

func (v View) readWides(t Type, values []byte, dst []Wide) {
	words := arrow.GetData[uint64](values)
	for i := range dst {
		if row := v.row(i); t.Kind == Uint64 {
			dst[i] = decimal128.FromU64(words[row])
		} else {
			dst[i] = decimal128.New(int64(words[2*row+1]), words[2*row])
		}
	}
}

type number interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 | float32 | float64
}

func widen[S, D number](dst []D, buffer []byte, v View) {
	src := arrow.GetData[S](buffer)
	if v.rows == nil {
		convert(dst, src[v.first:v.first+v.n])
		return
	}
	rows := v.rows
	for len(rows) >= 4 && len(dst) >= 4 {
		dst[0], dst[1], dst[2], dst[3] = D(src[rows[0]]), D(src[rows[1]]), D(src[rows[2]]), D(src[rows[3]])
		dst, rows = dst[4:], rows[4:]
	}
	for i, row := range rows {
		dst[i] = D(src[row])
	}
}

// Converted appends numbers as another type.
func Converted[D, S number](dst []D, src []S) []D {
	at := len(dst)
	dst = Grown(dst, len(src))[:at+len(src)]
	convert(dst[at:], src)
	return dst
}

func convert[S, D number](dst []D, src []S) {
	if same, ok := any(src).([]D); ok {
		copy(dst, same)
		return
	}
	for len(src) >= 8 && len(dst) >= 8 {
		dst[0], dst[1], dst[2], dst[3] = D(src[0]), D(src[1]), D(src[2]), D(src[3])
		dst[4], dst[5], dst[6], dst[7] = D(src[4]), D(src[5]), D(src[6]), D(src[7])
		dst, src = dst[8:], src[8:]
	}
	for i, x := range src {
		dst[i] = D(x)
	}
}

// NewBatch returns an empty vector for each of n columns.
func NewBatch(n int) []*Vector {
	batch := make([]*Vector, n)
	for i := range batch {
		batch[i] = new(Vector)
	}
	return batch
}

// ReadAll reads every column of the view into a batch.
func (v View) ReadAll(batch []*Vector) {
	for column, dst := range batch {
		v.Read(column, dst)
	}
}
