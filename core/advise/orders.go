package advise

import (
	"cmp"
	"slices"

	"github.com/scanlab/scanlab/core/advise/estimate"
	"github.com/scanlab/scanlab/core/engine/hive"
	"github.com/scanlab/scanlab/core/engine/layout"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

// order is the part of a layout that moves rows.
type order struct{ partition, sort []layout.Key }

func orderOf(s *layout.Spec) order { return order{s.Partition, s.Sort} }

// roughPage is the page size at which orders are compared. A small table needs small pages to have any to skip.
func (a *advisor) roughPage() int {
	if a.realRows < 30_000 {
		return 1 << 10
	}
	return 4 << 10
}

// guess is a layout with its estimate.
type guess struct {
	spec    *layout.Spec
	figures estimate.Figures
	cost    float64
	// score is what the search minimises.
	score float64
}

func byScore(a, b guess) int { return cmp.Compare(a.score, b.score) }

// mostFolders is the most partitions that the search tries.
const mostFolders = 2000

// orderSearch ranks orders by rough estimates: first single keys and pairs, then the best of those with one change more.
type orderSearch struct {
	*advisor
	// bounded holds keys on filtered columns, which skip. packed holds keys on other named columns, which only compress.
	bounded, packed []layout.Key
	tried           map[string]bool
	seen            map[uint64]bool
	ranking         []guess
}

func (a *advisor) newOrderSearch() *orderSearch {
	s, columns := &orderSearch{advisor: a, tried: map[string]bool{}, seen: map[uint64]bool{}}, 0
	for _, u := range a.uses {
		k := layout.Key{Column: u.column}
		if a.choices.columns[u.column] || a.table.Schema[u.column].Type.Kind == table.JSON || a.estimator.Distinct(k) < 2 {
			continue
		}
		if u.bounded > 0 && columns < a.effort.columns {
			s.bounded, columns = append(append(s.bounded, k), s.periodsOf(k)...), columns+1
		} else if len(s.packed) < a.effort.columns-1 {
			s.packed = append(s.packed, k)
		}
	}
	return s
}

// periodsOf lists the periods that cut a column's span more coarsely than it is, and into more than one piece.
func (s *orderSearch) periodsOf(column layout.Key) (keys []layout.Key) {
	typ, coarser := s.table.Schema[column.Column].Type, 1
	for _, period := range hive.Periods {
		if !typ.HasDate() || period == table.Hour && typ.Kind == table.Date || s.table.Schema.Index(s.table.Schema[column.Column].Name+"_"+table.PeriodNames[period]) >= 0 {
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
		return b.Kind == layout.ByZOrder || b.Column == k.Column && (b.Kind == layout.ByColumn || k.Kind == layout.ByPeriod && k.Period <= b.Period)
	})
}

func (s *orderSearch) first() (orders []order) {
	base := orderOf(s.choices.base)
	orders = append(orders, base)
	if !s.choices.free("sort") {
		return orders
	}
	add := func(keys ...layout.Key) { orders = append(orders, order{base.partition, keys}) }
	columns := slices.DeleteFunc(slices.Clone(s.bounded), func(k layout.Key) bool { return k.Kind != layout.ByColumn })
	for _, k := range slices.Concat(columns, s.packed) {
		add(k)
	}
	for _, a := range s.bounded {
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

// changes lists the orders one step from o: a key more at either end, a level of folders more, or another sort within the folders.
func (s *orderSearch) changes(o order) (orders []order) {
	for _, k := range slices.Concat(s.bounded, s.packed) {
		if s.choices.free("sort") && k.Kind == layout.ByColumn && refines(k, slices.Concat(o.partition, o.sort)) {
			orders = append(orders, order{o.partition, append(slices.Clone(o.sort), k)})
		}
		if s.choices.free("sort") && len(o.partition) > 0 && refines(k, o.partition) {
			orders = append(orders, order{o.partition, []layout.Key{k}})
		}
	}
	for _, k := range s.bounded {
		if s.estimator.Distinct(k) > mostFolders || !refines(k, o.partition) {
			continue
		}
		rest := o.sort
		if s.choices.free("sort") {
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
		folders, columns[k.Column] = folders*s.estimator.Distinct(k), true
	}
	last := s.table.Schema[keys[len(keys)-1].Column].Type
	return s.choices.free("partition") && folders <= mostFolders && len(columns) == len(keys) && len(keys) < len(s.table.Schema) && !last.IsFloat() && last.Kind != table.Binary
}

// try estimates the orders that are new, each at its best size of row group, until this share of the effort is spent.
func (s *orderSearch) try(orders []order, share float64) error {
	progress := s.host.Step(phrase.T("Estimating orders"))
	for i, o := range orders {
		// The input's order and the likeliest key are tried whatever they take.
		if len(s.ranking) >= 2 && !s.within(share) {
			break
		}
		spec := s.choices.start(o)
		progress(float64(i) / float64(len(orders)))
		if s.tried[spec.String()] {
			continue
		}
		s.tried[spec.String()] = true
		if s.choices.free("page") {
			spec.PageBytes = s.roughPage()
		}
		m := s.newModel(spec, estimate.Rough)
		if s.seen[m.estimates.Fingerprint()] {
			continue
		}
		s.seen[m.estimates.Fingerprint()] = true
		best, err := m.roughBest(spec)
		if err != nil {
			return err
		}
		// Each key has to earn its place.
		best.score *= 1 + 0.01*float64(len(o.sort)+len(o.partition))
		s.ranking = append(s.ranking, best)
	}
	slices.SortStableFunc(s.ranking, byScore)
	return nil
}

func (s *orderSearch) widen() error {
	var orders []order
	for _, g := range s.ranking[:min(s.effort.beam, len(s.ranking))] {
		orders = append(orders, s.changes(orderOf(g.spec))...)
	}
	return s.try(orders, 0.55)
}

// shortlist returns the best orders, passing over those that only add last keys to two that are already in it.
func (s *orderSearch) shortlist() (list []guess) {
	// Rough estimates are not wrong by more than this.
	const reach = 1.6
	alike := map[string]int{}
	within := slices.DeleteFunc(slices.Clone(s.ranking), func(g guess) bool { return g.score > reach*s.ranking[0].score })
	for _, g := range within {
		start := layout.Spec{Format: g.spec.Format, Schema: g.spec.Schema, Partition: g.spec.Partition, Sort: g.spec.Sort[:min(2, len(g.spec.Sort))]}
		alike[start.String()]++
		if alike[start.String()] <= 2 && len(list) < s.effort.orders {
			list = append(list, g)
		}
	}
	// One order on the other side of the choice to partition shows how far the constant can move.
	other := func(g guess) bool { return (len(g.spec.Partition) == 0) != (len(list[0].spec.Partition) == 0) }
	if at := slices.IndexFunc(within, other); at >= 0 && !slices.ContainsFunc(list, other) {
		list = append(list, within[at])
	}
	// Estimates don't see the statistics of a struct's fields, which the input's order may suit.
	unsorted := func(g guess) bool { return len(g.spec.Sort) == 0 }
	nested := slices.ContainsFunc(s.uses, func(u *use) bool { return s.table.Schema[u.column].Type.Fields() != nil })
	if at := slices.IndexFunc(s.ranking, unsorted); nested && at >= 0 && !slices.ContainsFunc(list, unsorted) {
		list = slices.Insert(list, 1, s.ranking[at])
	}
	return list
}
