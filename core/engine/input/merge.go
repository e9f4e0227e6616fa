package input

import (
	"slices"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

// merger finds one type for a column that has several among the files.
// Where types alone don't show that one keeps every value, it looks at the values.
type merger struct {
	*opener
	column string
	differ bool // Files that have values disagree on a type.
}

func (m *merger) mergeColumn(copies []fileColumn) (table.Type, error) {
	parts := make([]part, len(copies))
	for i, h := range copies {
		parts[i] = part{fileColumn: h, t: h.typ()}
	}
	return m.merge(parts)
}

func (m *merger) merge(all []part) (table.Type, error) {
	if allAre(all, func(t table.Type) bool { return t == all[0].t }) {
		return all[0].t, nil
	}
	parts := withValues(all)
	if len(parts) == 0 {
		return all[0].t, nil
	}
	first := parts[0].t
	if allAre(parts, func(t table.Type) bool { return t == first }) {
		return first, nil
	}
	if allAre(parts, func(t table.Type) bool { return t.Shape != nil && t.Shape.Form == first.Shape.Form }) {
		return m.mergeNested(parts)
	}
	m.differ = true
	switch {
	case allAre(parts, func(t table.Type) bool { return t.Kind == table.JSON }):
		return table.Of(table.JSON), nil
	case slices.ContainsFunc(parts, func(p part) bool { return p.t.Unit != table.NoUnit }):
		return m.mergeDurations(parts)
	case allAre(parts, table.Type.IsNumber):
		return m.mergeNumbers(parts)
	case allAre(parts, table.Type.HasDate):
		return m.mergeTimestamps(parts), nil
	case allAre(parts, func(t table.Type) bool { return t.Kind == table.Time }):
		finest := slices.MaxFunc(parts, func(a, b part) int { return int(a.t.Scale) - int(b.t.Scale) })
		return finest.t, nil
	}
	return mergeBytes(parts), nil
}

func allAre(parts []part, test func(table.Type) bool) bool {
	return !slices.ContainsFunc(parts, func(p part) bool { return !test(p.t) })
}

func allHold(parts []part, test func(part) bool) bool {
	return !slices.ContainsFunc(parts, func(p part) bool { return !test(p) })
}

// withValues leaves out the types in which no file has a value. A writer can only guess the type of such a column.
func withValues(parts []part) []part {
	used := map[table.Type]bool{}
	for _, p := range parts {
		if !used[p.t] && !p.isEmpty() {
			used[p.t] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return !used[p.t] })
}

// mergeNested merges lists, maps or structs. The fields of structs match as columns do.
func (m *merger) mergeNested(parts []part) (table.Type, error) {
	var fields table.Schema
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
	case table.List:
		return table.ListOf(fields[0].Type), nil
	case table.Map:
		return table.MapOf(fields[0].Type, fields[1].Type), nil
	}
	return table.StructOf(fields...), nil
}

// mergeBytes returns text, which holds any value, unless some files have plain bytes that are no text.
// Older writers store text and UUIDs as plain bytes.
func mergeBytes(parts []part) table.Type {
	const uuidBytes = 16
	bytesAre := func(test func(string) bool) bool {
		return allHold(parts, func(p part) bool {
			return p.t.Kind != table.Binary || p.every(func(v table.Value) bool { return test(v.Bytes) })
		})
	}
	uuidsAndBytes := allAre(parts, func(t table.Type) bool { return t.Kind == table.UUID || t.Kind == table.Binary })
	if uuidsAndBytes && bytesAre(func(b string) bool { return len(b) == uuidBytes }) {
		return table.Of(table.UUID)
	}
	if bytesAre(utf8.ValidString) {
		return table.Of(table.Text)
	}
	return table.Of(table.Binary)
}

// ask returns the error for a column that no type holds exactly, with the types that the user can choose.
// A read option can't name a place inside a nested column, so there the only choice is text.
func (m *merger) ask(problem string, parts []part, types ...table.Type) error {
	if len(parts[0].path) > 0 {
		types = nil
	}
	var choices []string
	for _, t := range append(types, table.Of(table.Text)) {
		choices = append(choices, m.typeChoice(m.column, t))
	}
	return infer.Ask(phrase.F("%s; set one of the read options %s", problem, infer.List(choices)), choices...)
}
