package dremellevels

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/bits"
	"strings"

	"github.com/scanlab/scanlab/core/engine/dremel"
	"github.com/scanlab/scanlab/core/engine/encoding"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Limits, set by what a page can show.
const (
	maxText    = 50_000 // Bytes of a schema, or of records.
	maxColumns = 64
	maxEntries = 2_000
)

// LeafColumn is the column of one leaf.
type LeafColumn struct {
	// Name is the path below the record, joined by dots.
	Name string     `json:"name"`
	Type string     `json:"type"`
	Path []PathStep `json:"path"`
	// LevelBytes is both kinds of level in Parquet's run-length and bit-packing hybrid.
	LevelBytes int          `json:"levelBytes"`
	Entries    []LevelEntry `json:"entries"`
}

// PathStep is a field on the way to a leaf, with the highest levels up to there.
type PathStep struct {
	Name       string `json:"name"`
	Repetition string `json:"repetition"`
	Rep        int    `json:"rep"`
	Def        int    `json:"def"`
}

// LevelEntry is a value, or the mark of a missing one, with its levels.
type LevelEntry struct {
	Value *string `json:"value"`
	Rep   int     `json:"rep"`
	Def   int     `json:"def"`
	// Record counts from 1.
	Record int `json:"record"`
	// Present is how many steps of the path exist, and Repeats the step that starts anew, or -1 for the record.
	Present int    `json:"present"`
	Repeats int    `json:"repeats"`
	WhyRep  string `json:"whyRep"`
	WhyDef  string `json:"whyDef"`
}

// shredded is some records as columns.
type shredded struct {
	Records int
	Columns []LeafColumn

	root    *dremel.Node
	columns []dremel.Column
}

// parseSchema reads a schema that is small enough to show.
func parseSchema(text string) (*dremel.Node, error) {
	if err := checkLength(text); err != nil {
		return nil, err
	}
	root, err := dremel.Parse(text)
	if err == nil && len(root.Leaves) > maxColumns {
		return nil, phrase.Errorf("this schema has %d columns, and the lesson shows at most %d", len(root.Leaves), maxColumns)
	}
	return root, err
}

func checkLength(text string) error {
	if len(text) > maxText {
		return phrase.Errorf("this text is %s long, and the lesson takes at most %s", phrase.Bytes(len(text)), phrase.Bytes(maxText))
	}
	return nil
}

// shred splits JSON objects, written one after another, into the schema's columns.
func shred(root *dremel.Node, records string) (*shredded, error) {
	if err := checkLength(records); err != nil {
		return nil, err
	}
	shredder, text := dremel.NewShredder(root), []byte(records)
	s := &shredded{root: root, columns: shredder.Columns}
	decoder := json.NewDecoder(bytes.NewReader(text))
	for ; ; s.Records++ {
		var raw json.RawMessage
		start := int(decoder.InputOffset())
		err := decoder.Decode(&raw)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, notJSON(records, start)
		}
		end := int(decoder.InputOffset())
		if err := s.add(shredder, text, text[end-len(raw):end]); err != nil {
			return nil, err
		}
	}
	if s.Records == 0 {
		return nil, phrase.Errorf("there are no records; write a JSON object for each")
	}
	for i, leaf := range root.Leaves {
		s.Columns = append(s.Columns, describe(leaf, &s.columns[i]))
	}
	return s, nil
}

// notJSON finds the fault in the record at start. A Decoder's own offsets leave out the space between records.
func notJSON(records string, start int) error {
	m := &phrase.Mistake{Message: phrase.T("the last record is never closed"), Text: records, Start: len(records), End: len(records)}
	var syntax *json.SyntaxError
	if errors.As(json.NewDecoder(strings.NewReader(records[start:])).Decode(new(any)), &syntax) {
		m.Message = phrase.F("this is not JSON: %s", syntax)
		m.End = start + int(syntax.Offset)
		m.Start = max(0, m.End-1)
	}
	return m
}

func (s *shredded) add(shredder *dremel.Shredder, text, record []byte) error {
	var misfit *dremel.ValueError
	if errors.As(shredder.Add(record), &misfit) {
		// The part at fault is a slice of the text, unless it is a key with an escape in it.
		start := cap(text) - cap(misfit.Value)
		if len(misfit.Value) == 0 || start < 0 || start >= len(text) || &text[start] != &misfit.Value[0] {
			start = cap(text) - cap(record)
			misfit.Value = record
		}
		return &phrase.Mistake{Message: misfit.Message, Text: string(text), Start: start, End: start + len(misfit.Value)}
	}
	if s.entries() > maxEntries {
		limit := phrase.Count(maxEntries)
		return phrase.Errorf("these records make more than %s entries, the most that the lesson shows; remove some", limit)
	}
	return nil
}

// entries counts the entries of all columns.
func (s *shredded) entries() (n int) {
	for i := range s.columns {
		n += len(s.columns[i].Def)
	}
	return n
}

func columnName(leaf *dremel.Node) string { return strings.Join(leaf.Path()[1:], ".") }

func describe(leaf *dremel.Node, c *dremel.Column) LeafColumn {
	out := LeafColumn{
		Name:       columnName(leaf),
		Type:       leaf.Type.String(),
		LevelBytes: encodedSize(c.Rep, leaf.Rep) + encodedSize(c.Def, leaf.Def),
	}
	for n := leaf; n.Parent != nil; n = n.Parent {
		step := PathStep{Name: n.Name, Repetition: dremel.RepetitionNames[n.Repetition], Rep: int(n.Rep), Def: int(n.Def)}
		out.Path = append([]PathStep{step}, out.Path...)
	}
	record := 0
	for i := range c.Def {
		if c.Rep[i] == 0 {
			record++
		}
		e := LevelEntry{Rep: int(c.Rep[i]), Def: int(c.Def[i]), Record: record}
		if !c.Values.IsNull(i) {
			e.Value = new(leaf.Type.Format(c.Values.Value(i)))
		}
		e.explain(out.Path)
		out.Entries = append(out.Entries, e)
	}
	return out
}

func encodedSize(levels []uint8, highest uint8) int {
	if highest == 0 {
		return 0
	}
	wide := make([]uint32, len(levels))
	for i, level := range levels {
		wide[i] = uint32(level)
	}
	return len(encoding.AppendHybrid(nil, wide, bits.Len8(highest)))
}
