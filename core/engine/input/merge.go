package input

import (
	"slices"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// merger finds one type for a column that has several among the files.
// Where types alone don't show that one keeps every value, it looks at the values.
type merger struct {
	*opener
	column string
	differ bool // Files that have values disagree on a type.
}

func (m *merger) mergeColumn(copies []fileColumn) (types.Type, error) {
	parts := make([]part, len(copies))
	for i, h := range copies {
		parts[i] = part{fileColumn: h, t: h.typ()}
	}
	return m.merge(parts)
}

func (m *merger) merge(all []part) (types.Type, error) {
	if allAre(all, func(t types.Type) bool { return t == all[0].t }) {
		return all[0].t, nil
	}
	parts := withValues(all)
	if len(parts) == 0 {
		return all[0].t, nil
	}
	first := parts[0].t
	if allAre(parts, func(t types.Type) bool { return t == first }) {
		return first, nil
	}
	if allAre(parts, func(t types.Type) bool { return t.Shape != nil && t.Shape.Form == first.Shape.Form }) {
		return m.mergeNested(parts)
	}
	m.differ = true
	switch {
	case allAre(parts, func(t types.Type) bool { return t.Kind == types.JSON }):
		return types.Of(types.JSON), nil
	case slices.ContainsFunc(parts, func(p part) bool { return p.t.Unit != types.NoUnit }):
		return m.mergeDurations(parts)
	case allAre(parts, types.Type.IsNumber):
		return m.mergeNumbers(parts)
	case allAre(parts, types.Type.HasDate):
		return m.mergeTimestamps(parts), nil
	case allAre(parts, func(t types.Type) bool { return t.Kind == types.Time }):
		finest := slices.MaxFunc(parts, func(a, b part) int { return int(a.t.Scale) - int(b.t.Scale) })
		return finest.t, nil
	}
	return mergeBytes(parts), nil
}

func allAre(parts []part, test func(types.Type) bool) bool {
	return !slices.ContainsFunc(parts, func(p part) bool { return !test(p.t) })
}

func allHold(parts []part, test func(part) bool) bool {
	return !slices.ContainsFunc(parts, func(p part) bool { return !test(p) })
}

// withValues leaves out the types in which no file has a value. A writer can only guess the type of such a column.
func withValues(parts []part) []part {
	used := map[types.Type]bool{}
	for _, p := range parts {
		if !used[p.t] && !p.isEmpty() {
			used[p.t] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return !used[p.t] })
}

// mergeNested merges lists, maps or structs. The fields of structs match as columns do.
func (m *merger) mergeNested(parts []part) (types.Type, error) {
	var fields types.Schema
	var inner [][]part
	for _, p := range parts {
		var at []int
		fields, at = withColumns(fields, p.t.Shape.Fields)
		inner = append(inner, make([][]part, len(fields)-len(inner))...)
		for i, position := range at {
			inner[position] = append(inner[position], p.inner(i))
		}
	}
	for i := range fields {
		t, err := m.merge(inner[i])
		if err != nil {
			return t, err
		}
		fields[i].Type = t
		m.differ = m.differ || len(inner[i]) < len(parts)
	}
	switch parts[0].t.Shape.Form {
	case types.List:
		return types.ListOf(fields[0].Type), nil
	case types.Map:
		return types.MapOf(fields[0].Type, fields[1].Type), nil
	}
	return types.StructOf(fields...), nil
}

// mergeBytes returns text, which holds any value, unless some files have plain bytes that are no text.
// Older writers store text and UUIDs as plain bytes.
func mergeBytes(parts []part) types.Type {
	const uuidBytes = 16
	bytesAre := func(test func(string) bool) bool {
		return allHold(parts, func(p part) bool {
			return p.t.Kind != types.Binary || p.every(func(v types.Value) bool { return test(v.Bytes) })
		})
	}
	uuidsAndBytes := allAre(parts, func(t types.Type) bool { return t.Kind == types.UUID || t.Kind == types.Binary })
	if uuidsAndBytes && bytesAre(func(b string) bool { return len(b) == uuidBytes }) {
		return types.Of(types.UUID)
	}
	if bytesAre(utf8.ValidString) {
		return types.Of(types.Text)
	}
	return types.Of(types.Binary)
}

// ask returns the error for a column that no type holds exactly, with the types that the user can choose.
// A read option can't name a place inside a nested column, so there the only choice is text.
func (m *merger) ask(problem string, parts []part, columnTypes ...types.Type) error {
	if len(parts[0].path) > 0 {
		columnTypes = nil
	}
	var choices []string
	for _, t := range append(columnTypes, types.Of(types.Text)) {
		choices = append(choices, m.typeChoice(m.column, t))
	}
	return infer.Ask(phrase.F("%s; set one of the read options %s", problem, infer.List(choices)), choices...)
}
