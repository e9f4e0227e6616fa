package spell

import (
	"strconv"
	"strings"
	"time"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/table"
)

// Doubt is an error that a read option settles.
type Doubt struct {
	Message string
	// Choices holds options, such as "dates=dmy", any one of which would settle it.
	Choices []string
}

func (d *Doubt) Error() string { return d.Message }

// Ask returns a Doubt.
func Ask(message string, choices ...string) error { return &Doubt{message, choices} }

// Column is a column whose type is being worked out. A Type that is set beforehand is kept.
type Column struct {
	table.Field
	Spelling
	Guess
}

// Context is what is known besides the cells.
type Context struct {
	Decimal string // "point", "comma", or "" to go by the cells.
	Dates   string // "dmy", "mdy", "text", or "".
	Century int    // See Spelling.
	// Separator is that of a CSV file, and otherwise 0.
	Separator byte
	// BareHeader and BareValues say that the file does not put everything in quotes, so quotes may mark text.
	BareHeader, BareValues bool
	// QuotesMarkText is set where the file says that they do.
	QuotesMarkText bool
}

// settler decides the columns of one input together, since one may show what another leaves open.
type settler struct {
	Context
	points, orders [2]bool // The readings that some column needs.
	cautions       []source.Fact
	commas, groups []string
	ordered        [2][]string
}

// Settle sets the type and spelling of each column. Its notes say how values are
// spelled, and its cautions where a column may not be what a user expects.
func Settle(columns []*Column, context Context) (notes, cautions []source.Fact, err error) {
	s := &settler{Context: context}
	for _, c := range columns {
		if _, fits, misfits := c.majority(); fits > 0 && misfits == 0 && !s.markedText(c) {
			for k := range 2 {
				s.points[k] = s.points[k] || c.points[k].misfit == nil && c.points[1-k].misfit != nil && (k == 0 || c.points[k].scales > 1)
				s.orders[k] = s.orders[k] || c.orders[k].misfit == nil && c.orders[1-k].misfit != nil
			}
		}
	}
	for _, c := range columns {
		if err := s.settle(c); err != nil {
			return nil, nil, err
		}
	}
	list := func(name string, columns []string) {
		if len(columns) > 0 {
			notes = append(notes, source.Fact{Name: name, Value: List(columns)})
		}
	}
	list(phrase.T("Decimal comma"), s.commas)
	list(phrase.T("Grouped digits"), s.groups)
	list(phrase.T("Day before month"), s.ordered[DayFirst])
	list(phrase.T("Month before day"), s.ordered[MonthFirst])
	return notes, s.cautions, nil
}

// List joins the first few names, and counts the rest.
func List(names []string) string {
	const listed = 6
	if len(names) > listed {
		return phrase.F("%s and %s more", strings.Join(names[:listed], ", "), phrase.Count(len(names)-listed))
	}
	return strings.Join(names, ", ")
}

// note tells of a column. Finding a line takes a pass over the file, so only the first notes give one.
func (s *settler) note(c *Column, what string, e *Example) {
	value := phrase.F("%s, such as %q", what, e.Text)
	if len(s.cautions) < 4 {
		value = phrase.F("%s, such as %q on %s", what, e.Text, e.Where())
	}
	s.cautions = append(s.cautions, source.Fact{Name: phrase.F("Column %s", c.Name), Value: value})
}

func (s *settler) markedText(c *Column) bool {
	if c.verbatim || s.QuotesMarkText && c.marks&Bare == 0 {
		return true
	}
	return s.BareHeader && c.marks&Bare == 0 && (s.BareValues && c.quotedAtWill || c.padded) && (c.counts[Stamp] == 0 || c.respelled)
}

func (s *settler) settle(c *Column) (err error) {
	class, fits, misfits := c.majority()
	given, guessed := c.Type, table.Of(table.Text)
	c.Spelling = Spelling{DecimalComma: s.Decimal == "comma", Order: Order(table.Bit[uint8](s.Dates == "mdy"))}
	c.Century = s.Century
	switch {
	case c.malformed != nil:
		return phrase.Errorf("%s: the value of key %q is %s, which is not valid JSON", c.malformed.Where(), c.Name, c.malformed.Text)
	case given.Kind == table.Text:
	case c.freeJSON:
		guessed = table.Of(table.JSON)
	case c.marks&Nested != 0:
		guessed, c.Loose = c.nestedType(), true
	case given.Kind != table.Null && misfits > 0:
	case c.infinities > 0 && class != Stamp:
	case c.counts[Code] > 0 && c.counts[Words] == 0:
		s.note(c, phrase.T("kept as text, because it holds codes"), c.first[Code])
	case misfits > 0:
		for other := Number; other < classes && fits > misfits; other++ {
			if other != class && c.first[other] != nil {
				s.note(c, phrase.T("read as text, because some values are not like the rest"), c.first[other])
				break
			}
		}
	case s.markedText(c):
	case class == Number:
		guessed, err = s.settleNumbers(c)
	case class == Stamp && s.Dates != "text":
		guessed, err = s.settleStamps(c)
	case class == Clock && s.Dates != "text":
		guessed = table.Type{Kind: table.Time, Scale: 6 + 3*table.Bit[uint8](c.nanos)}
	case class == Truth:
		guessed = table.Of(table.Bool)
	}
	if given.Kind == table.Null {
		c.Type = guessed
	}
	if c.nullWords > 0 && c.Type.Lane() != table.BytesLane {
		s.note(c, phrase.N(c.nullWords, "%s value is read as null", "%s values are read as null"), c.firstNullWord)
	}
	return err
}

