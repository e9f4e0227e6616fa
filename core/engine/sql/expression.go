package sql

import (
	"maps"
	"slices"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// How tightly each operator binds, loosest first.
const (
	bindsOr = iota + 1
	bindsAnd
	bindsNot
	bindsIs
	bindsComparison
	bindsMatch
	bindsSum
	bindsProduct
	bindsSign
	bindsCast
)

var precedence = map[string]int{
	"OR": bindsOr, "AND": bindsAnd, "IS": bindsIs,
	"=": bindsComparison, "==": bindsComparison, "<>": bindsComparison, "!=": bindsComparison,
	"<": bindsComparison, "<=": bindsComparison, ">": bindsComparison, ">=": bindsComparison,
	"NOT": bindsMatch, "BETWEEN": bindsMatch, "IN": bindsMatch, "LIKE": bindsMatch,
	"+": bindsSum, "-": bindsSum, "*": bindsProduct, "/": bindsProduct, "%": bindsProduct, "::": bindsCast,
}

func (p *parser) expression() *Expr { return p.tighterThan(0) }

// tighterThan reads an expression whose operators all bind more tightly than floor.
func (p *parser) tighterThan(floor int) *Expr {
	p.nesting++
	if p.nesting > MaxDepth {
		p.tooDeep(p.peek().Place)
	}
	left := p.prefix()
	for precedence[p.peek().upper] > floor {
		left = p.infix(left)
	}
	p.nesting--
	return left
}

func (p *parser) tooDeep(at Place) {
	p.fail(at, phrase.F("expressions nest more than %d levels deep", MaxDepth))
}

// placeFrom returns the text from start to the end of the last token read.
func (p *parser) placeFrom(start int) Place {
	return Place{start, max(start, p.tokens[max(0, p.at-1)].End)}
}

// node makes the expression whose text ends with the last token read.
func (p *parser) node(kind Kind, start int, args ...*Expr) *Expr {
	e := &Expr{Place: p.placeFrom(start), Kind: kind, Args: args}
	for _, arg := range args {
		e.depth = max(e.depth, arg.depth+1)
	}
	if e.depth > MaxDepth {
		p.tooDeep(e.Place)
	}
	return e
}

func (p *parser) textNode(kind Kind, text string, start int, args ...*Expr) *Expr {
	e := p.node(kind, start, args...)
	e.Text = text
	return e
}

func (p *parser) infix(left *Expr) *Expr {
	op := p.next().upper
	level := precedence[op]
	switch level {
	case bindsOr, bindsAnd:
		terms := []*Expr{left, p.tighterThan(level)}
		for p.accept(op) {
			terms = append(terms, p.tighterThan(level))
		}
		if op == "OR" {
			return p.node(Or, left.Start, terms...)
		}
		return p.node(And, left.Start, terms...)
	case bindsIs:
		negated := p.accept("NOT")
		p.expect("NULL")
		return p.negatedIf(negated, p.node(IsNull, left.Start, left))
	case bindsComparison:
		op = strings.NewReplacer("==", "=", "!=", "<>").Replace(op)
		return p.textNode(Comparison, op, left.Start, left, p.tighterThan(level))
	case bindsMatch:
		if op != "NOT" {
			return p.match(op, left)
		}
		if next := p.peek().upper; precedence[next] != bindsMatch || next == "NOT" {
			p.unexpected(phrase.T("BETWEEN, IN or LIKE"), "BETWEEN", "LIKE")
		}
		return p.negatedIf(true, p.match(p.next().upper, left))
	case bindsCast:
		return p.cast(left.Start, left, p.typeName())
	default:
		return p.textNode(Arithmetic, op, left.Start, left, p.tighterThan(level))
	}
}

func (p *parser) negatedIf(negated bool, e *Expr) *Expr {
	if negated {
		return p.node(Not, e.Start, e)
	}
	return e
}

func (p *parser) match(op string, left *Expr) *Expr {
	switch op {
	case "BETWEEN":
		low := p.tighterThan(bindsMatch)
		p.expect("AND")
		return p.node(Between, left.Start, left, low, p.tighterThan(bindsMatch))
	case "IN":
		p.expect("(")
		args := append([]*Expr{left}, list(p, p.expression)...)
		p.expect(")")
		return p.node(In, left.Start, args...)
	}
	return p.node(Like, left.Start, left, p.tighterThan(bindsMatch))
}

func (p *parser) prefix() *Expr {
	t, after := p.peek(), p.ahead(1)
	switch {
	case t.kind == number:
		return p.textNode(Number, strings.ReplaceAll(p.next().value, "_", ""), t.Start)
	case t.kind == text:
		return p.textNode(String, p.next().value, t.Start)
	case p.accept("TRUE"), p.accept("FALSE"):
		return p.textNode(Bool, strings.ToLower(t.value), t.Start)
	case p.accept("NULL"):
		return p.node(Null, t.Start)
	case p.accept("NOT"):
		return p.node(Not, t.Start, p.tighterThan(bindsNot))
	case p.accept("-"):
		return p.node(Negate, t.Start, p.tighterThan(bindsSign))
	case p.accept("+"):
		return p.tighterThan(bindsSign)
	case p.accept("("):
		e := p.expression()
		p.expect(")")
		e.Place = p.placeFrom(t.Start)
		return e
	case p.accept("CAST"):
		p.expect("(")
		arg := p.expression()
		p.expect("AS")
		to := p.typeName()
		p.expect(")")
		return p.cast(t.Start, arg, to)
	case t.upper == "SELECT":
		p.fail(t.Place, phrase.T("Scanlab's SQL has no subqueries"))
	case t.upper == "INTERVAL" && (after.kind == text || after.kind == number):
		p.fail(t.Place, phrase.T("Scanlab's SQL has no INTERVAL; add a number of days to a date instead"))
	case typeNames[t.upper] != types.Type{} && after.kind == text:
		to := p.typeName()
		return p.cast(t.Start, p.prefix(), to)
	case isName(t) && t.kind == word && after.upper == "(":
		return p.call()
	case isName(t):
		return p.column()
	case slices.Contains(keywords, t.upper) && followsColumn(after):
		p.suggest(t.Place, phrase.F("%s is a keyword; a column with that name needs double quotes", t.upper), Name(t.value))
	default:
		p.unexpected(phrase.T("a column or a value"))
	}
	return p.node(Null, t.Start)
}

// followsColumn reports whether a token suggests that the word before it was meant as a column's name.
func followsColumn(t token) bool {
	return t.upper == "," || t.upper == "FROM" || precedence[t.upper] == bindsComparison
}

func (p *parser) column() *Expr {
	first := p.next()
	path := []string{first.value}
	for p.accept(".") {
		if kind := p.peek().kind; kind != word && kind != quotedName {
			p.unexpected(phrase.T("a field's name"))
		}
		path = append(path, p.next().value)
	}
	e := p.node(Column, first.Start)
	e.Path = path
	return e
}

func (p *parser) call() *Expr {
	name := p.next()
	if name.upper == "EXTRACT" {
		p.fail(name.Place, phrase.T("Scanlab's SQL has no EXTRACT; write year(column), month(column), day(column) or hour(column)"))
	}
	p.expect("(")
	var args []*Expr
	distinct := p.accept("DISTINCT")
	first := p.peek()
	if p.accept("*") {
		args = []*Expr{p.node(Star, first.Start)}
	} else if first.upper != ")" {
		args = list(p, p.expression)
	}
	p.expect(")")
	e := p.textNode(Call, strings.ToLower(name.value), name.Start, args...)
	e.Distinct = distinct
	return e
}

func (p *parser) cast(start int, arg *Expr, to types.Type) *Expr {
	e := p.node(Cast, start, arg)
	e.Type = to
	return e
}

func (p *parser) typeName() types.Type {
	name := p.peek()
	to, known := typeNames[name.upper]
	if !known {
		p.unexpected(phrase.T("a type, such as BIGINT, DOUBLE, VARCHAR or DATE"), slices.Sorted(maps.Keys(typeNames))...)
	}
	p.next()
	switch {
	case to.Kind == types.Float64:
		p.accept("PRECISION")
	case to.Kind == types.Text && p.accept("("):
		p.wholeNumber() // As in DuckDB, a length sets no limit.
		p.expect(")")
	case to.Kind == types.Decimal && p.accept("("):
		precision, scale := p.wholeNumber(), int64(0)
		if p.accept(",") {
			scale = p.wholeNumber()
		}
		p.expect(")")
		if precision < 1 || precision > types.MaxPrecision || scale > precision {
			message := phrase.F("a decimal has 1 to %d digits, and its scale is at most that number", types.MaxPrecision)
			p.fail(p.placeFrom(name.Start), message)
		}
		return types.DecimalOf(int(precision), int(scale))
	}
	return to
}
