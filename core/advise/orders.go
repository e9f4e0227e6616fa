package advise

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/advise/estimate"
	"github.com/scanlab/scanlab/core/engine/calendar"
	"github.com/scanlab/scanlab/core/engine/hive"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// order is the part of a layout that decides where each row goes.
type order struct{ partition, sort []layout.Key }

func orderOf(s *layout.Spec) order { return order{s.Partition, s.Sort} }

// roughPage is the page size at which orders are compared. A small table needs small pages to have any to skip.
func (a *advisor) roughPage() int {
	if a.realRows < 30_000 {
		return 1 << 10
	}
	return 4 << 10
}

// pricedLayout is a layout with its figures, estimated or measured, and their cost.
type pricedLayout struct {
	spec    *layout.Spec
	figures estimate.Figures
	cost    float64
	// score is what the search minimises.
	score float64
}

func byScore(a, b pricedLayout) int { return cmp.Compare(a.score, b.score) }

// mostFolders is the most partitions that the search tries.
const mostFolders = 2000

// orderSearch ranks orders by rough estimates: first single keys and pairs, then the best of those with one change more.
type orderSearch struct {
	*advisor
	// filtered holds keys on filtered columns, which let scans skip. packed holds keys on other queried columns, which only compress.
	filtered, unfiltered []layout.Key
	tried                map[string]bool
	seen                 map[uint64]bool
	ranking              []pricedLayout
}

func (a *advisor) newOrderSearch() *orderSearch {
	s, columns := &orderSearch{advisor: a, tried: map[string]bool{}, seen: map[uint64]bool{}}, 0
	for _, u := range a.uses {
		k := layout.Key{Column: u.column}
		if a.choices.columns[u.column] || a.table.Schema[u.column].Type.Kind == types.JSON || a.estimator.Distinct(k) < 2 {
			continue
		}
		if u.filtered > 0 && columns < a.effort.columns {
			s.filtered = append(append(s.filtered, k), s.periodsOf(k)...)
			columns++
		} else if len(s.unfiltered) < a.effort.columns-1 {
			s.unfiltered = append(s.unfiltered, k)
		}
	}
	return s
}

// periodsOf lists the periods, such as months, that cut a column into more than one piece, but into fewer than it has values.
func (s *orderSearch) periodsOf(column layout.Key) (keys []layout.Key) {
	field, coarser := s.table.Schema[column.Column], 1
	for _, period := range hive.PeriodsOf(field.Type) {
		// The folders of a period can't have the name of a column.
		if s.table.Schema.Index(field.Name+"_"+calendar.PeriodNames[period]) >= 0 {
			continue
		}
		k := layout.Key{Kind: layout.ByPeriod, Column: column.Column, Period: period}
		if n := s.estimator.Distinct(k); n > coarser && n < s.estimator.Distinct(column) && n <= mostFolders {
			keys, coarser = append(keys, k), n
		}
	}
	return keys
}

// refines reports whether adding k after some keys can change the order.
func refines(k layout.Key, before []layout.Key) bool {
	return !slices.ContainsFunc(before, func(b layout.Key) bool {
		return b.Kind == layout.ByZOrder ||
			b.Column == k.Column && (b.Kind == layout.ByColumn || k.Kind == layout.ByPeriod && k.Period <= b.Period)
	})
}

// first lists the orders of the first round: the pinned order, single keys, pairs, and Z-orders of two or three columns.
func (s *orderSearch) first() (orders []order) {
	base := orderOf(s.choices.base)
	orders = append(orders, base)
	if !s.choices.isFree("sort") {
		return orders
	}
	add := func(keys ...layout.Key) { orders = append(orders, order{base.partition, keys}) }
	columns := slices.DeleteFunc(slices.Clone(s.filtered), func(k layout.Key) bool { return k.Kind != layout.ByColumn })
	for _, k := range slices.Concat(columns, s.unfiltered) {
		add(k)
	}
	for _, a := range s.filtered {
		for _, b := range columns {
			if a.Column != b.Column {
				add(a, b)
			}
		}
	}
	for i := 0; i < len(columns) && !s.choices.banned["zorder"]; i++ {
		for j := i + 1; j < len(columns); j++ {
			add(zorder(columns[i], columns[j]))
			for _, third := range columns[j+1:] {
				add(zorder(columns[i], columns[j], third))
			}
		}
	}
	return orders
}

func zorder(terms ...layout.Key) layout.Key { return layout.Key{Kind: layout.ByZOrder, Terms: terms} }

