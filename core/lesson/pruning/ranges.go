package pruning

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
)

// GroupRanges sets each row group's minimum and maximum of one column against the filter.
type GroupRanges struct {
	Run    Run          `json:"run"`
	Groups []GroupRange `json:"groups"`
	// Wanted holds the values of the column that the filter admits. It is empty where the filter sets it no bounds.
	Wanted  []ValueRange `json:"wanted"`
	Ticks   []ValueTick  `json:"ticks"`
	Matches int64        `json:"matches"`
	Summary string       `json:"summary"`
}

// GroupRange is a row group.
type GroupRange struct {
	Rows int64 `json:"rows"`
	// Range is absent where the group has no statistics for the column, as when it holds only nulls.
	Range *ValueRange `json:"range,omitempty"`
	// State is "needed" (read, with matching rows), "unneeded" (read, with none) or "skipped".
	State   string `json:"state"`
	Matches int64  `json:"matches"`
	Reason  string `json:"reason"`
}

// Ranges runs the query, and reads the statistics of a column back from the file.
func (e *Experiment) Ranges(column int) (*GroupRanges, error) {
	run, err := e.run(e.Spec, e.SQL)
	if err != nil {
		return nil, err
	}
	file := run.built.Data.Files[0]
	reader, err := file.Format.Open(store.Unmetered(file.Blob))
	if err != nil {
		return nil, err
	}
	summarizer, ok := reader.(source.Summarizer)
	if !ok {
		return nil, phrase.Errorf("this format keeps no statistics, so every row must be read to be tested")
	}
	out := &GroupRanges{Run: *run, Groups: make([]GroupRange, len(reader.Groups()))}
	stats := make([]source.Stats, len(out.Groups))
	for g := range stats {
		stats[g] = summarizer.Stats(g, column)
	}
	typ := e.Spec.Schema[column].Type
	wanted := admitted(typ, run.plan.Predicate, column)
	axis := newAxis(typ, stats, wanted)
	out.Ticks, out.Wanted = axis.ticks(), axis.bands(wanted)
	for g, info := range reader.Groups() {
		out.Groups[g] = GroupRange{Rows: info.Rows, State: "skipped"}
		if stats[g].HasMin && stats[g].HasMax {
			out.Groups[g].Range = new(axis.between(stats[g].Min, stats[g].Max))
		}
	}
	if err := e.countMatches(out, reader); err != nil {
		return nil, err
	}
	out.Summary = out.summary(order(e.Spec))
	return out, nil
}

// countMatches runs the filter again on each group that was read, to tell those that held nothing for it.
func (e *Experiment) countMatches(out *GroupRanges, reader source.Reader) error {
	clause, _ := e.filter()
	count, err := scan.Prepare("SELECT count(*) FROM t"+clause, e.Spec.Schema)
	if err != nil {
		at := strings.Index(e.SQL, clause[1:])
		return &phrase.Mistake{Text: e.SQL, Start: at, End: at + len(clause[1:]), Message: phrase.T("name the table's own columns in WHERE, not an alias from the select list")}
	}
	file := out.Run.built.Data.Files[0]
	for g, trace := range out.Run.result.Files[0].Groups {
		group := &out.Groups[g]
		group.Reason = trace.Reason()
		if !trace.Read {
			continue
		}
		file.Format = oneGroup{file.Format, reader, g}
		result, err := count.Run(&source.Dataset{Schema: e.Spec.Schema, Files: []source.File{file}}, scan.Options{})
		if err != nil {
			return err
		}
		group.Matches, group.State = result.Columns[0].Value(0).Int, "unneeded"
		out.Matches += group.Matches
		if group.Matches > 0 {
			group.State = "needed"
		}
	}
	return nil
}

// oneGroup presents a group of an open file as a whole file.
type oneGroup struct {
	source.Format
	source.Reader
	group int
}

func (o oneGroup) Open(*store.Reader) (source.Reader, error) { return o, nil }

func (o oneGroup) Groups() []source.Group { return o.Reader.Groups()[o.group : o.group+1] }

func (o oneGroup) Scan(request source.Request) (source.Cursor, error) {
	request.Group = o.group
	return o.Reader.Scan(request)
}

func (r *GroupRanges) summary(order string) string {
	text := phrase.F("%s, the query read %s of %s: %s of data and %s of metadata.", order, phrase.Count(r.Run.GroupsRead),
		phrase.N(r.Run.Groups, "%s row group", "%s row groups"), phrase.Bytes(r.Run.DataBytes), phrase.Bytes(r.Run.MetadataBytes))
	inVain := 0
	for _, g := range r.Groups {
		inVain += table.Bit[int](g.State == "unneeded")
	}
	if inVain == 0 {
		return text
	}
	return phrase.F("%s %s of those held no matching row.", text, phrase.Count(inVain))
}

// interval is the values from low to high; a nil end is open.
type interval struct{ low, high *table.Value }

// admitted returns the values of a column that a predicate lets through.
func admitted(t table.Type, p source.Predicate, column int) (list []interval) {
	everything := []interval{{}}
	switch {
	case p.Op == source.And:
		list = everything
		for _, term := range p.Terms {
			list = overlap(t, list, admitted(t, term, column))
		}
	case p.Op == source.Or:
		for _, term := range p.Terms {
			list = append(list, admitted(t, term, column)...)
		}
	case p.Column != column || p.Op == source.Opaque || p.Op == source.NotNull:
		list = everything
	case p.Op == source.In:
		for _, v := range p.Values {
			list = append(list, interval{&v, &v})
		}
	case p.Op == source.Between:
		list = []interval{{end(t, p.Low, 1), end(t, p.High, -1)}}
	}
	return joined(t, list)
}

// end returns a bound's last admitted value, where values can be counted, or else its edge.
func end(t table.Type, b *source.Bound, inwards int64) *table.Value {
	if b == nil {
		return nil
	}
	if lo, hi := t.Bounds(); b.Open && t.Lane() == table.IntLane && b.Value.Int > lo && b.Value.Int < hi {
		return &table.Value{Int: b.Value.Int + inwards}
	}
	return &b.Value
}

// compare orders two ends of the same side; open says where a nil one stands.
func compare(t table.Type, a, b *table.Value, open int) int {
	if a == nil || b == nil {
		return open * (table.Bit[int](a == nil) - table.Bit[int](b == nil))
	}
	return t.Compare(*a, *b)
}

func apart(t table.Type, high, low *table.Value) bool {
	return high != nil && low != nil && t.Compare(*high, *low) < 0
}

// joined sorts intervals, and merges those that meet.
func joined(t table.Type, list []interval) (merged []interval) {
	slices.SortFunc(list, func(a, b interval) int { return compare(t, a.low, b.low, -1) })
	for _, next := range list {
		switch last := len(merged) - 1; {
		case apart(t, next.high, next.low):
		case last < 0 || apart(t, merged[last].high, next.low):
			merged = append(merged, next)
		case compare(t, next.high, merged[last].high, 1) > 0:
			merged[last].high = next.high
		}
	}
	return merged
}

// overlap intersects two lists that joined returned.
func overlap(t table.Type, a, b []interval) (both []interval) {
	for len(a) > 0 && len(b) > 0 {
		if compare(t, a[0].high, b[0].high, 1) > 0 {
			a, b = b, a
		}
		shared := a[0]
		if compare(t, b[0].low, shared.low, -1) > 0 {
			shared.low = b[0].low
		}
		both, a = append(both, shared), a[1:]
	}
	return joined(t, both)
}
