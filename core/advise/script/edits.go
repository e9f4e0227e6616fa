package script

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/types"
)

// edit replaces every match of a regular expression, which means the same to Go, RE2 and Java. \1 is its first group.
type edit struct{ pattern, with string }

var (
	trimText    = edit{`^[ \t]+|[ \t]+$`, ""}
	trimValue   = edit{`^[ \t+]+|[ \t]+$`, ""}
	minusSigns  = []edit{{`^\((.*)\)$`, `-\1`}, {`^(.*)-$`, `-\1`}}
	numberMarks = [][]edit{
		nil,
		{{`,`, ""}},
		{{`,`, "."}},
		{{`[,' \x{A0}\x{202F}\x{2019}]`, ""}},
		{{`[.' \x{A0}\x{202F}\x{2019}]`, ""}, {`,`, "."}},
	}
	dateOrders = []edit{
		{`^(\d{4})[-/.\x{5E74}](\d\d?)[-/.\x{6708}](\d\d?)\x{65E5}?`, `\1-\2-\3`},
		{`^(\d\d?)[-/. ](\d\d?)[-/. ](\d{4}|\d\d)`, `\3-\2-\1`},
		{`^(\d\d?)[-/. ](\d\d?),?[-/. ](\d{4}|\d\d)`, `\3-\1-\2`},
	}
	centuries = [][]edit{
		nil,
		{{`^(\d\d)-`, `20\1-`}},
		{{`^(\d\d)-`, `19\1-`}},
		{{`^(69|[7-9]\d)-`, `19\1-`}, {`^(\d\d)-`, `20\1-`}},
	}
	padDigits = edit{`(^|[- T])(\d)\b`, `\10\2`}
)

// editSequences lists the sequences of edits, the simplest first, that may turn text into something that every engine casts to a type.
func editSequences(t types.Type) [][]edit {
	list := [][]edit{nil, {trimValue}}
	switch {
	case t.Kind == types.Text:
		return [][]edit{nil, {trimText}}
	case t.Kind == types.Time:
		return append(list, []edit{trimValue, padDigits})
	case t.IsNumber():
		for _, signs := range [][]edit{nil, minusSigns} {
			for _, marks := range numberMarks {
				list = append(list, slices.Concat([]edit{trimValue}, marks, signs))
			}
		}
	case t.HasDate():
		for _, months := range [][]edit{nil, monthNames()} {
			for _, order := range dateOrders {
				for _, century := range centuries {
					list = append(list, slices.Concat([]edit{trimValue}, months, []edit{order}, century, []edit{padDigits}))
				}
			}
		}
	}
	return list
}

func monthNames() (edits []edit) {
	for i, name := range strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec") {
		edits = append(edits, edit{`(?i)\b` + name + `[a-z]*`, strconv.Itoa(i + 1)})
	}
	return edits
}

var groupReference = phrase.Syntax(`\\(\d)`)

// replacement returns an edit's new text with each group named by a template, such as "$$$1" for Java's $1.
func (e edit) replacement(template string) string {
	return groupReference().ReplaceAllString(e.with, template)
}

const (
	datePattern  = `\d{4}-\d\d-\d\d`
	clockPattern = `([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?`
)

// The text that all engines cast alike.
var (
	plainBool    = phrase.Syntax(`^(?i:true|false)$`)
	plainInteger = phrase.Syntax(`^-?\d+$`)
	plainDecimal = phrase.Syntax(`^-?\d+(\.\d+)?$`)
	plainFloat   = phrase.Syntax(`^(-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|(?i:nan|-?inf|-?infinity))$`)
	plainDate    = phrase.Syntax(`^` + datePattern + `$`)
	plainTime    = phrase.Syntax(`^` + clockPattern + `$`)
	plainLocal   = phrase.Syntax(`^` + datePattern + `([ T]` + clockPattern + `)?$`)
	plainInstant = phrase.Syntax(`^` + datePattern + `[ T]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[-+]\d\d(:\d\d)?)$`)
)

// isCastable reports whether all engines cast text to the same value of a type.
func isCastable(t types.Type, text string) bool {
	_, fraction, _ := strings.Cut(text, ".")
	fits := len(fraction)-len(strings.TrimLeft(fraction, "0123456789")) <= int(t.Scale)
	switch {
	case t.Kind == types.Text:
		return true
	case t.Kind == types.Bool:
		return plainBool().MatchString(text)
	case t.IsInteger():
		return t.Unit == types.NoUnit && plainInteger().MatchString(text)
	case t.IsFloat():
		return plainFloat().MatchString(text)
	case t.Kind == types.Decimal:
		return fits && plainDecimal().MatchString(text)
	case t.Kind == types.Date:
		return plainDate().MatchString(text)
	case t.Kind == types.Time:
		return fits && plainTime().MatchString(text)
	case t.UTC:
		return fits && plainInstant().MatchString(text)
	}
	return t.Kind == types.Timestamp && fits && plainLocal().MatchString(text)
}

// castText returns the text of a value for an engine's cast.
func castText(t types.Type, v types.Value) string {
	switch {
	case t.Kind == types.Text:
		return v.Bytes
	case t.UTC:
		return t.Format(v) + "Z"
	}
	return t.Format(v)
}

// editFinder finds a sequence of edits that turns every cell of a column into the value that Scanlab read.
type editFinder struct {
	typ types.Type
	// left holds the sequences that no value has ruled out. The first is in use.
	left     [][]edit
	nulls    []string
	compiled map[edit]func(string) string
	// changed is set when values that passed must be tried again.
	changed bool
}

func newEditFinder(t types.Type) *editFinder {
	return &editFinder{typ: t, left: editSequences(t), compiled: map[edit]func(string) string{}}
}

// accept reports whether some remaining sequence turns text into a value.
func (s *editFinder) accept(text string, want types.Value) bool {
	const mostNulls = 30
	switch isNullWord := slices.Contains(s.nulls, text); {
	case isNullWord:
		return want.Null
	case want.Null:
		s.nulls, s.changed = append(s.nulls, text), true
		slices.Sort(s.nulls)
		return len(s.nulls) <= mostNulls
	}
	for len(s.left) > 0 && !s.gives(text, want) {
		s.left, s.changed = s.left[1:], true
	}
	return len(s.left) > 0
}

func (s *editFinder) gives(text string, want types.Value) bool {
	for _, e := range s.left[0] {
		if s.compiled[e] == nil {
			pattern, with := regexp.MustCompile(e.pattern), e.replacement("$${$1}")
			s.compiled[e] = func(text string) string { return pattern.ReplaceAllString(text, with) }
		}
		text = s.compiled[e](text)
	}
	if s.typ.Kind == types.Text {
		return text == want.Bytes
	}
	got, ok := s.typ.Parse([]byte(text))
	return ok && s.typ.Compare(got, want) == 0 && math.Signbit(got.Float) == math.Signbit(want.Float) && isCastable(s.typ, text)
}
