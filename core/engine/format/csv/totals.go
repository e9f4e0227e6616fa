package csv

import (
	"bytes"
	"math"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/text/infer"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
)

var totalLabels = [...]string{"total", "totals", "grand total", "sum", "summe", "gesamt", "合计", "总计"}

func isTotalLabel(label []byte) bool {
	label = bytes.TrimRight(label, " :")
	for _, word := range &totalLabels {
		if len(label) == len(word) && label[0]|0x20 == word[0]|0x20 && strings.EqualFold(string(label), word) {
			return true
		}
	}
	return false
}

// checkTotals asks about a last row that is labelled as a total and holds a column's sum. Queries would count those values twice.
func (s *surveyor) checkTotals(read *splitter, rows int64) error {
	label := string(read.lastLabel)
	// Under a header without quotes, a label in quotes is an ordinary value.
	if s.Footer != nil || rows < 3 || !isTotalLabel(bytes.Trim(read.lastLabel, ` "`)) || s.BareHeader && label[0] == '"' {
		return nil
	}
	w, err := s.Open(store.Unmetered(s.file.Blob), s.format.Start, 0)
	if err != nil {
		return err
	}
	records := s.dialect.Records(w, nil)
	sums := make([]float64, len(s.names))
	last := make([]float64, len(s.names))
	var cells infer.Cells
	for err == nil {
		var n int
		n, err = records.Next()
		if n == 0 {
			break
		}
		cells.Data = w.Data[:cap(w.Data)]
		for column := 0; column < len(sums) && err == nil; column++ {
			err = records.Cells(column, nil, &cells)
			for i := range n {
				last[column] = infer.Float(cells.Bytes(i))
				if !math.IsNaN(last[column]) {
					sums[column] += last[column]
				}
			}
		}
	}
	for column, total := range last {
		if total != 0 && math.Abs(sums[column]-2*total) <= 1e-6*math.Abs(total) {
			return infer.Ask(phrase.F("%s starts with %q and holds the sum of column %q, so sums would count those rows twice; "+
				"set the read option footer=1 to leave it out, or footer=0 to keep it",
				w.Where(read.lastRow), label, s.names[column]), "footer=1", "footer=0")
		}
	}
	return err
}