// changes lists the orders one step from o: one more key at either end, one more level of folders, or another sort inside the folders.
func (s *orderSearch) changes(o order) (orders []order) {
	for _, k := range slices.Concat(s.filtered, s.unfiltered) {
		if s.choices.isFree("sort") && k.Kind == layout.ByColumn && refines(k, slices.Concat(o.partition, o.sort)) {
			orders = append(orders, order{o.partition, append(slices.Clone(o.sort), k)})
		}
		if s.choices.isFree("sort") && len(o.partition) > 0 && refines(k, o.partition) {
			orders = append(orders, order{o.partition, []layout.Key{k}})
		}
	}
	for _, k := range s.filtered {
		if s.estimator.Distinct(k) > mostFolders || !refines(k, o.partition) {
			continue
		}
		rest := o.sort
		if s.choices.isFree("sort") {
			rest = after(k, rest)
			if len(rest) == 0 || rest[0].Kind == layout.ByZOrder || rest[0].Column != k.Column {
				orders = append(orders, order{o.partition, append([]layout.Key{k}, rest...)})
			}
		}
		if folders := append(slices.Clone(o.partition), k); s.canPartition(folders) {
			orders = append(orders, order{folders, rest})
		}
	}
	return orders
}

// after returns keys without those that can't change an order that starts with first.
func after(first layout.Key, keys []layout.Key) (rest []layout.Key) {
	for _, k := range keys {
		if k.Kind != layout.ByZOrder {
			if refines(k, []layout.Key{first}) {
				rest = append(rest, k)
			}
		} else if terms := after(first, k.Terms); len(terms) > 1 {
			rest = append(rest, zorder(terms...))
		} else {
			rest = append(rest, terms...)
		}
	}
	return rest
}

func (s *orderSearch) canPartition(keys []layout.Key) bool {
	folders, columns := 1, map[int]bool{}
	for _, k := range keys {
		folders *= s.estimator.Distinct(k)
		columns[k.Column] = true
	}
	last := s.table.Schema[keys[len(keys)-1].Column].Type
	distinctColumns := len(columns) == len(keys) && len(keys) < len(s.table.Schema)
	return s.choices.isFree("partition") && folders <= mostFolders && distinctColumns && !last.IsFloat() && last.Kind != types.Binary
}

// try estimates the orders that are new, each at its best size of row group, until this share of the effort is spent.
func (s *orderSearch) try(orders []order, share float64) error {
	progress := s.job.Step(phrase.T("Estimating orders"))
	for i, o := range orders {
		// The input's order and the likeliest key are always tried.
		if len(s.ranking) >= 2 && !s.withinEffort(share) {
			break
		}
		spec := s.choices.start(o)
		progress(float64(i) / float64(len(orders)))
		if s.tried[spec.String()] {
			continue
		}
		s.tried[spec.String()] = true
		if s.choices.isFree("page") {
			spec.PageBytes = s.roughPage()
		}
		m := s.newModel(spec, estimate.Rough)
		if s.seen[m.inner.Fingerprint()] {
			continue
		}
		s.seen[m.inner.Fingerprint()] = true
		best, err := m.roughBest(spec)
		if err != nil {
			return err
		}
		// Each key must gain at least 1%.
		best.score *= 1 + 0.01*float64(len(o.sort)+len(o.partition))
		s.ranking = append(s.ranking, best)
	}
	slices.SortStableFunc(s.ranking, byScore)
	return nil
}

// extend tries the orders one step from the best ones so far.
func (s *orderSearch) extend() error {
	var orders []order
	for _, g := range s.ranking[:min(s.effort.beam, len(s.ranking))] {
		orders = append(orders, s.changes(orderOf(g.spec))...)
	}
	return s.try(orders, 0.55)
}

// shortlist returns the best orders. It takes at most two that have the same folders and the same first two sort keys.
func (s *orderSearch) shortlist() (list []pricedLayout) {
	// Rough estimates are not wrong by more than this.
	const reach = 1.6
	alike := map[string]int{}
	near := slices.DeleteFunc(slices.Clone(s.ranking), func(g pricedLayout) bool { return g.score > reach*s.ranking[0].score })
	for _, g := range near {
		start := layout.Spec{
			Format:    g.spec.Format,
			Schema:    g.spec.Schema,
			Partition: g.spec.Partition,
			Sort:      g.spec.Sort[:min(2, len(g.spec.Sort))],
		}
		alike[start.String()]++
		if alike[start.String()] <= 2 && len(list) < s.effort.orders {
			list = append(list, g)
		}
	}
	// Keep one order with folders and one without, to show how far the objective's constant can change.
	other := func(g pricedLayout) bool { return (len(g.spec.Partition) == 0) != (len(list[0].spec.Partition) == 0) }
	if at := slices.IndexFunc(near, other); at >= 0 && !slices.ContainsFunc(list, other) {
		list = append(list, near[at])
	}
	// Estimates don't see the statistics of a struct's fields, which the input's order may suit.
	unsorted := func(g pricedLayout) bool { return len(g.spec.Sort) == 0 }
	nested := slices.ContainsFunc(s.uses, func(u *columnUse) bool { return s.table.Schema[u.column].Type.Fields() != nil })
	if at := slices.IndexFunc(s.ranking, unsorted); nested && at >= 0 && !slices.ContainsFunc(list, unsorted) {
		list = slices.Insert(list, 1, s.ranking[at])
	}
	return list
}
