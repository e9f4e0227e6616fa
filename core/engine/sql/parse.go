package sql

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// parser reads tokens. After its first mistake it stands at the end of the
// text, so every loop stops and only Parse need check for the error.
type parser struct {
	q       *Query
	tokens  []token
	at      int
	nesting int
	mistake *phrase.Mistake
}

// Parse reads one SELECT statement. An error in the text is a *phrase.Mistake.
func Parse(text string) (*Query, error) {
	if len(text) > MaxLength {
		return nil, phrase.Errorf("the query is %s long, and the limit is %s", phrase.Bytes(len(text)), phrase.Bytes(MaxLength))
	}
	if !utf8.ValidString(text) {
		return nil, phrase.Errorf("the query is not UTF-8 text")
	}
	q := &Query{Text: text, Limit: NoLimit}
	tokens, err := lex(q)
	if err != nil {
		return nil, err
	}
	p := parser{q: q, tokens: tokens}
	p.query()
	if p.mistake != nil {
		return nil, p.mistake
	}
	return q, nil
}

func (p *parser) query() {
	if p.peek().kind == end {
		p.fail(p.peek().Place, phrase.T("the query is empty; try SELECT count(*) FROM t"))
	}
	p.expect("SELECT")
	p.q.Distinct = p.accept("DISTINCT")
	p.q.Select = list(p, p.item)
	p.from()
	whereStart := p.peek().Start
	if p.accept("WHERE") {
		p.q.Where = p.expression()
		p.q.WhereClause = p.placeFrom(whereStart)
	}
	if p.accept("GROUP") {
		p.expect("BY")
		p.q.GroupBy = list(p, p.expression)
	}
	if p.accept("HAVING") {
		p.q.Having = p.expression()
	}
	if p.accept("ORDER") {
		p.expect("BY")
		p.q.OrderBy = list(p, p.order)
	}
	if p.accept("LIMIT") {
		p.q.Limit = p.wholeNumber()
	}
	p.finish()
}

func (p *parser) finish() {
	ended := false
	for p.accept(";") {
		ended = true
	}
	t := p.peek()
	switch {
	case t.kind == end:
	case ended:
		p.fail(t.Place, phrase.T("give one query at a time"))
	case slices.Contains([]string{"WHERE", "GROUP", "HAVING", "ORDER"}, t.upper):
		p.fail(t.Place, phrase.F("%s is out of place; the order is SELECT, FROM, WHERE, GROUP BY, HAVING, ORDER BY, LIMIT", t.upper))
	default:
		p.unexpected(phrase.T("the end of the query"), "WHERE", "GROUP", "HAVING", "ORDER", "LIMIT", "AND", "OR", "BETWEEN", "LIKE", "DESC")
	}
}

func list[T any](p *parser, one func() T) []T {
	items := []T{one()}
	for p.accept(",") {
		items = append(items, one())
	}
	return items
}

func (p *parser) item() Item {
	start := p.peek().Start
	if p.peek().upper == "T" && p.ahead(1).upper == "." && p.ahead(2).upper == "*" {
		p.at += 2
	}
	if p.accept("*") {
		return Item{Expr: p.node(Star, start)}
	}
	item := Item{Expr: p.expression()}
	if p.accept("AS") {
		if t := p.peek(); t.kind != word && t.kind != quotedName || t.upper == "FROM" {
			p.unexpected(phrase.T("a name for the column"))
		}
		item.Alias = p.next().value
	} else if t := p.peek(); isName(t) && !slices.Contains(unsupportedAfter, t.upper) && !p.misspeltFrom() {
		item.Alias = p.next().value
	}
	return item
}

// misspeltFrom keeps the FORM of "SELECT a FORM t" from being taken as an alias.
func (p *parser) misspeltFrom() bool {
	return p.ahead(1).upper == "T" && phrase.Nearest(p.peek().value, []string{"FROM"}) != ""
}

func (p *parser) from() {
	p.expect("FROM")
	t := p.peek()
	switch {
	case t.upper == "(":
		p.fail(t.Place, phrase.T("Scanlab's SQL has no subqueries"))
	case t.kind == end || reserved(t.upper):
		p.unexpected(phrase.T("the table's name, t"))
	case t.kind == text || !strings.EqualFold(t.value, "t"):
		p.suggest(t.Place, phrase.T("the table is always called t"), "t")
	}
	p.next()
	if p.peek().upper == "," {
		p.fail(p.peek().Place, phrase.T("a query reads one table; Scanlab's SQL has no joins"))
	}
}

func (p *parser) order() Order {
	o := Order{Expr: p.expression()}
	o.Descending = !p.accept("ASC") && p.accept("DESC")
	if p.accept("NULLS") {
		o.NullsFirst = p.accept("FIRST")
		if !o.NullsFirst {
			p.expect("LAST")
		}
	}
	return o
}

func (p *parser) wholeNumber() int64 {
	n, err := strconv.ParseInt(strings.ReplaceAll(p.peek().value, "_", ""), 10, 64)
	if p.peek().kind != number || err != nil {
		p.unexpected(phrase.T("a whole number"))
	}
	p.next()
	return n
}

func isName(t token) bool { return t.kind == quotedName || t.kind == word && !reserved(t.upper) }

func (p *parser) peek() token { return p.ahead(0) }

func (p *parser) ahead(n int) token { return p.tokens[min(p.at+n, len(p.tokens)-1)] }

func (p *parser) next() token {
	t := p.peek()
	p.at = min(p.at+1, len(p.tokens)-1)
	return t
}

func (p *parser) accept(upper string) bool {
	found := p.peek().upper == upper
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(upper string) {
	if !p.accept(upper) {
		p.unexpected(upper, upper)
	}
}

// unexpected fails at the next token, which may be a misspelling of one of the likely words.
func (p *parser) unexpected(wanted string, likely ...string) {
	t := p.peek()
	found := p.q.Source(t.Place)
	near := phrase.Nearest(t.upper, likely)
	switch {
	case t.kind == end:
		p.fail(t.Place, phrase.F("the query ends where it needs %s", wanted))
	case t.upper == "ILIKE":
		p.fail(t.Place, phrase.T("Scanlab's SQL has no ILIKE; write lower(column) LIKE 'pattern'"))
	case slices.Contains(unsupported, t.upper), slices.Contains(unsupportedAfter, t.upper), t.upper == "||", t.upper == "//":
		p.fail(t.Place, phrase.F("Scanlab's SQL has no %s", t.upper))
	case t.kind == word && len(near) > 1 && near != t.upper && !reserved(t.upper):
		p.suggest(t.Place, phrase.F("%s has no meaning here; did you mean %s?", found, near), near)
	default:
		p.fail(t.Place, phrase.F("expected %s, but found %s", wanted, found))
	}
}

func (p *parser) fail(at Place, message string) { p.suggest(at, message, "") }

func (p *parser) suggest(at Place, message, suggestion string) {
	if p.mistake == nil {
		p.mistake = p.q.Mistake(at, message)
		p.mistake.Suggestion = suggestion
	}
	p.at = len(p.tokens) - 1
}
