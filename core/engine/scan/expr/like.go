package expr

import (
	"strings"

	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func (s site) like(text, pattern *Node) (*Node, error) {
	for _, n := range []*Node{text, pattern} {
		if kind := n.Type.Kind; kind != types.Text && kind != types.JSON && kind != types.Null {
			return site{s.query, n.Place}.fail(phrase.F("LIKE needs text, but this is of type %s; use CAST(… AS VARCHAR)", n.Type))
		}
	}
	var compiled *likePattern
	if pattern.op == opConstant {
		var err error
		if compiled, err = compileLike([]byte(pattern.values[0].Bytes)); err != nil {
			return site{s.query, pattern.Place}.fail(err.Error())
		}
	}
	k := func(out *vector.Vector, args []*vector.Vector) error {
		if part, ok := substringOf(pattern); ok {
			markContaining(out.Ints, args[0], part)
			return nil
		}
		for i := range out.Ints {
			if pattern.op != opConstant {
				var err error
				if compiled, err = compileLike(args[1].Bytes(i)); err != nil {
					return err
				}
			}
			out.Ints[i] = kernels.Bit[int64](compiled.matches(args[0].Bytes(i)))
		}
		return nil
	}
	return s.finish(&Node{Type: boolType, op: opLike, name: "like", kernel: k, fallible: pattern.op != opConstant}, text, pattern)
}

// substringOf returns the text in a constant pattern of the form %text%.
func substringOf(pattern *Node) (part []byte, ok bool) {
	if pattern.op != opConstant {
		return nil, false
	}
	text, open := strings.CutPrefix(pattern.values[0].Bytes, "%")
	text, closed := strings.CutSuffix(text, "%")
	return []byte(text), open && closed && text != "" && !strings.ContainsAny(text, "%_")
}

// markContaining marks the values that hold a part. Where they lie in order, as in a page,
// it searches all their bytes in one go and then finds which value each match is in.
func markContaining(dst []int64, v *vector.Vector, part []byte) {
	packed, end := true, uint32(0)
	for i, e := range v.Extents {
		if e.End > e.Start {
			const widestGap = 64
			packed = packed && e.Start >= end && (end == 0 || e.Start-end <= widestGap)
			end = e.End
		}
		dst[i] = 0
	}
	match := -1 // Where the next match starts.
	for i, e := range v.Extents {
		if int(e.End-e.Start) < len(part) {
			continue
		}
		if !packed {
			match, end = -1, e.End
		}
		if match < int(e.Start) {
			rest, found := cutThroughPlain(v.Data[e.Start:end], part)
			match = int(end) - len(rest) - len(part)
			if !found {
				match = int(end)
			}
		}
		dst[i] = kernels.Bit[int64](match+len(part) <= int(e.End))
	}
}
