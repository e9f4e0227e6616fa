package scan

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/source"
)

// start begins to read a group. A reader that plans is given the WHERE clause, and its plan becomes the reason for the read.
func (f *openFile) start(request source.Request, trace *GroupTrace) (source.Cursor, error) {
	planner, ok := f.reader.(source.Planner)
	if !ok {
		return f.reader.Scan(request)
	}
	cursor, plan, err := planner.Plan(request, f.inFile(f.where), f.leadingInFile())
	if err != nil {
		return nil, err
	}
	trace.plan = plan
	trace.why = func() string { return plan.Summary }
	if f.cost.Plan == nil {
		f.cost.Plan = plan
	}
	return cursor, nil
}

// ReasonFor says why the index with this name was or was not used, or returns "" if the group's plan has none.
func (g *GroupTrace) ReasonFor(index string) string {
	if g.plan == nil {
		return ""
	}
	// The first path is the full scan, and the second the table's own tree, which most plans read.
	for i, path := range g.plan.Paths {
		if path.Name != index {
			continue
		}
		if i > 1 || path.Chosen {
			return path.Reason
		}
		return g.plan.Summary
	}
	return ""
}

// inFile renumbers a predicate's columns as the file has them. A test of any other column says nothing there.
func (f *openFile) inFile(p source.Predicate) source.Predicate {
	p.Terms, p.Columns = slices.Clone(p.Terms), slices.Clone(p.Columns)
	for i, term := range p.Terms {
		p.Terms[i] = f.inFile(term)
	}
	for i, column := range p.Columns {
		c := f.columns[column]
		if c.indexed < 0 {
			return source.Predicate{Op: source.Opaque, Text: p.Text}
		}
		p.Column = c.indexed
		p.Columns[i] = c.indexed
	}
	return p
}
