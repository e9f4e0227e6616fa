package gate

import (
	"slices"
	"strings"
	"testing"
)

var meter = Contract{{"id", Text}, {"index", Integer}}

func TestARecordIsRejectedForItsFirstFaultAndRepairedOnlyWithoutGuessing(t *testing.T) {
	for _, c := range []struct {
		line     string
		reason   Reason
		repaired string
	}{
		{`{"id":"A","index":7}`, "", ""},
		{`{"index":-7,"more":[1],"id":""}`, "", ""},
		{`{"id":"A","index":"x","index":7}`, "", ""},
		{`{"id":"A","index":"7"}`, WrongType, `{"id":"A","index":7}`},
		{`{"id":12,"index":" 7 "}`, WrongType, `{"id":"12","index":7}`},
		{`{"id":"A","index":"seven"}`, WrongType, ""},
		{`{"id":"A","index":""}`, WrongType, ""},
		{`{"id":"A","index":7.5}`, WrongType, ""},
		{`{"id":"A","index":null}`, MissingField, ""},
		{`{"id":"A","index_value":7}`, MissingField, `{"id":"A","index":7}`},
		{`{"id":"A","index_a":7,"index_b":8}`, MissingField, ""},
		{`{"id":"A","battery":7}`, MissingField, ""},
		{`{"id":"A","index":7`, Malformed, ""},
		{`{"id":"A","index":7} {}`, Malformed, ""},
		{`[1]`, Malformed, ""},
	} {
		var got Rejection
		r := meter.Check([]byte(c.line))
		if r != nil {
			got = *r
		}
		if got.Reason != c.reason || got.Repaired != c.repaired {
			t.Errorf("%s: got %q repaired as %q, want %q and %q", c.line, got.Reason, got.Repaired, c.reason, c.repaired)
		}
	}
}

func TestRejectionsKeepTheirLineNumbersAcrossBlankLines(t *testing.T) {
	o := meter.Admit([]byte("{\"id\":\"A\",\"index\":1}\r\n\n{\"id\":\"B\",\"index\":\"2\"}\nnonsense\n1"), 2)
	if o.Written != 1 || o.Rejected != 3 || o.Recoverable != 1 || len(o.First) != 2 || o.First[0].Line != 3 || o.First[1].Line != 4 {
		t.Errorf("got %+v", o)
	}
}

func TestABadContractSaysWhatToWrite(t *testing.T) {
	for line, want := range map[string]string{
		" ": "at least one field", "index": "give \"index\" a type", "a:intger": "no type \"intger\"", "a:text a:bool": "twice",
	} {
		if _, err := ParseContract(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", line, err, want)
		}
	}
}

// FuzzGate holds three things: a record keeps the contract taken from it, that
// contract survives as text, and a repaired record passes.
func FuzzGate(f *testing.F) {
	f.Add(`{"id":"A","index":"7"}`, "id:text index:integer")
	f.Add(`{"paid at":1.5,"":true,"a:b":{},"n":null}`, `"paid at":text, ok:bool`)
	f.Fuzz(func(t *testing.T, line, rules string) {
		if own, err := Infer([]byte(line)); err == nil {
			again, err := ParseContract(own.String())
			r := own.Check([]byte(line))
			if r != nil || err != nil || !slices.Equal(own, again) {
				t.Fatalf("contract %q: rejection %v, read back as %q, %v", own, r, again, err)
			}
		}
		if contract, err := ParseContract(rules); err == nil {
			r := contract.Check([]byte(line))
			if r != nil && r.Repaired != "" && contract.Check([]byte(r.Repaired)) != nil {
				t.Fatalf("the repair %s is itself rejected", r.Repaired)
			}
		}
	})
}
