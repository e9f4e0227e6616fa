// Package scantest draws random queries together with their answers, which it
// works out a row at a time, in exact arithmetic, with none of the scanner's code.
package scantest

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
)

// value is nil, a bool, a *big.Rat, a float64, a string or a nested. Dates and times are rationals, in seconds.
type value = any

func valueOf(t types.Type, v types.Value) value {
	switch {
	case v.Null:
		return nil
	case t.Kind == types.Bool:
		return v.Int == 1
	case t.IsFloat():
		return v.Float
	case t.Kind == types.Date:
		return big.NewRat(v.Int*secondsPerDay, 1)
	case t.Shape != nil:
		return nestedOf(t, v.Bytes)
	case t.Lane() == types.BytesLane:
		return v.Bytes
	case t.Lane() == types.WideLane:
		return new(big.Rat).SetFrac(v.Wide.BigInt(), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(t.Scale)), nil))
	}
	return big.NewRat(v.Int, kernels.Pow10[t.Scale])
}

const secondsPerDay = 86400

func as[T any](v value) T {
	typed, ok := v.(T)
	if !ok {
		panic(fmt.Sprintf("%v is not a %T", v, typed))
	}
	return typed
}

func asFloat(v value) float64 {
	if r, exact := v.(*big.Rat); exact {
		f, _ := r.Float64()
		return f
	}
	return as[float64](v)
}

func floor(r *big.Rat) int64 { return new(big.Int).Div(r.Num(), r.Denom()).Int64() }

// compare orders two values of one class, with null last.
func compare(a, b value) int {
	if a == nil || b == nil {
		return kernels.Bit[int](a == nil) - kernels.Bit[int](b == nil)
	}
	switch a := a.(type) {
	case bool:
		return kernels.Bit[int](a) - kernels.Bit[int](as[bool](b))
	case string:
		return cmp.Compare(a, as[string](b))
	case nested:
		return slices.CompareFunc(a.parts, as[nested](b).parts, compare)
	case float64:
		// Package cmp puts NaN first and SQL puts it last, so both sides are mirrored.
		return cmp.Compare(-as[float64](b), -a)
	}
	return as[*big.Rat](a).Cmp(as[*big.Rat](b))
}

// key is equal for rows whose values compare as equal.
func key(row []value) string {
	var text []byte
	for _, v := range row {
		if s, isText := v.(string); isText {
			v = strconv.Quote(s)
		} else if n, isNested := v.(nested); isNested {
			v = "(" + key(n.parts) + ")"
		} else if v == 0.0 {
			v = 0.0
		}
		text = fmt.Append(text, v, " | ")
	}
	return string(text)
}

// sum adds values without rounding. It gives a float only for an infinity or NaN.
func sum(values []value) value {
	total, special := new(big.Rat), 0.0
	for _, v := range values {
		switch f, isFloat := v.(float64); {
		case !isFloat:
			total.Add(total, as[*big.Rat](v))
		case math.IsInf(f, 0) || math.IsNaN(f):
			special += f
		default:
			total.Add(total, new(big.Rat).SetFloat64(f))
		}
	}
	if special != 0 {
		return special
	}
	return total
}
