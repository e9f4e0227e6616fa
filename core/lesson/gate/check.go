package gate

import (
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/scanlab/scanlab/core/engine/phrase"
)

// Reason is why a record was rejected.
type Reason string

// The reasons.
const (
	Malformed    Reason = "malformed"
	MissingField Reason = "missing_field"
	WrongType    Reason = "wrong_type"
)

// Rejection is a record that broke its contract.
type Rejection struct {
	// Line counts from 1.
	Line   int    `json:"line"`
	Record string `json:"record"`
	// Reason and Detail describe the first rule broken.
	Reason Reason `json:"reason"`
	Detail string `json:"detail"`
	// Repaired is the record made to keep the contract, where it still holds every value.
	Repaired string `json:"repaired,omitempty"`
}

// Outcome counts what became of a delivery of records.
type Outcome struct {
	Written, Rejected int
	// Recoverable counts the rejected records that have a repair.
	Recoverable int
	First       []Rejection
}

// Admit checks each line of a JSON Lines text, and keeps the first few rejections. It skips blank lines.
func (c Contract) Admit(text []byte, keep int) Outcome {
	o, number := Outcome{First: []Rejection{}}, 0
	for line := range bytes.Lines(text) {
		number++
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			continue
		}
		r := c.Check(line)
		if r == nil {
			o.Written++
			continue
		}
		o.Rejected++
		if r.Repaired != "" {
			o.Recoverable++
		}
		r.Line = number
		if len(o.First) < keep {
			o.First = append(o.First, *r)
		}
	}
	return o
}

// Check returns nil for a record that keeps the contract.
func (c Contract) Check(line []byte) *Rejection {
	r, ok := parseRecord(line)
	if !ok {
		detail := phrase.F("the line is not one JSON object of at most %s fields", phrase.Count(maxFields))
		return &Rejection{Record: string(line), Reason: Malformed, Detail: detail}
	}
	broken := c.broken(r)
	if len(broken) == 0 {
		return nil
	}
	rule := broken[0]
	rejection := &Rejection{Record: string(line), Reason: MissingField, Detail: phrase.F("%q is missing", rule.Name)}
	at := r.index(rule.Name)
	if at >= 0 && typeOf(r[at].value) != Null {
		rejection.Reason = WrongType
		rejection.Detail = phrase.F("%q is %s, not %s", rule.Name, typeOf(r[at].value), rule.Type)
	}
	if c.repair(r, broken) {
		rejection.Repaired = string(r.json())
	}
	return rejection
}

func (c Contract) broken(r record) []Rule {
	var rules []Rule
	for _, rule := range c {
		at := r.index(rule.Name)
		if at < 0 || !rule.Type.accepts(typeOf(r[at].value)) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// repair changes r in place to keep the contract. It gives up wherever it would have to choose or invent a value.
func (c Contract) repair(r record, broken []Rule) bool {
	for _, rule := range broken {
		at := r.index(rule.Name)
		if at < 0 {
			renamed := c.renamed(r, rule)
			if renamed < 0 {
				return false
			}
			r[renamed].name = rule.Name
			continue
		}
		value, ok := convert(r[at].value, rule.Type)
		if !ok {
			return false
		}
		r[at].value = value
	}
	return true
}

// renamed finds the one unknown field of a rule's type whose name holds the rule's, or is part of it.
func (c Contract) renamed(r record, rule Rule) int {
	found, wanted := -1, bytes.ToLower([]byte(rule.Name))
	for i, f := range r {
		name := bytes.ToLower([]byte(f.name))
		alike := len(name) > 2 && bytes.Contains(wanted, name) || bytes.Contains(name, wanted)
		if !alike || c.hasField(f.name) || !rule.Type.accepts(typeOf(f.value)) {
			continue
		}
		if found >= 0 {
			return -1
		}
		found = i
	}
	return found
}

// convert adds or removes the quotes around a number or a bool.
func convert(value []byte, to Type) ([]byte, bool) {
	from := typeOf(value)
	switch {
	case to == Text && (from == Integer || from == Number || from == Bool):
		return strconv.AppendQuote(nil, string(value)), true
	case from == Text && (to == Integer || to == Number || to == Bool):
		inner := bytes.TrimSpace(value[1 : len(value)-1])
		return inner, json.Valid(inner) && to.accepts(typeOf(inner))
	}
	return nil, false
}
