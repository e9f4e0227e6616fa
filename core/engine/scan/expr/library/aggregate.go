package library

import (
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// A table's rows have no order, and layouts differ in it. So where DuckDB's answer depends on that order, these take the values ascending.

func aggregateFunctions() []expr.Function {
	return []expr.Function{
		aggregating("count_if, countif", "condition", func(c *call) *node { return c.Apply("sum", c.Condition(c.Args[0])) }),
		aggregating("bool_and, every, logical_and", "condition", func(c *call) *node { return c.Apply("min", c.Condition(c.Args[0])) }),
		aggregating("bool_or, logical_or", "condition", func(c *call) *node { return c.Apply("max", c.Condition(c.Args[0])) }),
		aggregating("any_value", "value", bindEnd("min", true)),
		aggregating("first, arbitrary", "value", bindEnd("min", false)),
		aggregating("last", "value", bindEnd("max", false)),
		aggregating("arg_min, argmin, min_by", "value, by", bindArgExtreme("min")),
		aggregating("arg_max, argmax, max_by", "value, by", bindArgExtreme("max")),
		aggregating("approx_count_distinct, approx_distinct", "value[, error]", bindApproxDistinct),
		aggregating("string_agg, group_concat, listagg", "value[, separator]", bindStringAggregate),
		aggregating("list, array_agg", "value", func(c *call) *node { return gather(c, c.IgnoreNulls) }),
		aggregating("collect_list", "value", bindCollect),
		aggregating("collect_set", "value", bindCollectSet),
		aggregating("histogram", "value", bindHistogram),
		aggregating("bit_and, bitwise_and_agg", "integer", foldingBits(-1, func(all, x, _ int64) int64 { return all & x })),
		aggregating("bit_or, bitwise_or_agg", "integer", foldingBits(0, func(all, x, _ int64) int64 { return all | x })),
		aggregating("bit_xor", "integer", foldingBits(0, func(all, x, times int64) int64 { return all ^ x*(times%2) })),
		aggregating("product", "number", bindProduct),
	}
}

func tally(c *call, result types.Type, arg *node, reduce expr.Reducer) *node {
	return c.Aggregate(reduce, result, arg)
}

// where returns a value in the rows where none of some others is null, and null in the rest.
func where(c *call, value *node, present ...*node) *node {
	// An operation is null wherever one of its arguments is.
	return c.Make(step("where present", expr.Operation{Type: value.Type, Kernel: copyFirst}), append([]*node{value}, present...)...)
}

func copyFirst(out *vector.Vector, args []*vector.Vector) error {
	first := args[0]
	copy(out.Ints, first.Ints)
	copy(out.Floats, first.Floats)
	copy(out.Wides, first.Wides)
	copy(out.Extents, first.Extents)
	out.Data = first.Data
	return nil
}

// unkeyed returns the value, of type t, that keyed bytes hold.
func unkeyed(c *call, t types.Type, packed *node) *node {
	return c.Make(step("value", neverFailing(t, func(out *vector.Vector, r row) { setFromKeyed(out, r.i, r.text(0)) })), packed)
}

// bindEnd binds a function that takes the first or the last value by the call's ORDER BY. extreme is min or max.
func bindEnd(extreme string, skipsNulls bool) binder {
	return func(c *call) *node {
		value := c.Args[0]
		if c.Order == nil {
			return c.Apply(extreme, value)
		}
		packed := keyed(c, value, c.Order)
		if skipsNulls || c.IgnoreNulls {
			packed = where(c, packed, value)
		}
		return unkeyed(c, value.Type, c.Apply(extreme, packed))
	}
}

func bindArgExtreme(extreme string) binder {
	return func(c *call) *node {
		value, by := c.Args[0], c.Args[1]
		if fitsWord(value) && fitsWord(by) {
			return pairedValue(c, value.Type, c.Apply(extreme, wordPair(c, value, by)))
		}
		return unkeyed(c, value.Type, c.Apply(extreme, where(c, keyed(c, value, []expr.Ordering{{Key: by}}), value, by)))
	}
}

func bindApproxDistinct(c *call) *node {
	hashes := c.Make(expr.Operation{Type: int64Type, Kernel: hashValues}, c.Args[0].Canonical())
	return c.Apply("coalesce", c.Aggregate(expr.Sketch, int64Type, hashes), c.Int(0))
}

func hashValues(out *vector.Vector, args []*vector.Vector) error {
	v := args[0]
	mix := func(x uint64) int64 { return int64(kernels.Mix(x + kernels.GoldenRatio)) }
	for i, x := range v.Ints {
		out.Ints[i] = mix(uint64(x))
	}
	for i, x := range v.Floats {
		out.Ints[i] = mix(math.Float64bits(x))
	}
	for i, x := range v.Wides {
		out.Ints[i] = mix(kernels.HashWide(x))
	}
	for i := range v.Extents {
		out.Ints[i] = int64(xxhash.Sum64(v.Bytes(i)))
	}
	return nil
}

// mostJoined bounds the results of one joining, for all groups together.
const mostJoined = 256 << 20

// joining is an aggregate that writes each value, in the order of the call's ORDER BY, between an opening and a closing.
type joining struct {
	result                      types.Type
	opening, separator, closing string
	// write appends row i of v.
	write func(v *vector.Vector, dst []byte, i int) []byte
}

func (j joining) bind(c *call, value *node, skipsNulls bool) *node {
	if c.Distinct && slices.ContainsFunc(c.Order, func(o expr.Ordering) bool { return !slices.Equal(o.Key.Columns, value.Columns) }) {
		c.Fail(phrase.T("with DISTINCT, an aggregate's ORDER BY can use only its argument"))
	}
	packed := keyed(c, value, c.Order)
	if skipsNulls {
		packed = where(c, packed, value)
	}
	var one vector.Vector
	var joined, written []byte
	return tally(c, j.result, packed, func(out *vector.Vector, group int, values expr.Tallied) error {
		joined = append(joined[:0], j.opening...)
		for at, count := range values.Counts {
			one.Reset(value.Type, 1)
			setFromKeyed(&one, 0, values.Values.Bytes(values.First+at))
			written = append(j.write(&one, written[:0], 0), j.separator...)
			if int64(len(out.Data)+len(joined))+count*int64(len(written)) > mostJoined {
				return phrase.Errorf("the joined values of all groups may take at most %s", phrase.Bytes(mostJoined))
			}
			for range count {
				joined = append(joined, written...)
			}
		}
		out.SetBytes(group, append(joined[:len(joined)-len(j.separator)], j.closing...))
		return nil
	})
}

func bindStringAggregate(c *call) *node {
	separator := c.Fixed(c.Text(argumentOr(c, 1, c.Quoted(",")))).Bytes
	return joining{result: textType, separator: separator, write: (*vector.Vector).AppendText}.bind(c, c.Args[0], true)
}

func gather(c *call, skipsNulls bool) *node {
	j := joining{result: listOf(c, c.Args[0].Type), opening: "[", separator: ",", closing: "]", write: (*vector.Vector).AppendJSON}
	return j.bind(c, c.Args[0], skipsNulls)
}

// bindCollect is Spark's: it leaves out nulls, and gives an empty list for no values.
func bindCollect(c *call) *node { return c.Apply("coalesce", gather(c, true), c.Apply("list_value")) }

func bindCollectSet(c *call) *node {
	c.Distinct = true
	return bindCollect(c)
}

func bindHistogram(c *call) *node {
	value := c.Args[0]
	if value.Type.Shape != nil {
		return c.Unsupported(phrase.T("Scanlab's SQL has no histogram of nested values"))
	}
	counts := types.Of(types.Uint64)
	var entries []byte
	return tally(c, types.MapOf(value.Type, counts), value, func(out *vector.Vector, group int, values expr.Tallied) error {
		entries = append(entries[:0], '{')
		for at, count := range values.Counts {
			entries = int64Type.AppendInt(jsontext.AppendKey(entries, values.Values.AppendText(nil, values.First+at)), count)
		}
		out.SetBytes(group, append(entries, '}'))
		return nil
	})
}

func foldingBits(start int64, fold func(all, x, times int64) int64) binder {
	return func(c *call) *node {
		arg := c.Integer(c.Args[0])
		return tally(c, arg.Type, arg, func(out *vector.Vector, group int, values expr.Tallied) error {
			out.Ints[group] = start
			for at, count := range values.Counts {
				out.Ints[group] = fold(out.Ints[group], values.Values.Ints[values.First+at], count)
			}
			return nil
		})
	}
}

// bindProduct keeps the exponent apart, so that taking the small values first does not lose the product.
func bindProduct(c *call) *node {
	return tally(c, floatType, c.Float(c.Args[0]), func(out *vector.Vector, group int, values expr.Tallied) error {
		product, exponent := 1.0, 0
		for at, count := range values.Counts {
			factor, power := math.Frexp(values.Values.Floats[values.First+at])
			for range count {
				fraction, shift := math.Frexp(product * factor)
				product = fraction
				exponent += power + shift
			}
		}
		out.Floats[group] = math.Ldexp(product, exponent)
		return nil
	})
}
