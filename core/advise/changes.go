package advise

import (
	"cmp"
	"maps"
	"slices"

	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/scan"
)

// changed returns a copy of a layout with a change applied.
func changed(s *layout.Spec, change func(*layout.Spec)) *layout.Spec {
	copied := *s
	copied.Encodings = maps.Clone(s.Encodings)
	change(&copied)
	return &copied
}

// groupSizes lists s with other row group sizes, each step times the one before. With a step of 2, it stays near the present size.
func (a *advisor) groupSizes(s *layout.Spec, step int) (changes []*layout.Spec) {
	const least, most = 256, 1 << 20
	const mostGroups = 4000
	for rows := least; rows <= most && a.choices.isFree("rowgroup") && int64(rows/step) < a.realRows; rows *= step {
		far := step == 2 && (rows > 4*s.RowsPerGroup() || 4*rows < min(s.RowsPerGroup(), int(min(most, a.realRows))))
		// Use the default in place of the size closest to it, and of any size that holds a small table whole.
		size := rows
		if rows == 1<<17 || a.realRows <= min(int64(rows), layout.DefaultGroupRows) {
			size = 0
		}
		c := changed(s, func(s *layout.Spec) { s.GroupRows = size })
		tooMany := a.realRows/int64(rows) > mostGroups && rows < most
		if !far && !tooMany && c.RowsPerGroup() != s.RowsPerGroup() {
			changes = append(changes, c)
		}
	}
	return changes
}

// pageSizes lists the default, and sizes near the present one.
func (a *advisor) pageSizes(s *layout.Spec) (changes []*layout.Spec) {
	present := cmp.Or(s.PageBytes, 16<<10)
	for _, bytes := range []int{0, 64 << 10, 16 << 10, 8 << 10, 4 << 10, 2 << 10, 1 << 10, 512, 256} {
		near := bytes == 0 || bytes <= 4*present && 4*bytes >= present || s.PageBytes == 0 && bytes == a.roughPage()
		if a.choices.isFree("page") && bytes != s.PageBytes && near {
			changes = append(changes, changed(s, func(s *layout.Spec) { s.PageBytes = bytes }))
		}
	}
	return changes
}

// noPageIndex lists s without a page index. That shortens the footer, which matters for small files and small row groups.
func (a *advisor) noPageIndex(s *layout.Spec) []*layout.Spec {
	if !a.choices.isFree("pageindex") || s.NoPageIndex {
		return nil
	}
	return []*layout.Spec{changed(s, func(s *layout.Spec) { s.NoPageIndex = true })}
}

func (a *advisor) otherCodecs(s *layout.Spec) (changes []*layout.Spec) {
	for _, c := range a.choices.codecs() {
		if c != s.Codec {
			changes = append(changes, changed(s, func(s *layout.Spec) { s.Codec = c }))
		}
	}
	return changes
}

func (a *advisor) blooms(s *layout.Spec) (changes []*layout.Spec) {
	for _, u := range a.uses {
		if a.choices.isFree("bloom") && u.lookedUp > 0 && !slices.Contains(s.Bloom, u.column) && slices.Contains(s.Stored(), u.column) {
			changes = append(changes, changed(s, func(s *layout.Spec) { s.Bloom = append(slices.Clone(s.Bloom), u.column) }))
		}
	}
	return changes
}

// tableEncodings lists s with one encoding for all columns. It is for workloads that read too many columns to tune each.
func (a *advisor) tableEncodings(s *layout.Spec) (changes []*layout.Spec) {
	const few = 6
	for _, name := range a.choices.tableEncodings() {
		c := changed(s, func(s *layout.Spec) { s.Encoding = name })
		wanted := a.choices.isFree("encoding") && len(a.pricedColumns) > few && c.String() != s.String()
		if wanted && a.estimator.BuildWork(c, 1) < a.effort.buildCells {
			changes = append(changes, c)
		}
	}
	return changes
}

// encodingSteps has a step for each column whose bytes matter, the largest first. It also has one for the most
// filtered columns, however small: a larger encoding gives them more pages, so the page index can skip more finely.
func (a *advisor) encodingSteps(g pricedLayout) (steps []step) {
	const mostColumns, leastShare = 16, 0.01
	bytes, all := g.figures.ByColumn, 0.0
	for _, n := range bytes {
		all += n
	}
	columns := slices.Sorted(maps.Keys(a.pricedColumns))
	slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(bytes[b], bytes[a]) })
	columns = slices.DeleteFunc(columns[:min(mostColumns, len(columns))], func(column int) bool {
		return bytes[column] <= leastShare*all && a.problem.Scale.Storage == 0
	})
	for _, u := range a.uses[:min(a.effort.columns, len(a.uses))] {
		if u.filtered > 0 && !a.profile.Off[scan.PageIndex] && !slices.Contains(columns, u.column) {
			columns = append(columns, u.column)
		}
	}
	for _, column := range columns {
		if a.choices.isFree("encoding") {
			steps = append(steps, func(s *layout.Spec) []*layout.Spec { return a.otherEncodings(s, column) })
		}
	}
	return steps
}

func (a *advisor) otherEncodings(s *layout.Spec, column int) (changes []*layout.Spec) {
	others := cmp.Or(s.Encoding, s.Format.Encodings[0])
	for _, name := range a.choices.encodings() {
		if name == cmp.Or(s.Encodings[column], others) || !slices.Contains(s.Stored(), column) {
			continue
		}
		changes = append(changes, changed(s, func(s *layout.Spec) {
			delete(s.Encodings, column)
			if name != others {
				s.Encodings = with(s.Encodings, column, name)
			}
		}))
	}
	return changes
}

func with(encodings map[int]string, column int, name string) map[int]string {
	if encodings == nil {
		encodings = map[int]string{}
	}
	encodings[column] = name
	return encodings
}

// defaults lists s with one of the settings that the search chose back at its default.
func (a *advisor) defaults(s *layout.Spec) (changes []*layout.Spec) {
	add := func(setting string, set bool, change func(*layout.Spec)) {
		if set && a.choices.isFree(setting) {
			changes = append(changes, changed(s, change))
		}
	}
	add("page", s.PageBytes != 0, func(s *layout.Spec) { s.PageBytes = 0 })
	add("rowgroup", s.GroupRows != 0, func(s *layout.Spec) { s.GroupRows = 0 })
	add("pageindex", s.NoPageIndex, func(s *layout.Spec) { s.NoPageIndex = false })
	for i := range s.Bloom {
		add("bloom", true, func(s *layout.Spec) { s.Bloom = slices.Delete(slices.Clone(s.Bloom), i, i+1) })
	}
	for _, column := range slices.Sorted(maps.Keys(s.Encodings)) {
		add("encoding", true, func(s *layout.Spec) { delete(s.Encodings, column) })
	}
	return changes
}

// neighbours lists the layouts that differ from an estimated one in one setting other than its order.
func (a *advisor) neighbours(g pricedLayout) []*layout.Spec {
	s := g.spec
	all := slices.Concat(
		a.groupSizes(s, 2), a.pageSizes(s), a.noPageIndex(s), a.blooms(s), a.defaults(s), a.otherCodecs(s), a.tableEncodings(s),
	)
	for _, step := range a.encodingSteps(g) {
		all = append(all, step(s)...)
	}
	return all
}
