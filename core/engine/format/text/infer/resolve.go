package infer

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/types"
)

// Column is a column whose type is being worked out. A Type that is set beforehand is kept.
type Column struct {
	types.Field
	Notation
	Evidence
}

// Context is what is known besides the cells.
type Context struct {
	Decimal string // "point", "comma", or "" to go by the cells.
	Dates   string // "dmy", "mdy", "text", or "".
	Century int    // See Notation.
	// ZoneOffset is the zone of times that name none, in seconds ahead of UTC. It is nil if the user gave none.
	ZoneOffset *int
	// Separator is that of a CSV file, and otherwise 0.
	Separator byte
	// BareHeader and BareValues say that the file does not put everything in quotes, so quotes may mark text.
	BareHeader, BareValues bool
	// QuotesMarkText is set where the file says that they do.
	QuotesMarkText bool
	// MayLackMark is set for a CSV header in which Scanlab's first release had no way to say so.
	MayLackMark bool
}

// resolver decides the columns of one input together, since one column may show what another leaves open.
type resolver struct {
	Context
	decimalMarks, orders [2]bool // The readings that some column needs.
	cautions             []source.Fact

	// The names of the columns that have a decimal comma, grouped digits, and dates in each order.
	commas, groups []string
	ordered        [2][]string
}

