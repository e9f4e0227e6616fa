package library

import (
	"bytes"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/sorting"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// A list is held as JSON text in a normal form, so these functions cut and join text.

func listFunctions() []expr.Function {
	return []expr.Function{
		scalar("list_value, list_pack, array, array_value", "[value, …]", bindListValue),
		scalar("list_extract, list_element, array_extract, element_at, try_element_at, []", "list, position", bindIndex),
		scalar("list_slice, array_slice", "list, first, last", bindSlice),
		scalar("[:]", "list, first, last[, step]", bindSliceWithOpenEnds),
		scalar("slice", "list, first, length", bindSliceByLength),
		scalar("cardinality, array_length, size, array_size", "list[, dimension]", bindCardinality),
		scalar("list_contains, array_contains, list_has, array_has", "list, value", bindListContains),
		scalar("list_position, array_position, list_indexof", "list, value", bindListPosition),
		scalar("list_has_any, array_has_any, arrays_overlap, &&", "list, other", bindOverlap(false)),
		scalar("list_has_all, array_has_all, @>", "list, other", bindOverlap(true)),
		scalar("<@", "list, other", swapped("list_has_all")),
		scalar("list_concat, list_cat, array_concat, array_cat", "list, …", bindListConcat),
		scalar("list_append, array_append", "list, value", bindListAppend),
		scalar("list_prepend, array_prepend", "value, list", bindListPrepend),
		scalar("list_unique, array_unique", "list", func(c *call) *node { return c.Apply("length", c.Apply("list_distinct", c.Args...)) }),
		scalar("list_reverse, array_reverse", "list", rearranging(reverseElements)),
		scalar("list_distinct, array_distinct", "list", rearranging(distinctElements)),
		scalar("list_sort, array_sort, sort_array", "list[, order]", bindListSort),
		scalar("list_min, array_min", "list", endOfSorted("ASC")),
		scalar("list_max, array_max", "list", endOfSorted("DESC")),
		scalar("list_sum, array_sum", "list", bindListSum),
		scalar("list_count", "list", bindListCount),
		scalar("list_avg, array_average", "list", bindListAverage),
		scalar("flatten", "list", bindFlatten),
		scalar("array_to_string, array_join", "list, separator", bindListText),
	}
}

func isForm(t types.Type, form types.Form) bool { return t.Shape != nil && t.Shape.Form == form }

func elementOf(list *node) types.Type { return list.Type.Shape.Fields[0].Type }

func list(c *call, arg *node) *node {
	if arg.Type.Kind == types.Null {
		return c.Cast(arg, types.ListOf(types.Type{}))
	}
	if !isForm(arg.Type, types.List) {
		c.FailAt(arg, phrase.F("this is of type %.100s, but a list belongs here", arg.Type))
	}
	return arg
}

// listOf returns the type of a list, within the limit on nesting.
func listOf(c *call, element types.Type) types.Type {
	checkDepth(c, element)
	return types.ListOf(element)
}

func checkDepth(c *call, part types.Type) {
	if part.Depth() >= types.MaxNesting {
		c.Fail(phrase.F("a value has at most %d lists, structs and maps inside one another", types.MaxNesting))
	}
}

func appendList(dst []byte, elements [][]byte) []byte {
	dst = append(dst, '[')
	for _, element := range elements {
		dst = append(jsontext.AppendComma(dst), element...)
	}
	return append(dst, ']')
}

func countElements(list []byte) (n int) {
	for range jsontext.Elements(list) {
		n++
	}
	return n
}

func bindListValue(c *call) *node {
	if len(c.Args) == 0 {
		return c.Value(types.ListOf(types.Type{}), types.Value{Bytes: "[]"})
	}
	values := c.Unify(c.Args...)
	return c.Make(owningNulls(building(listOf(c, values[0].Type), func(dst []byte, r row) []byte {
		dst = append(dst, '[')
		for _, v := range r.args {
			dst = v.AppendJSON(jsontext.AppendComma(dst), r.i)
		}
		return append(dst, ']')
	})), values...)
}

// picking is an operation whose result is a part of a nested value, as JSON. Nothing stands for null.
func picking(t types.Type, pick func(row) []byte) expr.Operation {
	o := setting(t, func(out *vector.Vector, r row) error {
		if value := pick(r); !out.SetJSON(r.i, value) {
			return types.MismatchError(value, t)
		}
		return nil
	})
	o.Fallible = false // Only a damaged file has a part of the wrong type.
	return o
}

func bindIndex(c *call) *node {
	switch t := c.Args[0].Type; {
	case isForm(t, types.Map):
		return c.Apply("map_extract_value", c.Args...)
	case isForm(t, types.Struct):
		return c.Apply("struct_extract", c.Args...)
	case t == jsonType:
		return c.Apply("json_extract", c.Args...)
	case t.Kind == types.Text:
		return plain(slicing(func(text []byte, r row) (start, end int) { return characterAt(text, r.count(1)) }), text, integer)(c)
	}
	args := converted(c, list, integer)
	return c.Make(picking(elementOf(args[0]), func(r row) []byte {
		position := r.count(1)
		if position < 0 {
			position += countElements(r.text(0)) + 1
		}
		for element := range jsontext.Elements(r.text(0)) {
			position--
			if position == 0 {
				return element
			}
		}
		return nil
	}), args...)
}

func bindSliceWithOpenEnds(c *call) *node {
	if len(c.Args) > 3 {
		return c.Unsupported(phrase.T("Scanlab's SQL has no step in a slice"))
	}
	args := slices.Clone(c.Args)
	for i, end := range []int64{1, -1} {
		if args[i+1].Type.Kind == types.Null {
			args[i+1] = c.Int(end)
		}
	}
	return c.Apply("list_slice", args...)
}

// sliceRange returns the positions, from 0, of a slice that includes both its ends.
func sliceRange(r row, length int) (first, past int) {
	first, past = r.count(1), r.count(2)
	if first < 0 {
		first += length + 1
	}
	if past < 0 {
		past += length + 1
	}
	first = min(max(first, 1)-1, length)
	return first, max(first, min(past, length))
}

func bindSlice(c *call) *node {
	if c.Args[0].Type.Kind == types.Text {
		return plain(slicing(func(text []byte, r row) (start, end int) {
			first, past := sliceRange(r, countCharacters(text))
			return characterRange(text, first, past)
		}), text, integer)(c)
	}
	args := converted(c, list, integer)
	return c.Make(building(args[0].Type, func(dst []byte, r row) []byte {
		elements := slices.Collect(jsontext.Elements(r.text(0)))
		first, past := sliceRange(r, len(elements))
		return appendList(dst, elements[first:past])
	}), args...)
}

func bindSliceByLength(c *call) *node {
	return c.Apply("list_slice", c.Apply("list_slice", c.Args[0], c.Args[1], c.Int(-1)), c.Int(1), c.Args[2])
}

func bindCardinality(c *call) *node {
	if dimension := argumentOr(c, 1, c.Int(1)); c.Fixed(c.Integer(dimension)).Int != 1 {
		return c.Unsupported(phrase.T("Scanlab's SQL counts only the first dimension of a list"))
	}
	arg := c.Args[0]
	if isForm(arg.Type, types.Map) {
		arg = c.Apply("map_values", arg)
	}
	return c.Make(givingInts(int64Type, func(r row) int64 { return int64(countElements(r.text(0))) }), list(c, arg))
}

// comparableLists gives lists one type, in which equal elements have equal text.
func comparableLists(c *call, a, b *node) []*node {
	lists := c.Unify(list(c, a), list(c, b))
	return []*node{lists[0].Canonical(), lists[1].Canonical()}
}

func indexOf(list, element []byte) int {
	at := 0
	for other := range jsontext.Elements(list) {
		if bytes.Equal(other, element) {
			return at
		}
		at++
	}
	return -1
}

// asOneElement returns a list of one value. A quoted value takes the type of another list's elements.
func asOneElement(c *call, other, value *node) *node {
	return c.Apply("list_value", c.Unify(value, c.Value(elementOf(list(c, other)), types.Value{Null: true}))[0])
}

func bindListPosition(c *call) *node {
	return c.Make(neverFailing(int32Type, func(out *vector.Vector, r row) {
		wanted := r.text(1)
		out.Ints[r.i] = int64(indexOf(r.text(0), wanted[1:len(wanted)-1]) + 1)
		if out.Ints[r.i] == 0 {
			out.SetNull(r.i)
		}
	}), comparableLists(c, c.Args[0], asOneElement(c, c.Args[0], c.Args[1]))...)
}

func bindListContains(c *call) *node {
	found := c.Apply("list_has_any", c.Args[0], asOneElement(c, c.Args[0], c.Args[1]))
	return c.Apply("case", isNotNull(c, c.Args[1]), found)
}

// bindOverlap tests whether a list has any, or all, of the elements of another that are not null.
func bindOverlap(all bool) binder {
	return func(c *call) *node {
		test := testing(func(r row) bool { return overlaps(r.text(0), r.text(1), all) })
		return c.Make(test, comparableLists(c, c.Args[0], c.Args[1])...)
	}
}

func overlaps(list, wanted []byte, all bool) bool {
	for element := range jsontext.Elements(wanted) {
		if !jsontext.IsNull(element) && indexOf(list, element) >= 0 != all {
			return !all
		}
	}
	return all
}

// appendElements appends those of a list, which may be null, to one that is still open.
func appendElements(dst, list []byte) []byte {
	if jsontext.IsNull(list) || len(list) <= len("[]") {
		return dst
	}
	return append(jsontext.AppendComma(dst), list[1:len(list)-1]...)
}

func bindListConcat(c *call) *node {
	lists := c.Unify(converted(c, list)...)
	return c.Make(owningNulls(building(lists[0].Type, func(dst []byte, r row) []byte {
		dst = append(dst, '[')
		for arg := range r.args {
			dst = appendElements(dst, r.text(arg))
		}
		return append(dst, ']')
	})), lists...)
}

func bindListAppend(c *call) *node {
	return c.Apply("list_concat", c.Args[0], asOneElement(c, c.Args[0], c.Args[1]))
}

func bindListPrepend(c *call) *node {
	return c.Apply("list_concat", asOneElement(c, c.Args[1], c.Args[0]), c.Args[1])
}

func bindFlatten(c *call) *node {
	lists := list(c, c.Args[0])
	inner := elementOf(lists)
	if !isForm(inner, types.List) {
		c.FailAt(lists, phrase.F("this is of type %.100s, but a list of lists belongs here", lists.Type))
	}
	return c.Make(building(inner, func(dst []byte, r row) []byte {
		dst = append(dst, '[')
		for one := range jsontext.Elements(r.text(0)) {
			dst = appendElements(dst, one)
		}
		return append(dst, ']')
	}), lists)
}

// rearranging binds a function whose result has some of a list's elements, which are of type t.
func rearranging(f func(t types.Type, elements [][]byte) [][]byte) binder {
	return func(c *call) *node {
		arg := list(c, c.Args[0])
		return c.Make(building(arg.Type, func(dst []byte, r row) []byte {
			return appendList(dst, f(elementOf(arg), slices.Collect(jsontext.Elements(r.text(0)))))
		}), arg)
	}
}

func reverseElements(_ types.Type, elements [][]byte) [][]byte {
	slices.Reverse(elements)
	return elements
}

// distinctElements keeps the first of each value, and no null.
func distinctElements(t types.Type, elements [][]byte) [][]byte {
	var keys sorting.OrderKeys
	seen := map[string]bool{}
	return slices.DeleteFunc(elements, func(element []byte) bool {
		key := string(keys.Append(nil, t, element))
		repeated := seen[key]
		seen[key] = true
		return repeated || jsontext.IsNull(element)
	})
}

// bindListSort takes DuckDB's 'DESC', or Spark's false, for descending order. Nulls come last.
func bindListSort(c *call) *node {
	order := argumentOr(c, 1, c.Quoted("ASC"))
	word := strings.ToUpper(order.Type.Format(c.Fixed(order)))
	descending, known := map[string]bool{"ASC": false, "TRUE": false, "DESC": true, "FALSE": true}[word]
	if !known {
		c.FailAt(order, phrase.T("the order is 'ASC' or 'DESC'"))
	}
	return rearranging(func(t types.Type, elements [][]byte) [][]byte {
		var keys sorting.OrderKeys
		var a, b []byte
		slices.SortStableFunc(elements, func(x, y []byte) int {
			if descending && !jsontext.IsNull(x) && !jsontext.IsNull(y) {
				x, y = y, x
			}
			a, b = keys.Append(a[:0], t, x), keys.Append(b[:0], t, y)
			return bytes.Compare(a, b)
		})
		return elements
	})(c)
}

func endOfSorted(order string) binder {
	return func(c *call) *node { return c.Apply("[]", c.Apply("list_sort", c.Args[0], c.Quoted(order)), c.Int(1)) }
}

func bindListCount(c *call) *node {
	return c.Make(givingInts(int64Type, func(r row) (n int64) {
		for element := range jsontext.Elements(r.text(0)) {
			if !jsontext.IsNull(element) {
				n++
			}
		}
		return n
	}), list(c, c.Args[0]))
}

func bindListSum(c *call) *node {
	arg := list(c, c.Args[0])
	element := c.Number(c.Value(elementOf(arg), types.Value{Null: true})).Type
	t := types.DecimalOf(types.MaxPrecision, int(element.Scale))
	if element.IsFloat() {
		t = floatType
	}
	return c.Make(setting(t, func(out *vector.Vector, r row) error {
		sum := types.Value{Null: true}
		for text := range jsontext.Elements(r.text(0)) {
			v, ok := element.Parse(jsontext.Unquote(text))
			if !ok {
				continue
			}
			sum = types.Value{Float: sum.Float + v.Float, Wide: sum.Wide.Add(v.Wide).Add(types.WideOf(v.Int))}
			if !t.IsFloat() && !t.Holds(sum.Wide) {
				return phrase.Errorf("a sum has more than %d digits; cast the column to DOUBLE", types.MaxPrecision)
			}
		}
		out.Set(r.i, sum)
		return nil
	}), arg)
}

func bindListAverage(c *call) *node {
	return c.Compute(c.Apply("list_sum", c.Args...), '/', c.Apply("list_count", c.Args...))
}

// bindListText leaves out nulls. As in DuckDB, a list of only nulls gives null.
func bindListText(c *call) *node {
	return plain(building(textType, func(dst []byte, r row) []byte {
		var separator []byte
		elements, written := 0, 0
		for element := range jsontext.Elements(r.text(0)) {
			elements++
			if !jsontext.IsNull(element) && len(dst) <= mostBatchText {
				dst = append(append(dst, separator...), jsontext.Unquote(element)...)
				separator = r.text(1)
				written++
			}
		}
		if elements > 0 && written == 0 {
			return nil
		}
		return dst
	}), list, text)(c)
}
