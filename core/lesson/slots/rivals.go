package slots

import "slices"

// Cut is where one worker starts.
type Cut struct {
	// Records holds the record, from 1, that it starts at in each column.
	Records []int64 `json:"records"`
	Agree   bool    `json:"agree"`
}

func sharing(rows []int64, stretches int, setup Setup) Sharing {
	s := Sharing{Rows: rows, Imbalance: 1, Seeks: stretches * len(schema)}
	if setup.Rows > 0 {
		s.Imbalance = float64(slices.Max(rows)) * float64(setup.Workers) / float64(setup.Rows)
	}
	return s
}

// byPartitions deals out equal partitions, which is the best case for them. Each keeps its own piece of every column.
func byPartitions(setup Setup) Sharing {
	rows := make([]int64, setup.Workers)
	total := int64(setup.Rows)
	n := int64(min(setup.Partitions, setup.Rows))
	for p := range n {
		rows[p%int64(setup.Workers)] += total*(p+1)/n - total*p/n
	}
	return sharing(rows, int(n), setup)
}

// byBytes cuts each plain column into equal bytes, and moves each cut on to the start of a value.
func byBytes(setup Setup) (cuts []Cut, mispaired int64) {
	var totals, passed [3]int64
	for record := range setup.Rows {
		for c, size := range plainSizes(record) {
			totals[c] += size
		}
	}
	workers := int64(min(setup.Workers, setup.Rows))
	cuts = make([]Cut, workers)
	for w := range cuts {
		cuts[w].Records = slices.Repeat([]int64{int64(setup.Rows) + 1}, len(schema))
	}
	var next [3]int64
	for record := range setup.Rows {
		for c, size := range plainSizes(record) {
			for ; next[c] < workers && passed[c]*workers >= totals[c]*next[c]; next[c]++ {
				cuts[next[c]].Records[c] = int64(record) + 1
			}
			passed[c] += size
		}
	}
	for w, end := len(cuts)-1, int64(setup.Rows)+1; w >= 0; w, end = w-1, cuts[w].Records[0] {
		cut := &cuts[w]
		cut.Agree = slices.Min(cut.Records) == slices.Max(cut.Records)
		if !cut.Agree {
			mispaired += end - cut.Records[0]
		}
	}
	return cuts, mispaired
}
