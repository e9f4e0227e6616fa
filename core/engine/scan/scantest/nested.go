package scantest

import (
	"encoding/json"
	"strings"

	"github.com/scanlab/scanlab/core/engine/table/tabletest"
	"github.com/scanlab/scanlab/core/engine/types"
)

// nested is a list's elements, a struct's fields, or a map's keys and values in turn.
type nested struct{ parts []value }

func nestedOf(t types.Type, text string) (n nested) {
	decoder := json.NewDecoder(strings.NewReader(text))
	tabletest.Must(decoder.Token())
	for fields := t.Shape.Fields; decoder.More(); {
		part := fields[len(fields)-1].Type
		switch t.Shape.Form {
		case types.Map:
			key, _ := fields[0].Type.Parse([]byte(as[string](tabletest.Must(decoder.Token()))))
			n.parts = append(n.parts, valueOf(fields[0].Type, key))
		case types.Struct:
			tabletest.Must(decoder.Token())
			part = fields[len(n.parts)].Type
		}
		var member json.RawMessage
		tabletest.Must(0, decoder.Decode(&member))
		n.parts = append(n.parts, valueOf(part, cellOfJSON(part, member)))
	}
	return n
}

func cellOfJSON(t types.Type, member json.RawMessage) types.Value {
	if string(member) == "null" {
		return types.Value{Null: true}
	}
	var text string
	if t.Kind == types.JSON || json.Unmarshal(member, &text) != nil {
		text = string(member)
	}
	v, _ := t.Parse([]byte(text))
	return v
}
