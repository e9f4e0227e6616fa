package batches

import "github.com/scanlab/scanlab/core/engine/kernels"

type number interface{ int64 | float64 }

// An operator hands its parent the next values, or none at the end. Each counts
// the calls that it answers. The two kinds differ only in how much a call returns.
type (
	rowOperator[T number]   interface{ next() (T, bool) }
	batchOperator[T number] interface{ next() []T }
)

// below is false for NaN, which SQL puts above every number.
func below[T number](value, least T) bool { return value < least }

type rowScan[T number] struct {
	values []T
	calls  *int64
}

func (s *rowScan[T]) next() (value T, ok bool) {
	*s.calls++
	if len(s.values) == 0 {
		return 0, false
	}
	value = s.values[0]
	s.values = s.values[1:]
	return value, true
}

type rowFilter[T number] struct {
	child rowOperator[T]
	least T
	calls *int64
}

func (f *rowFilter[T]) next() (T, bool) {
	*f.calls++
	for {
		value, ok := f.child.next()
		if !ok || !below(value, f.least) {
			return value, ok
		}
	}
}

// A real engine chooses its operators at run time, so the compiler must not inline them here.
//
//go:noinline
func sumRows[T number](child rowOperator[T]) (sum T) {
	for {
		value, ok := child.next()
		if !ok {
			return sum
		}
		sum += value
	}
}

// batchScan copies, as a scan that decodes pages would.
type batchScan[T number] struct {
	values, batch []T
	calls         *int64
}

func (s *batchScan[T]) next() []T {
	*s.calls++
	n := copy(s.batch, s.values)
	s.values = s.values[n:]
	return s.batch[:n]
}

type batchFilter[T number] struct {
	child batchOperator[T]
	least T
	calls *int64
}

func (f *batchFilter[T]) next() []T {
	*f.calls++
	for {
		batch := f.child.next()
		kept := 0
		least := f.least
		for _, value := range batch {
			batch[kept] = value
			kept += kernels.Bit[int](!below(value, least))
		}
		if kept > 0 || len(batch) == 0 {
			return batch[:kept]
		}
	}
}

// sumBatches adds in the order that sumRows does, so that floats come out the same to the last bit.
//
//go:noinline
func sumBatches[T number](child batchOperator[T]) (sum T) {
	for {
		batch := child.next()
		if len(batch) == 0 {
			return sum
		}
		for ; len(batch) >= 8; batch = batch[8:] {
			sum = sum + batch[0] + batch[1] + batch[2] + batch[3] + batch[4] + batch[5] + batch[6] + batch[7]
		}
		for _, value := range batch {
			sum += value
		}
	}
}

// pipeline is scan ─ [filter] ─ sum over values that are not null.
type pipeline[T number] struct {
	values []T
	least  *T
}

// run sums a row at a time if batch is empty, and otherwise in batches of that length.
func (p pipeline[T]) run(batch []T) (sum T, calls int64) {
	if len(batch) == 0 {
		var top rowOperator[T] = &rowScan[T]{p.values, &calls}
		if p.least != nil {
			top = &rowFilter[T]{top, *p.least, &calls}
		}
		sum = sumRows(top)
		return sum, calls
	}
	var top batchOperator[T] = &batchScan[T]{p.values, batch, &calls}
	if p.least != nil {
		top = &batchFilter[T]{top, *p.least, &calls}
	}
	sum = sumBatches(top)
	return sum, calls
}
