package input

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/format/csv"
	"github.com/scanlab/scanlab/core/engine/format/text"
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table"
)

// ReadOption is a setting of a read line. One that is left out is worked out from the files.
type ReadOption struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Help  string `json:"help"`
	// Kind is "choice", "count" or "list". A choice is one of Values; a list's Values are examples.
	Kind   string   `json:"kind"`
	Values []string `json:"values"`
	// For is "csv", "text" (CSV and JSON), "parquet" or "folder".
	For string `json:"for"`
}

// Options lists the settings of a read line, the commonest first.
func Options() []ReadOption {
	onOff := []string{"on", "off"}
	return []ReadOption{
		{"separator", phrase.T("Separator"), phrase.T("What stands between fields."), "choice", []string{"comma", "semicolon", "tab", "bar", "space"}, "csv"},
		{"header", phrase.T("Header"), phrase.T("Whether the first row names the columns."), "choice", onOff, "csv"},
		{"decimal", phrase.T("Decimal mark"), phrase.T("The other mark then groups thousands."), "choice", []string{"point", "comma"}, "csv"},
		{"dates", phrase.T("Dates"), phrase.T("Whether 03/04/2026 has the day or the month first; text leaves dates and times as they are."), "choice", []string{"dmy", "mdy", "text"}, "text"},
		{
			Name:   "century",
			Label:  phrase.T("Two-digit years"),
			Help:   phrase.T("The first of the hundred years in which they lie: with 1930, 55 is 1955 and 29 is 2029."),
			Kind:   "list",
			Values: []string{"1930"},
			For:    "text",
		},
		{"encoding", phrase.T("Encoding"), phrase.T("That of a file without a byte order mark."), "choice", text.Encodings(), "text"},
		{"skip", phrase.T("Lines above"), phrase.T("How many lines to leave out above the table."), "count", []string{}, "csv"},
		{"subheader", phrase.T("Rows under the header"), phrase.T("How many rows to leave out under the header, such as one of units."), "count", []string{}, "csv"},
		{"footer", phrase.T("Lines below"), phrase.T("How many lines to leave out at the end, not counting empty ones."), "count", []string{}, "csv"},
		{"null", phrase.T("Words for null"), phrase.T("Values that are null in every column."), "list", []string{"NULL,NA"}, "csv"},
		{"types", phrase.T("Types"), phrase.T("The types of columns; * stands for all others."), "list", []string{"zip:text,price:float64"}, "text"},
		{"ragged", phrase.T("Uneven rows"), phrase.T("Fill short rows with nulls, or leave out rows with too few or too many fields."), "choice", []string{"pad", "skip"}, "csv"},
		{"blank", phrase.T("Empty rows"), phrase.T("Read rows of bare separators as nulls, or leave them out."), "choice", []string{"keep", "skip"}, "csv"},
		{"trim", phrase.T("Trim spaces"), phrase.T("Remove the spaces around text that has no quotes."), "choice", onOff, "csv"},
		{"quotes", phrase.T("Quotes"), phrase.T("Whether a quote inside quotes is doubled or follows a backslash; with none, quotes are ordinary characters."), "choice", []string{"double", "backslash", "none"}, "csv"},
		{"rows", phrase.T("Key of the rows"), phrase.T("The key whose array holds the rows, in a JSON file that is one object."), "list", []string{"data"}, "text"},
		{"format", phrase.T("Format"), phrase.T("That of a text file."), "choice", []string{"csv", "json"}, "text"},
		{
			Name:   "folders",
			Label:  phrase.T("Folder names"),
			Help:   phrase.T("Whether a name such as city=harbor gives a column."),
			Kind:   "choice",
			Values: []string{"on", "off", "columns"},
			For:    "folder",
		},
		{
			Name:   "calendar",
			Label:  phrase.T("Calendar"),
			Help:   phrase.T("That of dates before 1582, in Parquet files that do not name theirs."),
			Kind:   "choice",
			Values: []string{"julian", "gregorian"},
			For:    "parquet",
		},
		{"log", phrase.T("Table log"), phrase.T("Read every data file of a Delta, Iceberg or Hudi table, whatever its log says."), "choice", []string{"ignore"}, "folder"},
	}
}

// settings is a parsed read line.
type settings struct {
	text.Options
	format, encoding, folders, log, calendar string
}