// choose picks one of two readings: the one asked for, the only one that fits,
// or the one that other columns need. It returns -1 where nothing tells.
func choose(asked [2]bool, readings [2]reading, needed [2]bool) int {
	fitting := [2]bool{readings[0].misfit == nil, readings[1].misfit == nil}
	for _, evidence := range [][2]bool{asked, fitting, needed} {
		if evidence[0] != evidence[1] {
			return table.Bit[int](evidence[1])
		}
	}
	return -1
}

func (s *settler) settleNumbers(c *Column) (table.Type, error) {
	k := choose([2]bool{s.Decimal == "point" || s.Separator == 0, s.Decimal == "comma" && s.Separator != 0},
		[2]reading{c.points[0].reading, c.points[1].reading}, s.points)
	if k < 0 && c.torn != nil && c.points[0].misfit == nil && (s.Separator == ';' || strings.Contains(c.torn.Text, ",")) {
		return table.Type{}, Ask(phrase.F("%s: in column %q, the mark in %q may be a decimal mark or may group thousands; set the read option decimal=point or decimal=comma",
			c.torn.Where(), c.Name, c.torn.Text), "decimal=point", "decimal=comma")
	}
	k = max(k, 0)
	n := &c.points[k]
	switch {
	case n.misfit != nil:
		s.note(c, phrase.T("read as text, because some values have another decimal mark"), n.misfit)
		return table.Of(table.Text), nil
	case k == 1 && s.Decimal == "" && c.points[0].misfit != nil && (!s.points[1] && s.Separator != ';' || s.points[0] && s.Separator == ','):
		// In a file that shows no other sign of a decimal comma, 192.168.100.200 is an address and "1,2" a list.
		return table.Of(table.Text), nil
	}
	t := n.typeOf()
	if t.IsFloat() && n.traits&exponent == 0 && (n.longInteger || n.scales&(n.scales-1) == 0) && n.digits() > table.MaxPrecision {
		s.note(c, phrase.T("kept as text, because no type of number holds all the digits of its values"), c.first[Number])
		return table.Of(table.Text), nil
	}
	c.DecimalComma = k == 1
	if t.Kind != table.Text && c.DecimalComma && n.scales > 1 {
		s.commas = append(s.commas, c.Name)
	}
	if t.Kind != table.Text && n.traits&grouped != 0 {
		s.groups = append(s.groups, c.Name)
	}
	return t, nil
}

func (s *settler) settleStamps(c *Column) (table.Type, error) {
	k := choose([2]bool{s.Dates == "dmy", s.Dates == "mdy"}, c.orders, s.orders)
	if k < 0 && c.torn != nil && c.orders[0].misfit == nil {
		return table.Type{}, Ask(phrase.F("%s: in column %q, the date %q may have the day first or the month first; set the read option dates=dmy or dates=mdy, or dates=text to leave it as it is",
			c.torn.Where(), c.Name, c.torn.Text), "dates=dmy", "dates=mdy", "dates=text")
	}
	c.Order = Order(max(k, 0))
	switch misfit := c.orders[c.Order].misfit; {
	case misfit != nil:
		s.note(c, phrase.T("read as text, because some dates have day and month in another order"), misfit)
		return table.Of(table.Text), nil
	case c.torn != nil || c.orders[1-c.Order].misfit != nil:
		s.ordered[c.Order] = append(s.ordered[c.Order], c.Name)
	}
	if err := s.checkCentury(c); err != nil {
		return table.Type{}, err
	}
	if !c.timed {
		return table.Of(table.Date), nil
	}
	t := table.Type{Kind: table.Timestamp, Scale: 6, UTC: c.zoned}
	if c.nanos && c.far == nil {
		t.Scale = 9
	} else if c.nanos && c.Type.Kind == table.Null {
		s.note(c, phrase.F("nanoseconds don't reach %q, so digits past microseconds are cut from values", c.far.Text), c.firstNanos)
	}
	return t, nil
}

// checkCentury asks about a two-digit year that lands far ahead. It may be a date of birth, or the end of a loan.
func (s *settler) checkCentury(c *Column) error {
	const yearsAhead = 10
	now := time.Now().Year()
	if s.Century != 0 || c.latestShortYear <= now+yearsAhead {
		return nil
	}
	past, future := "century="+strconv.Itoa(now-99), "century="+strconv.Itoa(now-now%100)
	return Ask(phrase.F("%s: in column %q, the date %q may lie in %d or in %d; set the read option %s if no date lies after this year, "+
		"%s if all lie in this century, or dates=text to leave them as they are",
		c.latestShortDate.Where(), c.Name, c.latestShortDate.Text, c.latestShortYear-100, c.latestShortYear, past, future),
		past, future, "dates=text")
}
