package library

import (
	"regexp"
	"strings"

	"github.com/scanlab/scanlab/core/engine/jsontext"
	"github.com/scanlab/scanlab/core/engine/kernels"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/scan/expr"
	"github.com/scanlab/scanlab/core/engine/scan/expr/library/backtrack"
	"github.com/scanlab/scanlab/core/engine/types"
	"github.com/scanlab/scanlab/core/engine/vector"
)

func regexpFunctions() []expr.Function {
	return []expr.Function{
		scalar("regexp_matches, regexp_like, regexp_contains, rlike", "text, pattern[, options]", bindRegexpTest(false)),
		scalar("regexp_full_match", "text, pattern[, options]", bindRegexpTest(true)),
		scalar("~", "value[, pattern]", bindTilde),
		scalar("~*", "text, pattern", func(c *call) *node { return c.Apply("regexp_matches", c.Args[0], c.Args[1], c.Quoted("i")) }),
		scalar("regexp_extract", "text, pattern[, group[, options]]", bindRegexpExtract),
		scalar("regexp_extract_all", "text, pattern[, group[, options]]", bindRegexpExtractAll),
		scalar("regexp_replace", "text, pattern[, replacement[, options]]", bindRegexpReplace),
		scalar("regexp_split_to_array, string_split_regex, str_split_regex, regexp_split", "text, pattern[, options]", bindRegexpSplit),
		scalar("regexp_count", "text, pattern", func(c *call) *node { return c.Apply("length", c.Apply("regexp_extract_all", c.Args...)) }),
	}
}

func bindTilde(c *call) *node {
	if len(c.Args) == 1 {
		return c.Apply("bitwise_not", c.Args...)
	}
	return c.Apply("regexp_full_match", c.Args...)
}

// matcher compiles the pattern of a call, which is its second argument, whenever it differs from the last one.
type matcher struct {
	flags           string
	literal, global bool
	whole           bool // The pattern must match all of the text.

	pattern  string
	compiled *backtrack.Regexp
}

// newMatcher reads a call's options, which may stand at a position. A constant pattern is checked at once.
func newMatcher(c *call, optionsAt int, whole bool) *matcher {
	m := &matcher{whole: whole}
	options := argumentOr(c, optionsAt, c.Quoted(""))
	for _, option := range c.Fixed(c.Text(options)).Bytes {
		switch option {
		case 'i', 's':
			m.flags += "(?" + string(option) + ")"
		case 'c':
			m.flags += "(?-i)"
		case 'm', 'n', 'p':
			m.flags += "(?-s)"
		case 'l':
			m.literal = true
		case 'g':
			m.global = true
		default:
			c.FailAt(options, phrase.T("the options of a regular expression are the letters c, i, l, s, m, n, p and g"))
		}
	}
	if pattern, isConstant := c.Text(c.Args[1]).Constant(); isConstant {
		if err := m.use([]byte(pattern.Bytes)); err != nil {
			c.FailAt(c.Args[1], err.Error())
		}
	}
	return m
}

func (m *matcher) use(pattern []byte) error {
	if m.compiled != nil && m.pattern == string(pattern) {
		return nil
	}
	const longest = 10_000
	if len(pattern) > longest {
		return phrase.Errorf("a regular expression has at most %s bytes", phrase.Count(longest))
	}
	source := string(pattern)
	if m.literal {
		source = regexp.QuoteMeta(source)
	}
	if m.whole {
		source = `\A(?:` + source + `)\z`
	}
	compiled, err := backtrack.Compile(m.flags + source)
	if err != nil {
		cause := strings.TrimPrefix(err.Error(), "error parsing regexp: ")
		return phrase.Errorf("this is not a regular expression of RE2's syntax: %s", cause)
	}
	m.pattern, m.compiled = string(pattern), compiled
	return nil
}

// make returns the node of a call whose first two arguments are text and a pattern. Only a pattern that varies can fail.
func (m *matcher) make(c *call, o expr.Operation, more ...*node) *node {
	_, isConstant := c.Args[1].Constant()
	o.Fallible = !isConstant
	return c.Make(o, append([]*node{c.Text(c.Args[0]), c.Text(c.Args[1])}, more...)...)
}

