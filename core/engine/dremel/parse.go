package dremel

import (
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Parse reads a schema in Parquet's notation, and returns it resolved. An error is a *phrase.Mistake.
//
//	message Document {
//	  required int64 DocId;
//	  optional group Tags (LIST) { repeated string tag; }
//	}
func Parse(text string) (*Node, error) {
	p := &parser{text: text, tokens: append(token().FindAllStringIndex(text, -1), []int{len(text), len(text)})}
	p.oneOf("message")
	root := &Node{Name: p.name()}
	p.fields(root, 1)
	if p.peek() != "" {
		p.fail(phrase.T("the schema has ended, but text follows it"))
	}
	if p.mistake != nil {
		return nil, p.mistake
	}
	return root.Resolve(), nil
}

var (
	token     = phrase.Syntax(`[{}();]|[^\s{}();]+`)
	typeNames = []string{"group", "string", "int32", "int64", "float", "double", "boolean", "date", "timestamp", "binary"}
	// leafKinds follows typeNames. A group has no kind.
	leafKinds = []types.Kind{
		types.Null, types.Text, types.Int32, types.Int64,
		types.Float32, types.Float64, types.Bool, types.Date, types.Timestamp, types.Binary,
	}
)

// parser moves to the end of the text at its first mistake, so that every loop stops.
type parser struct {
	text    string
	tokens  [][]int
	mistake *phrase.Mistake
}

func (p *parser) peek() string { return p.text[p.tokens[0][0]:p.tokens[0][1]] }

func (p *parser) next() string {
	word := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)-1):]
	return word
}

func (p *parser) fail(message string, choices ...string) {
	if p.mistake == nil {
		p.mistake = &phrase.Mistake{Message: message, Text: p.text, Start: p.tokens[0][0], End: p.tokens[0][1]}
		if len(p.peek()) > 1 {
			p.mistake.Suggestion = phrase.Nearest(p.peek(), choices)
		}
	}
	p.tokens = p.tokens[len(p.tokens)-1:]
}

// oneOf reads one of some words, and returns which.
func (p *parser) oneOf(words ...string) int {
	at := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, p.peek()) })
	wanted := strings.Join(words, " | ")
	switch {
	case p.peek() == "":
		p.fail(phrase.F("the schema ends where it needs %s", wanted))
	case at < 0:
		p.fail(phrase.F("expected %s, but found %s", wanted, p.peek()), words...)
	}
	p.next()
	return max(0, at)
}

func (p *parser) name() string {
	if strings.Trim(p.peek(), "{}();") == "" {
		p.fail(phrase.T("a name is missing here"))
	}
	return p.next()
}

func (p *parser) fields(group *Node, depth int) {
	if depth == MaxDepth {
		p.fail(phrase.F("groups nest more than %d levels deep", MaxDepth-1))
	}
	p.oneOf("{")
	if p.peek() == "}" {
		p.fail(phrase.T("a group needs at least one field"))
	}
	names := map[string]bool{}
	for p.peek() != "}" && p.peek() != "" {
		n := &Node{Repetition: Repetition(p.oneOf(RepetitionNames...))}
		n.Type = types.Of(leafKinds[p.oneOf(typeNames...)])
		if names[p.peek()] {
			p.fail(phrase.F("%s already has a field %s", group.Name, p.peek()))
		}
		n.Name = p.name()
		names[n.Name] = true
		group.Children = append(group.Children, n)
		if n.Type.Kind != types.Null {
			p.oneOf(";")
			continue
		}
		if p.peek() == "(" {
			p.next()
			n.Annotation = List + Annotation(p.oneOf("LIST", "MAP"))
			p.oneOf(")")
		}
		p.fields(n, depth+1)
	}
	p.oneOf("}")
	if p.peek() == ";" {
		p.next()
	}
}