var (
	settingSyntax = phrase.Syntax(`([^\s=]+)(?:\s*=\s*((?:"[^"]*"|[^\s"])*))?`)
	itemSyntax    = phrase.Syntax(`(?:"[^"]*"|\([^)]*\)|[^,])+`)

	// synonyms are other spellings of values.
	synonyms = map[string]string{
		"yes": "on", "true": "on", "no": "off", "false": "off", "pipe": "bar", `\t`: "tab", "dot": "point", "jsonl": "json", "tsv": "csv",
		"utf8": "utf-8", "utf-16": "utf-16le", "cp1252": "windows-1252", "iso-8859-1": "latin1", "latin-1": "latin1", "gbk": "gb18030", "gb2312": "gb18030",
		"shift_jis": "shift-jis", "cp932": "shift-jis", "varchar": "text", "string": "text", "int": "int64", "integer": "int64", "float": "float64",
	}
	separators = map[string]string{"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
)

func canonical(value string) string {
	value = strings.ToLower(unquote(value))
	if usual, ok := synonyms[value]; ok {
		return usual
	}
	return value
}

func unquote(text string) string {
	if len(text) < 2 || text[0] != '"' || text[len(text)-1] != '"' {
		return text
	}
	return strings.ReplaceAll(text[1:len(text)-1], `""`, `"`)
}

// parseOptions reads a line such as `dates=dmy null=NA,"n/a"`. Of two settings of one option, the last counts.
func parseOptions(line string) (s settings, err error) {
	if line == "" {
		return s, nil
	}
	options, names := Options(), []string{}
	for _, option := range options {
		names = append(names, option.Name)
	}
	for _, at := range settingSyntax().FindAllStringSubmatchIndex(line, -1) {
		name := strings.ToLower(line[at[2]:at[3]])
		mistake := &phrase.Mistake{Text: line, Start: at[2], End: at[3]}
		switch which := slices.Index(names, name); {
		case which < 0:
			mistake.Message, mistake.Suggestion = phrase.F("there is no read option %q; the options are %s", name, strings.Join(names, ", ")), phrase.Nearest(name, names)
		case at[4] == at[5]:
			mistake.Message = phrase.F("the read option %[1]s needs a value: write %[1]s=…", name)
		default:
			value := line[at[4]:at[5]]
			mistake.Start, mistake.End = at[4], at[5]
			mistake.Message, mistake.Suggestion = s.set(options[which], value), phrase.Nearest(value, options[which].Values)
		}
		if mistake.Message != "" {
			return s, mistake
		}
	}
	return s, nil
}

// set returns what is wrong with a value, or "".
func (s *settings) set(option ReadOption, written string) (problem string) {
	value := canonical(written)
	switch option.Name {
	case "skip", "subheader", "footer":
		n, err := strconv.Atoi(value)
		if err != nil || n < 0 {
			return phrase.F("%s takes a number of lines, such as 2", option.Name)
		}
		*map[string]**int{"skip": &s.Skip, "subheader": &s.Subheader, "footer": &s.Footer}[option.Name] = &n
		return ""
	case "century":
		year, err := strconv.Atoi(value)
		if err != nil || year < 1000 || year > 9900 {
			return phrase.T("century takes a year of four digits, such as 1930")
		}
		s.Century = year
		return ""
	case "null":
		s.Nulls = nil
		for _, item := range itemSyntax().FindAllString(written, -1) {
			s.Nulls = append(s.Nulls, unquote(item))
		}
		return ""
	case "rows":
		s.Rows = unquote(written)
		return ""
	case "types":
		return s.setTypes(written)
	case "separator":
		s.Separator = separators[value]
		if len(value) == 1 && csv.CanSeparate(value[0]) {
			s.Separator = value
			return ""
		}
	case "decimal":
		value = strings.NewReplacer(".", "point", ",", "comma").Replace(value)
	}
	if !slices.Contains(option.Values, value) {
		return phrase.F("%s can't be %q; it takes %s", option.Name, written, strings.Join(option.Values, ", "))
	}
	if field := map[string]*string{
		"header": &s.Header, "decimal": &s.Decimal, "dates": &s.Dates, "encoding": &s.encoding, "ragged": &s.Ragged, "blank": &s.Blank,
		"trim": &s.Trim, "quotes": &s.Quotes, "format": &s.format, "folders": &s.folders, "log": &s.log, "calendar": &s.calendar,
	}[option.Name]; field != nil {
		*field = value
	}
	return ""
}

func (s *settings) setTypes(written string) (problem string) {
	s.Types = nil
	for _, item := range itemSyntax().FindAllString(written, -1) {
		colon := strings.LastIndexByte(item, ':')
		t, ok := table.ParseType(canonical(item[colon+1:]))
		if colon < 1 || !ok || t.Kind == table.JSON || t.Kind == table.UUID {
			return phrase.F("%q is not a column and a type; write them as zip:text, with a type such as text, int64, float64, decimal(9,2), date, timestamp or bool", item)
		}
		s.Types = append(s.Types, table.Field{Name: unquote(item[:colon]), Type: t})
	}
	return ""
}