// building is the operation of a function that appends its result.
func (m *matcher) building(t types.Type, f func(dst, text []byte, r row) []byte) expr.Operation {
	return buildingOrFailing(t, func(dst []byte, r row) ([]byte, error) {
		if err := m.use(r.text(1)); err != nil {
			return nil, err
		}
		return f(dst, r.text(0), r), nil
	})
}

func bindRegexpTest(whole bool) binder {
	return func(c *call) *node {
		m := newMatcher(c, 2, whole)
		return m.make(c, setting(boolType, func(out *vector.Vector, r row) error {
			if err := m.use(r.text(1)); err != nil {
				return err
			}
			out.Ints[r.i] = kernels.Bit[int64](m.compiled.Match(r.text(0)))
			return nil
		}))
	}
}

// group returns the text of a group of a match, and whether it took part.
func group(text []byte, match []int, number int) ([]byte, bool) {
	if number < 0 || 2*number >= len(match) || match[2*number] < 0 {
		return nil, false
	}
	return text[match[2*number]:match[2*number+1]], true
}

func bindRegexpExtract(c *call) *node {
	m := newMatcher(c, 3, false)
	return m.make(c, m.building(textType, func(dst, text []byte, r row) []byte {
		found, _ := group(text, m.compiled.Find(text), r.count(2))
		return append(dst, found...)
	}), c.Integer(argumentOr(c, 2, c.Int(0))))
}

func bindRegexpExtractAll(c *call) *node {
	m := newMatcher(c, 3, false)
	return m.make(c, m.building(types.ListOf(textType), func(dst, text []byte, r row) []byte {
		dst = append(dst, '[')
		for _, match := range m.compiled.FindAll(text) {
			dst = jsontext.AppendComma(dst)
			if found, ok := group(text, match, r.count(2)); ok {
				dst = jsontext.AppendString(dst, found)
			} else {
				dst = append(dst, "null"...)
			}
		}
		return append(dst, ']')
	}), c.Integer(argumentOr(c, 2, c.Int(0))))
}

func bindRegexpReplace(c *call) *node {
	m := newMatcher(c, 3, false)
	if len(c.Args) == 2 { // Only Trino has this form, which removes every match.
		m.global = true
	}
	return m.make(c, m.building(textType, m.replace), c.Text(argumentOr(c, 2, c.Quoted(""))))
}

func (m *matcher) replace(dst, text []byte, r row) []byte {
	var matches [][]int
	if m.global {
		matches = m.compiled.FindAll(text)
	} else if match := m.compiled.Find(text); match != nil {
		matches = [][]int{match}
	}
	done := 0
	for _, match := range matches {
		replaced, ok := appendReplacement(append(dst, text[done:match[0]]...), r.text(2), text, match)
		if !ok {
			return append(dst[:0], text...)
		}
		dst, done = replaced, match[1]
		if len(dst) > mostBatchText {
			break
		}
	}
	return append(dst, text[done:]...)
}

// appendReplacement puts groups in for \0 to \9. As in DuckDB, a wrong escape leaves the text as it was.
func appendReplacement(dst, replacement, text []byte, match []int) (_ []byte, ok bool) {
	for at := 0; at < len(replacement) && len(dst) <= mostBatchText; at++ {
		if replacement[at] != '\\' {
			dst = append(dst, replacement[at])
			continue
		}
		at++
		if at == len(replacement) {
			return nil, false
		}
		number := int(replacement[at] - '0')
		switch {
		case replacement[at] == '\\':
			dst = append(dst, '\\')
		case number > 9 || 2*number >= len(match):
			return nil, false
		default:
			found, _ := group(text, match, number)
			dst = append(dst, found...)
		}
	}
	return dst, true
}

func bindRegexpSplit(c *call) *node {
	m := newMatcher(c, 2, false)
	return m.make(c, m.building(types.ListOf(textType), func(dst, text []byte, _ row) []byte {
		dst = append(dst, '[')
		done := 0
		for _, match := range m.compiled.FindAll(text) {
			if match[1] > 0 && match[0] < len(text) {
				dst = append(jsontext.AppendString(dst, text[done:match[0]]), ',')
				done = match[1]
			}
		}
		return append(jsontext.AppendString(dst, text[done:]), ']')
	}))
}
