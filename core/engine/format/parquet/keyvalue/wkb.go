package keyvalue

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// The types of well-known binary (WKB). A thousand is added for Z, two for M, and three for both.
//
//	geometry │ byte order │ type │ a point, or a count and then points, rings or geometries │
const (
	wkbPoint = iota + 1
	wkbLineString
	wkbPolygon
	wkbMultiPoint
	wkbMultiLineString
	wkbMultiPolygon
	wkbCollection
)

// box bounds the X, Y and Z of geometries.
type box struct {
	low, high [3]float64
	failed    bool // A value was not WKB.
}

func newBox() *box {
	inf := math.Inf(1)
	return &box{low: [3]float64{inf, inf, inf}, high: [3]float64{-inf, -inf, -inf}}
}

// corners returns a bbox as GeoParquet writes it, or nil where there is none. b may be nil.
func (b *box) corners() []float64 {
	if b == nil || b.failed {
		return nil
	}
	axes := countAxes(b.low[2] <= b.high[2])
	corners := slices.Concat(b.low[:axes], b.high[:axes])
	if slices.ContainsFunc(corners, func(x float64) bool { return math.IsInf(x, 0) }) {
		return nil
	}
	return corners
}

func (b *box) addAll(values *vector.Vector) {
	b.failed = b.failed || values.Type.Kind != types.Binary
	if b.failed {
		return
	}
	values = values.Flat(new(vector.Vector))
	for i := 0; i < values.Len && !b.failed; i++ {
		if len(values.Nulls) == 0 || !values.Nulls[i] {
			r := wkbReader{box: b, rest: values.Bytes(i)}
			r.geometry(0)
		}
	}
}

type wkbReader struct {
	*box
	rest  []byte
	order binary.ByteOrder
}

// take returns zeros once the reading has failed.
func (r *wkbReader) take(n int) []byte {
	if len(r.rest) < n {
		r.failed = true
		return make([]byte, n)
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

// repeat reads a count, and then so many items.
func (r *wkbReader) repeat(item func()) {
	for n := r.order.Uint32(r.take(4)); n > 0 && !r.failed; n-- {
		item()
	}
}

func (r *wkbReader) geometry(depth int) {
	r.order = binary.LittleEndian
	if r.take(1)[0] == 0 {
		r.order = binary.BigEndian
	}
	code := r.order.Uint32(r.take(4))
	kind, extra := code%1000, code/1000
	point := func() { r.point(extra&1 != 0, extra&2 != 0) }
	switch {
	case extra > 3, kind < wkbPoint, kind > wkbCollection, depth > types.MaxNesting:
		r.failed = true
	case kind == wkbPoint:
		point()
	case kind == wkbLineString:
		r.repeat(point)
	case kind == wkbPolygon:
		r.repeat(func() { r.repeat(point) })
	default:
		r.repeat(func() { r.geometry(depth + 1) })
	}
}

func (r *wkbReader) point(hasZ, hasM bool) {
	for axis := range countAxes(hasZ) {
		// An empty point is all NaN.
		if x := math.Float64frombits(r.order.Uint64(r.take(8))); !math.IsNaN(x) {
			r.low[axis], r.high[axis] = min(r.low[axis], x), max(r.high[axis], x)
		}
	}
	if hasM {
		r.take(8)
	}
}

func countAxes(hasZ bool) int {
	if hasZ {
		return 3
	}
	return 2
}
