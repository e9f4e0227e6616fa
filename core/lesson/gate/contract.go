package gate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Type is the JSON type of a value. Every Integer also counts as a Number.
type Type string

// The types. Null is what no contract accepts.
const (
	Text    Type = "text"
	Integer Type = "integer"
	Number  Type = "number"
	Bool    Type = "bool"
	List    Type = "list"
	Object  Type = "object"
	Null    Type = "null"
)

var typeNames = []string{string(Text), string(Integer), string(Number), string(Bool), string(List), string(Object)}

// Rule requires a field of a type.
type Rule struct {
	Name string
	Type Type
}

// Contract lists the fields that a record must have. It may have others.
type Contract []Rule

var (
	rulePattern = phrase.Syntax(`("(?:[^"\\]|\\.)*"|[^\s,:]+)(?:\s*:\s*([^\s,]*))?`)
	plainName   = phrase.Syntax(`^[^\s,:"]+$`)
)

// ParseContract reads a line such as `subscriber:text index:integer "paid at":text`.
func ParseContract(line string) (Contract, error) {
	var contract Contract
	for _, at := range rulePattern().FindAllStringSubmatchIndex(line, -1) {
		name, kind := line[at[2]:at[3]], ""
		if at[4] >= 0 {
			kind = strings.ToLower(line[at[4]:at[5]])
		}
		mistake := &phrase.Mistake{Text: line, Start: at[0], End: at[1]}
		if unquoted, err := strconv.Unquote(name); err == nil && name[0] == '"' {
			name = unquoted
		}
		switch {
		case kind == "":
			mistake.Message = phrase.F("give %q a type, as in index:integer", name)
		case !slices.Contains(typeNames, kind):
			mistake.Start = at[4]
			mistake.Suggestion = phrase.Nearest(kind, typeNames)
			mistake.Message = phrase.F("there is no type %q; the types are %s", kind, strings.Join(typeNames, ", "))
		case contract.hasField(name):
			mistake.Message = phrase.F("the field %q is listed twice", name)
		default:
			contract = append(contract, Rule{name, Type(kind)})
			continue
		}
		return nil, mistake
	}
	if len(contract) == 0 {
		return nil, phrase.Errorf("a contract needs at least one field, as in index:integer")
	}
	return contract, nil
}

// Infer returns the contract that a record keeps, leaving out its null fields.
func Infer(line []byte) (Contract, error) {
	fields, ok := parseRecord(line)
	if !ok {
		return nil, phrase.Errorf("the first line is not a JSON object, so no contract can be taken from it; give one object per line")
	}
	var contract Contract
	for _, f := range fields {
		kind := typeOf(f.value)
		if kind != Null {
			contract = append(contract, Rule{f.name, kind})
		}
	}
	if len(contract) == 0 {
		return nil, phrase.Errorf("the first record has no values, so no contract can be taken from it")
	}
	return contract, nil
}

// String returns the line that ParseContract reads as c.
func (c Contract) String() string {
	parts := make([]string, len(c))
	for i, rule := range c {
		name := rule.Name
		if !plainName().MatchString(name) {
			name = strconv.Quote(name)
		}
		parts[i] = name + ":" + string(rule.Type)
	}
	return strings.Join(parts, " ")
}

func (c Contract) hasField(field string) bool {
	return slices.ContainsFunc(c, func(r Rule) bool { return r.Name == field })
}

func (t Type) accepts(found Type) bool { return t == found || t == Number && found == Integer }
