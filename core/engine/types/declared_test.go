package types

import "testing"

func TestMergingKeepsOnlyWhatIsTrueOfEveryFile(t *testing.T) {
	number := Of(Int64)
	required := func(id int32) *Declared { return &Declared{Required: true, ID: FieldID{id, true}} }
	point := func(names ...string) Field {
		var fields Schema
		declared := required(9)
		for i, name := range names {
			fields = append(fields, Field{Name: name, Type: number})
			declared.SetField(name, required(int32(10+i)))
		}
		return Field{"point", StructOf(fields...), declared}
	}
	first := Schema{{"same", number, required(1)}, {"renumbered", number, required(2)}, {"old", number, required(3)}, point("x")}
	second := Schema{{"SAME", number, required(1)}, {"renumbered", number, required(4)}, {"new", number, required(3)}, point("x", "y")}
	merged := MergeDeclared(Schema{first[0], first[1], first[2], second[2], second[3]}, []Schema{first, second})

	if d := merged[0].Declared; !d.Required || d.ID.Number != 1 {
		t.Errorf("a field on which the files agree became %+v", d)
	}
	if d := merged[1].Declared; !d.Required || d.ID.Valid {
		t.Errorf("a field with two ids became %+v", d)
	}
	if merged[2].Declared != nil || merged[3].Declared != nil {
		t.Errorf("two partial fields with one id became %+v and %+v", merged[2].Declared, merged[3].Declared)
	}
	if d := merged[4].Declared; !d.Field("x").Required || d.Field("y").Required || d.Field("y").ID.Number != 11 {
		t.Errorf("the fields of a struct became %+v and %+v", d.Field("x"), d.Field("y"))
	}
}

func TestADurationsNameGivesItsUnit(t *testing.T) {
	for unit := Seconds; unit <= Nanoseconds; unit++ {
		want := ListOf(DurationOf(unit))
		if got, ok := ParseType(want.String()); !ok || got != want || got == ListOf(Of(Int64)) {
			t.Errorf("%s was read as %s", want, got)
		}
	}
}