// Resolve sets the type and notation of each column. Its notes say how values are
// written, and its cautions where a column may not be what a user expects.
func Resolve(columns []*Column, context Context) (notes, cautions []source.Fact, err error) {
	s := &resolver{Context: context}
	for _, c := range columns {
		if _, fits, mismatches := c.majority(); fits > 0 && mismatches == 0 && !s.markedText(c) {
			s.addNeeds(c)
		}
	}
	for _, c := range columns {
		if err := s.resolve(c); err != nil {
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

// addNeeds records the decimal mark and the date order that a column needs, because its cells rule out the other one.
func (s *resolver) addNeeds(c *Column) {
	for k := range 2 {
		onlyThisMark := c.decimalMarks[k].counterexample == nil && c.decimalMarks[1-k].counterexample != nil
		if onlyThisMark && (k == 0 || c.decimalMarks[k].scales > 1) {
			s.decimalMarks[k] = true
		}
		if c.orders[k].counterexample == nil && c.orders[1-k].counterexample != nil {
			s.orders[k] = true
		}
	}
}

// note adds a caution about a column. Finding a line takes a pass over the file, so only the first few cautions name one.
func (s *resolver) note(c *Column, what string, e *Example) {
	value := phrase.F("%s, such as %q", what, e.Text)
	if len(s.cautions) < 4 {
		value = phrase.F("%s, such as %q on %s", what, e.Text, e.Where())
	}
	s.cautions = append(s.cautions, source.Fact{Name: phrase.F("Column %s", c.Name), Value: value})
}

// markedText reports whether the file's quotes or marks say that a column is text, whatever its cells look like.
func (s *resolver) markedText(c *Column) bool {
	if c.verbatim || s.QuotesMarkText && c.forms&Bare == 0 {
		return true
	}
	return s.BareHeader && c.forms&Bare == 0 && (s.BareValues && c.needlessQuotes || c.padded) && (c.counts[DateTime] == 0 || c.notISO)
}

func (s *resolver) resolve(c *Column) (err error) {
	class, fits, mismatches := c.majority()
	given, guessed := c.Type, types.Of(types.Text)
	c.Notation = Notation{DecimalComma: s.Decimal == "comma", Century: s.Century}
	if s.Dates == "mdy" {
		c.Order = MonthFirst
	}
	switch {
	case c.malformed != nil:
		return phrase.Errorf("%s: the value of key %q is %s, which is not valid JSON", c.malformed.Where(), c.Name, c.malformed.Text)
	case given.Kind == types.Text:
	case c.freeJSON:
		guessed = types.Of(types.JSON)
	case c.forms&Nested != 0:
		guessed, c.Loose = c.nestedType(), true
	case given.Kind != types.Null && mismatches > 0:
	case c.infinities > 0 && class != DateTime:
	case c.counts[Code] > 0 && c.counts[Words] == 0:
		s.note(c, phrase.T("kept as text, because it holds codes"), c.first[Code])
	case mismatches > 0:
		for other := Number; other < classes && fits > mismatches; other++ {
			if other != class && c.first[other] != nil {
				s.note(c, phrase.T("read as text, because some values are not like the rest"), c.first[other])
				break
			}
		}
	case s.markedText(c):
	case class == Number:
		guessed, err = s.resolveNumbers(c)
	case class == DateTime && s.Dates != "text":
		guessed, err = s.resolveDates(c)
	case class == TimeOfDay && s.Dates != "text":
		guessed = types.Type{Kind: types.Time, Scale: 6}
		if c.nanos {
			guessed.Scale = 9
		}
	case class == Boolean:
		guessed = types.Of(types.Bool)
	}
	if given.Kind == types.Null {
		c.Type = guessed
	}
	if s.ZoneOffset != nil && c.Type.UTC {
		c.ZoneOffset = *s.ZoneOffset
	}
	if c.nullWords > 0 && c.Type.Lane() != types.BytesLane {
		s.note(c, phrase.N(c.nullWords, "%s value is read as null", "%s values are read as null"), c.firstNullWord)
	}
	return err
}

// choose picks one of two readings: the one asked for, the only one that fits,
// or the one that other columns need. It returns -1 where nothing tells.
func choose(asked [2]bool, readings [2]reading, needed [2]bool) int {
	fitting := [2]bool{readings[0].counterexample == nil, readings[1].counterexample == nil}
	for _, evidence := range [][2]bool{asked, fitting, needed} {
		if evidence[0] != evidence[1] {
			return slices.Index(evidence[:], true)
		}
	}
	return -1
}

func (s *resolver) resolveNumbers(c *Column) (types.Type, error) {
	k := choose([2]bool{s.Decimal == "point" || s.Separator == 0, s.Decimal == "comma" && s.Separator != 0},
		[2]reading{c.decimalMarks[0].reading, c.decimalMarks[1].reading}, s.decimalMarks)
	if k < 0 && c.ambiguous != nil && c.decimalMarks[0].counterexample == nil &&
		(s.Separator == ';' || strings.Contains(c.ambiguous.Text, ",")) {
		return types.Type{}, Ask(phrase.F("%s: in column %q, the mark in %q may be a decimal mark or may group thousands; "+
			"set the read option decimal=point or decimal=comma",
			c.ambiguous.Where(), c.Name, c.ambiguous.Text), "decimal=point", "decimal=comma")
	}
	k = max(k, 0)
	n := &c.decimalMarks[k]
	switch {
	case n.counterexample != nil:
		s.note(c, phrase.T("read as text, because some values have another decimal mark"), n.counterexample)
		return types.Of(types.Text), nil
	case k == 1 && s.Decimal == "" && c.decimalMarks[0].counterexample != nil &&
		(!s.decimalMarks[1] && s.Separator != ';' || s.decimalMarks[0] && s.Separator == ','):
		// In a file that shows no other sign of a decimal comma, 192.168.100.200 is an address and "1,2" a list.
		return types.Of(types.Text), nil
	}
	t := n.typeOf()
	if t.IsFloat() && n.traits&exponent == 0 && (n.longInteger || n.scales&(n.scales-1) == 0) && n.digits() > types.MaxPrecision {
		s.note(c, phrase.T("kept as text, because no type of number holds all the digits of its values"), c.first[Number])
		return types.Of(types.Text), nil
	}
	c.DecimalComma = k == 1
	if t.Kind != types.Text && c.DecimalComma && n.scales > 1 {
		s.commas = append(s.commas, c.Name)
	}
	if t.Kind != types.Text && n.traits&grouped != 0 {
		s.groups = append(s.groups, c.Name)
	}
	return t, nil
}

func (s *resolver) resolveDates(c *Column) (types.Type, error) {
	k := choose([2]bool{s.Dates == "dmy", s.Dates == "mdy"}, c.orders, s.orders)
	if k < 0 && c.ambiguous != nil && c.orders[0].counterexample == nil {
		return types.Type{}, Ask(phrase.F("%s: in column %q, the date %q may have the day first or the month first; "+
			"set the read option dates=dmy or dates=mdy, or dates=text to leave it as it is",
			c.ambiguous.Where(), c.Name, c.ambiguous.Text), "dates=dmy", "dates=mdy", "dates=text")
	}
	c.Order = Order(max(k, 0))
	switch counterexample := c.orders[c.Order].counterexample; {
	case counterexample != nil:
		s.note(c, phrase.T("read as text, because some dates have day and month in another order"), counterexample)
		return types.Of(types.Text), nil
	case c.ambiguous != nil || c.orders[1-c.Order].counterexample != nil:
		s.ordered[c.Order] = append(s.ordered[c.Order], c.Name)
	}
	if err := s.checkCentury(c); err != nil {
		return types.Type{}, err
	}
	if !c.hasTime {
		return types.Of(types.Date), nil
	}
	if c.withZone != nil && c.withoutZone != nil && s.ZoneOffset == nil && c.Type.Kind == types.Null {
		return s.resolveMixedZones(c)
	}
	t := types.Type{Kind: types.Timestamp, Scale: 6, UTC: c.withZone != nil}
	if c.nanos && c.beyondNanos == nil {
		t.Scale = 9
	} else if c.nanos && c.Type.Kind == types.Null {
		s.note(c, phrase.F("nanoseconds don't reach %q, so digits past microseconds are cut from values", c.beyondNanos.Text), c.firstNanos)
	}
	return t, nil
}

// resolveMixedZones asks about a column in which only some times name a zone. The others may be in UTC, or in any zone.
func (s *resolver) resolveMixedZones(c *Column) (types.Type, error) {
	if s.MayLackMark && c.forms&Bare == 0 {
		// Scanlab quotes text and never timestamps, so this may be its own column of text.
		s.note(c, phrase.T("kept as text, because it mixes times with and without a zone"), c.withoutZone)
		return types.Of(types.Text), nil
	}
	message := phrase.F("%s: in column %q, %q names no time zone, but %q on %s does; set the read option zone=utc, "+
		"or an offset such as zone=+02:00, for the times that name none, or dates=text to leave them as they are",
		c.withoutZone.Where(), c.Name, c.withoutZone.Text, c.withZone.Text, c.withZone.Where())
	return types.Type{}, Ask(message, "zone=utc", "dates=text")
}

// checkCentury asks about a two-digit year that lands far ahead. It may be a date of birth, or the end of a loan.
func (s *resolver) checkCentury(c *Column) error {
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
