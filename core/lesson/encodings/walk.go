package encodings

import (
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/scanlab/scanlab/core/engine/encoding"
	"github.com/scanlab/scanlab/core/engine/format/parquet"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/vector"
)

// The most that a walk takes from the start of a column.
const (
	maxWalkValues = 48
	maxWalkBytes  = 1500
)

// Walk is a column's first values, encoded on their own, with every bit accounted for.
type Walk struct {
	Encoding string          `json:"encoding"`
	Values   []WalkedValue   `json:"values"`
	Sections []WalkedSection `json:"sections"`
	Bytes    int             `json:"bytes"`
}

// WalkedValue is a value, and what the encoding turns it into.
type WalkedValue struct {
	Text string `json:"text"`
	Null bool   `json:"null"`
	// Becomes is its code, its difference or its shared prefix, as read back from the bits.
	Becomes string `json:"becomes"`
}

// WalkedSection is the dictionary, the definition levels or the values.
type WalkedSection struct {
	Name string `json:"name"`
	Hex  string `json:"hex"`
	// Steps cover the bits in order, with no gap.
	Steps []WalkStep `json:"steps"`
}

// WalkStep is a stretch of bits, withNumber from the low bit of the section's first byte. It may be empty.
type WalkStep struct {
	Start int `json:"start"`
	End   int `json:"end"`
	// Kind is "value", "header" or "padding".
	Kind string `json:"kind"`
	// Values lists the positions of those that the bits help to make.
	Values []int  `json:"values"`
	Text   string `json:"text"`
}

// walkThrough encodes the first values of a view of one column.
func walkThrough(view table.View, name string) (*Walk, error) {
	v := valuesOf(head(view, maxWalkValues, maxWalkBytes, 0)).Flat(new(vector.Vector))
	e, err := parquet.Encode(v, name)
	if err != nil {
		return nil, err
	}
	w := walker{
		Walk:    &Walk{Encoding: name, Values: []WalkedValue{}, Sections: []WalkedSection{}},
		column:  v,
		entries: e.Entries,
	}
	var all []int
	for row := range v.Len {
		all = append(all, row)
		w.Values = append(w.Values, WalkedValue{Text: string(v.AppendText(nil, row)), Null: v.IsNull(row)})
		if !v.IsNull(row) {
			w.present = append(w.present, row)
		}
	}
	w.rowsOfEntry = make([][]int, e.Entries.Len)
	w.add(phrase.T("Values"), e.Values, func(p encoding.Part) ([]int, string) {
		return w.present[p.First : p.First+p.Count], w.value(p)
	})
	if len(w.present) < v.Len {
		w.add(phrase.T("Definition levels: 1 for a value, 0 for a null"), e.Levels, func(p encoding.Part) ([]int, string) {
			return all[p.First : p.First+p.Count], p.String()
		})
	}
	w.add(phrase.T("Dictionary"), e.Dictionary, w.entry)
	// The values were traced first, to learn which rows use each entry, but they are stored last.
	slices.Reverse(w.Sections)
	return w.Walk, nil
}

type walker struct {
	*Walk
	column, entries *vector.Vector
	present         []int   // The rows that are not null.
	rowsOfEntry     [][]int // The rows of each dictionary entry.
	least, number   int64   // Of a delta encoding: its block's least difference, and its last number.
}

// add appends a section. trace explains each part that belongs to some values.
func (w *walker) add(name string, section parquet.Section, trace func(encoding.Part) (rows []int, text string)) {
	if len(section.Bytes) == 0 {
		return
	}
	s := WalkedSection{Name: name, Hex: hex.EncodeToString(section.Bytes)}
	for p := range section.Parts {
		step := WalkStep{Start: p.Start, End: p.End, Kind: "header", Values: []int{}, Text: p.String()}
		switch p.Role {
		case encoding.Padding:
			step.Kind = "padding"
			step.Text = phrase.T("padding, which fills out a group of fixed size and holds no value")
		case encoding.Value, encoding.Repeated, encoding.Packed, encoding.FirstValue, encoding.Excess, encoding.StreamByte:
			step.Kind = "value"
		}
		if p.Count > 0 {
			step.Values, step.Text = trace(p)
		}
		s.Steps = append(s.Steps, step)
	}
	w.Sections = append(w.Sections, s)
	w.Bytes += len(section.Bytes)
}

func (w *walker) entry(p encoding.Part) ([]int, string) {
	if p.Role == encoding.Length {
		return w.rowsOfEntry[p.First], phrase.F("entry %d: %s", p.First, p)
	}
	return w.rowsOfEntry[p.First], phrase.F("entry %d is %s", p.First, w.entries.AppendText(nil, p.First))
}

// value explains a part of the values, and notes what its values became.
func (w *walker) value(p encoding.Part) string {
	rows := w.present[p.First : p.First+p.Count]
	first := &w.Values[rows[0]]
	switch {
	case p.Subject == encoding.Codes && (p.Role == encoding.Repeated || p.Role == encoding.Packed):
		w.rowsOfEntry[p.Number] = append(w.rowsOfEntry[p.Number], rows...)
		for _, row := range rows {
			w.Values[row].Becomes = phrase.F("code %d", p.Number)
		}
		return phrase.F("%s; that is %s", p, first.Text)
	case p.Role == encoding.LeastDelta:
		w.least = p.Number
	case p.Role == encoding.FirstValue:
		w.number = p.Number
		return w.withNumber(p, first, p.String())
	case p.Role == encoding.Excess:
		difference := w.least + p.Number
		// Parquet adds the differences of narrow types in 32 bits.
		if w.column.Type.Width() <= 4 {
			difference = int64(int32(difference))
		}
		w.number += difference
		if p.Subject == "" {
			first.Becomes = fmt.Sprintf("%+d", difference)
		}
		return w.withNumber(p, first, phrase.F("%s, so a step of %+d", p, difference))
	case p.Role == encoding.Value && w.Encoding == parquet.DeltaStrings:
		whole := w.column.Bytes(rows[0])
		return phrase.F("what value %d adds to its shared prefix: %q", rows[0]+1, whole[len(whole)-(p.End-p.Start)/8:])
	case p.Role == encoding.Value:
		return phrase.F("value %d: %s", rows[0]+1, first.Text)
	case p.Role == encoding.StreamByte:
		return phrase.F("byte %d of value %d: %s", p.Number+1, rows[0]+1, first.Text)
	}
	return p.String()
}

// withNumber finishes the text of a part that gives a delta encoding's next number.
func (w *walker) withNumber(p encoding.Part, value *WalkedValue, text string) string {
	switch {
	case p.Subject == "":
		return phrase.F("%s, which gives %s", text, value.Text)
	case p.Subject == encoding.Prefixes:
		value.Becomes = phrase.F("shares %d", w.number)
	case w.Encoding == parquet.DeltaLength:
		value.Becomes = phrase.F("length %d", w.number)
	}
	return phrase.F("%s, which gives %s", text, phrase.N(w.number, "%s byte", "%s bytes"))
}
