package aggregate

import (
	"slices"

	"github.com/scanlab/scanlab/core/engine/jobs"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// Table is one worker's groups, and its aggregates over them.
type Table struct {
	Groups     *Groups
	Aggregates []*Aggregate
}

// Block is some groups of a result, whose keys are all in one worker's Groups.
type Block struct {
	Groups *Groups
	Len    int
	// IDs has each group's number there. It is nil where they are the first Len.
	IDs []uint32
}

// union is the groups of workers that share memory. Unlike a merge, it builds no new hash table and copies no key.
type union struct {
	tables []Table
	into   [][]uint32 // For each table after the first, the union's number of each of its groups.
	blocks []Block
	total  int
}

// Unite brings the aggregates of all the tables into those of the first. It returns the groups, in the order that one worker
// would have met them, and their rows. If it fails, which takes a collision of 64-bit hashes, the tables are spoilt.
func Unite(tables []Table) (blocks []Block, rows []int64, err error) {
	u := &union{tables: tables}
	if err := u.numberGroups(); err != nil {
		return nil, nil, err
	}
	own := make([][]int64, len(tables))
	for i, t := range tables {
		own[i] = t.Groups.Rows()
	}
	if err := sortTallies(tables); err != nil {
		return nil, nil, err
	}
	aggregates := tables[0].Aggregates
	err = jobs.Each(len(aggregates)+1, len(tables), func(i int) error {
		switch {
		case i == len(aggregates):
			rows = u.sum(func(table int) []int64 { return own[table] })
		case aggregates[i].distinct != nil:
			return u.uniteDistinct(i)
		default:
			u.uniteStates(i, own)
		}
		return nil
	})
	return u.blocks, rows, err
}

// sortTallies does the part of merging them that needs no other table. With no tallies, it starts no goroutine.
func sortTallies(tables []Table) error {
	var tallies []*tally
	for _, t := range tables {
		for _, a := range t.Aggregates {
			if state, ok := a.state.(*tally); ok {
				tallies = append(tallies, state)
			}
		}
	}
	return jobs.Each(len(tallies), len(tables), func(i int) error {
		tallies[i].sort()
		return nil
	})
}

func (u *union) numberGroups() error {
	var lists []*tuples
	for _, t := range u.tables {
		list := &tuples{n: t.Groups.Len(), chain: t.Groups.pairs}
		for _, key := range t.Groups.keys {
			list.columns = append(list.columns, columnOf(key))
		}
		lists = append(lists, list)
	}
	firsts, err := findRepeats(lists)
	if err != nil {
		return err
	}
	u.total = lists[0].n
	u.blocks = []Block{{Groups: u.tables[0].Groups, Len: u.total}}
	// The lists lie end to end, and each first becomes a number in its own memory.
	later := firsts[1][:cap(firsts[1])]
	for i, into := range firsts[1:] {
		ids := unrepeated(into)
		u.blocks = append(u.blocks, Block{Groups: u.tables[1+i].Groups, Len: len(ids), IDs: ids})
		for id, first := range into {
			switch place := int(first) - 1; {
			case place < 0:
				into[id] = uint32(u.total)
				u.total++
			case place < lists[0].n:
				into[id] = uint32(place)
			default:
				into[id] = later[place-lists[0].n]
			}
		}
	}
	u.into = firsts
	return nil
}

// unrepeated lists the tuples of a list that no earlier one has.
func unrepeated(firsts []uint32) []uint32 {
	ids, n := kernels.Sized([]uint32(nil), len(firsts)), 0
	for id, first := range firsts {
		ids[n] = uint32(id)
		n += kernels.Bit[int](first == 0)
	}
	return ids[:n]
}

// sum adds up a count that each table has for its groups. It leaves those of the tables unchanged.
func (u *union) sum(countsOf func(table int) []int64) []int64 {
	sums := kernels.Cleared([]int64(nil), u.total)
	copy(sums, countsOf(0))
	for table := 1; table < len(u.tables); table++ {
		sumByGroup(sums, countsOf(table), u.into[table])
	}
	return sums
}

func (u *union) uniteStates(i int, rows [][]int64) {
	a := u.tables[0].Aggregates[i]
	if slices.ContainsFunc(u.tables, func(t Table) bool { return t.Aggregates[i].values != nil }) {
		a.values = u.sum(func(table int) []int64 { return u.tables[table].Aggregates[i].counted(rows[table]) })
	}
	for table := 1; table < len(u.tables) && a.state != nil; table++ {
		var saved queue
		u.tables[table].Aggregates[i].state.save(queueWriter{&saved}, a.arg, len(rows[table]))
		a.state.merge(&saved, a.arg, u.into[table], u.total)
	}
}

// uniteDistinct adds to the first table the values that are new to their groups.
func (u *union) uniteDistinct(i int) error {
	var lists []*tuples
	for table, t := range u.tables {
		lists = append(lists, u.distinctTuples(table, t.Aggregates[i].distinct))
	}
	firsts, err := findRepeats(lists)
	if err != nil {
		return err
	}
	a := u.tables[0].Aggregates[i]
	var values vector.Vector
	var codes, groups []uint32
	for table := 1; table < len(lists); table++ {
		list := lists[table]
		last := len(list.columns) - 1
		for ids := range slices.Chunk(unrepeated(firsts[table]), vector.BatchRows) {
			values.Take(list.columns[last].values, keyCodes(&codes, list.chain, last, ids))
			if last > 0 {
				groups = kernels.Sized(groups, len(ids))
				kernels.Gather(groups, u.into[table], keyCodes(&codes, list.chain, 0, ids))
			}
			a.distinct.rows.add(groups, len(ids), u.total)
			a.addCounted(&values, groups, a.distinct.rows)
		}
	}
	return nil
}

// distinctTuples returns the values of a DISTINCT, each after its group's number in the union if there are keys.
func (u *union) distinctTuples(table int, d *distinct) *tuples {
	g := u.tables[table].Groups
	if len(g.keys) == 0 {
		return &tuples{n: d.values.Len(), columns: []tupleColumn{columnOf(d.values)}}
	}
	into := u.into[table]
	if table == 0 {
		into = kernels.Sequence(nil, 0, g.Len())
	}
	numbers := kernels.Converted[int64](nil, into)
	groups := tupleColumn{&vector.Vector{Type: intType, Len: len(numbers), Ints: numbers}, numbers}
	return &tuples{n: d.pairs.Len(), columns: []tupleColumn{groups, columnOf(d.values)}, chain: []*pairs{d.pairs}}
}

// queue hands a saved state from one table to another without copying it. It is a Reader.
type queue []*vector.Vector

func (q *queue) Vector(types.Type, int) *vector.Vector {
	v := (*q)[0]
	*q = (*q)[1:]
	return v
}

func (q *queue) Ints(n int) []int64    { return q.Vector(intType, n).Ints }
func (*queue) Require(valid bool) bool { return valid }

type queueWriter struct{ to *queue }

func (w queueWriter) Vector(v *vector.Vector) { *w.to = append(*w.to, v) }

func (w queueWriter) Ints(values ...int64) {
	w.Vector(&vector.Vector{Type: intType, Len: len(values), Ints: values})
}
