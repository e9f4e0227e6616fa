package dremellevels

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/table/tabletest"
)

func shredPaper(t *testing.T, records string) (*shredded, error) {
	return shred(tabletest.Must(parseSchema(paper(t).Schema)), records)
}

func TestThePapersRecordsGiveThePapersLevels(t *testing.T) {
	var got strings.Builder
	for _, c := range tabletest.Must(shredPaper(t, paper(t).Records)).Columns {
		got.WriteString("\n" + c.Name)
		for _, e := range c.Entries {
			if e.Value == nil {
				e.Value = new("null")
			}
			fmt.Fprintf(&got, " (%s,%d,%d)", *e.Value, e.Rep, e.Def)
		}
	}
	const want = `
DocId (10,0,0) (20,0,0)
Links.Backward (null,0,1) (10,0,2) (30,1,2)
Links.Forward (20,0,2) (40,1,2) (60,1,2) (80,0,2)
Name.Language.Code (en-us,0,2) (en,2,2) (null,1,1) (en-gb,1,2) (null,0,1)
Name.Language.Country (us,0,3) (null,2,2) (null,1,1) (gb,1,3) (null,0,1)
Name.Url (http://a,0,2) (http://b,1,2) (null,1,1) (http://c,0,2)`
	if got.String() != want {
		t.Errorf("got%s\nwant%s", &got, want)
	}
}

func TestEachLevelNamesTheFieldBehindIt(t *testing.T) {
	e := tabletest.Must(shredPaper(t, paper(t).Records)).Columns[4].Entries[1]
	explained := strings.Contains(e.WhyRep, "another Language in the same Name") && strings.Contains(e.WhyDef, "no Country")
	if e.Repeats != 1 || e.Present != 2 || !explained {
		t.Errorf("got %+v", e)
	}
}

func TestTwoColumnsKeepTheShapeAroundThem(t *testing.T) {
	var got strings.Builder
	without := []string{"Links.Backward", "Links.Forward", "Name.Language.Code", "Name.Url"}
	steps := tabletest.Must(tabletest.Must(shredPaper(t, paper(t).Records)).assemble(without))
	for _, step := range steps {
		got.WriteString(strings.Join(strings.Fields(step.Text), ""))
	}
	const want = `{"DocId":10,"Name":[{"Language":[{"Country":"us"},{"Country":null}]},{"Language":[]},{"Language":[{"Country":"gb"}]}]}` +
		`{"DocId":20,"Name":[{"Language":[]}]}`
	if got.String() != want || len(steps) != 7 {
		t.Errorf("%d steps give %s", len(steps), &got)
	}
}

func TestAMistakeInTheRecordsIsPointedAt(t *testing.T) {
	for _, marked := range []string{
		`{"DocId": 1}   {"DocId": «"x"»}`, `{"DocId": 1}   «{"Name": []}»`, `{"DocId": 1}   {"DocId": 2,«}»`,
		`{"«Doc»": 1}`, `«{"\u0041": 1}»`, `{"DocId": 1«»`, `«[1]»`,
	} {
		_, err := shredPaper(t, strings.NewReplacer("«", "", "»", "").Replace(marked))
		var m *phrase.Mistake
		if !errors.As(err, &m) || m.Text[:m.Start]+"«"+m.Text[m.Start:m.End]+"»"+m.Text[m.End:] != marked {
			t.Errorf("%s gives %#v", marked, err)
		}
	}
}

func TestMoreThanAPageCanShowIsRefused(t *testing.T) {
	if _, err := shredPaper(t, strings.Repeat(`{"DocId":1}`, 400)); !strings.Contains(fmt.Sprint(err), "2,000 entries") {
		t.Error(err)
	}
}
