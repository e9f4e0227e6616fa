package layout

import (
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/codec"
	"github.com/scanlab/scanlab/core/engine/format"
	"github.com/scanlab/scanlab/core/engine/hive"
	"github.com/scanlab/scanlab/core/engine/part"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/source"
	"github.com/scanlab/scanlab/core/engine/sql"
	"github.com/scanlab/scanlab/core/engine/store"
	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/typed"
)

// SettingNames lists every setting, in the order of a canonical line.
var SettingNames = []string{"codec", "sort", "partition", "rowgroup", "page", "filerows", "encoding", "bloom", "pageindex", "stats", "key", "index"}

// The limits of a line's values.
const (
	MinPageBytes = 64
	MaxPageBytes = 256 << 20
	maxKeys      = 32
	maxZOrder    = 8
)

type parser struct {
	lineReader
	*Spec
}

// Parse reads a layout line for a table. An error in its text is a *phrase.Mistake.
func Parse(line string, schema table.Schema) (*Spec, error) { return ParseSettings(nil, line, schema) }

// ParseSettings is Parse for a line that leaves out its format, unless that is nil.
func ParseSettings(definition *source.Definition, line string, schema table.Schema) (_ *Spec, err error) {
	if len(line) > MaxLine {
		return nil, phrase.Errorf("a layout line has at most %s characters", phrase.Count(MaxLine))
	}
	p := &parser{lineReader: lineReader{line, tokenSyntax().FindAllStringIndex(line, -1)}}
	if first := p.here(); definition == nil {
		if definition, err = format.Find(strings.ToLower(first.text)); err != nil {
			return nil, p.suggesting(first, err.Error(), format.Names())
		}
		p.tokens = p.tokens[1:]
	}
	p.Spec = New(definition, schema)
	seen := map[string]bool{}
	for len(p.tokens) > 0 {
		a, err := p.assignment()
		if err != nil {
			return nil, err
		}
		name := strings.ToLower(a.name.text)
		switch {
		case !slices.Contains(SettingNames, name):
			err = p.suggesting(a.name, phrase.F("there is no setting %q; the settings are %s", name, strings.Join(SettingNames, ", ")), SettingNames)
		case !Takes(definition, name):
			err = p.mistake(a.name, phrase.F("a %s layout has no setting %s", definition.Name, name))
		case seen[name] && name != "index":
			err = p.mistake(a.name, phrase.F("%s is set twice; separate several values with commas", name))
		default:
			err = p.set(name, a)
		}
		seen[name] = true
		if err != nil {
			return nil, err
		}
	}
	return p.Spec, p.check()
}

// check has the format's writer look at the settings, before any row is sorted for it.
func (p *parser) check() error {
	stored, all := p.Stored(), term{end: len(p.line)}
	if len(stored) == 0 {
		return p.mistake(all, phrase.T("folders would take every column and leave none for the files; partition by fewer"))
	}
	schema := make(table.Schema, len(stored))
	for i, column := range stored {
		schema[i] = p.Schema[column]
	}
	w, err := p.newWriter(io.Discard, schema, p.Options(stored))
	if err == nil {
		_, err = w.Close()
	}
	if err == nil || errors.Is(err, part.ErrAbsent) {
		return err
	}
	return p.mistake(all, err.Error())
}

func (p *parser) suggesting(at term, message string, choices []string) error {
	m := p.mistake(at, message)
	m.Suggestion = phrase.Nearest(at.text, choices)
	return m
}

func (p *parser) set(name string, a assignment) (err error) {
	switch value := p.whole(a); name {
	case "codec":
		if p.Codec, err = codec.Parse(value.text); err != nil {
			return p.suggesting(value, err.Error(), codec.Names)
		}
	case "sort":
		p.Sort, err = p.keys(a.terms, maxKeys, true)
	case "partition":
		err = p.setPartition(a.terms)
	case "rowgroup":
		p.GroupRows, err = p.rows(value)
	case "filerows":
		p.FileRows, err = p.rows(value)
	case "page":
		p.PageBytes, err = p.pageBytes(value)
	case "encoding":
		err = p.setEncodings(a.terms)
	case "bloom":
		p.Bloom, err = p.columns(a.terms)
	case "pageindex":
		p.NoPageIndex, err = p.off(value)
	case "stats":
		p.NoStats, err = p.off(value)
	case "key":
		p.Key, err = p.columns(a.terms)
	case "index":
		index, err := p.columns(a.terms)
		p.Indexes = append(p.Indexes, index)
		if err == nil && len(p.Indexes) > maxKeys {
			return p.mistake(a.name, phrase.F("a layout has at most %d indexes", maxKeys))
		}
		return err
	}
	return err
}

func (p *parser) rows(value term) (int, error) {
	n, err := typed.Number(strings.ReplaceAll(value.text, "_", ""))
	if err != nil || n != math.Trunc(n) || n < 1 || n > math.MaxInt32 {
		return 0, p.mistake(value, phrase.F("this must be a whole number of rows, from 1 to %s", phrase.Count(math.MaxInt32)))
	}
	return int(n), nil
}

