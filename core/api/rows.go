package api

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// MaxFirstRows is the most first rows that a description holds.
const MaxFirstRows = 10_000

// RowsOf turns columns into rows of text.
func RowsOf(columns []*vector.Vector, budget int64) ([][]*string, error) {
	if len(columns) == 0 {
		return [][]*string{}, nil
	}
	// A cell is held as a pointer, a string and its text, and then twice more as JSON.
	const (
		bytesPerCell = 32
		copies       = 3
	)
	n := columns[0].Len
	width := len(columns)
	size := bytesPerCell * int64(n) * int64(width)
	tooLarge := phrase.Errorf("as text, an answer of %s passes the memory budget of %s; add a LIMIT, or select fewer columns",
		phrase.N(n, "%s row", "%s rows"), phrase.Bytes(budget))
	if size > budget {
		return nil, tooLarge
	}
	rows := make([][]*string, n)
	cells := make([]*string, n*width)
	texts := make([]string, n*width)
	var text []byte
	for i := range rows {
		rows[i] = cells[i*width : (i+1)*width]
		for column, v := range columns {
			if v.IsNull(i) {
				continue
			}
			at := i*width + column
			text = v.AppendText(text[:0], i)
			texts[at] = string(text)
			cells[at] = &texts[at]
			size += copies * int64(len(text))
		}
		if size > budget {
			return nil, tooLarge
		}
	}
	return rows, nil
}
