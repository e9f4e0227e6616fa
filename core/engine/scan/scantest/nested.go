package scantest

import (
	"encoding/json"
	"strings"

	"github.com/scanlab/scanlab/core/engine/table"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

// nested is a list's elements, a struct's fields, or a map's keys and values in turn.
type nested struct{ parts []value }

func nestedOf(t table.Type, text string) (n nested) {
	decoder := json.NewDecoder(strings.NewReader(text))
	tabletest.Must(decoder.Token())
	for fields := t.Shape.Fields; decoder.More(); {
		part := fields[len(fields)-1].Type
		switch t.Shape.Form {
		case table.Map:
			key, _ := fields[0].Type.Parse([]byte(as[string](tabletest.Must(decoder.Token()))))
			n.parts = append(n.parts, valueOf(fields[0].Type, key))
		case table.Struct:
			tabletest.Must(decoder.Token())
			part = fields[len(n.parts)].Type
		}
		var member json.RawMessage
		tabletest.Must(0, decoder.Decode(&member))
		n.parts = append(n.parts, valueOf(part, cellOfJSON(part, member)))
	}
	return n
}

func cellOfJSON(t table.Type, member json.RawMessage) table.Value {
	if string(member) == "null" {
		return table.Value{Null: true}
	}
	var text string
	if t.Kind == table.JSON || json.Unmarshal(member, &text) != nil {
		text = string(member)
	}
	v, _ := t.Parse([]byte(text))
	return v
}
