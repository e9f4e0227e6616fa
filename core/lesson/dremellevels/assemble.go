package dremellevels

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/dremel"
	"github.com/scanlab/scanlab/core/engine/phrase"
)

// AssemblyStep is the use of one entry.
type AssemblyStep struct {
	Column int `json:"column"`
	Entry  int `json:"entry"`
	// Text is what it adds to the JSON of the records, laid out in lines.
	Text string `json:"text"`
	Says string `json:"says"`
}

// assemble puts the records together from all columns but the named ones.
func (s *shredded) assemble(without []string) (steps []AssemblyStep, err error) {
	var positions []int
	var columns []dremel.Column
	root := s.root.Keep(func(leaf *dremel.Node) bool {
		wanted := !slices.Contains(without, columnName(leaf))
		if wanted {
			positions = append(positions, leaf.Column())
			columns = append(columns, s.columns[leaf.Column()])
		}
		return wanted
	})
	if root == nil {
		return nil, phrase.Errorf("every column is left out; read at least one")
	}
	var lines indenter
	a := dremel.Assembler{Took: func(leaf *dremel.Node, entry int, text []byte) {
		column := positions[leaf.Column()]
		steps = append(steps, AssemblyStep{
			Column: column,
			Entry:  entry,
			Text:   lines.add(text),
			Says:   s.Columns[column].describeStep(entry),
		})
	}}
	a.Start(root, columns)
	for range s.Records {
		text, err := a.Append(nil)
		if err != nil {
			return nil, err
		}
		steps[len(steps)-1].Text += lines.add(text) + "\n"
		lines = indenter{}
	}
	return steps, nil
}

func (c *LeafColumn) describeStep(entry int) string {
	e := c.Entries[entry]
	where := phrase.F("Repetition level 0: it belongs to record %d.", e.Record)
	if e.Rep > 0 {
		where = phrase.F("Repetition level %d: it belongs to a new %s.", e.Rep, c.Path[e.Repeats].Name)
	}
	switch {
	case e.Value != nil:
		return phrase.F("%s Definition level %d, the highest: write the value %s.", where, e.Def, *e.Value)
	case c.Path[e.Present].Repetition == dremel.RepetitionNames[dremel.Repeated]:
		return phrase.F("%s Definition level %d: %s is empty.", where, e.Def, c.Path[e.Present].Name)
	}
	return phrase.F("%s Definition level %d: %s is null.", where, e.Def, c.Path[e.Present].Name)
}

// indenter adds spaces and line ends to one record's JSON as it grows. A line holds a field of the record, or an object in a list.
type indenter struct {
	done, depth     int
	quoted, escaped bool
}

// add returns the part of text that is new.
func (l *indenter) add(text []byte) string {
	var out []byte
	for ; l.done < len(text); l.done++ {
		c := text[l.done]
		if !l.quoted && c == '{' && l.depth > 0 && text[l.done-1] != ':' {
			out = append(out, "\n"+strings.Repeat(" ", l.depth+1)...)
		}
		out = append(out, c)
		switch {
		case l.escaped:
			l.escaped = false
		case l.quoted:
			l.escaped = c == '\\'
			l.quoted = c != '"'
		case c == '"':
			l.quoted = true
		case c == '{' || c == '[':
			l.depth++
		case c == '}' || c == ']':
			l.depth--
		case c == ',' && l.depth == 1:
			out = append(out, "\n "...)
		case c == ',' || c == ':':
			out = append(out, ' ')
		}
	}
	return string(out)
}