func (p *parser) pageBytes(value term) (int, error) {
	size, err := store.ParseSize(value.text)
	if err != nil {
		return 0, p.mistake(value, err.Error())
	}
	if size < MinPageBytes || size > MaxPageBytes {
		return 0, p.mistake(value, phrase.F("a page has from %d bytes to %s", MinPageBytes, store.FormatSize(MaxPageBytes)))
	}
	return int(size), nil
}

func (p *parser) off(value term) (bool, error) {
	if value.text != "on" && value.text != "off" {
		return false, p.mistake(value, phrase.T("this must be on or off"))
	}
	return value.text == "off", nil
}

func (p *parser) column(t term) (int, error) {
	if t.args != nil || t.suffix != nil {
		return 0, p.mistake(t, phrase.T("this must be a column's name; put a name with brackets or a colon in double quotes"))
	}
	column, err := p.Schema.Find(t.text)
	if err != nil {
		m := p.mistake(t, err.Error())
		if near := phrase.Nearest(t.text, p.Schema.Names()); near != "" {
			m.Suggestion = sql.Name(near)
		}
		return 0, m
	}
	return column, nil
}

func (p *parser) columns(terms []term) (columns []int, err error) {
	for _, t := range terms {
		column, err := p.column(t)
		if err != nil {
			return nil, err
		}
		if slices.Contains(columns, column) {
			return nil, p.mistake(t, phrase.F("%s is named twice", p.name(column)))
		}
		columns = append(columns, column)
	}
	return columns, nil
}

// keys reads sort or partition terms. Only a sort may use zorder and shuffle.
func (p *parser) keys(terms []term, most int, sorting bool) (keys []Key, err error) {
	if len(terms) > most {
		return nil, p.mistake(terms[most], phrase.F("at most %d keys fit here", most))
	}
	for _, t := range terms {
		k, err := p.key(t, sorting)
		if err != nil {
			return nil, err
		}
		if text := p.KeyText(k); slices.Contains(p.keyTexts(keys), text) {
			return nil, p.mistake(t, phrase.F("%s is named twice", text))
		}
		keys = append(keys, k)
	}
	return keys, nil
}

func (p *parser) key(t term, sorting bool) (k Key, err error) {
	function := strings.ToLower(t.text)
	period := slices.IndexFunc(hive.Periods, func(p table.Period) bool { return table.PeriodNames[p] == function })
	switch {
	case sorting && function == "shuffle" && !t.quoted:
		k.Kind = ByShuffle
		if t.args != nil {
			k.Seed, err = strconv.ParseUint(t.args[0].text, 10, 64)
			if err != nil || len(t.args) > 1 {
				return k, p.mistake(t, phrase.T("shuffle takes one whole number, its seed"))
			}
		}
	case t.args == nil:
		k.Column, err = p.column(t)
	case sorting && function == "zorder":
		k.Kind = ByZOrder
		if len(t.args) < 2 {
			return k, p.mistake(t, phrase.T("zorder takes two or more columns"))
		}
		k.Terms, err = p.keys(t.args, maxZOrder, false)
	case period < 0:
		return k, p.mistake(t, phrase.F("%s() can't be used here; there are year, month, week, day and hour, and sort= also has zorder", t.text))
	case len(t.args) > 1:
		return k, p.mistake(t, phrase.F("%s() takes one column", function))
	default:
		k.Kind, k.Period = ByPeriod, hive.Periods[period]
		if k.Column, err = p.column(t.args[0]); err != nil {
			return k, err
		}
		if typ := p.Schema[k.Column].Type; !typ.HasDate() || k.Period == table.Hour && typ.Kind == table.Date {
			return k, p.mistake(t, phrase.F("%s() doesn't suit %s, whose type is %s", function, p.name(k.Column), typ))
		}
	}
	return k, err
}

func (p *parser) setPartition(terms []term) (err error) {
	p.Partition, err = p.keys(terms, maxKeys, false)
	for i, k := range p.Partition {
		if k.Kind != ByPeriod {
			continue
		}
		if key := p.Schema[k.Column].Name + "_" + table.PeriodNames[k.Period]; p.Schema.Index(key) >= 0 {
			return p.mistake(terms[i], phrase.F("these folders would be named %s, as a column already is; partition by that column", key))
		}
		if !slices.Contains(p.Stored(), k.Column) {
			return p.mistake(terms[i], phrase.F("partition by %s or by a period of it, not by both", p.name(k.Column)))
		}
	}
	return err
}

func (p *parser) setEncodings(terms []term) error {
	for _, t := range terms {
		encoding := t
		if t.suffix != nil {
			encoding = *t.suffix
		}
		name := strings.ToLower(encoding.text)
		if !slices.Contains(p.Format.Encodings, name) || t.args != nil {
			return p.suggesting(encoding, phrase.F("%s has no encoding %q; it has %s", p.Format.Name, name, strings.Join(p.Format.Encodings, ", ")), p.Format.Encodings)
		}
		if t.suffix == nil {
			p.Encoding = name
			continue
		}
		t.end, t.suffix = t.start+len(strings.TrimRight(p.line[t.start:encoding.start], ": \t\r\n")), nil
		column, err := p.column(t)
		if err != nil {
			return err
		}
		if p.Encodings == nil {
			p.Encodings = map[int]string{}
		}
		p.Encodings[column] = name
	}
	return nil
}
